extends "res://tests/ramps/ramp_suite.gd"
## Seeded rides with the real body. `--rounds=N` takes N times as many ramps.

const MAX_LOSS := 0.005
const TOP_SPEED := 88.9
const TICKS := 20
## A longer flight left a crest, and its landing is no facet's doing.
const LONGEST_HOP := 2
const MAX_SINK := 0.015
const MAX_GAIN := 0.002

var surfed := 0


## The share of its speed that a tick with no keys lost, apart from what it gave to gravity.
func lost_in_tick(rig: Rig) -> float:
	var before := rig.energy()
	rig.run()
	return (
		1.0
		- (
			rig.velocity.length()
			/ sqrt(2.0 * (before - rig.energy()) + rig.velocity.length_squared())
		)
	)


## False once the part of the hull that touches has passed an edge, which then turns it.
func is_over_face(rig: Rig, normal: Vector3) -> bool:
	var radius := rig.movement.hull_width / 2.0
	var touch := rig.position + (Vector3.UP - normal) * radius
	if rig.hull == "box":
		touch = rig.position - Vector3(signf(normal.x), 0, signf(normal.z)) * radius
	return ray(touch + normal * 0.3, touch - normal * 0.5).get("normal", -normal).dot(normal) > 0.9


## The greatest loss of any tick, over short rides from all over the faces, either way and aslant.
func worst_loss(ramp: SurfRamp3D, hull: String, rides: int) -> float:
	var arrays := ramp.get_mesh().surface_get_arrays(0)
	var rig := rider(hull)
	rig.delta = 1.0 / 60.0
	var worst := 0.0
	for ride in rides:
		var spot := spot_on(ramp, arrays)
		var way := spot.basis.x.rotated(spot.basis.z, random.randfn(0, 0.2) + PI * (ride % 2))
		var speed := TOP_SPEED if ride % 4 < 2 else random.randf_range(15, TOP_SPEED)
		rig.place_on(spot.origin, spot.basis.z, way * speed, 0.01)
		var hop := 0
		var normal := spot.basis.z
		for tick in 0 if is_sunk(rig, 0.0) else TICKS:
			var loss := lost_in_tick(rig)
			hop = 0 if rig.body.is_surfing() else hop + 1
			normal = normal if hop else rig.body.get_surface_normal()
			if hop > LONGEST_HOP or rig.body.is_grounded() or not is_over_face(rig, normal):
				break
			worst = maxf(worst, loss)
			surfed += int(hop == 0)
	rig.body.free()
	return worst


func check_losses(ramp: SurfRamp3D, label: String, rides: int) -> void:
	add(ramp)
	check_equal(ramp.get_warnings(), PackedStringArray(), label)
	await settle()
	for hull in ["box", "capsule"]:
		var worst := worst_loss(ramp, hull, rides)
		check(worst <= MAX_LOSS, "%s, %s: a tick lost %.2f%%" % [label, hull, worst * 100])
	ramp.free()


func test_no_tick_on_a_starting_shape_loses_half_a_percent() -> void:
	random.seed = 1
	for shape: String in SHAPES:
		await check_losses(shaped(shape), shape, 24)
	check(surfed > 2000, "only %d ticks were judged" % surfed)


## Each is nearly as tight as a ramp may be with no warning.
func test_no_tick_loses_half_a_percent_to_a_twist_or_to_several_facets() -> void:
	random.seed = 2
	var twisted := through([Vector3.ZERO, Vector3(0, 0, -7), Vector3(0, 0, -14)], [-0.3, 0.0, 0.3])
	twisted.slope_angle = deg_to_rad(68)
	await check_losses(twisted, "a twist", 80)
	for shape in ["BOWL", "SPIRAL"]:
		var tight := shaped(shape)
		var shrink := Basis.from_scale(Vector3(0.62, 1.0, 0.62))
		for index in tight.curve.point_count:
			tight.curve.set_point_position(index, shrink * tight.curve.get_point_position(index))
			tight.curve.set_point_in(index, shrink * tight.curve.get_point_in(index))
			tight.curve.set_point_out(index, shrink * tight.curve.get_point_out(index))
		await check_losses(tight, "a tight " + shape, 80)
	check(surfed > 2500, "only %d ticks were judged" % surfed)


func test_no_tick_on_a_random_ramp_loses_half_a_percent() -> void:
	for number in 10 * maxi(1, int(option("rounds"))):
		random.seed = number
		await check_losses(random_ramp(random), "ramp %d" % number, 24)
	check(surfed > 2500, "only %d ticks were judged" % surfed)


func test_a_ramp_that_does_lose_more_warns_of_it() -> void:
	random.seed = 3
	var ramp := add(through([Vector3.ZERO, Vector3(0, -10, -20), Vector3(0, 0, -40)]))
	ramp.curve.set_point_out(1, Vector3.FORWARD)
	ramp.curve.set_point_in(1, Vector3.BACK)
	check("sharply" in "".join(ramp.get_warnings()), "the warning")
	await settle()
	check(worst_loss(ramp, "box", 40) > 2.0 * MAX_LOSS, "the loss")


## Dives at faces, ridges, feet and ends.
func test_no_crash_into_a_random_ramp_sinks_tunnels_or_gains_speed() -> void:
	var touches := 0
	for number in 6 * maxi(1, int(option("rounds"))):
		random.seed = 100 + number
		var ramp := add(random_ramp(random))
		var corners: PackedVector3Array = ramp.get_mesh().get_faces()
		await settle()
		for hull in ["box", "capsule"]:
			var rig := rider(hull)
			for ride in 20:
				var way := Vector3(random.randfn(), -absf(random.randfn()), random.randfn())
				way = way.normalized()
				var start := corners[random.randi() % corners.size()] - way * 5.0
				var is_open := (
					not ray(start + Vector3.UP * 99, start) and not ray(start, start - way * 9)
				)
				if (
					is_open
					and not is_sunk(rig.place(start, way * random.randf_range(15, 88)), -0.02)
				):
					check_equal(crash(rig), "", "ramp %d, %s, ride %d" % [number, hull, ride])
					touches += int(
						rig.velocity.slide(Vector3.UP).angle_to(way.slide(Vector3.UP)) > 0.02
					)
		ramp.free()
	check(touches > 80, "only %d rides were turned" % touches)


## Returns the first fault, or "".
func crash(rig: Rig) -> String:
	for tick in TICKS:
		var from := rig.position + rig.centre()
		var loss := lost_in_tick(rig)
		var faults := {
			"sank": is_sunk(rig, MAX_SINK),
			"tunnelled": not ray(from, rig.position + rig.centre() + Vector3.UP * 1e-3).is_empty(),
			"gained speed": loss < -MAX_GAIN and rig.velocity.length() > 15.0,
		}
		if faults.find_key(true) != null:
			return "%s on tick %d at %s" % [faults.find_key(true), tick, from]
		if rig.body.is_grounded():
			break
	return ""


func test_a_mirrored_ramp_rides_as_the_mirror_image() -> void:
	var ramp := add(shaped("TURN"))
	await settle()
	var plain := ride_left_face(ramp.transform)
	ramp.scale.x = -1.0
	await settle()
	await settle()
	check_near(ride_left_face(ramp.transform)[-1], plain[-1], 0.05, "where the ride ends")
