extends RefCounted
## Builds courses, in metres, of every kind of solid. Each part is owned by the course's root.

const RAMP_HEIGHT := 14.0
const RAMP_HALF_WIDTH := 11.0


## A deck, two ramps with a gap and a booster, and a portal to a third that ends at the finish.
static func long() -> Node3D:
	var root := start()
	var second: SurfRamp3D = add(root, SurfRamp3D.new(), "Second", Vector3(-1, -24, -102))
	second.height = RAMP_HEIGHT
	second.curve = Curve3D.new()
	second.curve.add_point(Vector3.ZERO)
	second.curve.add_point(Vector3(0, -11, -90))
	var booster := volume(root, SurfPush3D.new(), Vector3(0, -30, -150), Vector3(40, 40, 2))
	booster.mode = SurfPush3D.MODE_IMPULSE
	booster.speed = 8.0
	var portal := volume(root, SurfTeleport3D.new(), Vector3(0, -45, -200), Vector3(50, 60, 1))
	portal.destination = add(root, Marker3D.new(), "Exit", Vector3(300, 0, 0))
	portal.velocity_mode = SurfTeleport3D.VELOCITY_REDIRECT
	portal.exit_speed = 25.0
	zone(root, SurfTimerZone3D.TYPE_STAGE, Vector3(300, 0, 0), Vector3(4, 4, 4))
	ramp(root, "Third", Vector3(305, -4, -5), 100.0)
	zone(root, SurfTimerZone3D.TYPE_END, Vector3(300, -25, -112), Vector3(50, 50, 1))
	return root


## A timed deck with a spawn, the first ramp below it, and a pit under everything.
static func start() -> Node3D:
	var root := Node3D.new()
	root.name = "Course"
	var spawn := add(root, Marker3D.new(), "Spawn", Vector3(0, 0.01, 4))
	spawn.add_to_group("surf_spawn", true)
	var deck: CSGBox3D = add(root, CSGBox3D.new(), "Deck", Vector3(0, -0.5, 4))
	deck.size = Vector3(6, 1, 8)
	deck.use_collision = true
	zone(root, SurfTimerZone3D.TYPE_START, Vector3(0, 2, 4), Vector3(6, 4, 8))
	ramp(root, "First", Vector3(4, -2, 0), 90.0)
	var pit := volume(root, SurfTeleport3D.new(), Vector3(0, -90, 0), Vector3(2000, 2, 2000))
	pit.name = "Pit"
	pit.destination = spawn
	pit.velocity_mode = SurfTeleport3D.VELOCITY_STOP
	return root


## A prism whose ridge runs from `top` along -Z, and down at 7 degrees.
static func ramp(root: Node3D, name: String, top: Vector3, length: float) -> Node3D:
	var shape := ConvexPolygonShape3D.new()
	var points := PackedVector3Array()
	for z in [0.0, -length]:
		points.append(Vector3(0, 0, z))
		for side in [-1.0, 1.0]:
			points.append(Vector3(side * RAMP_HALF_WIDTH, -RAMP_HEIGHT, z))
	shape.points = points
	var body := add(root, StaticBody3D.new(), name, top)
	body.rotation_degrees.x = -7.0
	return _shaped(body, shape)


static func block(root: Node3D, name: String, middle: Vector3, size: Vector3) -> Node3D:
	return _shaped(add(root, StaticBody3D.new(), name, middle), _box(size))


static func zone(root: Node3D, type: int, middle: Vector3, size: Vector3) -> SurfTimerZone3D:
	var made := volume(root, SurfTimerZone3D.new(), middle, size)
	made.type = type
	made.name = ["Start", "Stage", "End"][type]
	return made


static func volume(root: Node3D, area: Area3D, middle: Vector3, size: Vector3) -> Area3D:
	return _shaped(add(root, area, area.get_class(), middle), _box(size))


static func path(root: Node3D, points: Array) -> Path3D:
	var made: Path3D = add(root, Path3D.new(), "Path")
	made.curve = Curve3D.new()
	for point: Vector3 in points:
		made.curve.add_point(point)
	return made


static func add(root: Node3D, node: Node3D, name: String, at := Vector3.ZERO) -> Node3D:
	node.name = name
	node.position = at
	root.add_child(node, true)
	node.owner = root
	return node


static func _box(size: Vector3) -> Shape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


static func _shaped(body: Node3D, shape: Shape3D) -> Node3D:
	var holder := CollisionShape3D.new()
	holder.name = "Shape"
	holder.shape = shape
	body.add_child(holder)
	holder.owner = body.owner
	return body
