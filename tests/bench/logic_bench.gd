extends "res://tests/levels/logic_suite.gd"
## What a level's logic adds to a tick: one level is timed with and without it, in turns.

const ROUNDS := 81
const TICKS := 200
const DOORS := 1000


func bench_idle_logic() -> void:
	var entities := []
	for index in DOORS:
		var low := Vector3(index % 40 * 96 - 1900, floori(index / 40.0) * 64 + 200, 0)
		var keys := {"targetname": "door%d" % index, "spawnflags": 1024}
		var outputs := ["OnFullyOpen door%d,Open" % (index + 1)] if index < DOORS - 1 else []
		entities.append(source("func_door", keys, outputs, [low, low + Vector3.ONE * 32]))
	await play_source(entities)
	report("walking, 1,000 idle doors : with no logic", await _ratio(), 1.1)


func bench_movers_in_motion() -> void:
	var entities := []
	for index in 10:
		var low := Vector3(index * 96, 200, 0)
		var keys := {"origin": "%d 200 0" % low.x, "spawnflags": 1}
		entities.append(source("func_rotating", keys, [], [low, low + Vector3.ONE * 32]))
	await play_source(entities)
	report("walking, 10 rotators near : with no logic", await _ratio())


func _ratio() -> float:
	run(0.1)
	var logic := level.get_node("Logic")
	var start := body.save_state()
	var ratios := []
	for round_index in ROUNDS:
		var running := _time(start)
		level.remove_child(logic)
		ratios.append(running / _time(start))
		level.add_child(logic)
		await get_tree().physics_frame
	ratios.sort()
	return ratios[ROUNDS >> 1]


func _time(start: PackedByteArray) -> float:
	body.load_state(start)
	run(20 * DELTA, Vector2.UP)
	var began := Time.get_ticks_usec()
	run(TICKS * DELTA, Vector2.UP)
	return Time.get_ticks_usec() - began
