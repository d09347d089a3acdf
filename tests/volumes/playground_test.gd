extends "res://tests/sample/game_suite.gd"
## A scripted tour of the playground, in the real game. Positions are in each station's own axes.

const Places := preload("res://game/places.gd")
const FORWARD := Vector2(0, -1)

var player: SurfCharacterBody3D
var command: SurfCommand
var station: Node3D


func test_a_tour_uses_every_station() -> void:
	await _open()
	for exhibit: Node3D in game.place.get_node("Stations").get_children():
		station = exhibit
		var signs := station.find_children("*", "Label3D", true, false).filter(
			func(label): return label.text
		)
		check_equal(signs.size(), 2, "%s has a title and a text" % station.name)
		var visit := "_visit_" + station.name.to_snake_case()
		if check(has_method(visit), "the tour visits %s" % station.name):
			await call(visit)


func test_the_made_to_measure_stations_fit_every_preset() -> void:
	await _open()
	for index in SurfMovement.get_preset_names().size():
		await tap_key(KEY_1 + index)
		check_equal(player.movement.preset, SurfMovement.get_preset_names()[index])
		station = game.place.get_node("Stations/Gaps")
		await _visit_gaps()
		if player.movement.can_crouch:
			station = game.place.get_node("Stations/Tunnel")
			await _visit_tunnel()


func _open() -> void:
	await open_game()
	check(game.open(Places.PLAYGROUND), "the playground opens")
	player = game.player
	player.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT


func _here() -> Vector3:
	return station.to_local(player.global_position)


## Stands the player at a place, with forward held.
func _start(x := 0.0, z := 0.0, y := 0.0) -> void:
	command = SurfCommand.new()
	command.yaw = station.global_rotation.y
	player.command = command
	player.velocity = Vector3.ZERO
	player.teleport(station.to_global(Vector3(x, y, z)))
	await wait_ticks(3)
	command.move = FORWARD


func _until(what: String, condition: Callable, seconds := 8.0) -> void:
	for _tick in int(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
		if condition.call():
			break
	check(
		condition.call(),
		"%s, %s: %s, at %s" % [station.name, player.movement.preset, what, _here()]
	)


func _stands_at(height: float) -> bool:
	return player.is_grounded() and absf(_here().y - height) < 0.01


func _check_stopped_before(z: float) -> void:
	await wait_ticks(int(0.8 * Engine.physics_ticks_per_second))
	check(
		_here().z > z and _here().y < 0.01,
		"%s, %s: stopped, at %s" % [station.name, player.movement.preset, _here()]
	)


func _visit_ladder() -> void:
	await _start(0, -4)
	await _until("takes hold", player.is_on_ladder)
	await _until("reaches the top", _stands_at.bind(6.2))


func _visit_jump_pads() -> void:
	await _start()
	await _until("launches", func(): return player.velocity.y > 10)
	command.move = Vector2.ZERO
	await _until("peaks in the ring", func(): return _here().distance_to(Vector3(0, 8, -13)) < 0.1)
	await _until("lands on the tower", _stands_at.bind(5))
	command.move = FORWARD
	await _until("bounces", func(): return _here().y > 9.5)


func _visit_portal() -> void:
	await _start()
	await _until("arrives", func(): return _here().y > 6.9)
	command.yaw = player.view_yaw
	check_near(
		player.velocity, station.global_basis.z * player.movement.ground_speed_limit, 0.01, "turned"
	)
	await _until("walks along the balcony", func(): return _stands_at(7) and _here().z > -18)


func _visit_rocket_jump() -> void:
	await _start(1, -5.05)
	command.move = Vector2.ZERO
	command.pitch = -PI / 2
	await wait_ticks(2)
	game.place.launcher.fire()
	command.move = FORWARD
	await _until("reaches the low ledge", _stands_at.bind(3))
	await _until("walks to the wall", func(): return _here().z < -10)
	command.jump = true
	await wait_ticks(2)
	command.jump = false
	game.place.launcher.fire()
	await _until("reaches the high ledge", _stands_at.bind(9))


func _visit_stairs() -> void:
	for x: float in [0, 2]:
		await _start(x, -1.5)
		await _until("climbs", func(): return _stands_at(2.4384) and _here().z < -9)
	await _start(4, -1.5)
	await _check_stopped_before(-3)


func _visit_slopes() -> void:
	for x: float in [0, 2]:
		await _start(x, -2)
		await _until("walks up", func(): return player.is_grounded() and _here().y > 2.1)
	await _start(4, -7.5, 2)
	command.move = Vector2.ZERO
	await _until("slides", player.is_surfing)
	await _until("ends at the foot", _stands_at.bind(0))


func _visit_gaps() -> void:
	await _start(0, -3.5)
	await _until("passes", func(): return _here().z < -8)
	await _start(2 * station.get_node("Middle").position.x - 0.01, -3.5)
	await _check_stopped_before(-4.5)


func _visit_tunnel() -> void:
	await _start(0, -3)
	await _check_stopped_before(-4)
	command.crouch = true
	await _until("enters", func(): return _here().z < -5)
	command.crouch = false
	await _until("stands up", func(): return not player.is_crouching())
	check(_here().z < -10, "only once it is out")


func _visit_boxes() -> void:
	await _start(0.7, -3)
	command.move = Vector2(0.5, -1).normalized()
	await wait_ticks(50)
	var stride := player.velocity
	while (
		_here().z > -20
		and check_near(player.velocity, stride, 0.1 * stride.length(), "a steady slide")
		and check(stride.length() > 3)
	):
		await get_tree().physics_frame


func _visit_bunnyhop() -> void:
	await _start(0, -7.6, 0.3)
	command.move = Vector2.ZERO
	await _until("lingering leads back", func(): return _here().z > -3, 0.3)
	await _start(2.2, -3)
	await _until("the floor leads back", func(): return absf(_here().x) < 0.01)
	await _start(0, -1.2, 0.3)
	await _until("runs up", func(): return _here().z < -3.3)
	command.jump = true
	await _until("the clock starts", game.timer.is_running)
	await _until("hops to the end", func(): return _here().z < -24.5)
	check(not game.timer.is_running(), "the clock has stopped")


func _visit_platform() -> void:
	var deck: Node3D = station.get_node("Deck")
	await _start(0, -7, 1.5)
	command.move = Vector2.ZERO
	await _until("it leaves", func(): return deck.position.z < -10, 11)
	await _until("it docks", func(): return deck.position.z > -9.501, 11)
	command.move = FORWARD
	await _until("boards", func(): return _here().z < -8.8)
	command.move = Vector2.ZERO
	await _until("is carried across", func(): return _stands_at(1.5) and _here().z < -19.5)


func _visit_pool() -> void:
	await _start(0, -2)
	await _until("wades", _stands_at.bind(-0.6))
	command.pitch = -0.9
	await _until("dives", func(): return _here().y < -3)
	command.pitch = 0.3
	command.jump = true
	await _until("surfaces", func(): return _here().y > -0.9)
	command.jump = false
	await _until("climbs out", func(): return _stands_at(0) and _here().z < -16)


func _visit_booster() -> void:
	await _start()
	await _until("is carried", func(): return _here().z < -8)
	check(player.velocity.length() < 7, "with no speed of its own")
	command.jump = true
	await _until("hops away", func(): return _here().z < -28 and player.velocity.length() > 18)


func _visit_low_gravity() -> void:
	await _start(0, -6.3)
	command.jump = true
	await _until("floats", func(): return _here().y > 2.6)
	command.jump = false
	await _until("lands on a ledge", func(): return player.is_grounded() and _here().y > 2)


func _visit_surf_ramp() -> void:
	await _start()
	await _until("launches", func(): return player.velocity.y > 5)
	command.move = Vector2.RIGHT
	await _until("surfs", player.is_surfing)
	await _until("rides to the end", func(): return player.is_surfing() and _here().z < -30)


func _visit_presets() -> void:
	await tap_key(KEY_6)
	check_equal(player.movement.preset, "quake3")
