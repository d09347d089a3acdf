extends "res://tests/bench/tick_timing.gd"
## How a tick's cost and memory grow with bodies, time and triangles.

const SPACING := 120.0
const ROUNDS := 31
const FRAMES := 11


## Walkers in a square, in a world of their own and on one layer, so that they could collide.
func crowd(count: int, is_plain: bool) -> Array:
	var world := SubViewport.new()
	world.own_world_3d = true
	stage.add_child(world)
	Shapes.ground(world)
	var bodies := []
	for i in count:
		var walker := Rig.new(world)
		var body: CharacterBody3D = walker.body
		if is_plain:
			body = plain_body(walker)
			walker.body.free()
			body.reparent(world)
		body.position = Vector3(i % 32 - 16, 0, (i >> 5) - 16) * SPACING * UNIT
		body.collision_layer = 1
		bodies.append(body)
	stage.remove_child(world)
	return bodies


## Microseconds a body, for one physics frame in which each walks a tick.
func time_frame(bodies: Array, command: SurfCommand) -> float:
	await get_tree().physics_frame
	var velocity := Vector3(0, -20.0 / 60.0, -6.6 * cos(command.yaw))
	var began := Time.get_ticks_usec()
	if bodies[0] is SurfCharacterBody3D:
		for body: SurfCharacterBody3D in bodies:
			body.step(command, 1.0 / 60.0)
	else:
		for body: CharacterBody3D in bodies:
			body.velocity = velocity
			body.move_and_slide()
	return float(Time.get_ticks_usec() - began) / bodies.size()


## The median of a few frames, with no other crowd in the tree.
func time_crowd(bodies: Array, command: SurfCommand) -> float:
	var world: Node = bodies[0].get_parent()
	stage.add_child(world)
	var times := []
	for frame in FRAMES:
		times.append(await time_frame(bodies, command))
	stage.remove_child(world)
	times.sort()
	return times[FRAMES >> 1]


## The median over alternating rounds, going to and fro.
func crowding(is_plain: bool) -> float:
	var many := crowd(1000, is_plain)
	var few := crowd(10, is_plain)
	var command := SurfCommand.new()
	command.move = Rig.FORWARD
	var ratios := []
	for i in ROUNDS:
		command.yaw = PI * (i % 2)
		ratios.append(await time_crowd(many, command) / await time_crowd(few, command))
	for bodies: Array in [many, few]:
		bodies[0].get_parent().free()
	ratios.sort()
	return ratios[ROUNDS >> 1]


func bench_cost_per_body() -> void:
	report("a tick among 1,000 bodies : among 10", await crowding(false), 1.2)
	report("the same for bare move_and_slide", await crowding(true))


## The engine's own count misses Rust's allocations, so the process's size is used where known.
func memory_in_use() -> float:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return float(pages.get_line().get_slice(" ", 1)) if pages else OS.get_static_memory_usage()


func bench_memory_over_a_million_ticks() -> void:
	Shapes.ground(stage)
	await settle()
	var hopper: Rig = rig().stand()
	var play := func(laps: int):
		for lap in laps:
			hopper.stand().hold(Rig.FORWARD, lap).run(39)
			hopper.command.jump = true
			hopper.command.crouch = true
			hopper.run(60)
	play.call(100)
	var before := memory_in_use()
	play.call(10000)
	report("memory after a million ticks : before", memory_in_use() / before, 1.002)


func bench_ten_times_the_triangles() -> void:
	for degrees in [0, 60]:
		var timers := []
		await rebuild(func(): pass)
		# 10,000 and 100,000 triangles of one size, on layers of their own.
		for size in [Vector2i(112, 223), Vector2i(25, 100)]:
			var level := Shapes.grid(
				stage, degrees, Vector2i(-size.x, size.x), Vector2i(5 - size.y, 5)
			)
			var rider := rig().hold(Rig.FORWARD)
			level.collision_layer = 1 << timers.size()
			rider.body.collision_mask = level.collision_layer
			var timer := func():
				rider.place_on(Vector3.ZERO, slope_normal(degrees), Vector3.FORWARD * 1000)
				return time_rigs([rider.run(5)], 80)
			timers.append(timer)
		await settle()
		var ratio := median_ratio(timers[0], timers[1])
		report("a tick at %d° on 100,000 triangles : on 10,000" % degrees, ratio, 1.3)
