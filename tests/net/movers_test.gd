extends "res://tests/net/online.gd"
## Movers are predicted, since each player runs them in their own ticks.

const Movers := preload("res://tests/movers/mover_suite.gd")


func test_riding_and_touching_movers_needs_no_correction():
	furnish = func(world):
		var lift := Movers.add_mover(world, {"travel": Vector3(0, 2, -3), "duration": 1.0})
		lift.position = Vector3(1, 0.2, -4)
		lift.start_mode = SurfMover3D.START_TOUCH
		Movers.add_mover(world, {"type": SurfMover3D.TYPE_SPIN, "position": Vector3(1, 0.01, 0)})
	await start()
	var highest := [0.0, 0.0]
	body(1).stepped.connect(func(_c, _d): highest[0] = maxf(highest[0], body(1).position.y))
	body(1, 3).stepped.connect(func(_c, _d): highest[1] = maxf(highest[1], body(1, 3).position.y))
	body(1).teleport(Vector3(1, 0, -0.5))
	await ticks(SETTLE)
	corrections.clear()
	await play(30)
	await ticks(2 * SETTLE)
	check(highest[0] > 2.1 and highest[1] < 0.1, "only one rode the lift: %s" % [highest])
	check_equal(corrections, [])


func test_a_mover_that_the_server_starts_reaches_the_owner():
	furnish = func(world):
		var lift := Movers.add_mover(world, {"start_mode": SurfMover3D.START_SCRIPT, "wait": -1.0})
		lift.position.y = 0.1
	equip = func(copy): copy.position.y = 0.2
	await start([2])
	worlds[1].get_node("Mover").start()
	await ticks(4 * SETTLE)
	check_near(body(2).position.y, 3.1, 0.01)
	check_near(worlds[2].get_node("Mover").position.y, 3.1, 1e-5)
	check_equal(corrections.size(), 1, str(corrections))
	check_agreement()
