extends Node3D
## Times whole ticks, the engine's part included. Prints `Tick SCENE MICROSECONDS` for each round.

## Enough for a browser to finish optimising the wasm. The quickest round counts.
const ROUNDS := 40
## A round must be long beside a browser's clock, which steps by 0.1 ms.
const RIDES_PER_ROUND := 5
const TICKS_PER_RIDE := 300
const DELTA := 1.0 / 66.0

var _plain := CharacterBody3D.new()

@onready var _body: SurfCharacterBody3D = $Body


func _ready() -> void:
	_plain.collision_layer = 0
	_plain.add_child(CollisionShape3D.new())
	_plain.get_child(0).shape = BoxShape3D.new()
	add_child(_plain)
	RenderingServer.render_loop_enabled = false
	await get_tree().physics_frame
	for round_index in ROUNDS:
		await get_tree().physics_frame
		_time("ramp", Vector3(0, 1.5, 50), Vector2.LEFT, _body.is_surfing)
		_time("floor", Vector3(50, 0.01, 50), Vector2.UP, _body.is_grounded)
		_time_engine()
	print("Done")
	if not OS.has_feature("web"):
		get_tree().quit()


func _time(scene: String, start: Vector3, move: Vector2, is_in_contact: Callable) -> void:
	var command := SurfCommand.new()
	command.move = move
	var began := Time.get_ticks_usec()
	for ride in RIDES_PER_ROUND:
		_body.teleport(start)
		_body.velocity = Vector3.FORWARD * 15.0
		for tick in TICKS_PER_RIDE:
			_body.step(command, DELTA)
	var elapsed := Time.get_ticks_usec() - began
	if not is_in_contact.call():
		push_error("The body left the %s" % scene)
	print("Tick %s %f" % [scene, float(elapsed) / (RIDES_PER_ROUND * TICKS_PER_RIDE)])


## Gravity and `move_and_slide` from a script, to show how much slower the engine itself is.
func _time_engine() -> void:
	_plain.position = Vector3(60, 0.5, 50)
	var began := Time.get_ticks_usec()
	for tick in TICKS_PER_RIDE:
		_plain.velocity = Vector3(0, -0.3, -6.6)
		_plain.move_and_slide()
	var elapsed := Time.get_ticks_usec() - began
	if not _plain.is_on_floor():
		push_error("The plain body left the floor")
	print("Tick move_and_slide %f" % (float(elapsed) / TICKS_PER_RIDE))
