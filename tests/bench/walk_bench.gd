extends "res://tests/bench/tick_timing.gd"
## A tick of walking, against the least that a script can do: gravity, then `move_and_slide`.

const TICKS := 60


func time_plain(body: CharacterBody3D) -> int:
	body.global_position = Vector3.ZERO
	var began := Time.get_ticks_usec()
	for tick in TICKS:
		body.velocity = Vector3(0, body.velocity.y - 20.0 / 60.0, -6.6)
		body.move_and_slide()
	return Time.get_ticks_usec() - began


func bench_a_tick_on_a_floor() -> void:
	var floors := {
		"a box": func(): Shapes.ground(stage),
		"a mesh": func(): Shapes.grid(stage, 0, Vector2i(-5, 5), Vector2i(-12, 3)),
	}
	for floor_name: String in floors:
		await rebuild(floors[floor_name])
		for hull in ["box", "capsule"]:
			var walker: Rig = rig("source_surf", hull).stand().hold(Rig.FORWARD).run(30)
			var start := walker.body.save_state()
			var ours := func():
				walker.body.load_state(start)
				return time_rigs([walker], TICKS)
			var ratio := median_ratio(ours, time_plain.bind(plain_body(walker)))
			report("a %s walking on %s : bare move_and_slide" % [hull, floor_name], ratio, 1.5)
