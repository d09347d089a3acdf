extends "res://tests/movement/base.gd"
## Places where a body could shake, freeze or sink: tight corners, and solids that an engine misses.


func test_a_body_pressed_into_a_corner_rests():
	for opening in [40, 110, 135, 160]:
		await rebuild(Shapes.ground.bind(stage))
		for side in [-1, 1]:
			var wall := Shapes.box(stage, Vector3(-8, 0, -400), Vector3(8, 200, 400))
			wall.rotation.y = side * deg_to_rad(opening / 2.0)
		await settle()
		for hull in Rig.hulls():
			var pressed: Rig = rig("source_surf", hull).stand(Vector3(4, 0, 100))
			var rest: Vector3 = pressed.hold(Rig.FORWARD, 0.05).run(170).position
			var furthest := 0.0
			for tick in 10:
				furthest = maxf(furthest, pressed.run().position.distance_to(rest) + pressed.speed)
			check_near(furthest, 0.0, 0.001, "%s in %d degrees" % [hull, opening])


func test_hopping_under_a_sloped_ceiling_goes_on_over_a_ledge():
	Shapes.box(stage, Vector3(-200, -16, 0), Vector3(200, 0, 200))
	var outline := [Vector2(-84, 112), Vector2(116, 12), Vector2(116, 112)]
	Shapes.solids(stage, Shapes.prism(outline, 400, -400))
	await settle()
	var hopper: Rig = rig().stand(Vector3(0, 0, -14), Vector3(900, 0, -300))
	hopper.command.jump = true
	check(hopper.run().position.z < -18, "it got to %s" % hopper.position)


func test_skirting_a_hillside_where_it_grows_too_steep_keeps_the_speed():
	for face in [Vector3(0.43, 0.73, -0.53), Vector3(0.5, 0.69, -0.52)]:
		var hill := Shapes.box(stage, Vector3(-400, -20, -400), Vector3(400, 20, 400))
		hill.quaternion = Quaternion(Vector3.UP, face.normalized())
		hill.position = -face.normalized() * 20 * UNIT
	await settle()
	var ground := Vector3(0.43, 0.73, -0.53).normalized()
	var start := Vector3(60, 0, 0).slide(ground)
	var walker: Rig = rig().place_on(start, ground).run().head(Vector3(-1, 0, -0.4))
	walker.velocity = Vector3(-1, 0, -0.4).normalized() * 250
	check(walker.body.is_grounded(), "it starts on the gentler face")
	var slowest := INF
	for tick in 30:
		slowest = minf(slowest, walker.run().speed)
	check(walker.position.x < -30 and slowest > 150, "%d at %s" % [slowest, walker.position])


func test_a_rider_crosses_a_gap_between_two_pieces_of_a_ramp():
	var outline := Shapes.slope(60, 300)
	Shapes.solids(stage, Shapes.prism(outline, 200, -100))
	var further := Shapes.solids(stage, Shapes.prism(outline, -150, -900))
	further.position = slope_normal(60) * 0.008
	await settle()
	for start in range(0, 30, 3):
		var rider: Rig = rig().hold(Vector2.LEFT)
		rider.place_on(Vector3.BACK * start, slope_normal(60), Vector3.FORWARD * 2000).run(10)
		check_near(rider.velocity.z, -2000.0, 1.0, "from %d" % start)


func test_a_capsule_along_a_wall_sinks_into_no_block_of_its_own_radius():
	var heights := [16, 40]
	for index in 24:
		var foot := Vector3(index * 200, index * -64, 0)
		Shapes.box(stage, foot + Vector3(-99, -16, -200), foot + Vector3(99, 0, 200))
		Shapes.box(stage, foot + Vector3(-8, 0, -200), foot + Vector3(8, 200, 200))
		var top := Vector3(24, heights[index % 2], -32)
		Shapes.box(stage, foot + Vector3(-24, 0, -96), foot + top)
	await settle()
	for index in 24:
		for side in [-1, 1]:
			var runner := rig("source_surf", "capsule")
			runner.movement.step_height = 0.0
			runner.stand(Vector3(index * 200 + side * 24.5, index * -64, 10))
			runner.velocity = Vector3(side * -100, 0, -600)
			var deepest := 0.0
			for tick in 6:
				var from_axis: float = absf(runner.run().position.x - index * 200)
				var off_corner := Vector2(from_axis - 24, runner.position.z + 32).maxf(0.0)
				deepest = maxf(deepest, 16 - off_corner.length())
			check_near(deepest, 0.0, 5 * SKIN, "block %d, side %d" % [index, side])


func test_no_flight_ends_in_a_vast_solid():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	Shapes.ground(stage, 16000)
	Shapes.box(stage, Vector3(-16000, 16000, -16000), Vector3(16000, 16040, 16000))
	await settle()
	for hull in ["box", "capsule"]:
		var flier := rig("source_surf", hull)
		var deepest := 0.0
		var top := 16000 - 2 * flier.centre().y
		for flight in 120:
			var at := Vector3(random.randf_range(-1, 1), 0, random.randf_range(-1, 1)) * 12000
			var speed := random.randf_range(300, 1500)
			var rises := flight % 2 == 0
			at.y = top - 10 if rises else 10.0
			flier.place(at, Vector3(200, speed if rises else -speed, -300))
			for tick in 4:
				var height: float = flier.run().position.y
				deepest = maxf(deepest, maxf(-height, height - top))
		check_near(deepest, 0.0, 5 * SKIN, hull)
