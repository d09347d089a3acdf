extends "res://tests/net/online.gd"
## Clients that break the rules.


## The packets that player 2 sends while running, without the engine's own first byte.
func record_orders() -> Array:
	wires[2].keeps_copies = true
	body(2).command.move = Vector2.UP
	wires[2].loss = 1.0
	await ticks(10)
	wires[2].keeps_copies = false
	body(2).process_mode = PROCESS_MODE_DISABLED
	wires[2].loss = 0.0
	return wires[2].copies.map(func(packet): return packet.slice(1))


func test_only_the_owner_commands_a_body():
	await start()
	await ticks(SETTLE)
	expect_warning("from peer 3, as it is for another's body")
	for packet in await record_orders():
		worlds[3].multiplayer.send_bytes(packet, 1)
	await ticks(SETTLE)
	check_equal(body(1).position, Vector3.ZERO)


func test_a_client_cannot_speak_for_the_server():
	await start()
	wires[1].keeps_copies = true
	await ticks(3)
	wires[3].plug(wires[2])
	for peer in [1, 2]:
		expect_warning("only the server may send its kind")
		worlds[3].multiplayer.send_bytes(wires[1].copies[0].slice(1), peer)
	await ticks(10)


func test_sending_faster_gains_nothing():
	await start([2])
	body(2).control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body(2).command.move = Vector2.UP
	var began := Engine.get_physics_frames() - SETTLE
	for tick in 120:
		for extra in 3:
			body(2).step(body(2).command, 1.0 / 60.0)
		await ticks(1)
		check(body(1).get_tick() <= Engine.get_physics_frames() - began, "tick %d" % tick)
	check(body(1).position.z < -10.0, "it still moves")


func test_a_silent_player_falls():
	await start([2])
	body(2).command.jump = true
	while body(1).position.y < 1.0:
		await ticks(1)
	wires[2].loss = 1.0
	await ticks(70)
	check(body(1).is_grounded(), "after 0.4 s of waiting and the rest of the jump")


func test_a_flood_of_damaged_packets_is_dropped_with_a_short_log():
	await start([2])
	var real: PackedByteArray = (await record_orders())[-1]
	var with_nan := real.slice(0, 17) + SurfCommand.new().to_bytes().slice(1)
	with_nan[17] = 1 << 4
	with_nan.append_array([0x80, 0x80, 0x80, 0xfc, 0x0f])
	var oversize := real.duplicate()
	oversize.resize(100_000)
	var newer := real.duplicate()
	newer[2] = 0xf0
	var causes := {
		"not finite": with_nan,
		"too large": oversize,
		"cut short": real.slice(0, 9),
		"another release": newer,
	}
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	expect_warning("far more than one a tick")
	for cause: String in causes:
		expect_warning(cause)
		for copy in 1000:
			worlds[2].multiplayer.send_bytes(causes[cause], 1)
		await ticks(10)
	check_equal(body(1).position, Vector3.ZERO)
	check(Performance.get_monitor(Performance.OBJECT_COUNT) <= objects, "no new object")


func test_a_games_own_packets_pass_by():
	await start([2])
	var heard := []
	worlds[1].multiplayer.peer_packet.connect(func(_peer, bytes): heard.append(bytes[0]))
	worlds[2].multiplayer.send_bytes("hello".to_utf8_buffer(), 1)
	await ticks(10)
	check_equal(heard.filter(func(first): return first != 0xf5), ["h".unicode_at(0)])


func test_a_command_has_a_byte_form():
	var command := SurfCommand.new()
	command.move = Vector2(0.3, -1)
	command.yaw = -2.5
	command.crouch = true
	command.buttons = 1 << 31
	var bytes := command.to_bytes()
	var copy := SurfCommand.from_bytes(bytes)
	for property in ["move", "yaw", "pitch", "jump", "crouch", "buttons"]:
		check_equal(copy.get(property), command.get(property), property)
	command.pitch = NAN
	for bad in [PackedByteArray(), bytes.slice(0, -1), bytes + bytes, command.to_bytes()]:
		check_equal(SurfCommand.from_bytes(bad), null)
