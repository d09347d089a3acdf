extends "res://tests/movement/base.gd"
## Ground that moves. These step once a physics frame, as the platforms do.


func add_platform(body: Node3D = AnimatableBody3D.new()) -> Node3D:
	var platform := Shapes.box(stage, Vector3(-200, -20, -200), Vector3(200, 0, 200), body)
	await settle()
	return platform


func rider_at(at: Vector3, hull := "box") -> Rig:
	var rider := rig("source_surf", hull)
	rider.delta = 1.0 / Engine.physics_ticks_per_second
	return rider.stand(at)


## Each frame, `move(delta)` moves the platform and the riders tick. False if one left the ground.
func play(riders: Array, frames: int, move: Callable) -> bool:
	var stayed := true
	for frame in frames:
		move.call(riders[0].delta)
		await get_tree().physics_frame
		for rider: Rig in riders:
			stayed = rider.run().body.is_grounded() and stayed
	return stayed


func test_a_platform_carries_its_rider_in_any_direction():
	for kind in [AnimatableBody3D, StaticBody3D]:
		for velocity: Vector3 in [Vector3(4, 0, 2), Vector3(0, 6, 0), Vector3(1, -9, 0)]:
			await rebuild(func(): pass)
			var platform: Node3D = await add_platform(kind.new())
			var riders := Rig.hulls().map(func(hull): return rider_at(Vector3.ZERO, hull))
			var label := "%s at %s" % [platform.get_class(), velocity]
			check(await play(riders, 40, func(delta): platform.position += velocity * delta), label)
			for rider: Rig in riders:
				var offset := rider.body.global_position - platform.position
				check_near(offset, Vector3.UP * 10 * UNIT, SKIN * UNIT, label)
				check_near(rider.velocity, Vector3.ZERO, 0.1, label + " is at rest on it")


func test_a_turning_platform_carries_its_rider_around():
	var platform: Node3D = await add_platform()
	var rider := rider_at(Vector3(150, 0, 0))
	check(await play([rider], 90, func(delta): platform.rotate_y(delta)), "stays on")
	check_near(rider.position, platform.basis * Vector3(150, 0, 0), SKIN, "in the same place on it")
	check_equal(rider.body.global_basis, Basis(), "the hull does not turn")
	rider.command.jump = true
	await play([rider], 1, func(delta): platform.rotate_y(delta))
	check_near(
		rider.velocity.slide(Vector3.UP), -platform.basis.z * 150, 4, "leaves on the tangent"
	)


func test_its_velocity_is_kept_on_leaving_and_given_back_on_landing():
	var platform: Node3D = await add_platform()
	var rider := rider_at(Vector3.ZERO)
	var move := func(delta): platform.position.x += 200 * UNIT * delta
	await play([rider], 5, move)
	rider.command.jump = true
	await play([rider], 10, move)
	check_near(rider.velocity.x, 200, 0.1, "after a jump")
	await play([rider], 140, move)
	check_near(rider.position.x - platform.position.x / UNIT, 0, SKIN, "hops in place gain nothing")

	rider.command.jump = false
	await play([rider], 50, move)
	rider.hold(Rig.FORWARD)
	while await play([rider], 1, move):
		pass
	check_near(rider.velocity.x, 200, 0.1, "after walking off")


func test_a_conveyor_carries_and_a_wall_scrapes_the_rider_off():
	var belt: Node3D = await add_platform(StaticBody3D.new())
	belt.constant_linear_velocity = Vector3.RIGHT * 120 * UNIT
	Shapes.box(stage, Vector3(100, 1, -99), Vector3(120, 99, 99))
	await settle()
	var rider := rider_at(Vector3.ZERO)
	check_near(rider.run(30).position.x, 60, SKIN, "carried")
	check_near(rider.run(60).position.x, 84, 2 * SKIN, "stopped by the wall")


func test_a_moving_wall_pushes_a_body_at_rest():
	Shapes.ground(stage)
	var wall := Shapes.box(
		stage, Vector3(-60, 1, -99), Vector3(-20, 99, 99), AnimatableBody3D.new()
	)
	await settle()
	var rider := rider_at(Vector3.ZERO)
	check(await play([rider], 60, func(delta): wall.position.x += 100 * UNIT * delta), "grounded")
	check_near(rider.position.x, 96, 1, "ahead of the wall")
