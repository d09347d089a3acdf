extends "res://tests/support/suite.gd"
## What the volume suites share: a body that is stepped by hand, and ways to build around it.

## Metres in a map unit.
const U := 0.0254
const FORWARD := Vector2(0, -1)

var body: SurfCharacterBody3D
var command := SurfCommand.new()
var delta := 1.0 / 60.0
## Every crossing so far, as "+Name" or "-Name".
var crossings: Array[String] = []


func spawn(at := Vector3.ZERO, preset := "source_surf", parent: Node = stage) -> void:
	if is_instance_valid(body):
		body.free()
	body = SurfCharacterBody3D.new()
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.movement = SurfMovement.from_preset(preset)
	body.position = at
	parent.add_child(body)
	command = SurfCommand.new()
	crossings.clear()
	body.volume_entered.connect(func(volume, _fraction): crossings.append("+" + volume.name))
	body.volume_exited.connect(func(volume, _fraction): crossings.append("-" + volume.name))


## Spawns a body that keeps its velocity, having no weight.
func drift(at: Vector3, velocity: Vector3) -> void:
	spawn(at)
	body.movement.gravity = 0.0
	body.velocity = velocity


## Runs ticks, each from the view that the last one left.
func run(ticks := 1) -> void:
	for _tick in ticks:
		command.yaw = body.view_yaw
		command.pitch = body.view_pitch
		body.step(command, delta)


## Runs until `condition` holds. Returns the ticks taken, and fails after `limit`.
func run_until(condition: Callable, limit := 1000) -> int:
	for tick in limit:
		run()
		if condition.call():
			return tick + 1
	check(false, "still waiting after %d ticks, at %s" % [limit, body.position])
	return limit


## Runs a flight to its top, and returns where that is.
func fly_to_apex() -> Vector3:
	var apex := body.position
	for _tick in 1000:
		run()
		if body.position.y < apex.y:
			break
		apex = body.position
	return apex


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func place(node: CollisionObject3D, at: Vector3, shape: Shape3D, properties := {}) -> Variant:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	node.add_child(collider)
	node.position = at
	for key: String in properties:
		check(key in node, "%s has %s" % [node.get_class(), key])
		node.set(key, properties[key])
	stage.add_child(node)
	return node


## A sheet one map unit thick, across the Z axis.
func gate(volume: Area3D, z: float, properties := {}) -> Variant:
	return place(volume, Vector3(0, 0, z), box(Vector3(20, 20, U)), properties)


func solid(at: Vector3, size: Vector3) -> StaticBody3D:
	return place(StaticBody3D.new(), at, box(size))


## A floor whose top is at zero.
func ground() -> void:
	solid(Vector3.DOWN, Vector3(120, 2, 120))


func marker(at: Vector3, yaw := 0.0, pitch := 0.0) -> Marker3D:
	var node := Marker3D.new()
	node.position = at
	node.rotation = Vector3(pitch, yaw, 0)
	stage.add_child(node)
	return node


func effect(properties: Dictionary) -> SurfVolumeEffect:
	var resource := SurfVolumeEffect.new()
	for key: String in properties:
		check(key in resource, "an effect has %s" % key)
		resource.set(key, properties[key])
	return resource


func effects(list: Array) -> Array[SurfVolumeEffect]:
	var resources: Array[SurfVolumeEffect] = []
	for properties: Dictionary in list:
		resources.append(effect(properties))
	return resources


## The recipe in the manual, on a top at zero height.
func bunnyhop_block(at: Vector3, destination: Node3D) -> void:
	var top := box(Vector3(4, 2 * U, 4))
	var stay := {event = SurfVolumeEffect.EVENT_STAY, action = SurfVolumeEffect.ACTION_SET_TAG}
	var naming := effects([stay.merged({tag = "late", delay = 0.09}), stay.merged({delay = 0.1})])
	place(SurfVolume3D.new(), at, top, {effects = naming})
	place(SurfTeleport3D.new(), at, top, {destination = destination, filter_tags = ["late"]})


func horizontal(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0, vector.z)
