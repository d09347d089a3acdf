extends RefCounted
## The meshes of ramps, which SurfRamp3D makes, and of what is painted on them.

const Mesher := preload("mesher.gd")
const Track := preload("track.gd")

const BOOSTER_COLOR: Color = Color("ffd23f")
const RAIL_HEIGHT: float = 1.2
const RAIL_WIDTH: float = 0.5
## Arrows float this far above the face, which is enough for the depth buffer at a distance.
const PAINT_LIFT: Vector3 = Vector3(0.0, 0.12, 0.0)
## The first ramp tips from level into its dive within this many metres of the deck's edge.
const BRINK: float = 0.5


static func add_ramp(mesher: Mesher, ramp: Track.Ramp, color: Color) -> void:
	mesher.use("ramp", color)
	var node: SurfRamp3D = SurfRamp3D.new()
	node.curve = _ridge(ramp)
	node.height = ramp.half_width * Track.STEEPNESS
	node.slope_angle = atan(Track.STEEPNESS)
	_add_mesh(mesher, node, ramp)
	if ramp.has_rail:
		_add_mesh(mesher, _rail(ramp), ramp)


static func add_arrows(mesher: Mesher, booster: Track.Booster) -> void:
	var ramp: Track.Ramp = booster.ramp
	var from: Track.Station = booster.stations[0]
	var to: Track.Station = booster.stations[-1]
	mesher.use("booster", BOOSTER_COLOR)
	mesher.strip(
		[ramp.face(from, 0.0) + PAINT_LIFT, ramp.face(from, ramp.half_width) + PAINT_LIFT],
		[ramp.face(to, 0.0) + PAINT_LIFT, ramp.face(to, ramp.half_width) + PAINT_LIFT],
		Vector2(0.0, to.distance - from.distance),
		Vector2(-ramp.inset, ramp.half_width - ramp.inset),
		Vector3.UP
	)


## Takes the node's mesh, and frees the node.
static func _add_mesh(mesher: Mesher, node: SurfRamp3D, ramp: Track.Ramp) -> void:
	for warning: String in node.get_warnings():
		push_warning(warning)
	var arrays: Array = node.get_mesh().surface_get_arrays(0)
	var uvs: PackedVector2Array = arrays[Mesh.ARRAY_TEX_UV]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	var down_face: float = node.height / sin(node.slope_angle)
	var round_to_ridge: float = down_face + node.height / tan(node.slope_angle) + node.height
	for index: int in uvs.size():
		# The paint runs on from ramp to ramp. Its stripes stop at the foot, and a wall has them too.
		uvs[index].x += ramp.stations[0].distance
		if uvs[index].y > down_face:
			var is_wall: bool = absf(normals[index].y) < 0.1
			uvs[index].y = round_to_ridge - uvs[index].y if is_wall else down_face
	mesher.triangles(arrays, uvs, node.position)
	node.free()


## Its points have no handles, so the ramp bends smoothly through them.
static func _ridge(ramp: Track.Ramp) -> Curve3D:
	var curve: Curve3D = Curve3D.new()
	for station: Track.Station in ramp.stations:
		curve.add_point(ramp.face(station, 0.0))
	if ramp.stations[0].distance < 0.0:
		var dive: Vector3 = curve.get_point_position(1).direction_to(curve.get_point_position(2))
		curve.set_point_out(0, ramp.stations[0].forward() * (Track.DECK_LENGTH - BRINK))
		curve.set_point_in(1, -dive * BRINK)
	return curve


## Keeps a rider who climbs too far from going over the ridge. It is a blade, upright on the rider's
## side, with no top to land on.
static func _rail(ramp: Track.Ramp) -> SurfRamp3D:
	var node: SurfRamp3D = SurfRamp3D.new()
	node.curve = _ridge(ramp)
	node.position.y = RAIL_HEIGHT
	node.sides = SurfRamp3D.SIDES_RIGHT if ramp.side == Track.Hand.RIGHT else SurfRamp3D.SIDES_LEFT
	node.height = RAIL_HEIGHT + RAIL_WIDTH * Track.STEEPNESS
	node.slope_angle = atan2(node.height, RAIL_WIDTH)
	return node
