extends "res://tests/levels/level_suite.gd"
## Plays small levels that have logic. Lengths are map units, in the map's axes.

const DELTA := 0.015
const FLOOR := [Vector3(-2000, -2000, -16), Vector3(2000, 2000, 0)]
## A wall across the way along +X, and a slab above the floor at the origin.
const GATE := [Vector3(200, -100, 0), Vector3(216, 100, 128)]
const SLAB := [Vector3(-64, -64, 100), Vector3(64, 64, 132)]
const AROUND := [Vector3(-64, -64, 0), Vector3(64, 64, 128)]

var level: Node3D
var body: SurfCharacterBody3D
var command := SurfCommand.new()


## An entity of a .vmf. `outputs` are written "Event target,input,parameter,delay,times".
func source(classname: String, keys := {}, outputs := [], corners := []) -> String:
	var lines := ""
	for output: String in outputs:
		lines += '"%s" "%s"\n' % Array(output.split(" ", true, 1))
	var solid := Text.solid(Text.box(corners[0], corners[1])) if corners else ""
	keys = keys.merged({"classname": classname})
	return Text.block("entity", keys, Text.block("connections", {}, lines) + solid)


## An entity of a .map.
func quake(classname: String, keys := {}, corners := [], material := "stone") -> String:
	var brush := Text.brush(Text.box(corners[0], corners[1]), material) if corners else ""
	return Text.entity(classname, keys, brush)


## Loads the entities above a floor, and stands a body at `feet`, facing +X.
func play(game: int, entities: Array, feet := Vector3.ZERO, place := Transform3D()) -> void:
	if level:
		level.free()
		body.free()
	loader.game = game
	var file := "logic.vmf" if game == SurfLevelLoader.GAME_SOURCE else "logic.map"
	var text := quake("worldspawn", {}, FLOOR)
	if game == SurfLevelLoader.GAME_SOURCE:
		text = Text.block("world", {}, Text.solid(Text.box(FLOOR[0], FLOOR[1])))
	level = loader.load_file(Text.save("user://" + file, text + "".join(entities)))
	level.transform = place
	stage.add_child(level)
	body = add_body(place * Text.at(feet.x, feet.y, feet.z))
	command = SurfCommand.new()
	command.yaw = place.basis.get_euler().y - PI / 2.0
	await settle()


func play_source(entities: Array, feet := Vector3.ZERO, place := Transform3D()) -> void:
	await play(SurfLevelLoader.GAME_SOURCE, entities, feet, place)


func run(seconds: float, keys := Vector2.ZERO) -> void:
	command.move = keys
	for tick in roundi(seconds / DELTA):
		body.step(command, DELTA)


func use() -> void:
	command.buttons = body.get_button_mask(&"surf_use")
	run(DELTA)
	command.buttons = 0
	run(DELTA)


func in_map(vector: Vector3) -> Vector3:
	return Vector3(vector.x, -vector.z, vector.y) / UNIT


func feet() -> Vector3:
	return in_map(level.to_local(body.global_position))


func velocity() -> Vector3:
	return in_map(level.basis.inverse() * body.velocity)


## Whether the body can run through the GATE from the origin. It ends there again.
func gate_is_open() -> bool:
	var state := body.save_state()
	body.teleport(level.to_global(Text.at(150, 0, 0)))
	run(0.45, Vector2.UP)
	var is_through := feet().x > 200
	body.load_state(state)
	return is_through


## A door at the GATE that opens at once and stays open.
func source_gate(keys := {}) -> String:
	var usual := {"targetname": "gate", "movedir": "-90 0 0", "speed": 10000, "wait": -1}
	return source("func_door", keys.merged(usual), [], GATE)


func quake_gate(keys := {}) -> String:
	var usual := {"targetname": "gate", "angle": -1, "speed": 10000, "wait": -1}
	return quake("func_door", keys.merged(usual), GATE)
