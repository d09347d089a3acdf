extends "res://tests/support/suite.gd"
## The base of suites that need a floor and a body on it.

const TICK := 1.0 / 60.0


static func add_box(parent: Node, to: CollisionObject3D, center: Vector3, size: Vector3) -> void:
	var collision := CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	to.add_child(collision)
	to.position = center
	parent.add_child(to)


static func add_floor(parent: Node) -> void:
	add_box(parent, StaticBody3D.new(), Vector3.DOWN, Vector3(200, 2, 200))


static func forward(yaw := 0.0) -> SurfCommand:
	var command := SurfCommand.new()
	command.move = Vector2.UP
	command.yaw = yaw
	return command


## Puts a body on a new floor, and waits until it stands there.
func add_body(body := SurfCharacterBody3D.new()) -> SurfCharacterBody3D:
	add_floor(stage)
	stage.add_child(body)
	await ticks(3)
	return body


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


## Resumes when this frame's camera has been placed.
func drawn() -> void:
	await get_tree().create_timer(0.0).timeout


## An array that gains the arguments of each emission.
func watch(source: Signal) -> Array:
	var emissions := []
	source.connect(
		func(a = null, b = null, c = null) -> void:
			emissions.append([a, b, c].filter(func(value) -> bool: return value != null))
	)
	return emissions


## Input outlives a test, so each leaves none behind.
func _exit_tree() -> void:
	for action in InputMap.get_actions():
		Input.action_release(action)
	InputMap.load_from_project_settings()
	for action in InputMap.get_actions():
		if action.begins_with("surf_"):
			InputMap.erase_action(action)
