extends "res://tests/abilities/base.gd"
## Seeded random play with the shipped abilities must roll back and verify, bit for bit.

const Shipped := preload("shipped.gd")
const TICKS := 400
## A rollback starts this often, and runs this long.
const REWIND := 25
## What each ability says while it is at work.
const SIGNS := {
	"SurfSprint": "is_sprinting",
	"SurfWalk": "is_walking",
	"SurfDash": "get_cooldown_left",
	"SurfWallRun": "is_running",
	"SurfSlide": "is_sliding",
	"SurfMantle": "is_climbing",
	"SurfGrapple": "is_hooked",
}
## Beside a ledge and a wall, which chance alone seldom finds.
const STARTS := {"SurfMantle": Vector3(4, 1, -1), "SurfWallRun": Vector3(8.5, 8, 5)}

var _seen := {}


func test_each_ability_alone() -> void:
	await _add_park()
	for script: GDScript in Shipped.scripts():
		_play([script], "source_surf", 1)
	check_equal(_seen.size(), Shipped.scripts().size(), "those that acted are %s" % [_seen.keys()])


func test_all_together_in_any_order() -> void:
	await _add_park()
	for preset in ["source_surf", "goldsrc", "cpma", "arena"]:
		var scripts := Shipped.scripts()
		seed(hash(preset))
		scripts.shuffle()
		_play(scripts, preset, hash(preset))
	check_equal(_seen.size(), Shipped.scripts().size(), "those that acted are %s" % [_seen.keys()])


func _add_park() -> void:
	add_floor(stage)
	for side in [-1, 1]:
		block(Vector3(9 * side, 0, -10), Vector3(10 * side, 40, 10))
		block(Vector3(-10, 0, 9 * side), Vector3(10, 40, 10 * side))
		block(Vector3(3 * side, 0, -9), Vector3(5 * side, 1.9, -2))
		block(Vector3(3 * side, 0, 2), Vector3(6 * side, 2.2, 5))
	block(Vector3(-10, 14, -10), Vector3(10, 15, 10))
	slope(Vector3(-7.5, 0, 0), 55)
	block(Vector3(6, 0, 6), Vector3(9, 3, 9), SurfWater3D.new())
	block(Vector3(-1, 0, -8.9), Vector3(1, 6, -9), SurfLadder3D.new())
	var portal: SurfTeleport3D = block(Vector3(7, 0, -7), Vector3(9, 4, -9), SurfTeleport3D.new())
	portal.destination = Marker3D.new()
	portal.destination.position = Vector3(0, 4, 0)
	stage.add_child(portal.destination)
	await settle()


func _play(scripts: Array, preset: String, seed_value: int) -> void:
	var make := func(): return scripts.map(func(script): return script.new())
	var what := "%s with %s" % [preset, scripts.map(func(script): return script.get_global_name())]
	var abilities: Array = make.call()
	spawn(abilities, preset)
	place(STARTS.get(scripts[0].get_global_name(), Vector3.ZERO), Vector3(2, 0, -8))
	command = forward()
	command.crouch = scripts[0] == SurfSlide
	var random := RandomNumberGenerator.new()
	random.seed = seed_value
	var commands := []
	var states := [body.save_state()]
	var replay := record(
		func():
			for tick in TICKS:
				_change_command(random)
				run()
				commands.append(command.duplicate())
				states.append(body.save_state() if (tick + 1) % REWIND == 0 else null)
				abilities.map(_note)
	)
	check(body.position.length() < 20.0, "%s stays in the park" % what)
	# The other body has another tuning, which verifying must not use.
	var other := make_body(make.call(), "arena" if preset != "arena" else "source")
	var loaded := SurfReplay.new()
	loaded.load_bytes(replay.to_bytes())
	check(loaded.verify(other), "%s: %s" % [what, loaded.get_error()])
	other.movement = body.movement
	for start in range(TICKS - REWIND, -1, -REWIND):
		var rewound := other if start % 2 else body
		rewound.load_state(states[start])
		rewound.resimulating = true
		for tick in range(start, start + REWIND):
			rewound.step(commands[tick], delta)
		if not check(rewound.save_state() == states[start + REWIND], "%s from %d" % [what, start]):
			break
	other.free()


func _change_command(random: RandomNumberGenerator) -> void:
	if random.randf() < 0.04:
		command.move = (
			Vector2(random.randi_range(-1, 1), -1 if random.randf() < 0.8 else 1).normalized()
		)
		command.yaw = random.randf_range(-PI, PI)
		command.pitch = random.randf_range(-0.3, 1.2)
	command.yaw += random.randf_range(-0.02, 0.02)
	command.jump = random.randf() < 0.04
	if random.randf() < (0.08 if command.crouch else 0.015):
		command.crouch = not command.crouch
	for bit in 4:
		if random.randf() < 0.04:
			command.buttons ^= 1 << bit


func _note(ability: SurfAbility) -> void:
	var title: String = ability.get_script().get_global_name()
	if ability.call(SIGNS[title]) if title in SIGNS else ability.get_jumps_left() == 0:
		_seen[title] = true
