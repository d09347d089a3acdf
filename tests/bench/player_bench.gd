extends "res://tests/bench/tick_timing.gd"
## A tick on one straight ramp: the usual GDScript surfer, a bot, and a whole player.

const TICKS := 40
const ROUNDS := 150
const DELTA := 1.0 / 60.0


class HandWritten:
	extends CharacterBody3D

	func read_keys() -> Vector2:
		var keys := Input.get_vector(&"surf_left", &"surf_right", &"surf_forward", &"surf_back")
		if Input.is_action_pressed(&"surf_jump") and is_on_floor():
			velocity.y = 7.67
		return keys

	func surf(keys: Vector2) -> void:
		var wish := Vector3(keys.x, 0, keys.y)
		var next := velocity + Vector3.DOWN * (20.32 * DELTA)
		next += wish * maxf(0.762 - next.dot(wish), 0.0)
		velocity = next
		move_and_slide()
		for index in get_slide_collision_count():
			next = next.slide(get_slide_collision(index).get_normal())
		velocity = next


## With a camera, a timer, a running recorder and a strafe meter.
func add_player() -> Rig:
	var player := rig().hold(Vector2.LEFT)
	var timer := SurfRunTimer.new()
	var recorder := SurfReplayRecorder.new()
	timer.save_best = false
	timer.add_child(recorder)
	player.body.add_child(timer)
	player.body.add_child(SurfStrafeMeter.new())
	player.body.get_camera()
	player.body.teleported.connect(recorder.start)
	return player


## Microseconds for a ride, which starts where the rider is once it is on the ramp.
func time_ride(rider: Rig, body: CharacterBody3D, ride: Callable) -> int:
	rider.place_on(Vector3.ZERO, slope_normal(55), Vector3.FORWARD * 1200).run(10)
	body.global_position = rider.body.global_position
	body.velocity = rider.body.velocity
	var began := Time.get_ticks_usec()
	ride.call()
	var spent := Time.get_ticks_usec() - began
	var gap: float = rider.gap(Vector3.ZERO, slope_normal(55))
	check(absf(gap) < 1.0 and body.velocity.z < -20.0, "it rode the ramp")
	return spent


func bench_a_players_tick_on_a_ramp() -> void:
	var ramp := Shapes.box(stage, Vector3(-1200, -80, -4000), Vector3(1200, 0, 4000))
	ramp.transform = ramp.transform.rotated(Vector3.FORWARD, deg_to_rad(55))
	var bot := rig().hold(Vector2.LEFT)
	var player := add_player()
	var keyed := add_player()
	keyed.body.control_mode = SurfCharacterBody3D.CONTROL_PLAYER
	var plain := plain_body(bot)
	plain.set_script(HandWritten)
	plain.floor_block_on_wall = false
	await settle()
	Input.action_press(&"surf_left")
	var by_hand := func(reads_keys: bool):
		for tick in TICKS:
			plain.surf(plain.read_keys() if reads_keys else Vector2.LEFT)
	var by_itself := func():
		for tick in TICKS:
			keyed.body.notification(NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
	var rides := {
		"hand": time_ride.bind(bot, plain, by_hand.bind(false)),
		"keyed hand": time_ride.bind(bot, plain, by_hand.bind(true)),
		"bot": time_ride.bind(bot, bot.body, time_rigs.bind([bot], TICKS)),
		"player": time_ride.bind(player, player.body, time_rigs.bind([player], TICKS)),
		"keyed": time_ride.bind(keyed, keyed.body, by_itself),
	}
	var best := {}
	for each in ROUNDS:
		for kind in rides:
			best[kind] = minf(best.get(kind, INF), rides[kind].call())
	Input.action_release(&"surf_left")
	report("a bot : a hand-written surfer", best.bot / best.hand, 0.35)
	report("with camera, timer, recorder and meter : a bot", best.player / best.bot, 1.3)
	report("the same : a hand-written surfer", best.player / best.hand, 1.0)
	report("the same, both reading the keys", best.keyed / best["keyed hand"], 1.0)
