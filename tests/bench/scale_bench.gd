extends "res://tests/bench/tick_timing.gd"
## How a tick's cost and memory grow with bodies, time and triangles.

const SPACING := 120.0


## Walkers in a square, all on the default layer so that the engine must keep them apart.
func crowd(count: int) -> Array:
	var rigs := []
	for i in count:
		var walker := rig()
		walker.body.collision_layer = 1
		rigs.append(walker.stand(Vector3(i % 32 - 16, 0, (i >> 5) - 16) * SPACING))
	await settle()
	return rigs


## Microseconds a tick, going to and fro.
func time_crowd(rigs: Array, ticks: int) -> float:
	for walker: Rig in rigs:
		walker.hold(Rig.FORWARD, PI - walker.command.yaw)
	return float(time_rigs(rigs, ticks)) / (rigs.size() * ticks)


func bench_cost_per_body() -> void:
	var few := INF
	var many := INF
	for i in 5:
		await rebuild(func(): Shapes.ground(stage))
		var rigs := await crowd(10)
		for repeat in 4:
			few = minf(few, time_crowd(rigs, 200))
		await rebuild(func(): Shapes.ground(stage))
		rigs = await crowd(1000)
		for repeat in 4:
			many = minf(many, time_crowd(rigs, 2))
	report("a tick among 1,000 bodies : among 10", many / few, 1.2)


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
