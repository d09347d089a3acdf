extends "res://tests/movement/base.gd"
## States from another process, where colliders have other numbers, and restores between frames.


## A world with a floor, a belt and a booster. Each call makes them with new numbers.
func add_world() -> Rig:
	var world := SubViewport.new()
	world.own_world_3d = true
	stage.add_child(world)
	Shapes.ground(world).name = "Floor"
	var belt := Shapes.box(world, Vector3(500, 0, -500), Vector3(1500, 4, 500))
	belt.constant_linear_velocity.z = 3.0
	belt.name = "Belt"
	var booster := SurfPush3D.new()
	Shapes.box(world, Vector3(-2000, 0, -2000), Vector3(-500, 99, 2000), booster)
	var rider := Rig.new(world)
	rider.body.collision_layer = 1
	return rider


func test_a_state_goes_on_in_another_world_just_as_in_its_own():
	var here := add_world()
	var there := add_world()
	await settle()
	for place in [Vector3.ZERO, Vector3(1000, 4, 0), Vector3(-1000, 0, 0)]:
		var ground: Node = here.stand(place).run(5).body.get_ground_collider()
		var state := here.body.save_state()
		var end: Vector3 = here.run(10).position
		# Here its number now means something that is far away and moves.
		ground.position.x += 500.0
		ground.constant_linear_velocity.x = 10.0
		await settle()
		there.body.load_state(state)
		check_equal(there.run(10).position, end, "from %s" % place)
		check_equal(there.body.get_ground_collider().name, ground.name)
		ground.position.x -= 500.0
		ground.constant_linear_velocity.x = 0.0
		await settle()
	there.body.load_state(here.body.save_state())
	check_equal(there.body.get_overlapping_volumes().size(), 1, "the booster")


func test_a_rollback_where_packets_arrive_leaves_the_camera_smooth():
	Engine.physics_ticks_per_second = 24
	Shapes.ground(stage)
	var body := rig().body
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	body.command.move = Vector2.UP
	var states := []
	body.stepped.connect(func(_command, _delta): states.append(body.save_state()))
	while states.size() < 40:
		await get_tree().process_frame
	var last := INF
	for frame in 20:
		await get_tree().process_frame
		body.load_state(states[-3])
		body.resimulating = true
		for tick in 2:
			body.step(body.command, 1.0 / 24.0)
		body.resimulating = false
		var now := body.get_eye_transform().origin.z
		if frame > 0:
			check_near(last - now, 6.604 / 60.0, 0.002, "frame %d" % frame)
		last = now
