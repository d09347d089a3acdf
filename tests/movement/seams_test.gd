extends "res://tests/movement/base.gd"
## Seeded rides along ramps made of many pieces, checked on every tick against the exact faces.

const CurvedRamp := preload("curved_ramp.gd")
# Each limit is about twice the worst that either engine shows.
## How far the hull may be under and over the face, in map units.
const MAX_SINK := 0.5
const MAX_LIFT := 1.4
## The share of its speed, and of the way that this speed should cover, that a tick may lose.
const MAX_LOSS := 0.002
## How far a tick may turn the velocity, beyond the bends of two seams.
const MAX_KICK := deg_to_rad(4)

var random := RandomNumberGenerator.new()
var ramp: CurvedRamp


## Holds into the ramp to its end. Returns the first fault, or "".
func ride(rider: Rig) -> String:
	var start: Basis = ramp.frames[0].basis
	var velocity := -start.z * random.randf_range(900, 3000)
	rider.place_on(ramp.start(random.randf_range(0.35, 0.6)), start * ramp.normal, velocity, 0.5)
	var index := 0
	for tick in rider.ticks_in(1.5):
		var before := rider.velocity
		var from := rider.position
		rider.hold(Vector2.LEFT, ramp.frames[index].basis.get_euler().y).run()
		index = ramp.piece_at(rider.position, index)
		var frame: Transform3D = ramp.frames[index]
		if ramp.is_last(index) or (frame.inverse() * rider.position).x < 60:
			break
		var gap := rider.gap(frame * Vector3(0, ramp.HEIGHT, 0), frame.basis * ramp.normal)
		var least_speed := (1.0 - MAX_LOSS) * before.length()
		var faults := {
			"sank": gap < -MAX_SINK,
			"flew": gap > MAX_LIFT,
			"landed": rider.body.is_grounded(),
			"lost speed": rider.velocity.length() < least_speed,
			"stalled": from.distance_to(rider.position) < least_speed * rider.delta,
			"kicked": before.angle_to(rider.velocity) > 2.0 * absf(ramp.facet) + MAX_KICK,
		}
		if faults.find_key(true) != null:
			return "%s on tick %d" % [faults.find_key(true), tick]
	return ""


func ride_all(kind: String, paths: Array, overlap := 0.0) -> void:
	random.seed = hash(kind)
	for path: String in paths:
		await rebuild(func(): ramp = CurvedRamp.new(stage, random, path, kind, overlap))
		for hull in Rig.hulls():
			var rider := rig("source_surf", hull)
			for rate in [60, 66, 100, 128]:
				rider.delta = 1.0 / rate
				check_equal(ride(rider), "", "%s, %s, %s, %d Hz" % [kind, path, hull, rate])


func test_convex_pieces_of_one_body():
	await ride_all("convex", CurvedRamp.PATHS.keys())


func test_a_body_for_each_piece():
	await ride_all("bodies", CurvedRamp.PATHS.keys())


func test_one_mesh_with_buried_caps():
	await ride_all("trimesh", CurvedRamp.PATHS.keys())


func test_a_mesh_for_each_piece():
	await ride_all("meshes", CurvedRamp.PATHS.keys())


func test_overlapping_wedges():
	for kind in ["convex", "trimesh"]:
		await ride_all(kind, ["straight", "inward", "scoop"], 64.0)
