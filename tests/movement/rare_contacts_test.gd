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
