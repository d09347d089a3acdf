extends "res://tests/movement/base.gd"
## Steps, slopes and landings.


func block(kind: String, from: Vector3, to: Vector3) -> void:
	if kind == "boxes":
		Shapes.box(stage, from, to)
		return
	var outline := [
		Vector2(from.x, from.y), Vector2(to.x, from.y), Vector2(to.x, to.y), Vector2(from.x, to.y)
	]
	Shapes.solids(stage, Shapes.prism(outline, from.z, to.z), kind)


func test_a_step_of_18_is_always_climbed_and_19_never():
	for kind in ["boxes", "convex", "trimesh"]:
		for height in [1, 9, 18, 19]:
			await rebuild(
				func():
					block(kind, Vector3(-300, -40, 300), Vector3(300, 0, -300))
					block(kind, Vector3(-300, 0, -16), Vector3(116, height, -300))
					block(kind, Vector3(116, 0, 300), Vector3(150, 150, -300))
			)
			for hull in Rig.hulls():
				for rate in [60, 66, 128, 240]:
					for hugging in [false, true]:
						var walker: Rig = rig("source_surf", hull).stand(
							Vector3.RIGHT * 100 * int(hugging)
						)
						walker.delta = 1.0 / rate
						walker.hold(Rig.FORWARD, -0.4 * int(hugging))
						var label := "%s of %d, %s, %d Hz, %s" % [kind, height, hull, rate, hugging]
						var leaves := func(): return not walker.body.is_grounded()
						check_equal(walker.ticks_until(leaves, walker.ticks_in(0.45)), -1, label)
						check_near(walker.position.y, height if height <= 18 else 0, SKIN, label)


func test_stairs_up_and_down_keep_speed_and_smooth_the_eye():
	for kind in ["boxes", "trimesh"]:
		await rebuild(
			func():
				Shapes.ground(stage)
				for i in 12:
					block(kind, Vector3(-400, i * 8, -100 - i * 12), Vector3(400, i * 8 + 8, -500))
		)
		for hull in Rig.hulls():
			for yaw in [0.0, 0.5, PI, PI + 0.5]:
				var is_up: bool = yaw < 1.0
				var start := Vector3.BACK * 50 if is_up else Vector3(0, 96, -380)
				var walker: Rig = rig("source_surf", hull).stand(start).hold(Rig.FORWARD, yaw).run(
					30
				)
				var label := "%s, %s, yaw %s" % [kind, hull, yaw]
				var eye := [walker.body.get_eye_position().y]
				var fault := func():
					var before: float = eye[0]
					eye[0] = walker.body.get_eye_position().y
					var is_smooth: bool = absf(eye[0] - before) < 5.0 * UNIT
					var is_down: bool = walker.body.is_grounded() and walker.body.is_on_floor()
					return not (is_smooth and is_down and walker.speed > 259.9)
				check_equal(walker.ticks_until(fault, 75), -1, label)
				check_near(walker.position.y, 96 if is_up else 0, SKIN, label)


func turned_stairs(turn: Basis, rise: float, tread: float, as_mesh: bool) -> void:
	Shapes.ground(stage)
	for i in 10:
		var step := BoxMesh.new()
		step.size = Vector3(30, rise, 20)
		var shape: Shape3D = step.create_trimesh_shape() if as_mesh else BoxShape3D.new()
		if not as_mesh:
			shape.size = step.size
		var at := turn * Vector3(0, rise * (i + 0.5), -12 - tread * i)
		Shapes.add(stage, shape).transform = Transform3D(turn, at)


func test_stairs_at_any_angle_keep_the_speed_and_the_ground():
	var random := RandomNumberGenerator.new()
	random.seed = 4
	for trial in 40:
		var yaw := random.randf() * TAU
		var rise := random.randf_range(0.1, 0.4)
		var tread := random.randf_range(0.25, 0.5)
		var turn := Basis(Vector3.UP, yaw)
		await rebuild(turned_stairs.bind(turn, rise, tread, trial % 2 == 0))
		var top := turn * Vector3(0, 10 * rise, -4 - 10 * tread) / UNIT
		for hull in ["box", "capsule"]:
			for heading in [0.0, -0.9, PI, PI - 0.9]:
				var walker: Rig = rig("source_surf", hull).hold(Rig.FORWARD, yaw + heading)
				walker.delta = 1.0 / 66.0
				var ahead := Vector3.FORWARD.rotated(Vector3.UP, yaw + heading)
				walker.place(top if heading > 1 else Vector3.ZERO, ahead * 260)
				var fault := func(): return not walker.body.is_grounded() or walker.speed < 259
				check_equal(walker.ticks_until(fault, 110), -1, str([trial, hull, heading]))


func test_a_step_into_a_doorway_of_the_hulls_own_height():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-99, 0, -40), Vector3(99, 8, -300))
	Shapes.box(stage, Vector3(-99, 70, -40), Vector3(99, 150, -300))
	await settle()
	var walker: Rig = rig().stand().hold(Rig.FORWARD).run(50)
	check(walker.position.z < -100, "it is through")
	check_near(walker.position.y, 8, SKIN, "on the step")


func test_a_step_met_in_the_air_takes_no_speed_with_air_steps():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-99, 0, -40), Vector3(99, 16, -300))
	await settle()
	for preset in ["source_surf", "quake3", "source"]:
		var flyer: Rig = rig(preset).place(Vector3(0, 10, -20), Vector3(0, -1, -900)).run(1)
		check_near(flyer.speed, 900 if flyer.movement.air_steps else 0, 0.01, preset)


func test_a_mesh_ramp_joined_to_a_platform_both_ways():
	var rise := 300 * tan(deg_to_rad(20))
	var ramp := [Vector2(0, 0), Vector2(300, rise), Vector2(300, 0)]
	for kind in ["trimesh", "convex"]:
		await rebuild(
			func():
				Shapes.ground(stage)
				Shapes.solids(stage, Shapes.prism(ramp, 600, -600), kind)
				Shapes.box(stage, Vector3(300, 0, -600), Vector3(900, rise, 600))
		)
		for hull in Rig.hulls():
			for heading: Vector3 in [Vector3(1, 0, 0), Vector3(-1, 0, 0), Vector3(0.8, 0, 0.6)]:
				var start := Vector3(-150, 0, -300) if heading.x > 0 else Vector3(450, rise, 0)
				var walker: Rig = rig("source_surf", hull).stand(start).head(heading).run(30)
				var fault := func():
					var from := walker.position
					var moved: Vector3 = (walker.run().position - from) * Vector3(1, 0, 1)
					var is_down: bool = walker.body.is_grounded() and walker.body.is_on_floor()
					return not is_down or moved.distance_to(heading * 260 * walker.delta) > SKIN
				var label := "%s, %s, toward %s" % [kind, hull, heading]
				check_equal(walker.ticks_until(fault, 75), -1, label)
				check_near(walker.position.y, rise if heading.x > 0 else 0.0, SKIN, label)


func test_standing_on_a_slope_is_still_and_the_engine_agrees():
	Shapes.solids(stage, Shapes.prism(Shapes.slope(40), 300, -300))
	await settle()
	for preset in SurfMovement.get_preset_names():
		var idler: Rig = rig(preset).place_on(Vector3.ZERO, slope_normal(40)).run(2)
		var rest := idler.body.global_position
		check_near(idler.run(100).body.global_position, rest, 1e-4, preset)
		check(idler.body.is_on_floor(), preset + " is on the floor")
		check_near(idler.body.get_floor_normal(), slope_normal(40), 0.01, preset)
		check_near(idler.body.get_surface_normal(), slope_normal(40), 1e-4, preset)


## Follows one parabola from 50 sub-tick offsets. Returns each velocity once `met(rig)` is true.
func land_from_50_offsets(degrees: float, hull: String, velocity: Vector3, met: Callable) -> Array:
	var lander := rig("source_surf", hull)
	var results := []
	for i in 50:
		var early := (5.0 + i / 50.0) * lander.delta
		lander.place_on(Vector3.ZERO, slope_normal(degrees))
		var start := lander.position - velocity * early + Vector3.DOWN * 400 * early * early
		lander.place(start, velocity + Vector3.UP * 800 * early)
		check(lander.ticks_until(met.bind(lander), 10) > 0, "%s, offset %d meets it" % [hull, i])
		results.append(lander.velocity)
	return results


func test_a_fast_landing_on_an_upslope_always_slides_up():
	Shapes.solids(stage, Shapes.prism(Shapes.slope(30), 300, -300))
	await settle()
	var velocity := Vector3(-1200, -200, 0)
	var expected := velocity.slide(slope_normal(30))
	for hull in Rig.hulls():
		var rises := func(lander): return lander.velocity.y > 0 and not lander.body.is_grounded()
		var speeds := land_from_50_offsets(30, hull, velocity, rises).map(
			func(v): return v.length()
		)
		check(speeds.max() < 1.01 * speeds.min(), hull + "'s speeds are within 1%")
		check_near(speeds.max(), expected.length(), 0.001 * expected.length(), hull)


func test_a_slow_landing_on_an_upslope_never_loses_speed():
	Shapes.solids(stage, Shapes.prism(Shapes.slope(15), 300, -300))
	await settle()
	for hull in Rig.hulls():
		var lands := func(lander): return lander.body.is_grounded()
		for result in land_from_50_offsets(15, hull, Vector3(-400, -250, 0), lands):
			check_near(result, Vector3(-400, 0, 0), 0.01, hull)


func test_a_landing_on_a_downslope_always_gives_the_same_boost():
	Shapes.solids(stage, Shapes.prism(Shapes.slope(20), 300, -300))
	await settle()
	var velocity := Vector3(300, -400, 0)
	for hull in Rig.hulls():
		var lands := func(lander): return lander.body.is_grounded()
		for result in land_from_50_offsets(20, hull, velocity, lands):
			check_near(result.x, velocity.slide(slope_normal(20)).x, 0.1, hull)


func test_clipping_the_edge_of_a_floor_always_lands():
	Shapes.box(stage, Vector3(-200, -50, -200), Vector3(0, 0, 200))
	await settle()
	var velocity := Vector3(900, -900, 0)
	for i in 50:
		var lander := rig()
		var falls := []
		lander.body.landed.connect(falls.append)
		lander.place(Vector3(13, 0, 0) - velocity * lander.delta * (0.2 + i / 70.0), velocity).run()
		check(lander.body.is_grounded() and falls.size() == 1, "offset %d lands" % i)
		check_near(falls.max() if falls else 0.0, 900 * UNIT, 12 * UNIT, "fall speed")
