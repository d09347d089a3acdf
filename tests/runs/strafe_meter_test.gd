extends "res://tests/player/yard.gd"

var _body := SurfCharacterBody3D.new()
var _meter := SurfStrafeMeter.new()


func test_strafing_at_the_ideal_rate_gains_what_the_air_rule_allows() -> void:
	var jumps := await _hop_strafing(Vector2.LEFT)
	var first_speed: float = jumps[0][0]
	check_equal(jumps[0].slice(1), [0.0, 0.0], "the first of a chain")
	check_near(jumps[1][1], jumps[1][0] - first_speed, 1e-4, "gain")
	check_equal(jumps[1][2], 1.0, "sync")
	var limit := _body.movement.air_speed_limit
	var flight_ticks := 2.0 * _body.movement.jump_speed / _body.movement.gravity / TICK
	var most := sqrt(first_speed ** 2 + flight_ticks * limit ** 2) - first_speed
	check_near(jumps[1][1] / most, 1.0, 0.05, "share of the most that can be gained")
	check_near(_meter.get_turn_rate() / _meter.get_ideal_turn_rate(), 1.0, 0.05, "turn rate")


func test_turning_with_no_key_has_no_sync() -> void:
	var jumps := await _hop_strafing(Vector2.ZERO)
	check_near(jumps[1][1], 0.0, 1e-4, "gain")
	check_equal(jumps[1][2], 0.0, "sync")


func _hop_strafing(move: Vector2) -> Array:
	_body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	_body.movement = SurfMovement.from_preset("source_bhop")
	_body.movement.quarter_strength_rule = false
	_body.add_child(_meter)
	await add_body(_body)
	var command := SurfCommand.new()
	_body.step(command, TICK)
	check_equal(_meter.get_ideal_turn_rate(), 0.0, "on the ground")
	var jumps := watch(_meter.jump_measured)
	_body.velocity = Vector3.FORWARD * 10.0
	command.move = move
	command.jump = true
	for tick in 70:
		_body.step(command, TICK)
		command.yaw += _meter.get_ideal_turn_rate() * TICK
	return jumps
