extends "res://tests/support/suite.gd"
## The base of suites with a server and clients, each in a world of its own in this process.

const Shapes := preload("res://tests/support/shapes.gd")
const Wire := preload("res://tests/net/wire.gd")
const UNIT := Shapes.UNIT
## Long enough for a round trip, and for other players to be shown at rest.
const SETTLE := 50

var wires := {}
var worlds := {}
var players := []
## Each correction's size, on any client.
var corrections := []
## Adds to each world, and to each body.
var furnish := func(_world): pass
var equip := func(_body): pass


func _exit_tree() -> void:
	for peer in worlds:
		wires[peer].close()
		get_tree().set_multiplayer(null, wires[peer].get_meta("root"))


## A dedicated server with these clients, on a bad link.
func start(clients := [2, 3]) -> void:
	add_peer(1)
	for peer in clients:
		add_peer(peer)
		add_player(peer)
	await ticks(SETTLE)


func add_peer(peer: int) -> void:
	var world := SubViewport.new()
	world.own_world_3d = true
	world.name = "World%d" % peer
	stage.add_child(world)
	Shapes.ground(world)
	furnish.call(world)
	for volume in world.find_children("*", "Area3D", true, false):
		volume.collision_mask = 2
	worlds[peer] = world
	var wire := Wire.new(peer)
	wire.delay = 4
	wire.jitter = 2
	wire.loss = 0.1
	wire.set_meta("root", world.get_path())
	wires[peer] = wire
	get_tree().set_multiplayer(SceneMultiplayer.new(), world.get_path())
	world.multiplayer.multiplayer_peer = wire
	if peer != 1:
		wires[1].plug(wire)
	for player in players:
		add_copy(peer, player)


func add_player(player: int) -> void:
	players.append(player)
	for peer in worlds:
		add_copy(peer, player)


func add_copy(peer: int, player: int) -> void:
	var copy := SurfCharacterBody3D.new()
	copy.name = "Player%d" % player
	copy.collision_layer = 2
	copy.position.x = (player - 2) * 2.0
	if peer == player:
		copy.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	var synchronizer := SurfSynchronizer.new()
	synchronizer.name = "Synchronizer"
	synchronizer.peer_id = player
	synchronizer.corrected.connect(func(error): corrections.append(error.length()))
	copy.add_child(synchronizer)
	equip.call(copy)
	worlds[peer].add_child(copy)


## A player's body, as a peer has it.
func body(peer: int, player := 2) -> SurfCharacterBody3D:
	return worlds[peer].get_node("Player%d" % player)


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


## Holds keys on a player's own peer, then lets go and waits for the body to stop everywhere.
func play(count: int, keys := Vector2.UP, jump := false, player := 2) -> void:
	var command := body(player, player).command
	command.move = keys
	command.jump = jump
	await ticks(count)
	command.move = Vector2.ZERO
	command.jump = false
	await ticks(2 * SETTLE)


func check_agreement(what := "") -> void:
	for player in players:
		for peer in worlds:
			var where := "%s: player %d on peer %d" % [what, player, peer]
			check_near(body(peer, player).position, body(1, player).position, 1e-5, where)


## A list that gains an item each time that the signal is emitted.
func count(emitted: Signal, arguments := 0) -> Array:
	var heard := []
	var note := func(): heard.append(Engine.get_physics_frames())
	emitted.connect(note.unbind(arguments) if arguments else note)
	return heard
