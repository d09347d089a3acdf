extends "res://tests/bench/tick_timing.gd"
## What the body adds to an ability's own code, against calling that code from a script.

const COUNT := 32
const TICKS := 40
const ROUNDS := 300


class Idle:
	extends SurfAbility

	func _before_move(_tick: SurfTick) -> void:
		pass


func walker_with(count: int) -> Rig:
	var walker := rig()
	for index in count:
		walker.body.add_child(Idle.new())
	return walker.stand()


func time_calls(abilities: Array[Idle], tick: SurfTick, calls: bool) -> int:
	var began := Time.get_ticks_usec()
	for each in TICKS:
		for ability in abilities:
			if calls:
				ability._before_move(tick)
	return Time.get_ticks_usec() - began


func bench_an_ability() -> void:
	Shapes.ground(stage)
	await settle()
	var walkers := [0, 1, COUNT + 1].map(walker_with)
	var abilities: Array[Idle] = []
	abilities.assign(walkers[2].body.get_children().slice(1))
	var timings := walkers.map(func(walker): return time_rigs.bind([walker], TICKS))
	for calls in [false, true]:
		timings.append(time_calls.bind(abilities, SurfTick.new(), calls))
	var best := [INF, INF, INF, INF, INF]
	for each in ROUNDS:
		for index in timings.size():
			best[index] = minf(best[index], timings[index].call())
	var call: float = (best[4] - best[3]) / COUNT
	report("each further ability : a method call", (best[2] - best[1]) / COUNT / call, 2.0)
	report("the first ability : a method call", (best[1] - best[0]) / call)
	report("a standing tick with one ability : with none", best[1] / best[0])
