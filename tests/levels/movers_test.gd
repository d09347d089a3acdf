extends "res://tests/levels/logic_suite.gd"
## Each game's doors, lifts, trains, rotators, conveyors, buttons and breakables.

const QUAKE := SurfLevelLoader.GAME_QUAKE
const QUAKE3 := SurfLevelLoader.GAME_QUAKE3
const GOLDSRC := SurfLevelLoader.GAME_GOLDSRC
const ON_SLAB := Vector3(0, 0, 132)
const BUTTON := [Vector3(40, -16, 40), Vector3(48, 16, 90)]


func test_a_bunnyhop_block_sinks_a_lingerer_into_its_teleport_and_spares_a_hopper():
	var block := {"movedir": "90 0 0", "speed": 25, "lip": 23, "wait": 0.1, "spawnflags": 1024}
	var entities := [
		source("func_door", block, [], SLAB),
		source("trigger_teleport", {"target": "back"}, [], AROUND),
		source("info_teleport_destination", {"targetname": "back", "origin": "-500 0 0"}),
	]
	await play_source(entities, ON_SLAB)
	command.jump = true
	run(3.0)
	check_near(feet().x, 0.0, 0.01, "hopping")
	command.jump = false
	run(1.2)
	check_near(feet().x, -500.0, 0.01, "standing")


func test_a_door_travels_by_its_size_less_its_lip_in_a_turned_level():
	var door := {"movedir": "0 90 0", "speed": 100, "lip": 28, "wait": -1, "spawnflags": 1024}
	var place := Transform3D(Basis(Vector3.UP, 2.0), Vector3(30, 5, -8))
	await play_source([source("func_door", door, [], SLAB)], ON_SLAB, place)
	run(2.0)
	check_near(feet(), ON_SLAB + Vector3(0, 100, 0), 0.2)
	await settle()
	check_near(in_map(level.get_node("Entities/func_door").position).y, 100.0, 0.01, "as drawn")


func test_each_games_button_opens_a_door_in_its_own_way():
	var pressed := ["OnPressed gate,Open,,0,-1"]
	await play_source([source("func_button", {"spawnflags": 1025}, pressed, BUTTON), source_gate()])
	run(0.5, Vector2.UP)
	check(not gate_is_open(), "Source's is not pressed by a touch")
	use()
	check(gate_is_open(), "Source's, by use")
	for game in [GOLDSRC, QUAKE, SurfLevelLoader.GAME_QUAKE2, QUAKE3]:
		await play(game, [quake("func_button", {"target": "gate"}, BUTTON), quake_gate()])
		check(not gate_is_open(), "game %d, at first" % game)
		run(0.6, Vector2.UP)
		check_equal(gate_is_open(), game != GOLDSRC, "game %d, by touch" % game)
		use()
		run(0.3)
		check(gate_is_open(), "game %d" % game)


func test_the_use_key_stands_in_for_a_shot_from_far():
	for flags in [1025, 513]:
		var button := source("func_button", {"spawnflags": flags}, ["OnPressed gate,Open"], BUTTON)
		await play_source([button, source_gate()], Vector3(-900, 0, 0))
		use()
		check_equal(gate_is_open(), flags == 513, "flags %d" % flags)


func test_a_quake_door_opens_as_the_player_nears_and_a_lift_rises_under_them():
	for game in [QUAKE, QUAKE3]:
		await play(game, [quake("func_door", {"angle": -1, "speed": 1000}, GATE)])
		run(1.5, Vector2.UP)
		check_near(velocity().x, 260.0, 0.1, "never slowed")
		check(feet().x > 330, "game %d: at %s" % [game, feet()])
		await play(game, [quake("func_plat", {"height": 100}, SLAB)], Vector3(0, 0, 40))
		run(6.0)
		check_near(feet().z, 132.0, 0.1, "game %d" % game)


func test_a_swinging_door_turns_about_its_origin():
	var door := {"origin": "208 100 64", "distance": 90, "speed": 900, "spawnflags": 256}
	await play_source([source("func_door_rotating", door, [], GATE)], Vector3(150, 0, 0))
	check(not gate_is_open())
	use()
	run(0.2)
	check(gate_is_open())
	await settle()
	var swung := level.get_node("Entities/func_door_rotating") as Node3D
	check_near(in_map(swung.basis * Text.at(0, -1, 0)), Vector3.RIGHT, 1e-3)


func test_rotators_and_conveyors_carry_in_every_game():
	var spin := {"origin": "0 0 116", "speed": 90, "maxspeed": 90, "spawnflags": 1}
	var belt := {"speed": 40, "angles": "0 90 0", "movedir": "0 90 0"}
	var start := ON_SLAB + Vector3(40, 0, 0)
	for kind in [
		["func_rotating", spin, Vector3(0, 40, 0)], ["func_conveyor", belt, Vector3(40, 40, 0)]
	]:
		await play_source([source(kind[0], kind[1], [], SLAB)], start)
		run(1.005)
		check_near(feet(), ON_SLAB + kind[2], 1.5, "Source's " + kind[0])
		await play(GOLDSRC, [quake(kind[0], kind[1], SLAB)], start)
		run(1.005)
		check_near(feet(), ON_SLAB + kind[2], 1.5, "GoldSrc's " + kind[0])


func test_trains_follow_their_points_wait_and_fire_what_they_pass():
	var entities := [
		quake("func_train", {"target": "a", "speed": 100}, SLAB),
		quake("path_corner", {"targetname": "a", "target": "b", "origin": "0 0 116"}),
		quake("path_corner", {"targetname": "b", "target": "a", "origin": "0 300 116", "wait": 1}),
	]
	await play(GOLDSRC, entities, ON_SLAB)
	for leg in [[1.5, 150], [2.1, 300], [1.9, 150], [3.0, 150]]:
		run(leg[0])
		check_near(feet().y, leg[1], 3.5)
	var train := {"targetname": "train", "target": "a", "origin": "0 0 116", "startspeed": 200}
	entities = [
		source("func_tracktrain", train.merged({"speed": 100}), [], SLAB),
		source("path_track", {"targetname": "a", "target": "b", "origin": "0 0 116"}),
		source(
			"path_track",
			{"targetname": "b", "target": "c", "origin": "-300 0 116"},
			["OnPass gate,Open", "OnPass train,SetSpeed,1"]
		),
		source("path_track", {"targetname": "c", "origin": "-300 400 116"}),
		source_gate(),
	]
	await play_source(entities, ON_SLAB)
	run(2.4)
	check(not gate_is_open())
	run(1.6)
	check_near(feet(), Vector3(-300, 200, 132), 6.0)
	run(3.0)
	check_near(feet(), Vector3(-300, 400, 132), 3.0, "it stops at the end")
	check(gate_is_open())


func test_a_runner_breaks_glass_without_slowing_and_stands_on_it():
	await play_source([source("func_breakable", {"health": 1}, [], GATE)])
	run(1.5, Vector2.UP)
	check_near(velocity().x, 260.0, 0.1)
	check(feet().x > 330, "at %s" % feet())
	await settle()
	check(not level.get_node("Entities/func_breakable").visible)
	await play_source([source("func_breakable", {"health": 1}, [], SLAB)], ON_SLAB)
	run(0.5)
	check_near(feet().z, 132.0, 0.1)
	command.pitch = -1.5
	use()
	run(1.0)
	check_near(feet().z, 0.0, 0.1, "the use key breaks it")
	await play_source([source("func_breakable", {"spawnflags": 1}, [], GATE)])
	check(not gate_is_open(), "one that only an order breaks")


func test_with_logic_off_doors_stand_still_and_are_named():
	loader.run_logic = false
	expect_warning("stand still and do nothing: func_door (1)")
	await play_source([source_gate({"spawnflags": 1024})])
	check(not gate_is_open())
	check_equal(all(level, "SurfLevelLogic"), [])


func test_a_saved_scene_acts_as_the_level_did():
	await play_source([source_gate({"spawnflags": 1024})])
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://acting.tscn")
	level.free()
	level = load("user://acting.tscn").instantiate()
	stage.add_child(level)
	await settle()
	check(gate_is_open())


func test_a_lift_on_a_track_stops_at_its_points_and_fires_the_first():
	var point := func(title, height, keys, outputs):
		keys = keys.merged({"targetname": title, "origin": "0 0 %d" % height})
		return source("path_track", keys, outputs)
	var orders := ["OnMapSpawn lift,StartForward", "OnMapSpawn lift,StartBackward,,3"]
	var entities := [
		source(
			"func_tracktrain", {"targetname": "lift", "target": "a", "origin": "0 0 116"}, [], SLAB
		),
		point.call("a", 116, {"target": "b"}, ["OnPass gate,Open"]),
		point.call("b", 216, {"target": "c", "speed": 50}, ["OnPass !activator,Stop"]),
		point.call("c", 916, {}, []),
		source("logic_auto", {}, orders),
		source_gate(),
	]
	await play_source(entities, ON_SLAB)
	run(2.0)
	check_near(feet().z, 232.0, 0.1)
	check(not gate_is_open())
	run(1.1)
	check_near(feet().z, 223.0, 3.0, "it leaves the point at which it stopped")
	run(1.5)
	check(gate_is_open())


func test_a_shot_passes_a_clip_brush_and_no_wall():
	var screen := Text.box(Vector3(20, -99, 0), Vector3(24, 99, 200))
	for material in ["TOOLS/TOOLSPLAYERCLIP", "DEV/STONE"]:
		var entities := [
			Text.block("entity", {"classname": "func_detail"}, Text.solid(screen, material)),
			source("func_button", {"spawnflags": 1}, ["OnDamaged gate,Open"], BUTTON),
			source_gate(),
		]
		await play_source(entities)
		use()
		check_equal(gate_is_open(), "CLIP" in material, material)


func test_a_level_that_is_added_again_shows_what_was_broken():
	await play_source([source("func_breakable", {"health": 1}, [], GATE)])
	run(1.5, Vector2.UP)
	await settle()
	stage.remove_child(level)
	body.respawn()
	stage.add_child(level)
	await settle()
	check(level.get_node("Entities/func_breakable").visible)
