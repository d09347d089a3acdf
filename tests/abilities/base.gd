extends "res://tests/player/yard.gd"
## What the ability suites share: a body that is stepped by hand, in metres.

const FORWARD := Vector2.UP
## The layer of the bodies, which volumes see and other bodies do not.
const BODIES := 2

var body: SurfCharacterBody3D
var command := SurfCommand.new()
var delta := TICK
var run_speed: float:
	get:
		return body.movement.ground_speed_limit
## Horizontal.
var speed: float:
	get:
		return Vector2(body.velocity.x, body.velocity.z).length()


static func script_of(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script


func make_body(abilities: Array, preset := "source_surf") -> SurfCharacterBody3D:
	var made := SurfCharacterBody3D.new()
	made.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	made.movement = SurfMovement.from_preset(preset)
	made.collision_layer = BODIES
	for ability: Node in abilities:
		made.add_child(ability)
	stage.add_child(made)
	return made


## Replaces the body with one that stands at the origin, if there is a floor.
func spawn(abilities: Array, preset := "source_surf") -> void:
	if is_instance_valid(body):
		body.free()
	body = make_body(abilities, preset)
	command = SurfCommand.new()
	run(2)


func block(from: Vector3, to: Vector3, solid: CollisionObject3D = null) -> CollisionObject3D:
	solid = solid if solid else StaticBody3D.new()
	solid.collision_mask |= BODIES
	add_box(stage, solid, (from + to) / 2.0, (to - from).abs())
	return solid


## A face through `point` that descends toward +X.
func slope(point: Vector3, degrees: float) -> StaticBody3D:
	var solid := StaticBody3D.new()
	solid.rotation.z = -deg_to_rad(degrees)
	add_box(stage, solid, point - solid.basis.y, Vector3(80, 2, 160))
	return solid


func place(at: Vector3, velocity := Vector3.ZERO) -> void:
	body.teleport(at)
	body.velocity = velocity


func hold(ability: SurfAbility, is_held := true) -> void:
	var mask := body.get_button_mask(ability.action)
	command.buttons = command.buttons | mask if is_held else command.buttons & ~mask


func tap(ability: SurfAbility) -> void:
	hold(ability)
	run()
	hold(ability, false)


func jump() -> void:
	command.jump = true
	run()
	command.jump = false


func run(count := 1) -> void:
	for tick in count:
		body.step(command, delta)


## Returns whether `condition` came to hold.
func run_until(condition: Callable, most := 600) -> bool:
	for tick in most:
		run()
		if condition.call():
			return true
	return false


func record(play: Callable) -> SurfReplay:
	var recorder := SurfReplayRecorder.new()
	body.add_child(recorder)
	recorder.start()
	play.call()
	var replay := recorder.stop()
	recorder.free()
	return replay
