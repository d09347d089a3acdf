extends Node
## Who is in the race: a body for each rider on every peer, and the standings, which the server
## keeps from its own timers.

signal standings_changed
signal rider_joined(standing: Standing)
signal rider_left(standing: Standing)
## On the server, with the official time.
signal rider_finished(standing: Standing, time: float)
## The server has overruled this peer's own body.
signal corrected(error: Vector3)

const Connection := preload("connection.gd")
const Course := preload("res://course/course.gd")
const Model := preload("model.gd")
const Names := preload("names.gd")
const Standing := preload("standing.gd")

const MODEL: PackedScene = preload("model.tscn")
## Riders are on a layer that their mask leaves out, so they pass through each other.
const RIDER_LAYER: int = 1 << 1
const STANDINGS_MILLISECONDS: int = 200
## The server ignores a rider's restarts that come closer together than this.
const RESTART_MILLISECONDS: int = 500

@export var connection: Connection
@export var player: SurfCharacterBody3D
@export var timer: SurfRunTimer

## The leader is first.
var standings: Array[Standing] = []
var bodies: Dictionary[int, SurfCharacterBody3D] = {}

var _course: Course
var _lowest: float
var _timers: Dictionary[int, SurfRunTimer] = {}
var _next_restarts: Dictionary[int, int] = {}
var _next_standings: int = 0
var _synchronizer: SurfSynchronizer

@onready var _solo_name: StringName = player.name
@onready var _solo_layer: int = player.collision_layer


func _ready() -> void:
	connection.rider_admitted.connect(admit)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	timer.run_finished.connect(_on_run_finished.bind(Connection.SERVER))


func _process(_delta: float) -> void:
	if _is_serving() and Time.get_ticks_msec() >= _next_standings:
		_publish()


func _physics_process(_delta: float) -> void:
	if _is_serving():
		for body: SurfCharacterBody3D in bodies.values():
			if body.global_position.y < _lowest:
				body.respawn()


## A rider who falls below [param lowest] goes back to the player's spawn.
func begin(course: Course, lowest: float) -> void:
	_course = course
	_lowest = lowest
	for volume: Area3D in course.find_children("*", "Area3D"):
		volume.collision_mask |= RIDER_LAYER


func end() -> void:
	for id: int in bodies.keys():
		_remove_body(id)
	_course = null
	standings.clear()
	standings_changed.emit()


## On the server, enters a rider.
func admit(id: int, rider_name: String) -> void:
	var standing: Standing = Standing.new()
	standing.id = id
	standing.rider_name = Names.distinct(rider_name, _column(&"rider_name"))
	while standing.number in _column(&"number"):
		standing.number += 1
	standings.append(standing)
	_add_body(standing)
	rider_joined.emit(standing)
	_next_standings = 0


## Has the server put the player back at the start.
func restart() -> void:
	_restart.rpc_id(Connection.SERVER)


func find(id: int) -> Standing:
	var index: int = _column(&"id").find(id)
	return standings[index] if index >= 0 else null


## A client's only request. It has no arguments, and acts only on the sender's own body.
@rpc("any_peer", "call_local", "reliable")
func _restart() -> void:
	var id: int = multiplayer.get_remote_sender_id()
	if _is_serving() and bodies.has(id) and Time.get_ticks_msec() >= _next_restarts.get(id, 0):
		_next_restarts[id] = Time.get_ticks_msec() + RESTART_MILLISECONDS
		bodies[id].respawn()


## Each message holds everyone, so it also tells a client who has come and gone.
@rpc("authority", "call_remote", "reliable")
func _hear_standings(rows: Array) -> void:
	if connection.state != Connection.State.JOINED:
		return
	connection.keep_alive()
	var before: Array[Standing] = standings
	standings = []
	for row: Variant in rows.slice(0, Connection.MOST_RIDERS + 1):
		var standing: Standing = Standing.new()
		if standing.read_row(row) and find(standing.id) == null:
			standings.append(standing)
	for standing: Standing in before:
		if find(standing.id) == null:
			_remove_body(standing.id)
			rider_left.emit(standing)
	for standing: Standing in standings:
		if not bodies.has(standing.id):
			_add_body(standing)
			rider_joined.emit(standing)
	standings_changed.emit()


func _publish() -> void:
	_next_standings = Time.get_ticks_msec() + STANDINGS_MILLISECONDS
	for standing: Standing in standings:
		var clock: SurfRunTimer = _timers[standing.id]
		standing.stage = clock.get_stage() if clock.is_running() else 0
		standing.time = clock.get_time()
		standing.progress = 0.0
		if standing.stage > 0:
			var plan: Curve3D = _course.stages[standing.stage - 1].get_plan()
			var here: Vector3 = bodies[standing.id].global_position.slide(Vector3.UP)
			standing.progress = plan.get_closest_offset(here)
	standings.sort_custom(
		func(a: Standing, b: Standing) -> bool: return a.get_rank() < b.get_rank()
	)
	_hear_standings.rpc(standings.map(func(standing: Standing) -> Array: return standing.to_row()))
	standings_changed.emit()


## A body must have the same path on every peer, so the player's own is renamed.
func _add_body(standing: Standing) -> void:
	var is_own: bool = standing.id == multiplayer.get_unique_id()
	var body: SurfCharacterBody3D = player if is_own else _make_body(standing)
	var synchronizer: SurfSynchronizer = SurfSynchronizer.new()
	synchronizer.peer_id = standing.id
	body.name = "Rider%d" % standing.id
	body.collision_layer = RIDER_LAYER
	bodies[standing.id] = body
	if is_own:
		_timers[standing.id] = timer
		_synchronizer = synchronizer
		synchronizer.corrected.connect(corrected.emit)
	else:
		player.add_sibling(body)
	body.spawn_transform = player.spawn_transform
	body.respawn()
	body.add_child(synchronizer)


func _make_body(standing: Standing) -> SurfCharacterBody3D:
	var body: SurfCharacterBody3D = SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.movement = SurfMovement.from_preset(Course.PRESET)
	var model: Model = MODEL.instantiate()
	model.dress(standing.rider_name, standing.get_color())
	body.add_child(model)
	body.model = model
	if _is_serving():
		var clock: SurfRunTimer = SurfRunTimer.new()
		clock.save_best = false
		clock.run_finished.connect(_on_run_finished.bind(standing.id))
		body.add_child(clock)
		_timers[standing.id] = clock
	return body


func _remove_body(id: int) -> void:
	if bodies[id] == player:
		_synchronizer.free()
		player.name = _solo_name
		player.collision_layer = _solo_layer
	else:
		bodies[id].free()
	bodies.erase(id)
	_timers.erase(id)
	_next_restarts.erase(id)


func _column(field: StringName) -> Array:
	return standings.map(func(standing: Standing) -> Variant: return standing.get(field))


func _is_serving() -> bool:
	return connection.state == Connection.State.HOSTING


func _on_peer_disconnected(id: int) -> void:
	var standing: Standing = find(id)
	if _is_serving() and standing != null:
		standings.erase(standing)
		_remove_body(id)
		rider_left.emit(standing)


func _on_run_finished(time: float, _difference: float, id: int) -> void:
	if _is_serving() and _timers.has(id) and not _timers[id].is_practice():
		var standing: Standing = find(id)
		standing.best = minf(standing.best, time)
		rider_finished.emit(standing, time)
