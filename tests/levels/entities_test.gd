extends "res://tests/levels/level_suite.gd"
## A level's triggers, as a body meets them.

const TICK := 1.0 / 66.0
const NORTH := 0.0

var ground := Text.box(Vector3(-4096, -4096, -16), Vector3(4096, 4096, 0))
var around_origin := Text.box(Vector3(-64, -64, 0), Vector3(64, 64, 8))
var command := SurfCommand.new()


func open_source(entities: String) -> Node3D:
	var there := {"classname": "info_teleport_destination", "targetname": 1, "origin": "2000 0 500"}
	var destination := Text.block("entity", there.merged({"angles": "0 180 0"}))
	return await open("a.vmf", Text.block("world", {}, Text.solid(ground)) + destination + entities)


func open_map(entities: String, brushes := "") -> Node3D:
	return await open(
		"a.map", Text.entity("worldspawn", {}, Text.brush(ground) + brushes) + entities
	)


func run(body: SurfCharacterBody3D, ticks: int) -> void:
	for tick in ticks:
		body.step(command, TICK)


## The highest that the feet get, in map units.
func peak(body: SurfCharacterBody3D) -> float:
	var highest := 0.0
	for tick in 200:
		body.step(command, TICK)
		highest = maxf(highest, body.position.y / UNIT)
	return highest


func test_a_source_teleport_keeps_velocity_and_sets_the_view() -> void:
	var gate := Text.box(Vector3(-64, 40, 0), Vector3(64, 41, 500))
	await open_source(Text.source_trigger("trigger_teleport", gate, {"target": 1}))
	var body := add_body(Text.at(0, 0, 100))
	body.velocity = Text.at(0, 3000, 0)
	run(body, 1)
	check_near(body.position, Text.at(2000, 0, 500), UNIT, "arrival")
	check_near(body.velocity.z, -3000 * UNIT, 0.01, "velocity")
	check_near(body.view_yaw, PI / 2, 0.001, "view")


func test_a_quake_teleport_throws_the_player_out() -> void:
	var there := {"targetname": "t", "origin": "2000 0 500", "angle": 90}
	var teleport := Text.entity("trigger_teleport", {"target": "t"}, Text.brush(around_origin))
	await open_map(teleport + Text.entity("info_teleport_destination", there))
	var body := add_body(Vector3.ZERO)
	run(body, 1)
	check_near(body.position, Text.at(2000, 0, 503), UNIT, "arrival")
	check_near(body.velocity, Text.at(0, 300, 0), 0.01, "velocity")


func test_a_quake_3_pad_peaks_at_its_target() -> void:
	var pad := Text.entity("trigger_push", {"target": "t"}, Text.brush(around_origin))
	await open_map(pad + Text.entity("target_position", {"targetname": "t", "origin": "500 0 300"}))
	check_near(peak(add_body(Vector3.ZERO)), 300.0, 12.0, "the launch repeats while inside")


func test_a_quake_push_sets_ten_times_its_speed() -> void:
	await open_map(
		Text.entity("trigger_push", {"angle": -1, "speed": 80}, Text.brush(around_origin))
	)
	check_near(peak(add_body(Vector3.ZERO)), 400.0, 15.0, "800 units a second upward")


func test_a_source_push_becomes_velocity_on_leaving() -> void:
	var tube := Text.box(Vector3(-64, -64, 400), Vector3(64, 64, 800))
	var keys := {"pushdir": "0 90 0", "speed": 1000}
	await open_source(Text.source_trigger("trigger_push", tube, keys))
	var body := add_body(Text.at(0, 0, 600))
	run(body, 20)
	check_near(-body.velocity.z / UNIT, 1007.5, 1.0, "speed")


func test_add_output_boosts() -> void:
	var boost := ["OnStartTouch", "!activator,AddOutput,basevelocity 0 0 800,0,-1"]
	await open_source(Text.source_trigger("trigger_multiple", around_origin, {}, [boost]))
	var body := add_body(Vector3.ZERO)
	run(body, 2)
	check_near(body.velocity.y / UNIT, 806.0, 20.0, "less a tick or two of gravity")


func test_source_gravity_outlasts_its_trigger() -> void:
	await open_source(Text.source_trigger("trigger_gravity", around_origin, {"gravity": 0.25}))
	var body := add_body(Vector3.ZERO)
	run(body, 2)
	body.teleport(Text.at(1000, 0, 1000))
	run(body, 66)
	check_near(body.velocity.y / UNIT, -200.0, 4.0, "a second's fall")


func test_a_bunnyhop_block_drops_only_those_who_linger() -> void:
	var renames := [
		["OnTrigger", "!activator,AddOutput,targetname Late,0.09,-1"],
		["OnTrigger", "!activator,AddOutput,targetname default,0.1,-1"],
	]
	var filter := {"classname": "filter_activator_name", "targetname": "f", "filtername": "late"}
	var text := Text.block("entity", filter)
	text += Text.source_trigger("trigger_multiple", around_origin, {"wait": 0.1}, renames)
	text += Text.source_trigger("trigger_teleport", around_origin, {"target": 1, "filtername": "f"})
	await open_source(text)
	var body := add_body(Vector3.ZERO)
	run(body, 2)
	var just_landed := body.save_state()
	command.jump = true
	run(body, 20)
	check_near(body.position.x, 0.0, UNIT, "a prompt jump is safe")
	command.jump = false
	body.load_state(just_landed)
	run(body, 8)
	check_near(body.position.x, 2000 * UNIT, UNIT, "the same moment, lingering")


func test_a_ladder_brush_is_climbed() -> void:
	var ladder := Text.box(Vector3(-32, 20, 0), Vector3(32, 24, 512))
	await open_source(Text.block("world", {}, Text.solid(ladder, "TOOLS/TOOLSINVISIBLELADDER")))
	var body := add_body(Vector3.ZERO)
	command.yaw = NORTH
	command.move = Vector2.UP
	run(body, 66)
	check(body.position.y > 128 * UNIT, "climbed to %s" % body.position)


func test_a_water_brush_is_swum_in() -> void:
	await open_map("", Text.brush(Text.box(Vector3(-99, -99, 0), Vector3(99, 99, 999)), "*water"))
	var body := add_body(Text.at(0, 0, 500))
	run(body, 66)
	check(body.position.y > 430 * UNIT, "sinks slowly: %s" % body.position)


func test_timer_zones_and_disabled_triggers_keep_their_settings() -> void:
	var keys := {"targetname": "mod_zone_bonus_2_checkpoint_3", "StartDisabled": 1}
	var level := await open_source(Text.source_trigger("trigger_multiple", around_origin, keys))
	var zone: SurfTimerZone3D = all(level, "SurfTimerZone3D")[0]
	check_equal([zone.type, zone.stage, zone.track], [SurfTimerZone3D.TYPE_STAGE, 4, &"bonus_2"])
	check(not zone.enabled, "disabled")
