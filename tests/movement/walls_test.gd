extends "res://tests/movement/base.gd"
## Walls, corners, gaps and ceilings.


func test_a_wall_of_many_boxes_slides_like_one_wall():
	for degrees in [5, 20, 45, 65, 80]:
		var ends := []
		for count in [1, 60]:
			await rebuild(
				func():
					Shapes.ground(stage)
					for i in count:
						var near: float = 100.0 - i * 1500.0 / count
						Shapes.box(
							stage, Vector3(20, 0, near), Vector3(60, 99, near - 1500.0 / count)
						)
			)
			for hull in Rig.hulls():
				var label := "%d°, %d boxes, %s" % [degrees, count, hull]
				var walker: Rig = rig("source_surf", hull).stand()
				walker.head(Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(degrees)))
				# At a few degrees, Source's acceleration cannot beat its stop speed.
				walker.movement.stop_speed = 0.0
				var steady: float = walker.run(150).speed
				var stalls := func(): return absf(walker.speed - steady) > 0.001 * steady
				check_equal(walker.ticks_until(stalls, 120), -1, label)
				check(steady > 20 and walker.body.is_grounded(), label + " slides")
				check_near(walker.position.x, 4, SKIN, label)
				ends.append(walker.position)
		for i in Rig.hulls().size():
			check_near(ends[i], ends[i + Rig.hulls().size()], 2 * SKIN, "%d°" % degrees)


func test_a_corner_hit_squarely_slides_the_way_of_the_input():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(40, 0, 40), Vector3(240, 99, 240))
	await settle()
	for toward: Vector3 in [Vector3(1, 0, 0.6), Vector3(0.6, 0, 1)]:
		for speed in [150, 300, 700]:
			var walker: Rig = rig().stand(Vector3(23, 0, 23), Vector3(speed, 0, speed))
			walker.movement.ground_acceleration = 0.001
			walker.head(toward).run(3)
			var axis := toward.max_axis_index()
			check(walker.velocity[axis] > 0.7 * speed, "%s at %d keeps going" % [toward, speed])
			check_near(walker.position[2 - axis], 24, SKIN, "%s at %d" % [toward, speed])


func test_a_gap_exactly_as_wide_or_as_tall_as_the_hull():
	# The width, the height, whether crouched, and whether it can be passed.
	for row in [
		[32, 99, false, true],
		[99, 62, false, true],
		[32, 62, false, true],
		[32, 45, true, true],
		[31, 99, false, false],
		[99, 61, false, false],
		[99, 44, true, false],
	]:
		await rebuild(
			func():
				Shapes.ground(stage)
				for side in [-1, 1]:
					Shapes.box(
						stage, Vector3(side * row[0] / 2.0, 0, -30), Vector3(side * 99, 150, -99)
					)
				Shapes.box(stage, Vector3(-99, row[1], -30), Vector3(99, 200, -99))
		)
		for hull in Rig.hulls():
			var walker: Rig = rig("source_surf", hull).stand()
			walker.command.crouch = row[2]
			walker.run(30).hold(Rig.FORWARD).run(150)
			check_equal(walker.position.z < -120, row[3], "%s, %s" % [row, hull])
			check_near(walker.position.y, 0, SKIN, "%s, %s stays on the floor" % [row, hull])


func test_pushing_into_a_narrowing_gap_and_jumping():
	Shapes.ground(stage)
	for side in [-1, 1]:
		var wall := Shapes.box(stage, Vector3(-10, 0, -150), Vector3(10, 200, 150))
		wall.position += Vector3(side * 26, 0, -100) * UNIT
		wall.rotation.y = side * deg_to_rad(8)
	await settle()
	for hull in Rig.hulls():
		for yaw in [0.0, 0.1]:
			var walker: Rig = rig("source_surf", hull).stand().hold(Rig.FORWARD, yaw)
			var leaves := func(): return not walker.body.is_grounded()
			check_equal(walker.ticks_until(leaves, 100), -1, hull + " stays grounded")
			var rest := walker.position
			var jitters := func(): return walker.position.distance_to(rest) > 0.01
			check_equal(walker.ticks_until(jitters, 60), -1, hull + " is still")
			check_near(walker.jump().apex, 54.748, SKIN, hull + " jumps")


func test_pushing_against_a_pillar_or_a_corner_is_still():
	Shapes.ground(stage)
	var pillar := CylinderShape3D.new()
	pillar.radius = 0.3
	Shapes.add(stage, pillar, Vector3(0, 39, -60))
	Shapes.box(stage, Vector3(-20, 0, 60), Vector3(20, 99, 100)).rotation.y = 0.6
	await settle()
	for direction in [Vector3.FORWARD, Vector3.BACK]:
		var walker: Rig = rig().stand().head(direction).run(60)
		var rest := walker.position
		var jitters := func(): return walker.position.distance_to(rest) > SKIN
		check_equal(walker.ticks_until(jitters, 60), -1, "toward %s" % direction)


func test_jumping_and_crouching_under_a_ceiling_never_overlaps():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-99, 80, -99), Vector3(99, 120, 99))
	await settle()
	for hull in Rig.hulls():
		for period in [1, 2, 7]:
			var jumper: Rig = rig("source_surf", hull).stand()
			jumper.command.jump = true
			var overlaps := func():
				jumper.command.crouch = jumper.body.get_tick() % (2 * period) < period
				var head: float = jumper.position.y + (45 if jumper.body.is_crouching() else 62)
				return jumper.position.y < -SKIN or head > 80 + SKIN
			check_equal(jumper.ticks_until(overlaps, 300), -1, "%s, every %d" % [hull, period])


func test_standing_up_waits_for_room_and_the_eye_is_smooth():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-99, 50, -40), Vector3(99, 120, -140))
	await settle()
	for hull in Rig.hulls():
		var crawler: Rig = rig("source_surf", hull).stand()
		var eye: float = crawler.body.get_eye_position().y / UNIT
		var largest_change := 0.0
		crawler.hold(Rig.FORWARD)
		for tick in 220:
			crawler.command.crouch = crawler.position.z > -60
			crawler.run()
			if crawler.position.z < -45 and crawler.position.z > -140:
				check(crawler.body.is_crouching(), hull + " stays down in the tunnel")
			var now: float = crawler.body.get_eye_position().y / UNIT
			largest_change = maxf(largest_change, absf(now - eye))
			eye = now
		check(not crawler.body.is_crouching(), hull + " stands after it")
		check(largest_change < 2.5, "%s's eye moved %s in a tick" % [hull, largest_change])
		check_near(eye, 64, 0.01, hull)


func test_the_mask_exceptions_and_removed_floors_are_respected():
	var ground := Shapes.ground(stage)
	var bullet := Shapes.box(stage, Vector3.ONE * 500, Vector3.ONE * 510)
	await settle()
	var masked: Rig = rig().stand()
	masked.body.collision_mask = 2
	check(not masked.run().body.is_grounded(), "masked out")
	var excepted: Rig = rig().stand()
	excepted.body.add_collision_exception_with(bullet)
	excepted.run()
	bullet.free()
	check(excepted.run().body.is_grounded(), "a freed exception does no harm")
	excepted.body.add_collision_exception_with(ground)
	check(excepted.run(20).position.y < -20, "falls through an exception")
	var dropped: Rig = rig().stand()
	ground.free()
	check(not dropped.run().body.is_grounded(), "the floor is gone")
