extends "res://tests/sample/game_suite.gd"

const Course := preload("res://course/course.gd")
const Layout := preload("res://course/generator/layout.gd")
const Scenery := preload("res://course/generator/scenery.gd")
const Zones := preload("res://course/generator/zones.gd")

const TICK := 1.0 / 66.0

var falls := 0
var finish_time := NAN


## One test, because each ride is nearly five thousand ticks.
func test_the_autopilot_finishes_repeatably_and_matches_the_first_ghost() -> void:
	await _open_course()
	var reached: Array[int] = []
	game.timer.stage_reached.connect(func(number, _time, _difference): reached.append(number))
	var time := _ride_autopilot(TICK)
	check_equal(reached, [2, 3], "stages reached")
	check_equal(falls, 0, "falls")
	check(time >= 60.0 and time <= 90.0, "a run takes 60 to 90 s, not %s" % time)

	var ghost := game.ghost.replay
	check_near(ghost.get_run_time(), time, 1.0, "the ghost's time")
	var ghost_end := ghost.get_position(ghost.get_tick_count() - 1)
	check_near(ghost_end, game.player.global_position, 5.0, "where the ghost finishes")

	var replay := game.recorder.get_best_replay()
	check(replay.verify(game.player), replay.get_error())
	check_equal(_ride_autopilot(TICK), time, "the second run's time")


func test_the_autopilot_recovers_from_shoves_at_another_tick_rate() -> void:
	await _open_course()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var shove := func(tick: int) -> void:
		if tick % 120 == 0 and game.player.is_surfing():
			game.player.velocity += Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU) * 3.0
	check(_ride_autopilot(1.0 / 60.0, shove) < 100.0, "finishes")
	check_equal(falls, 0, "falls")


func test_the_autopilot_finishes_with_speed_to_spare() -> void:
	await _open_course()
	var drag := func(_tick: int) -> void: game.player.velocity *= 1.0 - 0.015 * TICK
	check(_ride_autopilot(TICK, drag) < 110.0, "finishes losing 1.5% of its speed a second")
	check_equal(falls, 0, "falls")


func test_one_key_and_no_mouse_finishes_the_first_stage() -> void:
	await _open_course()
	for reaction_time in [0.0, 1.5]:
		check(_ride_newcomer(reaction_time, func(_time): return 0.0), "%s s late" % reaction_time)


## The view wobbles by 4 degrees. Once a second the rider sees how far off the middle of the face
## they are, and aims at most 4 degrees back toward it.
func test_a_shaky_hand_finishes_the_first_stage() -> void:
	await _open_course()
	var middle := game.course.stages[0].start.global_position.x
	for bias in [-2.0, 2.0]:
		var noticed := {}
		var aim := func(time: float) -> float:
			var error: float = noticed.get_or_add(int(time), game.player.position.x - middle)
			return bias + 4.0 * sin(time * 2.5) + clampf(error, -4.0, 4.0)
		check(_ride_newcomer(0.6, aim), "aiming %s degrees off" % bias)


func test_a_fall_anywhere_returns_to_the_start_of_that_stage() -> void:
	await _open_course()
	for part: Course.Stage in game.course.stages:
		for index in range(1, part.line.curve.point_count - 12, 40):
			var before := falls
			game.player.teleport(part.line.curve.get_point_position(index) + Vector3.UP * 0.8)
			for tick in 600:
				if falls == before:
					game.player.step(SurfCommand.new(), TICK)
			var what := "stage %d, point %d" % [part.number, index]
			check_near(game.player.global_position, part.start.global_position, 0.1, what)
			check_near(game.player.velocity, Vector3.ZERO, 0.5, what)


func test_a_fall_keeps_the_clock_running() -> void:
	await _open_course()
	var command := SurfCommand.new()
	var autopilot := game.course.add_autopilot(game.player)
	for tick in 4000:
		if game.timer.get_stage() < 2:
			autopilot.steer(command, TICK)
		elif falls == 0:
			command.move = Vector2.UP
		else:
			break
		game.player.step(command, TICK)
	autopilot.free()
	check_equal(falls, 1, "falls")
	check_equal(stage_number(), 2, "stage")
	check(game.timer.is_running() and not game.timer.is_practice(), "the run still counts")


func test_the_committed_course_is_what_the_generator_makes() -> void:
	var course: Node3D = load("res://course/course.tscn").instantiate()
	var meshes := Scenery.new().build(Layout.stages())
	for made: MeshInstance3D in meshes.get_children():
		var imported: MeshInstance3D = course.get_node("Meshes/" + made.name.trim_suffix("-col"))
		check_equal(imported.mesh.get_faces().size(), made.mesh.get_faces().size(), made.name)
		check_near(imported.get_aabb().position, made.get_aabb().position, 0.001, made.name)
		check_near(imported.get_aabb().end, made.get_aabb().end, 0.001, made.name)
		check_equal(imported.has_node("StaticBody3D"), made.name.ends_with("-col"), made.name)
	var zones := Zones.new().build(Layout.stages())
	for made: Node3D in zones.find_children("*"):
		var path := "Stages/%s" % zones.get_path_to(made)
		check_near(course.get_node(path).position, made.position, 0.001, path)
		check_equal(course.get_node(path).get_meta("hint", ""), made.get_meta("hint", ""), path)
	for node in [course, meshes, zones]:
		node.free()


func _open_course() -> void:
	await open_game()
	game.timer.save_best = false
	game.player.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	game.timer.run_finished.connect(func(time, _difference): finish_time = time)
	for fall in game.course.find_children("Fall"):
		fall.swept_body_entered.connect(func(_body): falls += 1)


## Whether stage 1 is finished at the first try by walking off the deck and, some time later,
## holding right. `aim` gives the view in degrees to the left, from the time since the deck.
func _ride_newcomer(reaction_time: float, aim: Callable) -> bool:
	game.player.respawn()
	falls = 0
	var command := SurfCommand.new()
	for tick in int(60.0 / TICK):
		var time := game.timer.get_time()
		command.move = Vector2.RIGHT if time > reaction_time else Vector2.UP
		command.yaw = deg_to_rad(aim.call(time))
		game.player.step(command, TICK)
		if falls > 0 or game.timer.get_stage() == 2:
			break
	return falls == 0 and game.timer.get_stage() == 2


## The run's time, or NAN if it does not finish. `disturb` is called before every tick.
func _ride_autopilot(delta: float, disturb := func(_tick: int): pass) -> float:
	game.player.respawn()
	finish_time = NAN
	var autopilot := game.course.add_autopilot(game.player)
	var command := SurfCommand.new()
	for tick in int(120.0 / delta):
		disturb.call(tick)
		autopilot.steer(command, delta)
		game.player.step(command, delta)
		if not is_nan(finish_time):
			break
	autopilot.free()
	return finish_time
