extends "res://tests/movement/base.gd"
## The presets' figures, through the node. docs/movement.md lists the numbered sources.
##
## Through an engine, a figure's tolerance grows by the skin for a length, one tick for a count and
## 0.1% for a speed.

## A speed that rounding leaves just short of its target has reached it.
const REACHED := 0.99999


func check_length(actual: float, expected: float, tolerance: float, on: Rig, what: String) -> void:
	check_near(actual, expected, tolerance + SKIN * UNIT / on.unit, what)


func check_speed(actual: float, expected: float, tolerance: float, what: String) -> void:
	check_near(actual, expected, tolerance + 0.001 * absf(expected), what)


func check_ticks(actual: float, expected: float, tolerance: float, what: String) -> void:
	check_near(actual, expected, tolerance + 1.0, what)


func add_floor() -> void:
	Shapes.ground(stage, 20000.0)
	await settle()


func at_1000_hz(preset := "goldsrc") -> Rig:
	var made := rig(preset)
	made.delta = 0.001
	return made


func unrounded(preset: String) -> Rig:
	var made := rig(preset)
	made.movement.velocity_rounding = 0.0
	return made


func test_quake3_jump_as_measured_in_game_by_source_2():
	await add_floor()
	var quake3 := rig("quake3")
	var jump: Dictionary = quake3.stand().jump()
	check_length(jump.apex, 48.528, 0.001, quake3, "apex")
	check_ticks(jump.ticks, 0.72 / 0.008, 0.125, "air time")
	var xonotic := rig("goldsrc")
	xonotic.movement.gravity = 750 * UNIT
	xonotic.movement.jump_speed = 270 * UNIT
	xonotic.delta = 0.008
	check_length(xonotic.stand().jump().apex, 48.6, 0.01, xonotic, "Xonotic's apex")


func test_goldsrc_jumping_from_sources_1_and_6():
	await add_floor()
	var fine := at_1000_hz()
	check_near(fine.movement.jump_speed / UNIT, 268.3, 0.05, "jump speed")
	var jump: Dictionary = fine.stand().jump()
	check_length(jump.apex, 45.0, 0.01, fine, "apex")
	check_ticks(jump.ticks, 663, 2, "air time")
	for row in [[320, -800, 131.3, 0.1], [544, 0, 544, 0], [544.1, 0, 353.6, 0]]:
		var capped: Rig = rig("goldsrc").stand(Vector3.ZERO, Vector3(row[0], row[1], 0))
		capped.command.jump = true
		check_speed(capped.run().speed, row[2], row[3], "jump cap at %s" % row[0])


func test_goldsrc_air_strafing_from_source_1():
	for row in [[320, 1000, 1, 4938, 1], [0, 2000, 10, 4400, 50]]:
		var air: Rig = at_1000_hz().place(Vector3.ZERO, Vector3.RIGHT * row[0])
		air.movement.air_acceleration *= row[2]
		air.movement.max_axis_speed = 1e4
		air.aim()
		var reached := func():
			air.aim()
			return air.speed >= row[1]
		check_ticks(air.ticks_until(reached), row[3], row[4], "ticks to %d" % row[1])
	var slow: Rig = at_1000_hz().place(Vector3.ZERO, Vector3.RIGHT * 30)
	check_speed(slow.strafe(1), 32.89, 0.005, "one tick")


func test_ground_strafing_from_sources_1_and_5():
	await add_floor()
	var ahead: Rig = at_1000_hz().stand(Vector3.ZERO, Vector3.FORWARD * 30).hold(Rig.FORWARD)
	check_speed(ahead.run().speed, 32.8, 0.001, "one tick")
	check_speed(at_1000_hz().stand().strafe(3500), 505.2, 0.05, "goldsrc")
	var limits := {
		"source_bhop": 289.95,
		"quakeworld": 494.912,
		"source": 278.426,
		"quake3": 409.718,
		"cpma": 496.545,
	}
	for preset in limits:
		var tolerance := 0.01 if preset == "source_bhop" else 0.05
		check_speed(unrounded(preset).stand().strafe(500), limits[preset], tolerance, preset)


func test_steepest_walkable_slope_from_sources_3_and_4():
	for degrees in [45.572, 45.574]:
		await rebuild(func(): Shapes.solids(stage, Shapes.prism(Shapes.slope(degrees), -99, 99)))
		var on: Rig = rig("source").place_on(Vector3.ZERO, slope_normal(degrees)).run(5)
		check_equal(on.body.is_grounded(), degrees < 45.573, "grounded at %s" % degrees)
		check_equal(on.body.is_surfing(), degrees > 45.573, "surfing at %s" % degrees)


func test_csgo_reachable_blocks_from_source_4():
	for row in [[54, false, true], [55, false, false], [63, true, true], [64, true, false]]:
		await rebuild(
			func():
				Shapes.ground(stage)
				Shapes.box(stage, Vector3(-99, 0, -16), Vector3(99, row[0], -300))
		)
		var csgo := rig("source")
		csgo.delta = 1.0 / 64.0
		csgo.movement.air_crouch_lift = 9.0 / 17.0
		csgo.stand(Vector3.BACK * 20).hold(Rig.FORWARD).run(30)
		csgo.jump(func(): csgo.command.crouch = row[1])
		check_near(csgo.position.y, row[0] if row[2] else 0, SKIN, "block of %d" % row[0])


func test_jumps():
	await add_floor()
	for row in [
		["quakeworld", 43.68, 0.05, 47],
		["goldsrc", 44.992, 0.05, 67],
		["source", 54.748, 0.05, 49],
		["arena", 0.677, 0.002, 32],
	]:
		var jumper := rig(row[0])
		var jump: Dictionary = jumper.stand().jump()
		check_length(jump.apex, row[1], row[2], jumper, row[0])
		check_ticks(jump.ticks, row[3], 1, row[0])
	check_ticks(rig("source_bhop").stand().jump().ticks, 74, 1, "source_bhop")
	var simple := rig("simple_surf")
	check_length(simple.stand().jump().apex, 0.417, 0.002, simple, "simple_surf")


func test_crouched_and_double_jumps():
	await add_floor()
	var crouched: Rig = rig("source").stand()
	crouched.command.crouch = true
	check_length(crouched.run(40).jump().apex, 56.998, 0.05, crouched, "while crouched")
	for row in [["source", 63.248], ["goldsrc", 62.992]]:
		var jumper: Rig = rig(row[0]).stand()
		var apex: float = jumper.jump(func(): jumper.command.crouch = true).apex
		check_length(apex, row[1], 0.05, jumper, "%s, jump then crouch" % row[0])

	var cpma: Rig = rig("cpma").stand()
	cpma.command.jump = true
	check_length(cpma.run().stand().jump().apex, 91.165, 0.05, cpma, "double jump")


func test_starting_and_stopping():
	await add_floor()
	for row in [
		["quakeworld", 320, 9, 38, 63.713],
		["quake3", 320, 19, 44],
		["cpma", 320, 11],
		["goldsrc", 320, 13, 54],
		["source", 250, 27, 36, 49.925],
		["source_bhop", 260, 41, 56, 53.4],
		["arena", 8, 5, 9],
		["simple_surf", 3, 9],
	]:
		var runner: Rig = rig(row[0]).stand().hold(Rig.FORWARD)
		var ticks := runner.ticks_until(func(): return runner.speed >= row[1] * REACHED)
		check_ticks(ticks, row[2], 0, "%s starts" % row[0])
		if row.size() > 3:
			runner.stand(Vector3.ZERO, Vector3.RIGHT * row[1])
			ticks = runner.ticks_until(func(): return runner.speed < REACHED)
			check_ticks(ticks, row[3], 0, "%s stops" % row[0])
		if row.size() > 4:
			check_length(runner.position.x, row[4], 0.05, runner, "%s's distance" % row[0])
	var slider: Rig = rig("arena").stand(Vector3.ZERO, Vector3.RIGHT * 20)
	check_ticks(slider.ticks_until(func(): return slider.speed == 0.0), 20, 0, "arena slides")
	var simple: Rig = rig("simple_surf").stand(Vector3.ZERO, Vector3.RIGHT * 3).run(200)
	check_length(simple.position.x, 0.45, 0.002, simple, "simple_surf's distance")


func test_in_the_air():
	for row in [
		["source_surf", 260, 396.989, 0.05],
		["quake3", 320, 515.349, 0.05],
		["simple_surf", 3, 5.831, 0.002],
	]:
		var strafer: Rig = unrounded(row[0]).place(Vector3.ZERO, Vector3.RIGHT * row[1])
		check_speed(strafer.strafe(100), row[2], row[3], row[0])
	var cpma: Rig = unrounded("cpma").place(Vector3.ZERO, Vector3.FORWARD * 600)
	check_speed(cpma.hold(Vector2.DOWN).run().speed, 593.6, 0.01, "cpma brakes")
	var fixed: Rig = rig().place(Vector3.ZERO, Vector3.FORWARD * 1000).hold(Vector2.RIGHT)
	check_speed(fixed.run(10).velocity.x, 30, 0.001, "the air cap")
	check_speed(-rig("arena").run(1200).velocity.y, 56.569, 0.01, "terminal speed")


func test_one_strafed_jump():
	await add_floor()
	for row in [
		["source", 250, true, 318.583],
		["source_bhop", 260, true, 366.333],
		["source", 250, false, 326.497],
	]:
		var jumper: Rig = rig(row[0]).stand(Vector3.ZERO, Vector3.RIGHT * row[1])
		jumper.movement.quarter_strength_rule = row[2]
		jumper.command.jump = true
		jumper.aim()
		jumper.jump(jumper.aim)
		check_speed(jumper.speed, row[3], 0.1, str(row))


func test_ramps():
	for row in [[50, 919.261, 766.044, 12.709], [60, 1039.235, 866.025, 9.962]]:
		await rebuild(func(): Shapes.solids(stage, Shapes.prism(Shapes.slope(row[0]), -99, 99)))
		var normal := slope_normal(row[0])
		var slider: Rig = rig().place_on(Vector3.ZERO, normal).run(100)
		check_speed(slider.velocity.length(), row[1], 0.5, "sliding at %d" % row[0])
		if row[0] == 50:
			check_speed(slider.speed, 587.93, 0.5, "its horizontal part")
		else:
			var simple: Rig = rig("simple_surf").place_on(Vector3.ZERO, normal).run(60)
			check_speed(simple.velocity.length(), 4.33, 0.005, "simple_surf")
		var dropped: Rig = rig().place_on(Vector3.ZERO, normal, Vector3.DOWN * 1000, 2.0)
		dropped.movement.gravity = 0.0
		check_speed(dropped.run().velocity.length(), row[2], 0.01, "dropped at %d" % row[0])
		for quarter_rule in [true, false]:
			var held: Rig = rig().place_on(Vector3.ZERO, normal).hold(Vector2.LEFT)
			held.movement.quarter_strength_rule = quarter_rule
			check_speed(held.run(100).velocity.y, row[3], 0.5, "held into %d" % row[0])


func test_downhill_fix():
	Shapes.solids(stage, Shapes.prism(Shapes.slope(30), -99, 99))
	await settle()
	var lander: Rig = rig("source").place_on(Vector3.ZERO, slope_normal(30), Vector3(400, -300, 0))
	check_speed(lander.run().speed, 429.904, 0.01, "speed")
	check(lander.body.is_grounded(), "grounded")
