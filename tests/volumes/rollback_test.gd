extends "res://tests/volumes/field.gd"
## A save at any point of a trip through each volume must repeat the rest of it exactly.

const TICKS := 110
const AHEAD := Vector3(0, 0, -3)


func _steer(tick: int) -> void:
	command.move = FORWARD
	command.crouch = tick > 90
	run()


func _check_every_restore() -> void:
	ground()
	await settle()
	spawn()
	var states: Array[PackedByteArray] = [body.save_state()]
	for tick in TICKS:
		_steer(tick)
		states.append(body.save_state())
	var heard := crossings.duplicate()
	check(not heard.is_empty(), "the trip meets the volume")

	body.resimulating = true
	for start in range(0, TICKS, 3):
		check_equal(body.load_state(states[start]), OK)
		for tick in range(start, TICKS):
			_steer(tick)
		if not check(body.save_state() == states[TICKS], "restored at tick %d" % start):
			break
	check_equal(crossings, heard, "resimulating is silent")

	# Another body stands in for another machine.
	for start in range(0, TICKS, 17):
		spawn(Vector3.UP * 50)
		body.load_state(states[start])
		for tick in range(start, TICKS):
			_steer(tick)
		check(body.save_state() == states[TICKS], "a new body from tick %d" % start)
		check_equal(
			crossings, heard.slice(heard.size() - crossings.size()), "signals from tick %d" % start
		)


func _room(volume: Area3D, properties := {}) -> void:
	place(volume, AHEAD, box(Vector3(4, 4, 2)), properties)


func test_teleport() -> void:
	_room(SurfTeleport3D.new(), {destination = marker(AHEAD + Vector3.UP, 1.0)})
	await _check_every_restore()


func test_portal() -> void:
	_room(
		SurfTeleport3D.new(),
		{destination = marker(Vector3(20, 0, 0), 1.0), landmark = marker(AHEAD)}
	)
	await _check_every_restore()


func test_continuous_pushes() -> void:
	_room(SurfPush3D.new(), {speed = 60.0})
	gate(SurfPush3D.new(), -9, {direction = Vector3.RIGHT})
	await _check_every_restore()


func test_impulse() -> void:
	_room(SurfPush3D.new(), {mode = SurfPush3D.MODE_IMPULSE, direction = Vector3.UP, speed = 4.0})
	await _check_every_restore()


func test_pad_that_rearms() -> void:
	place(SurfJumpPad3D.new(), AHEAD, box(Vector3(9, 0.1, 9)), {speed = 3.0, rearm_time = 0.7})
	await _check_every_restore()


func test_gravity() -> void:
	_room(SurfGravityZone3D.new(), {gravity_scale = -0.3})
	gate(SurfGravityZone3D.new(), -6, {keep_after_exit = true})
	await _check_every_restore()


func test_ladder() -> void:
	solid(AHEAD + Vector3.FORWARD, Vector3(4, 4, 4))
	_room(SurfLadder3D.new())
	await _check_every_restore()


func test_water() -> void:
	solid(Vector3(0, 0, -8), Vector3(9, 2.2, 6))
	place(SurfWater3D.new(), AHEAD, box(Vector3(9, 2, 4)))
	await _check_every_restore()


func test_start_zone() -> void:
	_room(SurfTimerZone3D.new(), {speed_limit = 2.0})
	await _check_every_restore()


func test_delayed_effects_and_tags() -> void:
	bunnyhop_block(AHEAD, marker(Vector3(20, 0, 0)))
	_room(SurfVolume3D.new(), {effects = effects([{velocity = Vector3.UP * 6, delay = 0.6}])})
	gate(SurfVolume3D.new(), 0, {effects = effects([{velocity = Vector3.UP * 6, delay = 1.0}])})
	await _check_every_restore()
