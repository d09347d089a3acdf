extends "res://tests/abilities/base.gd"
## Pushing crates, and standing on them.

const PUSH_TICKS := 180


func test_push_force_moves_a_crate_as_far_as_a_plain_body_does() -> void:
	add_floor(stage)
	var crates := [0, 10, 20, 30].map(_add_crate)
	crates[3].mass = 1000.0
	for index in 3:
		var walker := _add_walker(10 * (index + 1))
		walker.push_force = 0.0 if index == 1 else 1000.0
		# The plain body is at full speed from the start.
		walker.velocity.z = -6.604
	var plain := CharacterBody3D.new()
	add_box(stage, plain, Vector3(0, 0.8, 0), Vector3(0.8, 1.58, 0.8))
	for tick in PUSH_TICKS:
		await get_tree().physics_frame
		plain.velocity = Vector3(0, -1, -6.604)
		plain.move_and_slide()
		if plain.is_on_wall():
			var lag: float = 6.604 + crates[0].linear_velocity.z
			crates[0].apply_central_impulse(Vector3.FORWARD * lag * crates[0].mass)
	var moved := crates.map(func(crate): return -2.0 - crate.position.z)
	check(moved[0] > 10.0, "a plain body moves it %s m" % moved[0])
	check_near(moved[1] / moved[0], 1.0, 0.04, "with push_force")
	check_near(moved[2], 0.0, 1e-3, "without")
	check_near(moved[3], 0.0, 1e-3, "a tonne")


func test_the_usual_recipe_pushes_a_crate() -> void:
	add_floor(stage)
	var crate := _add_crate(0)
	var walker := _add_walker(0)
	walker.stepped.connect(_push_as_tutorials_do.bind(walker).unbind(2))
	await ticks(PUSH_TICKS)
	check(crate.position.z < -5.8, "it is at %s" % crate.position)


func test_a_replayed_tick_pushes_nothing() -> void:
	add_floor(stage)
	var crate := _add_crate(0)
	await ticks(30)
	spawn([])
	body.push_force = 1000.0
	body.resimulating = true
	command.move = FORWARD
	run(60)
	check_equal(body.get_contacts()[-1].collider, crate)
	await ticks(5)
	check_near(crate.position.z, -2.0, 0.01)


func test_standing_on_a_rigid_body_is_steady() -> void:
	add_floor(stage)
	var riders := []
	for index in 4:
		var crate := _add_crate(index * 10)
		crate.mass = [1.0, 20.0][index % 2]
		crate.can_sleep = false
		var rider := _add_walker(index * 10 + 0.3)
		rider.command = SurfCommand.new()
		rider.push_force = 1000.0 * (index >> 1)
		rider.position += Vector3(0, 1.5, -2)
		riders.append([rider, crate])
	await ticks(60)
	for pair in riders:
		pair.append(pair[0].position)
	var worst := 0.0
	var ticks_off := 0
	for tick in 120:
		await get_tree().physics_frame
		for pair in riders:
			worst = maxf(worst, pair[0].position.distance_to(pair[2]))
			var is_on: bool = pair[0].get_ground_collider() == pair[1] and pair[0].is_on_floor()
			ticks_off += int(not is_on)
	check_equal(ticks_off, 0, "ticks off a crate")
	check_near(worst, 0.0, 1e-4, "the drift")
	check_equal(riders[0][0].get_last_slide_collision().get_collider(), riders[0][1])


func _push_as_tutorials_do(pusher: CharacterBody3D) -> void:
	for index in pusher.get_slide_collision_count():
		var collision := pusher.get_slide_collision(index)
		if collision.get_collider() is RigidBody3D:
			collision.get_collider().apply_central_impulse(-collision.get_normal() * 10.0)


func _add_crate(x: float) -> RigidBody3D:
	var crate := RigidBody3D.new()
	crate.mass = 10.0
	# A cube would tumble, differently with each small change.
	add_box(stage, crate, Vector3(x, 0.5, -2), Vector3(2, 1, 2))
	return crate


func _add_walker(x: float) -> SurfCharacterBody3D:
	var walker := SurfCharacterBody3D.new()
	walker.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	walker.command = forward()
	walker.position.x = x
	stage.add_child(walker)
	return walker
