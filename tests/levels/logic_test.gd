extends "res://tests/levels/logic_suite.gd"
## Outputs, targets and filters, and what levels do to the player.

const QUAKE := SurfLevelLoader.GAME_QUAKE
const QUAKE3 := SurfLevelLoader.GAME_QUAKE3
const GOLDSRC := SurfLevelLoader.GAME_GOLDSRC
const AWAY := Vector3(-500, 0, 0)
const TURNED := Transform3D(Basis(Vector3.UP, 2.0), Vector3(30, 5, -8))


func auto(outputs: Array) -> String:
	return source("logic_auto", {}, outputs.map(func(output): return "OnMapSpawn " + output))


## The time at which the gate is first found open, to 0.1 s, or INF.
func opening_time(limit := 4.0) -> float:
	var gate := level.get_node("Entities/gate/Body1") as StaticBody3D
	for tick in roundi(limit / DELTA):
		run(DELTA)
		var state := PhysicsServer3D.BODY_STATE_TRANSFORM
		if PhysicsServer3D.body_get_state(gate.get_rid(), state).origin.y > 150 * UNIT:
			return snappedf(tick * DELTA, 0.1)
	return INF


func test_sources_logic_entities():
	var named := func(classname, keys, outputs):
		return source(classname, keys.merged({"targetname": "it"}), outputs)
	var cases := {
		"a delay and a wildcard": [[auto(["GA*,Open,,1.5"])], 1.5],
		"a lock": [[auto(["gate,Lock", "gate,Open,,1", "gate,Unlock,,2", "gate,Open,,3"])], 3.0],
		"a relay that is disabled, and then canceled":
		[
			[
				named.call("logic_relay", {"StartDisabled": 1}, ["OnTrigger gate,Open,,1"]),
				auto(["it,Trigger", "it,Enable,,0.1", "it,Trigger,,0.5", "it,CancelPending,,1"]),
				auto(["it,Trigger,,2"]),
			],
			3.0
		],
		"a timer and a counter":
		[
			[
				source("logic_timer", {"RefireTime": 0.6}, ["OnTimer it,Add,2"]),
				named.call("math_counter", {"max": 6}, ["OnHitMax gate,Open"]),
			],
			1.8
		],
		"a count of firings":
		[
			[
				source("logic_timer", {"RefireTime": 0.6}, ["OnTimer it,Add,2,0,2"]),
				named.call("math_counter", {"max": 6}, ["OnHitMax gate,Open"]),
			],
			INF
		],
		"a value that is carried to a case":
		[
			[
				source("logic_timer", {"RefireTime": 0.5}, ["OnTimer count,Add,1"]),
				source("math_counter", {"targetname": "count"}, ["OutValue it,InValue"]),
				named.call("logic_case", {"Case01": 9, "Case02": 4}, ["OnCase02 gate,Open"]),
			],
			2.0
		],
		"a branch":
		[
			[
				named.call("logic_branch", {}, ["OnTrue gate,Open"]),
				auto(["it,Test,,1", "it,SetValue,1,2", "it,Test,,2.5"]),
			],
			2.5
		],
		"a user's output":
		[[named.call("logic_relay", {}, ["OnUser2 gate,Open"]), auto(["it,FireUser2,,1"])], 1.0],
	}
	for what in cases:
		await play_source(cases[what][0] + [source_gate()])
		check_near(minf(opening_time(), 99), minf(cases[what][1], 99), 0.01, what)


func test_the_quake_familys_targets():
	var trigger := func(keys):
		return quake("trigger_multiple", keys.merged({"target": "it"}), AROUND)
	var it := {"targetname": "it", "target": "gate"}
	var cases := [
		[
			QUAKE,
			[trigger.call({"delay": 0.5}), quake("trigger_relay", it.merged({"delay": 1}))],
			1.5
		],
		[
			QUAKE,
			[trigger.call({"wait": 0.6}), quake("trigger_counter", it.merged({"count": 3}))],
			1.2
		],
		[QUAKE3, [trigger.call({}), quake("target_delay", it.merged({"wait": 2}))], 2.0],
		[
			GOLDSRC,
			[trigger.call({}), quake("multi_manager", {"targetname": "it", "gate#1": 2.5})],
			2.5
		],
		[QUAKE3, [quake("func_timer", {"target": "gate", "wait": 3, "spawnflags": 1})], 3.0],
	]
	for case in cases:
		await play(case[0], case[1] + [quake_gate()])
		check_near(opening_time(), case[2], 0.01, str(case[1][-1]))
	await play(QUAKE, [quake("trigger_once", {"killtarget": "gate"}, AROUND), quake_gate()], AWAY)
	check(not gate_is_open())
	run(2.0, Vector2.UP)
	check(gate_is_open(), "killed")


func test_brushes_and_triggers_are_switched_for_each_player():
	var off := {"StartDisabled": 1, "targetname": "it", "target": "away"}
	var entities := [
		source("func_brush", off, [], GATE),
		source("trigger_teleport", off, [], AROUND),
		source("info_teleport_destination", {"targetname": "away", "origin": "-500 0 0"}),
		auto(["it,Enable,,1", "it,Kill,,3"]),
	]
	loader.collision_layer = 5
	await play_source(entities)
	check(gate_is_open())
	run(1.1)
	check_near(feet(), AWAY, 0.1)
	check(not gate_is_open())
	var first := body
	first.collision_layer = 0
	body = add_body(Vector3.ZERO)
	run(0.3)
	check_near(feet(), Vector3.ZERO, 0.1)
	check(gate_is_open(), "a later player finds it as it began")
	body = first
	check(not gate_is_open())
	run(2.0)
	check(gate_is_open())


func test_filters_of_two_tags_contexts_and_teams():
	var to_player := func(text): return "!activator,%s,1" % text
	var both := [
		source("filter_multi", {"targetname": "f", "Filter01": "a", "Filter02": "b"}),
		source("filter_activator_name", {"targetname": "a", "filtername": "x"}),
		source("filter_activator_class", {"targetname": "b", "filterclass": "y"}),
		auto(["!activator,AddOutput,targetname x", to_player.call("AddOutput,classname y")]),
	]
	var context := [
		source("filter_activator_context", {"targetname": "f", "ResponseContext": "won"}),
		auto([to_player.call("AddContext,won:1")]),
	]
	var team := [
		source("info_player_terrorist"),
		source("filter_activator_team", {"targetname": "f", "filterteam": 2}),
	]
	var trigger := source("trigger_multiple", {"filtername": "f"}, ["OnTrigger gate,Open"], AROUND)
	for case in [[both, 1.0], [context, 1.0], [team, 0.0]]:
		await play_source(case[0] + [trigger, source_gate()])
		check_near(opening_time(), case[1], 0.01)
	team[0] = source("info_player_counterterrorist")
	expect_warning("passes no player")
	await play_source(team + [trigger, source_gate()])
	check_equal(opening_time(), INF, "the other team")


func test_logic_that_loops_is_cut_off_with_one_warning():
	var again := ["OnTrigger it,Trigger"]
	for outputs in [
		again, again + again, ["OnTrigger it,Trigger,,0.01", "OnTrigger it,Trigger,,0.02"]
	]:
		var relay := source("logic_relay", {"targetname": "it"}, outputs)
		expect_warning('loops through "it"')
		await play_source([relay, source("logic_timer", {"RefireTime": 1}, ["OnTimer it,Trigger"])])
		run(3.5, Vector2.UP)
		check(feet().x > 800 and body.save_state().size() < 12000, "the game goes on")


func test_catapults_boosts_and_speeds_act_in_a_turned_levels_axes():
	var aimed := {"launchTarget": "there", "playerSpeed": 500}
	var there := source("info_target", {"targetname": "there", "origin": "400 300 31"})
	await play_source([source("trigger_catapult", aimed, [], AROUND), there], Vector3.ZERO, TURNED)
	run(1.02)
	check_near(feet(), Vector3(400, 300, 0), 8.0, "a catapult lands on its target")
	for times in [-1, 1]:
		var boost := ["OnStartTouch !activator,AddOutput,basevelocity 0 400 400,0,%d" % times]
		await play_source([source("trigger_multiple", {}, boost, AROUND)], Vector3.ZERO, TURNED)
		run(DELTA)
		check_near(velocity(), Vector3(0, 403, 403), 0.1, "fired %d times" % times)
	var speeds := {
		{"spawnflags": 1 + 60, "speed": 200}: Vector3(600, -800, -6),
		{"spawnflags": 60, "speed": 100}: Vector3(60, -80, -6),
		{"spawnflags": 256 + 2 + 64, "speed": 900}: Vector3(300, -400, 894),
	}
	for keys in speeds:
		var entities := [
			quake("trigger_multiple", {"target": "it"}, AROUND),
			quake("target_speed", keys.merged({"targetname": "it"})),
		]
		await play(QUAKE3, entities, Vector3(0, 0, 50), TURNED)
		body.velocity = TURNED.basis * Text.at(300, -400, 6)
		run(DELTA)
		check_near(velocity(), speeds[keys], 0.1, str(keys))


func test_a_speed_modifier_scales_the_players_time():
	var modifier := source("player_speedmod", {"targetname": "it"})
	await play_source([modifier, auto(["it,ModifySpeed,0.5"])])
	run(2.0, Vector2.UP)
	var from := feet().x
	run(1.5, Vector2.UP)
	check_near(feet().x - from, 260 * 1.5 * 0.5, 0.1)


func test_slick_ground_has_no_friction():
	var rink := [Vector3(-900, -900, 0), Vector3(900, 900, 8)]
	var kinds := {
		QUAKE3: quake("func_group", {}, rink, "common/slick"),
		GOLDSRC: quake("func_friction", {"modifier": 0}, [rink[0], rink[1] + Vector3.BACK]),
	}
	for game in kinds:
		await play(game, [kinds[game]], Vector3(0, 0, 8 if game == QUAKE3 else 0))
		run(0.1)
		body.velocity = Text.at(200, 0, 0)
		run(1.0)
		check_near(velocity().x, 200.0, 0.01, "game %d" % game)


func test_hazards_return_the_player_when_they_would_have_died():
	var start := {"origin": "-500 0 0"}
	for case in [[1000, 0.0], [100, 0.5], [50, 1.5], [-20, INF]]:
		var hurt := source("trigger_hurt", {"damage": case[0]}, [], AROUND)
		if case[0] < 0:
			expect_warning("only report crossings: trigger_hurt")
		await play_source([hurt, source("info_player_start", start)], Vector3.ZERO, TURNED)
		var told := []
		body.hazard_touched.connect(told.append.bind(true))
		run(minf(case[1], 5.0) - 0.03)
		check_equal(told, [], "damage %d" % case[0])
		run(0.09)
		check_near(feet(), AWAY if case[0] > 0 else Vector3.ZERO, 0.1, "damage %d" % case[0])
		check_equal(told.size(), int(case[0] > 0))
	var lava := quake("func_group", {}, AROUND, "*lava1")
	await play(QUAKE, [lava, quake("info_player_start", {"origin": "-500 0 24"})])
	run(0.1)
	check_near(feet(), AWAY, 0.1, "lava")


func test_leaving_in_time_survives_and_a_game_can_take_hazards_over():
	await play_source([source("trigger_hurt", {"damage": 50}, [], AROUND)])
	var told := []
	body.hazard_touched.connect(told.append.bind(true))
	run(3.0, Vector2.UP)
	check_equal(told, [])
	body.return_from_hazards = false
	body.teleport(Text.at(9, 9, 0))
	body.velocity = Vector3.ZERO
	run(3.0)
	check_equal(told, [true])
	check_near(feet(), Vector3(9, 9, 0), 0.1)


func test_a_return_to_the_start_zone_resets_the_level_and_the_run_verifies():
	var entities := [
		source("trigger_multiple", {"targetname": "mod_zone_start"}, [], AROUND),
		source("func_breakable", {"health": 1}, [], GATE),
		source(
			"trigger_multiple",
			{"targetname": "mod_zone_end"},
			[],
			AROUND.map(func(corner): return corner - AWAY)
		),
	]
	await play_source(entities)
	var timer := SurfRunTimer.new()
	timer.save_best = false
	var recorder := SurfReplayRecorder.new()
	timer.add_child(recorder)
	body.add_child(timer)
	run(2.5, Vector2.UP)
	await settle()
	var glass := level.get_node("Entities/func_breakable") as Node3D
	check(not glass.visible and recorder.get_best_replay().verify(body))
	body.teleport(Vector3.ZERO)
	run(0.1)
	await settle()
	check(glass.visible)


func test_a_maps_own_settings_are_offered_and_nothing_else_is_run():
	var commands := ["sv_airaccelerate 400", "SV_GRAVITY 600;sv_maxvelocity nan", "quit"]
	expect_warning("Outputs that do nothing: command (1)")
	await play_source([auto(commands.map(func(text): return "it,Command," + text))])
	var movement: SurfMovement = level.get_meta("surf_movement")
	check_near(movement.air_acceleration, 400 * 260 * UNIT, 0.01)
	check_near(movement.gravity, 600 * UNIT, 1e-4)
	check_equal(movement.max_axis_speed, body.movement.max_axis_speed)
	check_equal(body.movement.preset, "source_surf")


func test_damaged_or_newer_logic_is_refused_with_the_cause():
	for fault in [["{", "damaged"], ['{"version": 2, "circuit": []}', "newer release"]]:
		var logic := SurfLevelLogic.new()
		logic.circuit = fault[0]
		expect_error(fault[1])
		stage.add_child(logic)
		await settle()


func test_a_loop_that_a_timer_restarts_stays_cut_off():
	var outputs := ["OnCase01 it,PickRandom"]
	for index in 200:
		outputs.append("OnDefault it,InValue")
	expect_warning("loops through")
	var timer := source("logic_timer", {"RefireTime": 0.01}, ["OnTimer it,PickRandom"])
	var counted := ["OnCase01 count,Add,1"]
	var counter := source(
		"math_counter", {"targetname": "count", "max": 500}, ["OnHitMax gate,Open"]
	)
	var looping := source("logic_case", {"targetname": "it"}, counted + outputs)
	await play_source([looping, timer, counter, source_gate()])
	check(opening_time() > 2.0, "after the first tick it counts once a tick")


func test_an_entity_ignores_an_input_that_its_class_lacks():
	var orders := ["gate,Disable", "gate,Trigger", "gate,Break", "gate,TurnOff", "gate,Kill,,1"]
	for kind in [["func_wall", {}], ["func_door", {}], ["func_brush", {"Solidity": 2}]]:
		expect_warning("Outputs that do nothing: break (1), disable (1), trigger (1), turnoff (1)")
		await play_source(
			[source(kind[0], kind[1].merged({"targetname": "gate"}), [], GATE), auto(orders)]
		)
		check(not gate_is_open(), kind[0])
		run(1.1)
		check(gate_is_open(), kind[0] + ", killed")


func test_a_levels_own_timers_do_not_make_a_bonus_practice():
	var further := AROUND.map(func(corner): return corner + Vector3.RIGHT * 300)
	var entities := [
		source("trigger_multiple", {"targetname": "map_start"}, [], AROUND),
		source("trigger_multiple", {"targetname": "b1_start"}, [], further),
		source("logic_timer", {"RefireTime": 9}, ["OnTimer !self,Disable"]),
	]
	await play_source(entities)
	var timer := SurfRunTimer.new()
	timer.save_best = false
	body.add_child(timer)
	run(1.1, Vector2.UP)
	run(2.0)
	check(not timer.is_running(), "it waits in the bonus's start")
	run(1.0, Vector2.UP)
	check(timer.is_running() and not timer.is_practice())
