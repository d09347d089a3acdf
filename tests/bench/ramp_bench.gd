extends "res://tests/bench/tick_timing.gd"
## A tick on a ramp, against the usual hand-written surfer: `move_and_slide`, then clip the
## velocity against each normal that it reports.

const CurvedRamp := preload("res://tests/movement/curved_ramp.gd")
const TICKS := 100
const ROUNDS := 7

var ramp: CurvedRamp


func clipped_tick(body: CharacterBody3D, yaw: float, delta: float) -> void:
	var wish := Vector3.LEFT.rotated(Vector3.UP, yaw)
	var velocity := body.velocity + Vector3.DOWN * (800 * UNIT * delta)
	velocity += wish * maxf(30 * UNIT - velocity.dot(wish), 0.0)
	body.velocity = velocity
	body.move_and_slide()
	for i in body.get_slide_collision_count():
		var normal := body.get_slide_collision(i).get_normal()
		velocity -= normal * minf(velocity.dot(normal), 0.0)
	body.velocity = velocity


func surf_tick(rider: Rig, yaw: float, delta: float) -> void:
	rider.command.yaw = yaw
	rider.body.step(rider.command, delta)


## Microseconds a tick. A ride ends at its first ramp bug, so that only riding is timed.
func time_ride(rider: Rig, body: CharacterBody3D, tick: Callable) -> float:
	var start: Basis = ramp.frames[0].basis
	rider.place_on(ramp.start(0.5), start * ramp.normal, -start.z * 2000, 0.3).hold(Vector2.LEFT)
	body.global_position = rider.body.global_position
	body.velocity = rider.body.velocity
	var index := 0
	var spent := 0
	for count in range(1, TICKS + 1):
		index = ramp.piece_at(body.global_position / UNIT, index)
		var yaw: float = ramp.frames[index].basis.get_euler().y
		var began := Time.get_ticks_usec()
		tick.call(yaw, 1.0 / 60.0)
		spent += Time.get_ticks_usec() - began
		if body.velocity.length() < 1500 * UNIT:
			return float(spent) / count
	return float(spent) / TICKS


func bench_a_tick_on_a_ramp() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var totals := Vector2.ZERO
	for kind: String in Shapes.KINDS:
		for path: String in CurvedRamp.PATHS:
			await rebuild(func(): ramp = CurvedRamp.new(stage, random, path, kind))
			for hull in ["box", "capsule"]:
				var rider := rig("source_surf", hull)
				var plain := plain_body(rider)
				plain.floor_block_on_wall = false
				plain.floor_stop_on_slope = false
				plain.wall_min_slide_angle = 0.0
				var ours := func(yaw, delta): surf_tick(rider, yaw, delta)
				var theirs := func(yaw, delta): clipped_tick(plain, yaw, delta)
				var best := Vector2.INF
				for i in ROUNDS:
					best.x = minf(best.x, time_ride(rider, rider.body, ours))
					best.y = minf(best.y, time_ride(rider, plain, theirs))
				totals += best
	report("a tick on a ramp : move_and_slide and clip", totals.x / totals.y, 0.6)
