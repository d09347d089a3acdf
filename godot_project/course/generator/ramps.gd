extends RefCounted
## The meshes of ramps, and of what is painted on them.

const Mesher := preload("mesher.gd")
const Track := preload("track.gd")

const BOOSTER_COLOR: Color = Color("ffd23f")
const RAIL_HEIGHT: float = 1.2
const RAIL_WIDTH: float = 0.5
## Arrows float this far above the face, which is enough for the depth buffer at a distance.
const PAINT_LIFT: Vector3 = Vector3(0.0, 0.12, 0.0)


static func add_ramp(mesher: Mesher, ramp: Track.Ramp, color: Color) -> void:
	var down_face: Vector2 = Vector2(0.0, ramp.half_width * Vector2(1.0, Track.STEEPNESS).length())
	mesher.use("ramp", color)
	for index: int in ramp.stations.size() - 1:
		var from: Track.Station = ramp.stations[index]
		var to: Track.Station = ramp.stations[index + 1]
		var near: Array[Vector3] = _profile(ramp, from)
		var far: Array[Vector3] = _profile(ramp, to)
		var along: Vector2 = Vector2(from.distance, to.distance)
		for foot: int in [1, 2]:
			mesher.strip([near[0], near[foot]], [far[0], far[foot]], along, down_face, Vector3.UP)
		mesher.strip(near.slice(1), far.slice(1), along, Vector2.ONE * down_face.y, Vector3.DOWN)
	var cap_uvs: Array[Vector2] = [Vector2(2, 0), Vector2(2, down_face.y), Vector2(2, down_face.y)]
	mesher.face(_profile(ramp, ramp.stations[0]), cap_uvs, -ramp.stations[0].forward())
	mesher.face(_profile(ramp, ramp.stations[-1]), cap_uvs, ramp.stations[-1].forward())
	if ramp.has_rail:
		_add_rail(mesher, ramp)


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


## The ridge, the foot of the ridden face, and the other foot.
static func _profile(ramp: Track.Ramp, station: Track.Station) -> Array[Vector3]:
	var foot: Vector3 = ramp.face(station, ramp.half_width)
	var across: Vector3 = station.right() * ramp.side * 2.0 * ramp.half_width
	return [ramp.face(station, 0.0), foot, foot + across]


## Keeps a rider who climbs too far from going over the ridge.
static func _add_rail(mesher: Mesher, ramp: Track.Ramp) -> void:
	var striped: Vector2 = Vector2(0.0, RAIL_HEIGHT)
	for index: int in ramp.stations.size() - 1:
		var from: Track.Station = ramp.stations[index]
		var to: Track.Station = ramp.stations[index + 1]
		var near: Array[Vector3] = _rail_profile(ramp, from)
		var far: Array[Vector3] = _rail_profile(ramp, to)
		var along: Vector2 = Vector2(from.distance, to.distance)
		var behind: Vector3 = from.right() * ramp.side
		mesher.strip([near[0], near[1]], [far[0], far[1]], along, striped, -behind)
		mesher.strip([near[0], near[2]], [far[0], far[2]], along, striped, behind)
	var cap_uvs: Array[Vector2] = [Vector2(2, 0), Vector2(2, 0), Vector2(2, 0)]
	mesher.face(_rail_profile(ramp, ramp.stations[0]), cap_uvs, -ramp.stations[0].forward())
	mesher.face(_rail_profile(ramp, ramp.stations[-1]), cap_uvs, ramp.stations[-1].forward())


## A blade, upright on the rider's side, with no top to land on.
static func _rail_profile(ramp: Track.Ramp, station: Track.Station) -> Array[Vector3]:
	var ridge: Vector3 = ramp.face(station, 0.0)
	var behind: Vector3 = station.right() * ramp.side + Vector3.DOWN * Track.STEEPNESS
	return [ridge + Vector3.UP * RAIL_HEIGHT, ridge, ridge + behind * RAIL_WIDTH]
