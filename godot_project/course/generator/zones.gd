extends RefCounted
## Builds what the course has besides meshes: starts, riding lines and volumes.

const Corridor := preload("corridor.gd")
const Scenery := preload("scenery.gd")
const Stage := preload("../stage.gd")
const Track := preload("track.gd")

const HALF: float = Corridor.HALF_WIDTH
## Where a rider starts, from the deck's edge: close enough to see the ramp below.
const START_OFFSET: Vector3 = Vector3(0.0, 0.02, 2.6)
const START_PITCH: float = -0.2
## In m/s. A strafed jump off the deck is allowed, and a long run-up of hops is not.
const START_SPEED_LIMIT: float = 9.0
## Gates reach this far above the floor, which nobody can fly over.
const GATE_HEIGHT: float = 160.0
## Falls are caught this far above the floor, and beyond the walls too.
const CATCH_HEIGHT: float = 1.5
const CATCH_WIDTH_IN_CORRIDORS: float = 2.5
const SECTIONS_PER_CATCH: int = 3

var _root: Node3D = Node3D.new()


func build(tracks: Array[Track]) -> Node3D:
	_root.name = "Stages"
	var corridors: Array[Corridor] = []
	var stages: Array[Stage] = []
	for track: Track in tracks:
		corridors.append(Corridor.new(track))
		stages.append(_add_stage(track, corridors[-1], stages.size() + 1))
	stages[0].start.add_to_group(&"surf_spawn", true)
	_add_start_zone(stages[0], corridors[0])
	for index: int in stages.size() - 1:
		_add_portal(stages[index], corridors[index], stages[index + 1])
	_add_end_zone(stages[-1], corridors[-1])
	return _root


func _add_stage(track: Track, corridor: Corridor, number: int) -> Stage:
	var stage: Stage = _add(_root, Stage.new(), "Stage%d" % number)
	stage.number = number
	stage.title = track.title
	stage.start = _add(stage, Marker3D.new(), "Start")
	stage.start.transform = corridor.deck.translated_local(START_OFFSET)
	stage.start.rotation.x = START_PITCH
	stage.line = _add(stage, Path3D.new(), "Line")
	stage.line.curve = Curve3D.new()
	for station: Track.Station in track.stations:
		stage.line.curve.add_point(station.on_line().snappedf(0.01))
	_add_fall(stage, corridor)
	for index: int in track.hints:
		var hint: SurfVolume3D = _add(stage, SurfVolume3D.new(), "Hint")
		hint.set_meta(&"hint", track.hints[index])
		if index == 0:
			_cover_deck(hint, corridor)
		else:
			_add_box(hint, track.stations[index].frame(), Vector3(2.0 * HALF, 60.0, 1.0))
	for booster: Track.Booster in track.boosters:
		_add_booster(stage, booster)
	return stage


func _add_fall(stage: Stage, corridor: Corridor) -> void:
	var fall: SurfTeleport3D = _add_teleport(stage, "Fall", stage)
	var last: int = corridor.sections.size() - 1
	for first: int in range(0, last, SECTIONS_PER_CATCH):
		var points: PackedVector3Array = []
		for index: int in [first, mini(first + SECTIONS_PER_CATCH, last)]:
			for across: float in [-CATCH_WIDTH_IN_CORRIDORS, CATCH_WIDTH_IN_CORRIDORS]:
				for up: float in [CATCH_HEIGHT, -CATCH_HEIGHT]:
					points.append(corridor.sections[index].point(across, up).snappedf(0.01))
		var slab: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		slab.points = points
		_add_shape(fall, slab, Transform3D.IDENTITY)


func _add_booster(stage: Stage, booster: Track.Booster) -> void:
	var push: SurfPush3D = _add(stage, SurfPush3D.new(), "Booster")
	var first: Track.Station = booster.stations[0]
	var last: Track.Station = booster.stations[-1]
	push.mode = SurfPush3D.MODE_IMPULSE
	push.direction = first.forward()
	push.speed = booster.speed
	var width: float = booster.ramp.half_width
	var frame: Transform3D = first.frame()
	frame.origin = booster.ramp.face(first, width / 2.0).lerp(
		booster.ramp.face(last, width / 2.0), 0.5
	)
	_add_box(
		push, frame, Vector3(width, width * Track.STEEPNESS + 6.0, last.distance - first.distance)
	)


func _add_start_zone(stage: Stage, corridor: Corridor) -> void:
	var zone: SurfTimerZone3D = _add(stage, SurfTimerZone3D.new(), "StartZone")
	zone.speed_limit = START_SPEED_LIMIT
	_cover_deck(zone, corridor)


func _add_portal(stage: Stage, corridor: Corridor, next: Stage) -> void:
	var zone: SurfTimerZone3D = _add(stage, SurfTimerZone3D.new(), "Split")
	zone.type = SurfTimerZone3D.TYPE_STAGE
	zone.stage = next.number
	# Thicker than the portal, so that it is met first, and no taller, so never without it.
	_add_gate(zone, corridor.sections[-1].frame, 2.2)
	_add_gate(_add_teleport(stage, "Portal", next), corridor.sections[-1].frame, 2.0)


func _add_end_zone(stage: Stage, corridor: Corridor) -> void:
	var zone: SurfTimerZone3D = _add(stage, SurfTimerZone3D.new(), "EndZone")
	zone.type = SurfTimerZone3D.TYPE_END
	var over_plaza: Vector3 = Vector3(0.0, Scenery.PLAZA_RISE, -2.0)
	_add_gate(zone, corridor.sections[-1].frame.translated_local(over_plaza), 1.0)


func _add_teleport(stage: Stage, node_name: String, to: Stage) -> SurfTeleport3D:
	var teleport: SurfTeleport3D = _add(stage, SurfTeleport3D.new(), node_name)
	teleport.destination = to.start
	teleport.velocity_mode = SurfTeleport3D.VELOCITY_STOP
	return teleport


func _cover_deck(volume: Area3D, corridor: Corridor) -> void:
	var size: Vector3 = Vector3(Corridor.DECK_WIDTH, 6.0, Track.DECK_LENGTH)
	_add_box(volume, corridor.deck.translated_local(Vector3(0.0, size.y, size.z) / 2.0), size)


func _add_gate(volume: Area3D, bottom: Transform3D, thickness: float) -> void:
	var middle: Transform3D = bottom.translated(Vector3.UP * GATE_HEIGHT / 2.0)
	_add_box(volume, middle, Vector3(2.0 * HALF, GATE_HEIGHT, thickness))


func _add_box(volume: Area3D, frame: Transform3D, size: Vector3) -> void:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	_add_shape(volume, box, frame)


func _add_shape(volume: Area3D, shape: Shape3D, frame: Transform3D) -> void:
	var holder: CollisionShape3D = _add(volume, CollisionShape3D.new(), "Shape")
	holder.shape = shape
	holder.transform = frame
	volume.monitoring = false


func _add(parent: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	parent.add_child(node, true)
	node.owner = _root
	return node
