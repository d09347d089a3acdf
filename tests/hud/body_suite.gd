extends "res://tests/support/suite.gd"
## A body standing on a wide floor, for the suites of the HUD and the touch controls.

var body: SurfCharacterBody3D


func add_body_on_floor() -> void:
	var ground := StaticBody3D.new()
	ground.position.y = -0.5
	ground.add_child(box(Vector3(200, 1, 200)))
	stage.add_child(ground)
	body = SurfCharacterBody3D.new()
	body.capture_mouse = false
	stage.add_child(body)
	await wait_ticks(10)


func box(size: Vector3) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	holder.shape.size = size
	return holder


func wait_ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame
