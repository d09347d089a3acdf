extends "res://tests/movement/base.gd"
## Contacts that about one roaming ride in ten thousand makes. Places are in metres.


func add_beam(at: Vector3, yaw: float, roll: float) -> void:
	var beam := BoxShape3D.new()
	beam.size = Vector3(8, 8, 40)
	Shapes.add(stage, beam, at / UNIT).rotation = Vector3(0, yaw, roll)


func launch(feet: Vector3, velocity: Vector3, hull := "box") -> Rig:
	return rig("source_surf", hull).place(feet / UNIT, velocity / UNIT)


func test_a_box_meets_the_rounded_end_of_an_edge_with_one_of_its_sides():
	add_beam(Vector3(-44.70341, 3.508437, -29.98172), 6.276879, 0.893794)
	await settle()
	var flier := launch(
		Vector3(-38.21832, 3.348398, -8.75945), Vector3(-45.82903, -1.480412, -61.46825)
	)
	var kept: float = flier.run().speed * UNIT
	check(absf(kept - 45.8) < 0.5 or absf(kept - 61.5) < 0.5, "it kept %.1f m/s" % kept)


func test_steps_in_the_air_climb_no_slope_for_free():
	add_beam(Vector3(-34.11798, 3.83057, -13.76554), 0.610581, 0.927763)
	add_beam(Vector3(-30.18846, 0.633829, -22.02923), 5.109008, 0.941177)
	await settle()
	var flier := launch(
		Vector3(-29.89845, 3.576189, -18.48959), Vector3(-9.56781, -1.103912, -13.67248)
	)
	var height := func():
		var rise: float = flier.body.velocity.length_squared() / (2.0 * flier.movement.gravity)
		return flier.body.global_position.y + rise
	var before: float = height.call()
	flier.run(6)
	check(height.call() < before, "its energy rose by %.2f m" % (height.call() - before))


func test_a_capsule_glances_off_an_edge_for_which_the_engine_names_no_contact():
	add_beam(Vector3(-34.11798, 3.83057, -13.76554), 0.610581, 0.927763)
	await settle()
	var flier := launch(
		Vector3(-26.958061, 2.2010474, 6.187361),
		Vector3(-14.217794, -0.378948, -2.6276836),
		"capsule"
	)
	var kept: float = flier.run().speed * UNIT
	check(kept > 7.0 and kept < 14.0, "it kept %.1f m/s" % kept)


func test_a_walker_is_not_stopped_dead_where_a_hill_grows_a_hair_too_steep():
	var ground := Vector3(0.66972, 0.701546, 0.243534)
	for face in [ground, Vector3(0.672057, 0.697652, 0.248237)]:
		var hill := Shapes.box(stage, Vector3(-400, -20, -400), Vector3(400, 20, 400))
		hill.quaternion = Quaternion(Vector3.UP, face.normalized())
		hill.position = -face.normalized() * 20 * UNIT
	await settle()
	var uphill := Vector3(-2, 0, -1).normalized()
	var start := (uphill * -60).slide(ground)
	var walker: Rig = rig("source_surf", "capsule").place_on(start, ground).run()
	walker.head(uphill).velocity = uphill * 150
	walker.command.move *= 0.6
	check(walker.body.is_grounded(), "it starts on the gentler face")
	walker.ticks_until(func(): return not walker.body.is_grounded() or walker.speed < 100, 60)
	check(
		not walker.body.is_grounded(), "it has %d units/s at %s" % [walker.speed, walker.position]
	)
	check(walker.velocity.length() > 140, "it kept %s" % walker.velocity)


func test_a_wall_that_the_hull_only_runs_along_hides_no_overhang():
	Shapes.box(stage, Vector3(-200, 0, 16), Vector3(200, 400, 48))
	Shapes.box(stage, Vector3(-200, 200, -48), Vector3(-40, 400, 16))
	await settle()
	for drift in [0.0, 0.0005, 0.001, 0.002]:
		var flier: Rig = rig().place(Vector3(0, 135, -1), Vector3(0, 0, 400)).run()
		flier.velocity = Vector3(-950, 1050, drift)
		flier.run(2)
		check_near(flier.velocity.x, 0.0, 0.01, "with a drift of %s" % drift)
		check(flier.position.y > 164, "it stalled at %s" % flier.position)


func test_a_fast_walker_meets_a_row_of_wedges_at_its_face():
	var cube := BoxShape3D.new()
	cube.size = Vector3.ONE * 2.0
	var wedge := ConvexPolygonShape3D.new()
	var points := []
	for z in [-1, 1]:
		points.append_array([Vector3(-1, -1, z), Vector3(1, -1, z), Vector3(-1, 2, z)])
	wedge.points = points
	for z in range(43, 51, 2):
		Shapes.add(stage, wedge, Vector3(19, 3, z) / UNIT)
		for x in [19, 21, 23]:
			Shapes.add(stage, cube, Vector3(x, 1, z) / UNIT)
	await settle()
	var walker := launch(
		Vector3(21.11505, 2.240383, 47.76989), Vector3(-30.79016, -13.01465, -41.88844)
	)
	check(walker.run().body.is_grounded(), "it lands before the wedges")
	var feet: Vector3 = walker.run().body.global_position
	var corner := feet + Vector3.LEFT * walker.movement.hull_width / 2.0
	var gap := Plane(Vector3(3, 2, 0).normalized(), Vector3(20, 2, 0)).distance_to(corner)
	check_near(gap, 0.0, SKIN * UNIT, "the gap to their face")
	check(walker.body.is_surfing(), "it rides up them")


func test_a_capsule_glances_off_a_corner_below_a_slanted_edge_by_its_true_normal():
	var outline := [Vector2(-80, 64), Vector2(0, 64), Vector2(-32, 128), Vector2(-80, 128)]
	Shapes.solids(stage, Shapes.prism(outline, -16, 0)).get_child(0).shape.margin = 0.0
	await settle()
	for height in [30, 36, 42]:
		for aside in [4.0, 8.0, 12.0]:
			var flier: Rig = rig("source_surf", "capsule")
			flier.place(Vector3(aside, height, 30), Vector3(0, 0, -2000)).run()
			var what := "the speed kept %d units up and %d aside" % [height, aside]
			check_near(flier.speed, 2000 * aside / 16, 40, what)
			flier.body.free()


func test_a_capsule_stays_out_of_an_edge_that_is_in_line_with_its_axis():
	var post := ConvexPolygonShape3D.new()
	var bounds := AABB(Vector3(-8, -48, -8) * UNIT, Vector3(16, 96, 16) * UNIT)
	post.points = range(8).map(bounds.get_endpoint)
	post.margin = 0.0
	Shapes.add(stage, post, Vector3(40, 64, 40))
	await settle()
	for height in range(0, 81, 8):
		var flier: Rig = rig("source_surf", "capsule")
		flier.place(Vector3(32, height, 15), Vector3(0, -150, 32))
		var nearest := INF
		for tick in 12:
			var off: Vector3 = flier.run().position - Vector3(32, 0, 32)
			nearest = minf(nearest, Vector2(off.x, off.z).length())
		check(nearest > 15.2, "from %d units up it came within %.1f" % [height, nearest])
		flier.body.free()


func test_a_rider_stops_at_a_thin_wall_that_is_hundreds_of_metres_long():
	var outline := Shapes.slope(48, 16000)
	var wall := [outline[0], outline[1], outline[1] + Vector2(0, 300), outline[0] + Vector2(0, 300)]
	Shapes.solids(stage, Shapes.prism(outline, -400, 400) + Shapes.prism(wall, 100, 108))
	await settle()
	var normal := Vector3.UP.rotated(Vector3.FORWARD, deg_to_rad(48))
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for hull in ["box", "capsule"]:
		var rider: Rig = rig("source_surf", hull)
		var furthest := -INF
		for ride in 150:
			var on: Vector2 = outline[1] * random.randf_range(-0.9, 0.9)
			var start := Vector3(on.x, on.y, random.randf_range(-100, 0))
			rider.place_on(start, normal, Vector3.BACK * random.randf_range(600, 2600))
			for tick in 20:
				furthest = maxf(furthest, rider.run().position.z + 16)
		check_near(furthest, 100.0, 0.7, "the furthest that a %s reached" % hull)
		rider.body.free()


func test_a_slope_that_is_behind_the_hull_throws_nobody_up():
	var outline := [Vector2(-200, -140), Vector2(100, -140), Vector2(0, 0)]
	Shapes.solids(stage, Shapes.prism(outline, -400, 400)).get_child(0).shape.margin = 0.0
	await settle()
	for hull in ["box", "capsule"]:
		var rider: Rig = rig("source_surf", hull)
		var landings := 0
		for start in range(-240, 0):
			rider.place(Vector3(start / 8.0, 14, 0), Vector3(2000, -1500, 0)).run()
			if rider.body.is_grounded() and rider.position.x > 9:
				landings += 1
				var what := "a %s that landed %.1f units past the crest" % [hull, rider.position.x]
				check(rider.run().body.velocity.y <= 0.0, "%s: %s" % [what, rider.body.velocity])
		check(landings > 0, "a %s lands there" % hull)
		rider.body.free()
