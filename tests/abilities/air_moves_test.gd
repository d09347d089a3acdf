extends "res://tests/abilities/base.gd"
## Air jumps, wall runs, mantles and the grapple.

const Shapes := preload("res://tests/support/shapes.gd")
const Shipped := preload("shipped.gd")


func test_air_jumps_are_counted_and_come_back_on_landing_in_every_preset() -> void:
	add_floor(stage)
	await settle()
	for preset in SurfMovement.get_preset_names():
		var ability := SurfAirJump.new()
		ability.count = 2
		spawn([ability], preset)
		var jumps := watch(ability.jumped)
		jump()
		run()
		jump()
		check_equal(ability.get_jumps_left(), 2, "%s: two clicks of a wheel" % preset)
		for left in [1, 0]:
			run_until(func(): return body.velocity.y < 0.0)
			jump()
			check_equal(
				[ability.get_jumps_left(), body.velocity.y], [left, body.movement.jump_speed]
			)
		run_until(func(): return body.velocity.y < 0.0)
		jump()
		check(body.velocity.y < 0.0 and jumps.size() == 2, "%s has no third" % preset)
		run_until(body.is_grounded)
		check_equal(ability.get_jumps_left(), 2, "%s landed" % preset)


func test_an_air_jump_keeps_speed_and_leaves_a_coyote_jump_alone() -> void:
	block(Vector3(-2, -1, -2), Vector3(2, 0, 2))
	await settle()
	var ability := SurfAirJump.new()
	spawn([ability], "arena")
	command.move = FORWARD
	run_until(func(): return not body.is_grounded())
	jump()
	check(body.velocity.y > 0.0 and ability.get_jumps_left() == 1, "the coyote jump is free")
	ability = SurfAirJump.new()
	spawn([ability])
	place(Vector3(0, 50, 0), Vector3(70, -10, 0))
	jump()
	check_equal(body.velocity, Vector3(70, body.movement.jump_speed, 0))


func test_a_wall_carries_a_runner_of_every_preset_for_its_duration() -> void:
	await _add_walls()
	for preset in SurfMovement.get_preset_names():
		var wall_run := SurfWallRun.new()
		spawn([wall_run], preset)
		var starts := watch(wall_run.started)
		_fly_at_wall(run_speed)
		check(run_until(wall_run.is_running, 30), "%s starts" % preset)
		check_near(wall_run.get_wall_normal(), Vector3.LEFT, 1e-5, preset)
		var top := body.position.y
		run(100)
		var fall := body.movement.gravity * pow(100 * TICK, 2) / 2
		check(wall_run.is_running() and top - body.position.y < fall / 20, "%s holds" % preset)
		check(speed > 0.98 * run_speed, "%s keeps %s" % [preset, speed])
		run(60)
		check(not wall_run.is_running() and starts.size() == 1, "%s runs out" % preset)


func test_a_wall_run_keeps_a_surfers_speed_and_its_jump_costs_no_air_jump() -> void:
	await _add_walls()
	for order in 2:
		var abilities := [SurfWallRun.new(), SurfAirJump.new()]
		spawn([abilities[order], abilities[1 - order]])
		var jumps := watch(abilities[0].jumped)
		_fly_at_wall(50.0)
		run(40)
		jump()
		var rise := body.movement.jump_speed - body.movement.gravity * TICK
		check_near(body.velocity, Vector3(-0.8 * run_speed, rise, -50), 0.01, "the leap")
		check_equal([jumps.size(), abilities[1].get_jumps_left()], [1, 1])


func test_a_wall_run_is_unbroken_by_seams() -> void:
	var outline := [Vector2(0, 0), Vector2(0, 80), Vector2(1, 80), Vector2(1, 0)].map(
		func(corner): return (corner + Vector2.RIGHT) / Shapes.UNIT
	)
	for kind: String in Shapes.KINDS:
		var wall := Shapes.solids(stage, Shapes.prism(outline, 100, -2400, 25), kind)
		await settle()
		var wall_run := SurfWallRun.new()
		spawn([wall_run])
		var starts := watch(wall_run.started)
		_fly_at_wall(35.0)
		run(90)
		check(wall_run.is_running() and starts.size() == 1, "%s: %d starts" % [kind, starts.size()])
		check_near(speed, 35.0, 1e-3, kind)
		wall.free()


func test_an_action_of_its_own_replaces_jump_or_must_be_held() -> void:
	block(Vector3(-50, 0, -200), Vector3(50, 10, -230))
	await _add_walls()
	var abilities := [SurfAirJump.new(), SurfWallRun.new(), SurfMantle.new()]
	for ability: SurfAbility in abilities:
		ability.action = ability.get_script().get_global_name()
	spawn(abilities)
	for is_held in [false, true]:
		place(Vector3(20, 50, 0))
		command.jump = not is_held
		hold(abilities[0], is_held)
		run()
		command.jump = false
		check_equal(body.velocity.y > 0.0, is_held, "an air jump")
		hold(abilities[1], is_held)
		_fly_at_wall(10.0)
		check_equal(run_until(abilities[1].is_running, 30), is_held, "a wall run")
		hold(abilities[2], is_held)
		place(Vector3(0, 9, -199), Vector3.FORWARD * 10)
		check_equal(run_until(abilities[2].is_climbing, 30), is_held, "a mantle")


func test_one_wall_cannot_be_climbed_and_two_can() -> void:
	await _add_walls()
	var wall_run := SurfWallRun.new()
	wall_run.jump_push = 0.2
	spawn([wall_run])
	_fly_at_wall(8.0)
	command.move = Vector2(1, -1).normalized()
	var highest := 0.0
	for tick in 300:
		command.jump = wall_run.is_running() and not command.jump
		run()
		highest = maxf(highest, body.position.y)
	check(highest < 51.6, "one wall gives %s" % highest)
	wall_run.jump_push = 0.8
	_fly_at_wall(8.0)
	for tick in 300:
		command.jump = wall_run.is_running() and not command.jump
		run()
	check(body.position.y > 56.0, "two give %s" % body.position.y)


func test_a_wall_run_ends_when_it_is_not_asked_for() -> void:
	await _add_walls()
	var endings := {
		"letting go": func(): command.move = Vector2.ZERO,
		"crouching": func(): command.crouch = true,
		"steering away": func(): command.yaw = 1.0,
		"a teleport": func(): body.teleport(Vector3(20, 50, 0)),
	}
	for how: String in endings:
		var wall_run := SurfWallRun.new()
		spawn([wall_run])
		_fly_at_wall(10.0)
		check(run_until(wall_run.is_running, 30), how)
		endings[how].call()
		run()
		check(not wall_run.is_running(), how)
		jump()
		check_equal(body.velocity.y > 0.0, how != "a teleport", "a late jump after " + how)


func test_a_mantle_climbs_what_a_jump_cannot_in_every_preset_and_hull() -> void:
	add_floor(stage)
	var ledge := block(Vector3(-5, -10, -3), Vector3(5, 0, -30))
	for preset in SurfMovement.get_preset_names():
		var movement := SurfMovement.from_preset(preset)
		var apex := movement.jump_speed ** 2 / movement.gravity / 2
		for share in [0.8, 1.2]:
			var height: float = apex + movement.hull_height * share
			ledge.position.y = height - 5
			await settle()
			for is_round in [false, true]:
				var mantle := SurfMantle.new()
				spawn([mantle, _capsule(movement)] if is_round else [mantle], preset)
				var starts := watch(mantle.started)
				command.move = FORWARD
				run(90)
				jump()
				run(100)
				var what := "%s, %s, round %s, at %s" % [preset, share, is_round, body.position]
				check(body.is_grounded(), what)
				check_near(body.position.y, height if share < 1 else 0.0, 0.005, what)
				check_equal(starts.size(), int(share < 1), what)


func test_a_mantle_keeps_speed_and_needs_room_and_a_key() -> void:
	block(Vector3(-50, 0, -3), Vector3(50, 10, -30))
	block(Vector3(20, 11, -3), Vector3(50, 12, -30))
	await settle()
	var mantle := SurfMantle.new()
	spawn([mantle])
	command.move = FORWARD
	place(Vector3(0, 9, 0), Vector3(5, 0, -30))
	check(run_until(mantle.is_climbing, 20) and run_until(func(): return not mantle.is_climbing()))
	check_near(body.velocity, Vector3(5, 0, -30), 0.01, "over the top")
	place(Vector3(30, 9, 0), Vector3(0, 0, -30))
	check(not run_until(mantle.is_climbing, 30), "under a low roof")
	command.move = Vector2.ZERO
	place(Vector3(0, 9, 0), Vector3(0, 0, -30))
	check(not run_until(mantle.is_climbing, 30), "with no key")
	command.move = FORWARD
	place(Vector3(0, 9, 0), Vector3(0, 0, -30))
	run_until(mantle.is_climbing, 20)
	place(Vector3(0, 0, 20))
	run()
	check(not mantle.is_climbing() and body.velocity.y < 0.0, "after a teleport")


func test_a_grapple_lifts_every_preset_to_its_hook() -> void:
	add_floor(stage)
	block(Vector3(-20, 15, -40), Vector3(20, 16, 20))
	await settle()
	for preset in SurfMovement.get_preset_names():
		var grapple := SurfGrapple.new()
		spawn([grapple], preset)
		var hooks := watch(grapple.hooked)
		command.pitch = 1.0
		hold(grapple)
		run()
		check_near(grapple.get_anchor().y, 15.0, 1e-3, preset)
		check(run_until(func(): return body.position.y > 11.0, 400), "%s rises" % preset)
		hold(grapple, false)
		run()
		check(not grapple.is_hooked() and hooks.size() == 1, "%s lets go" % preset)


func test_a_swing_keeps_its_length_and_its_energy() -> void:
	block(Vector3(-20, 30, -20), Vector3(20, 31, 20))
	await settle()
	var grapple := SurfGrapple.new()
	grapple.pull = 0.0
	spawn([grapple])
	place(Vector3.ZERO, Vector3(0, 0, -40))
	command.pitch = 1.55
	hold(grapple)
	run(40)
	check_near(body.get_eye_position().distance_to(grapple.get_anchor()), 28.4, 0.6, "the rope")
	var unspent := body.velocity.length_squared() + 2 * body.movement.gravity * body.position.y
	check_near(sqrt(unspent), 40.0, 0.8, "the speed that it is worth")
	check(body.velocity.y > 15.0, "it swings up")


func test_a_grapple_misses_what_it_may_not_hook_and_drops_on_a_teleport() -> void:
	add_floor(stage)
	var wall := block(Vector3(-5, 0, -30), Vector3(5, 10, -31))
	block(Vector3(-5, 0, 10), Vector3(5, 10, 11), AnimatableBody3D.new())
	await settle()
	var grapple := SurfGrapple.new()
	spawn([grapple])
	var landings := watch(body.landed)
	for case in [
		[0.0, 29.0, 1, false], [PI, 40.0, 1, false], [0.0, 40.0, 2, false], [0.0, 40.0, 1, true]
	]:
		command.yaw = case[0]
		grapple.reach = case[1]
		grapple.hook_layers = case[2] * wall.collision_layer
		hold(grapple, false)
		run()
		hold(grapple)
		run()
		check_equal(grapple.is_hooked(), case[3], str(case))
	run(30)
	check(speed > 2 * run_speed and landings.is_empty(), "it drags along the floor smoothly")
	await drawn()
	var rope: MeshInstance3D = grapple.get_child(0, true)
	check(rope.visible, "the rope shows")
	check_near(rope.to_global(Vector3.UP / 2), grapple.get_anchor(), 1e-3, "its end")
	body.teleport(Vector3(3, 0, 0))
	run()
	await drawn()
	check(not grapple.is_hooked() and not rope.visible, "after a teleport")


func test_a_surfer_who_asks_for_nothing_rides_as_with_no_abilities() -> void:
	slope(Vector3(0, 50, 0), 55)
	block(Vector3(-40, 0, -70), Vector3(40, 100, -71))
	await settle()
	var ends := []
	for abilities in [[], Shipped.scripts().map(func(script): return script.new())]:
		spawn(abilities)
		place(Vector3(0.6, 50, 70), Vector3(0, 0, -45))
		command.move = Vector2.LEFT
		run(10)
		for ability: SurfAbility in abilities.slice(0, 2):
			hold(ability)
		for tick in 220:
			command.jump = tick % 2 == 0
			command.crouch = tick > 100
			run()
		check(body.is_surfing(), "still on the ramp")
		ends.append([body.position, body.velocity])
	check_equal(ends[1], ends[0])


func test_a_ladder_and_water_come_before_any_ability() -> void:
	add_floor(stage)
	block(Vector3(-5, 0, -2), Vector3(5, 30, -3))
	block(Vector3(-1, 0, -1.9), Vector3(1, 30, -2), SurfLadder3D.new())
	block(Vector3(4, 0, 20), Vector3(5, 30, 90))
	block(Vector3(-5, 0, 20), Vector3(5, 30, 90), SurfWater3D.new())
	await settle()
	var ends := []
	for abilities in [[], Shipped.scripts().map(func(script): return script.new())]:
		spawn(abilities)
		command.move = FORWARD
		run_until(body.is_on_ladder)
		for tick in 60:
			command.buttons = 0xFF * (tick % 2)
			run()
		check(body.is_on_ladder(), "climbing")
		ends.append(body.position)
		command.buttons = 0
		command.move = Vector2(1, -1).normalized()
		place(Vector3(3.5, 10, 80), Vector3(0, 0, -10))
		for tick in 60:
			command.jump = tick % 8 == 0
			run()
		ends.append(body.position)
	check_equal(ends.slice(2), ends.slice(0, 2))


## Faces at x = 1 and x = -2.
func _add_walls() -> void:
	block(Vector3(1, 0, 5), Vector3(2, 100, -100))
	block(Vector3(-2, 0, 5), Vector3(-3, 100, -100))
	await settle()


func _fly_at_wall(along: float) -> void:
	place(Vector3(0.98 - body.movement.hull_width / 2, 50, 0), Vector3(1, 0, -along))
	command.move = FORWARD


func _capsule(movement: SurfMovement) -> CollisionShape3D:
	var template := CollisionShape3D.new()
	template.shape = CapsuleShape3D.new()
	template.shape.radius = movement.hull_width / 2
	template.shape.height = movement.hull_height
	template.position.y = movement.hull_height / 2
	return template
