extends "res://tests/bench/tick_timing.gd"
## A server's cost for each player, over ENet on 127.0.0.1, against as many offline bots.

const CYCLE := 24
const FRAMES := 21 * CYCLE

var apis: Array[SceneMultiplayer] = []
## When the server's work began and ended in this frame, and likewise the bots'.
var marks := [0, 0, 0, 0]


class Marker:
	extends Node

	var mark: Callable

	func _physics_process(_delta: float) -> void:
		mark.call()


func mark(index: int) -> void:
	marks[index] = Time.get_ticks_usec()


func add_world(peer: ENetMultiplayerPeer = null) -> Node:
	var world := SubViewport.new()
	world.own_world_3d = true
	stage.add_child(world, true)
	Shapes.ground(world, 20000.0)
	if peer:
		apis.append(SceneMultiplayer.new())
		get_tree().set_multiplayer(apis[-1], world.get_path())
		apis[-1].server_relay = false
		apis[-1].multiplayer_peer = peer
	return world


## It bunnyhops, wherever it is driven by its own command.
func add_hopper(world: Node, index: int, id := 0) -> SurfCharacterBody3D:
	var body := SurfCharacterBody3D.new()
	body.name = "Player%d" % index
	body.collision_layer = 2
	body.position.x = index * 3.0
	body.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	body.command.move = Vector2.UP
	body.command.jump = true
	if id:
		var synchronizer := SurfSynchronizer.new()
		synchronizer.peer_id = id
		body.add_child(synchronizer)
	world.add_child(body)
	return body


func add_marker(index: int, priority: int) -> void:
	var marker := Marker.new()
	marker.mark = mark.bind(index)
	marker.process_physics_priority = priority
	stage.add_child(marker)


## Returns the server's last body.
func set_up(count: int) -> SurfCharacterBody3D:
	var host := ENetMultiplayerPeer.new()
	host.set_bind_ip("127.0.0.1")
	host.create_server(0, count)
	var server := add_world(host)
	var offline := add_world()
	var ids := []
	for index in count:
		var client := ENetMultiplayerPeer.new()
		client.create_client("127.0.0.1", host.host.get_local_port())
		ids.append(client.get_unique_id())
		add_hopper(add_world(client), index, ids[-1])
		add_hopper(offline, index).process_physics_priority = 2
	add_marker(2, 1)
	add_marker(3, 3)
	var hosted: SurfCharacterBody3D
	get_tree().physics_frame.connect(mark.bind(0))
	for index in count:
		hosted = add_hopper(server, index, ids[index])
	get_tree().physics_frame.connect(func(): mark(1))
	return hosted


## Microseconds a player: the server's own work, that with receiving, and an offline bot's.
func time_players(count: int) -> Vector3:
	var known := get_tree().physics_frame.get_connections()
	var hosted := set_up(count)
	get_tree().multiplayer_poll = false
	var samples := []
	for frame in 60 + FRAMES:
		await get_tree().process_frame
		var began := Time.get_ticks_usec()
		apis[0].multiplayer_peer.poll()
		var received := Time.get_ticks_usec()
		apis[0].poll()
		var own: int = Time.get_ticks_usec() - received + marks[1] - marks[0]
		samples.append(Vector3(own, own + received - began, marks[3] - marks[2]))
		for api in apis.slice(1):
			api.poll()
	check(apis[0].get_peers().size() == count and hosted.position.z < -1.0, "they all played")
	get_tree().multiplayer_poll = true
	for connection in get_tree().physics_frame.get_connections():
		if connection not in known and connection.callable.get_object() == self:
			get_tree().physics_frame.disconnect(connection.callable)
	await rebuild(func(): pass)
	for api in apis:
		api.multiplayer_peer.close()
		get_tree().set_multiplayer(null, api.root_path)
	apis.clear()
	return typical(samples.slice(60)) / count


## The mean over a cycle of reports and checks. Each of its frames is the median of many cycles.
func typical(samples: Array) -> Vector3:
	var total := Vector3.ZERO
	for phase in CYCLE:
		var frames := range(phase, samples.size(), CYCLE).map(func(index): return samples[index])
		for axis in 3:
			frames.sort_custom(func(a, b): return a[axis] < b[axis])
			total[axis] += frames[frames.size() >> 1][axis]
	return total / CYCLE


func bench_a_servers_cost_for_each_player() -> void:
	var costs := {}
	for count in [8, 64]:
		var cost: Vector3 = await time_players(count)
		costs[count] = cost.x / cost.z
		report("a player among %d : an offline bot" % count, costs[count], 2.0)
		report("the same with the socket's reads", cost.y / cost.z)
		report("microseconds for that player", cost.y)
	report("the cost among 64 : among 8, each against its bots", costs[64] / costs[8], 1.3)
