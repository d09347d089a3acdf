extends "res://tests/sample/game_suite.gd"
## Several games in one process, each with its own world, over real sockets on 127.0.0.1.

const Address := preload("res://race/address.gd")
const Connection := preload("res://race/connection.gd")
const Names := preload("res://race/names.gd")

const LOOPBACK := "127.0.0.1"
const PATIENCE_MILLISECONDS := 20000


func test_addresses_are_read_as_people_type_them() -> void:
	var urls := {
		" Example.org ": "ws://example.org:28150",
		"10.0.0.2:99": "ws://10.0.0.2:99",
		"::1": "ws://[::1]:28150",
		"[::1]": "ws://[::1]:28150",
		"[::1]:99": "ws://[::1]:99",
		"WSS://example.org/Race": "wss://example.org:443/Race",
	}
	for text in urls:
		check_equal([Address.new(text).error, Address.new(text).to_url()], ["", urls[text]], text)
	for text in ["", "a b", "a:", "a:0", "a:65536", "a:b", "1.2.3", "http://a", "a".repeat(300)]:
		check(Address.new(text).error != "", "'%s' is refused" % text)


func test_names_are_short_lines_of_text() -> void:
	check_equal(Names.clean(" [b]Zoë\n波\u202e\u001b\u0085%s "), "[b]Zoë波%s")
	check_equal(Names.clean("x".repeat(500)).length(), Names.LONGEST)
	check_equal(Names.from_codes([0, -5, 0xD800, 0x7FFFFFFF, 32]), "Rider")
	check_equal(Names.distinct("x".repeat(20), ["x".repeat(20)]), "x".repeat(18) + " 2")


func test_desktops_and_browsers_join_from_the_menu_and_leave() -> void:
	await open_game()
	check(game.multiplayer.multiplayer_peer is OfflineMultiplayerPeer, "nothing listens unasked")
	var host := await _host()
	var desktop := await _join(_address(host), "[b]Same\n")
	var browser := await _join("ws://" + _address(host), "[b]Same")
	for peer in [host, desktop, browser]:
		await _until(func(): return peer.race.bodies.size() == 3, "everyone has three bodies")
		var grid: Node = peer.interface.standings.get_child(0)
		await _until(func(): return grid.get_child_count() == 20, "and three rows")
		var names := [6, 11, 16].map(func(cell): return grid.get_child(cell).text)
		check_equal(names, ["Host", "[b]Same", "[b]Same 2"])
		check(not peer.interface.menu.visible, "the menu closes")
	var seen: SurfCharacterBody3D = browser.race.bodies[1]
	check_equal(seen.model.get_node("Name").text, "Host")
	host.player.teleport(host.course.stages[1].start.global_position)
	await _until(func(): return browser.course.stage_at(seen.position).number == 2, "it follows")

	desktop.interface.menu.get_node("%Leave").pressed.emit()
	await _until(func(): return browser.race.bodies.size() == 2, "the others see a rider go")
	check(desktop.player.practice_tools and desktop.race.bodies.is_empty(), "who plays on alone")
	desktop.interface.menu.get_node("%Join").pressed.emit()
	await _until(func(): return desktop.race.bodies.size() == 3, "and may come back")
	host.connection.leave()
	for peer in [desktop, browser]:
		await _fails_with(peer, "The server has gone")
		check(peer.race.bodies.is_empty() and not peer.interface.standings.visible)


func test_nothing_local_disturbs_a_race() -> void:
	var host := await _host()
	game = await _add_game()
	# The games of one process share a tick rate, so this preset has the race's.
	game.preferences.write("preset", "source")
	game.open("res://playground/playground.tscn")
	game.connection.join(_address(host), "")
	await _until(func(): return game.race.bodies.size() == 2, "it joins")
	check(game.course != null and game.player.movement.preset == "source_surf", "on the course")
	game.interface.menu.show()
	var ticks := []
	game.player.stepped.connect(func(_command, delta): ticks.append(delta))
	Input.action_press(game.player.action_forward)
	await wait_ticks(10)
	Input.action_release(game.player.action_forward)
	check(not ticks.is_empty() and not get_tree().paused, "the menu does not pause")
	check_near(game.player.velocity.slide(Vector3.UP), Vector3.ZERO, 0.0, "but takes the keys")
	for path in ["%Autopilot", "%Preset", "%Stages/Stage2"]:
		check(game.interface.menu.get_node(path).disabled, path)
	game.interface.menu.hide()
	check_equal(game.player.control_mode, SurfCharacterBody3D.CONTROL_PLAYER)

	var body: SurfCharacterBody3D = host.race.bodies[game.multiplayer.get_unique_id()]
	body.teleport(host.course.stages[1].start.global_position)
	await _until(func(): return stage_number() == 2, "the server moves the player")
	var course := game.course
	for key in [KEY_P, KEY_T, KEY_X]:
		await _tap(key)
	get_window().files_dropped.emit(PackedStringArray(["res://levels/quarry.map"]))
	check(game.course == course and stage_number() == 2 and not game.timer.is_practice())
	check_equal(game.player.movement.preset, "source_surf")
	await _tap(KEY_R)
	await _until(func(): return stage_number() == 1, "R asks the server for a restart")
	check_equal(host.course.stage_at(body.position).number, 1)
	game.connection.leave()
	check_equal(game.player.movement.preset, "source", "the player's own preset returns")


func test_the_server_limits_restarts_and_drops_a_flood() -> void:
	var host := await _host()
	var client := await _join(_address(host), "")
	var restarts := []
	var body: SurfCharacterBody3D = host.race.bodies[client.multiplayer.get_unique_id()]
	body.respawned.connect(func(): restarts.append(true))
	for request in 50:
		client.race.restart()
	await _until(func(): return not restarts.is_empty(), "a restart is granted")
	await wait_frames()
	check_equal(restarts.size(), 1)
	for request in 4000:
		client.race.restart()
	await _until(func(): return host.race.bodies.size() == 1, "a flood ends the connection")
	var bulky := await _join("ws://" + _address(host), "")
	bulky.multiplayer.send_bytes("x".repeat(3000).to_ascii_buffer(), 1)
	await _until(func(): return host.race.bodies.size() == 1, "and so does an oversize packet")


func test_a_failed_join_says_why() -> void:
	game = await _add_game()
	game.connection.join("no such place", "")
	await _fails_with(game, "Bad address")
	var socket := TCPServer.new()
	socket.listen(0, LOOPBACK)
	var port := socket.get_local_port()
	game.connection.host(str(port), LOOPBACK)
	await _fails_with(game, "Port %d is in use" % port)
	socket.stop()
	game.connection.join("ws://%s:%d" % [LOOPBACK, port], "")
	await _fails_with(game, "connection was refused")

	var mute := PacketPeerUDP.new()
	mute.bind(0, LOOPBACK)
	game.connection.patience = 0.3
	game.connection.join("%s:%d" % [LOOPBACK, mute.get_local_port()], "")
	await _fails_with(game, "Timed out")

	var host := await _host()
	var client := await _join(_address(host), "")
	host.race.set_process(false)
	client.connection.patience = 0.3
	await _fails_with(client, "has been silent")


func test_a_full_race_and_another_version_are_refused() -> void:
	var host := await _host()
	var stranger := _add_connection()
	var problems := []
	stranger.closed.connect(problems.append)
	stranger.join(_address(host), "")
	# The server reads the greeting under another time scale than it was written in.
	var api: SceneMultiplayer = stranger.multiplayer
	api.peer_authenticating.connect(func(_id): Engine.time_scale = 2.0)
	await _until(func(): return problems.size() == 1, "the stranger is turned away")
	Engine.time_scale = 1.0
	check("another version" in str(problems), str(problems))

	host.connection.rider_admitted.disconnect(host.race.admit)
	host.race.set_process(false)
	for rider in Connection.MOST_RIDERS + 1:
		var connection := _add_connection()
		connection.closed.connect(problems.append)
		connection.join(_address(host), "")
	await _until(func(): return problems.size() == 2, "one too many is turned away")
	check("the race is full" in str(problems), str(problems))
	await _until(func(): return host.multiplayer.get_peers().size() == 16, "the rest are let in")


func _add_game() -> Game:
	var world := SubViewport.new()
	world.own_world_3d = true
	stage.add_child(world)
	var added: Game = load("res://main.tscn").instantiate()
	added.options = {"bind": LOOPBACK}
	world.add_child(added)
	await settle()
	return added


func _add_connection() -> Connection:
	var branch := Node.new()
	var connection := Connection.new()
	stage.add_child(branch)
	branch.add_child(connection)
	return connection


func _host() -> Game:
	var host := await _add_game()
	_fill_in(host, {"%RiderName": "Host", "%Port": "0"}, "%Host")
	return host


func _join(address: String, rider_name: String) -> Game:
	var client := await _add_game()
	_fill_in(client, {"%RiderName": rider_name, "%Address": address}, "%Join")
	await _until(func(): return not client.race.bodies.is_empty(), "joining " + address)
	return client


func _fill_in(peer: Game, fields: Dictionary, button: String) -> void:
	peer.interface.menu.show()
	peer.interface.menu.get_node("%RacePage").button_pressed = true
	check(peer.interface.menu.get_node(button).is_visible_in_tree(), button)
	for field in fields:
		peer.interface.menu.get_node(field).text_changed.emit(fields[field])
	peer.interface.menu.get_node(button).pressed.emit()


func _address(host: Game) -> String:
	return "%s:%s" % [LOOPBACK, host.connection.where]


## The body polls the keys, and the game hears of them through its own viewport.
func _tap(code: Key) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = true
	game.get_viewport().push_input(event)
	await tap_key(code)


func _fails_with(peer: Game, words: String) -> void:
	await _until(func(): return peer.connection.state == Connection.State.OFFLINE, words)
	var problem := peer.interface.banner.get_problem()
	check(words in problem, "'%s' is in '%s'" % [words, problem])


func _until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MILLISECONDS
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(5)
		await get_tree().process_frame
	check(condition.call(), what)
