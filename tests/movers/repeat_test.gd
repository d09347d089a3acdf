extends "res://tests/movers/mover_suite.gd"
## Seeded play across movers of every kind must roll back and verify, bit for bit.

const TICKS := 600
const REWIND := 30

var scripted: SurfMover3D


func build() -> void:
	stage.rotation.y = 0.4
	Shapes.ground(stage).position.y -= 2.0
	for side in 4:
		var wall := Shapes.box(stage, Vector3(-400, -100, 280), Vector3(400, 600, 320))
		wall.transform = wall.transform.rotated(Vector3.UP, side * PI / 2)
	var lap := [Vector3(4, -1.6, 4), Vector3(-4, -1.6, 4), Vector3(-4, -1.2, -4)]
	var kinds := [
		{"type": SurfMover3D.TYPE_SPIN, "duration": 3.0},
		{"position": Vector3(4, -1.7, 0), "start_mode": SurfMover3D.START_TOUCH, "wait": 0.1},
		{"position": Vector3(0, -1.7, -4), "type": SurfMover3D.TYPE_SWING, "axis": Vector3.RIGHT},
		{"type": SurfMover3D.TYPE_PATH, "path": add_path(lap, true), "turn_with_path": true},
		{"position": Vector3(0, -1.7, 4), "start_mode": SurfMover3D.START_SCRIPT},
	]
	for settings in kinds:
		scripted = add_mover(stage, settings.merged({"duration": 4.0, "angle": 0.3}))
	await settle()


func test_random_play_rolls_back_and_verifies_with_frames_drawn_between():
	await build()
	var touched := {}
	for seed_value in 4:
		var body := add_body(Vector3.UP)
		var recorder := SurfReplayRecorder.new()
		body.add_child(recorder)
		var random := RandomNumberGenerator.new()
		random.seed = seed_value
		var commands := []
		var state := body.save_state()
		recorder.start()
		for tick in TICKS:
			if tick % 20 == 0:
				command.yaw = random.randf() * TAU
				command.move = Vector2.UP * int(random.randf() < 0.6)
				command.jump = random.randf() < 0.3
			if tick % 170 == 5:
				scripted.start_for(body)
			commands.append(command.duplicate())
			run(body, DELTA)
			if body.get_ground_collider() is SurfMover3D:
				touched[body.get_ground_collider()] = true
			if commands.size() == REWIND:
				await get_tree().physics_frame
				check_equal(again(body, state, commands), true, "tick %d" % tick)
				state = body.save_state()
				commands.clear()
		var replay := recorder.stop()
		replay.save_file("user://movers.surfreplay")
		replay = SurfReplay.new()
		replay.load_file("user://movers.surfreplay")
		check(replay.verify(add_body()), replay.get_error())
	check_equal(touched.size(), 5, "the movers that were stood on")


func again(body: SurfCharacterBody3D, state: PackedByteArray, commands: Array) -> bool:
	var end := body.save_state()
	body.load_state(state)
	body.resimulating = true
	for given in commands:
		body.step(given, DELTA)
	body.resimulating = false
	return body.save_state() == end


func test_a_body_in_a_world_with_no_movers_saves_nothing_of_them():
	Shapes.ground(stage)
	var body := add_body()
	await settle()
	run(body, 0.1)
	var size := body.save_state().size()
	var mover := add_mover(stage, {"position": Vector3.RIGHT * 10})
	run(body, 0.1)
	check(body.save_state().size() > size, "the level's clock is saved")
	mover.free()
	run(body, 0.1)
	check_equal(body.save_state().size(), size)
