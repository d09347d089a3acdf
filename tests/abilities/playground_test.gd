extends "res://tests/sample/game_suite.gd"
## The playground's ability stations, in the real game. Positions are in each station's own axes.

const Places := preload("res://game/places.gd")

var _station: Node3D
var _command: SurfCommand


func test_each_station_is_passed_with_its_ability_and_not_without() -> void:
	await _open()
	var stations := game.place.get_node("Abilities").get_children()
	check_equal(stations.size(), preload("shipped.gd").scripts().size(), "stations")
	for station: Node3D in stations:
		_station = station
		for is_lent in [true, false]:
			game.player.respawn()
			check(not station.ability.enabled, "%s is off after a respawn" % station.name)
			_command = SurfCommand.new()
			_command.yaw = station.global_rotation.y
			game.player.teleport(station.global_position)
			_step()
			check(station.ability.enabled, "%s is lent" % station.name)
			station.ability.enabled = is_lent
			check_equal(_attempt(), is_lent, "%s, at %s" % [station.name, _here()])


func test_the_course_gets_no_ability_and_no_spot_that_holds_one() -> void:
	await _open()
	game.player.teleport(game.place.get_node("Abilities/Dash").global_position)
	game.player.step(SurfCommand.new(), 0.015)
	game.player.save_checkpoint()
	game.open(Places.COURSE)
	check_equal(game.player.get_children().filter(func(child): return child is SurfAbility), [])
	check(game.player.load_checkpoint(), "the spot loads")


func _open() -> void:
	await open_game()
	game.open(Places.PLAYGROUND)
	game.player.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	await settle()


func _here() -> Vector3:
	return _station.to_local(game.player.global_position)


func _step() -> void:
	game.player.step(_command, 1.0 / 66)


func _attempt() -> bool:
	_command.move = Vector2.UP
	for tick in 360:
		_steer()
		_step()
		if _has_passed():
			return true
		if _here().z < -29.0:
			break
	return false


func _has_passed() -> bool:
	var player := game.player
	match _station.name:
		&"Slide":
			return _here().z < -25.0 and player.velocity.length() > 6.0
		&"Walk":
			return _here().z < -6.0 and player.is_grounded() and player.velocity.length() < 3.4
	var goal: Node3D = _station.get_node("Goal")
	return player.get_ground_collider() == goal


func _steer() -> void:
	var at := _here()
	var player := game.player
	var holds := true
	match _station.name:
		&"Sprint":
			_command.jump = at.z < -15.0 and at.z > -16.0
		&"Dash":
			_command.jump = at.z < -11.0 and at.z > -12.0
			holds = at.z < -11.5
		&"AirJump", &"Mantle":
			var is_at_wall := player.is_grounded() and player.is_on_wall()
			var is_at_top := absf(player.velocity.y) < 0.3 and not player.is_grounded()
			_command.jump = is_at_wall or is_at_top
		&"WallRun":
			_command.yaw = _station.global_rotation.y - (0.3 if at.z < -6.0 and at.y > 1.9 else 0.0)
			_command.jump = (at.z < -9.8 and at.z > -10.3) or (at.z < -20.0 and at.z > -21.0)
		&"Slide":
			_command.crouch = at.z < -12.5
		&"Grapple":
			var beam := _station.to_global(Vector3(0, 15, -17.5)) - player.get_eye_position()
			_command.pitch = asin(beam.normalized().y)
			holds = at.z < -1.0 and at.y < 6.0 and at.z > -17.0
	_command.buttons = player.get_button_mask(_station.ability.action) if holds else 0
