extends "res://tests/levels/logic_suite.gd"
## Zone files, a game's own scenes, layers and lightmap UVs.

const QUAKE := SurfLevelLoader.GAME_QUAKE
const ZONES := [
	{"type": "start", "point_a": [500, 0, 0], "point_b": [700, 200, 128]},
	{"type": "end", "point_a": [900, 0, 0], "point_b": [1000, 200, 128]},
]
const PICKUP := """extends %s
@export var amount := 1
@export var tint := Color.BLACK
@export var label := ""
var secret := 0
"""


func _exit_tree():
	DirAccess.remove_absolute("user://logic.json")


func scene_of(base: String) -> PackedScene:
	var script := GDScript.new()
	script.source_code = PICKUP % base
	script.reload()
	var node: Node = script.new()
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func test_a_zone_file_beside_the_map_is_used_and_the_start_moves_into_it():
	Text.save("user://logic.json", JSON.stringify(ZONES))
	await play(QUAKE, [quake("info_player_start", {"origin": "0 0 24"})])
	check_equal(all(level, "SurfTimerZone3D").map(func(zone): return zone.type), [0, 2])
	var start := in_map(level.get_meta("surf_start").origin)
	check(AABB(Vector3(500, 0, 0), Vector3(200, 200, 1)).has_point(start), str(start))


func test_a_file_for_another_map_is_an_error_if_asked_for_and_else_a_warning():
	var far := ZONES.map(func(zone): return zone.merged({"point_a": [9e3, 9e3, 9e3]}, true))
	for zone in far:
		zone.point_b = [9100, 9100, 9100]
	Text.save("user://logic.json", JSON.stringify(far))
	expect_warning("logic.json was not used: the zone file does not fit this map")
	await play(QUAKE, [])
	check_equal(all(level, "SurfTimerZone3D"), [])
	loader.zone_file = "user://logic.json"
	check_refused("user://logic.map", "does not fit this map")
	loader.zone_file = "user://absent.json"
	check_refused("user://logic.map", "cannot open the zone file")


func test_a_games_scene_takes_an_entitys_place_and_its_keys():
	loader.entity_scenes = {"Item_Coin": scene_of("Node3D"), "trigger_trap": scene_of("Area3D")}
	var keys := {"Amount": "25", "tint": "255 0 0", "label": "[b]x", "secret": 9, "script": "x"}
	expect_warning("`amount` of `trigger_trap` cannot be `lots`")
	await play(
		QUAKE,
		[
			quake("item_coin", keys.merged({"origin": "10 20 30"})),
			quake("trigger_trap", {"amount": "lots"}, SLAB),
		]
	)
	var coin := level.get_node("Entities/item_coin")
	check_equal([coin.amount, coin.tint, coin.label, coin.secret], [25, Color.RED, "[b]x", 0])
	check_near(in_map(coin.position), Vector3(10, 20, 30), 1e-3)
	var trap := level.get_node("Entities/trigger_trap")
	check_equal([trap.get_class(), trap.amount], ["Area3D", 1])
	check_near(trap.get_node("Shape1").shape.size, Vector3(128, 32, 128) * UNIT, 1e-4)
	check_equal(loader.get_warnings().size(), 1, "neither is called a mere marker")
	loader.entity_scenes = {"item_coin": 3}
	check_refused("user://logic.map", "must give `item_coin` a scene")


func test_layers_are_set_and_volumes_see_a_player_on_any():
	var pad := [quake("surf_jump_pad", {}, AROUND)]
	await play(QUAKE, pad)
	body.collision_layer = 1 << 20
	run(DELTA)
	check_near(velocity(), Vector3(0, 0, 600), 0.01, "a pad with no keys launches upward")
	loader.collision_layer = 4
	loader.volume_layer = 8
	loader.volume_mask = 16
	await play(QUAKE, pad)
	var volume := all(level, "Area3D")[0]
	check_equal(all(level, "StaticBody3D")[0].collision_layer, 4)
	check_equal([volume.collision_layer, volume.collision_mask], [8, 16])


func test_lightmap_uvs_are_made_on_request():
	for size in [0.0, 1.0]:
		loader.lightmap_texel_size = size
		await play(QUAKE, [])
		var format: int = all(level, "MeshInstance3D")[0].mesh.surface_get_format(0)
		check_equal(format & Mesh.ARRAY_FORMAT_TEX_UV2 != 0, size > 0.0)


func test_a_teleport_through_a_solid_loses_its_speed():
	var cage := [Vector3(-50, 950, 480), Vector3(50, 1050, 620)]
	for material in ["TOOLS/TOOLSPLAYERCLIP", "TOOLS/TOOLSSKIP"]:
		var entities := [
			Text.block(
				"entity",
				{"classname": "func_detail"},
				Text.solid(Text.box(cage[0], cage[1]), material)
			),
			source("trigger_teleport", {"target": "cage"}, [], AROUND),
			source("info_teleport_destination", {"targetname": "cage", "origin": "0 1000 500"}),
			source("trigger_teleport", {"target": "out"}, [], cage),
			source("info_teleport_destination", {"targetname": "out", "origin": "400 0 500"}),
		]
		await play_source(entities, Vector3(-90, 0, 20))
		body.velocity = Text.at(1000, 0, 0)
		run(2 * DELTA)
		check(feet().x > 399, "it came out")
		check_near(velocity().x, 0.0 if "CLIP" in material else 1000.0, 0.01, material)
