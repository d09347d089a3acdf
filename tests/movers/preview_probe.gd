@tool
extends "res://tests/support/editor_probe.gd"
## Run by preview_test.gd. It asks the renderer where the movers' meshes are drawn.

## Where each mover's mesh is built, and a place on its way.
const PLACES := {
	Slide = [Vector3(0, 0, 0), Vector3(0, 3, 0)],
	Swing = [Vector3(14, 0, 0), Vector3(10, 0, -4)],
	Spin = [Vector3(24, 0, 0), Vector3(16, 0, 0)],
	Train = [Vector3(30, 0, 0), Vector3(30, 0, -8)],
}
const PATIENCE_MSEC := 10_000


func probe() -> void:
	var scene := await open("res://movers.tscn")
	seen.saved_before = save()
	seen.at_rest_before = _drawn_at(scene, 0)
	for mover: String in PLACES:
		scene.get_node(mover).preview = true
	seen.arrived = {}
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while seen.arrived.size() < PLACES.size() and Time.get_ticks_msec() < deadline:
		await frames(1)
		for mover in _drawn_at(scene, 1):
			seen.arrived[mover] = true
	while _drawn_at(scene, 0) and Time.get_ticks_msec() < deadline:
		await frames(1)
	seen.outlines_during = _count_outlines(scene)
	seen.at_rest_when_saved = _drawn_at(scene, 0)
	seen.saved_during = save()
	seen.outlines_in_other_tab = _count_outlines(await open("res://other.tscn"))
	await open("res://movers.tscn")
	for mover: String in PLACES:
		scene.get_node(mover).preview = false
	await frames()
	seen.at_rest_after = _drawn_at(scene, 0)
	seen.outlines_after = _count_outlines(scene)


func _count_outlines(scene: Node3D) -> int:
	var everywhere := AABB().grow(100.0)
	var found := RenderingServer.instances_cull_aabb(everywhere, scene.get_world_3d().scenario)
	return Array(found).filter(func(id): return instance_from_id(id) is CollisionShape3D).size()


func _drawn_at(scene: Node3D, place: int) -> Array:
	return PLACES.keys().filter(
		func(mover: String) -> bool:
			var spot := AABB(PLACES[mover][place], Vector3.ONE * 0.01)
			var found := RenderingServer.instances_cull_aabb(spot, scene.get_world_3d().scenario)
			return scene.get_node(mover + "/Mesh").get_instance_id() in found
	)
