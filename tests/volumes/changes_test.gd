extends "res://tests/volumes/field.gd"
## Volumes that change during play, and ones that are set up wrongly.

const FAR := Vector3(500, 0, 0)


func _is_inside() -> bool:
	run()
	return not crossings.is_empty() and crossings.back().begins_with("+")


## A body at rest, and a volume that it has already found to be out of reach.
func _distant_volume() -> SurfVolume3D:
	var volume: SurfVolume3D = place(SurfVolume3D.new(), FAR, box(Vector3.ONE))
	drift(Vector3.ZERO, Vector3.ZERO)
	check(not _is_inside(), "it starts outside")
	return volume


func test_a_volume_moves_at_once_and_with_its_parent() -> void:
	var volume := _distant_volume()
	var carrier := marker(Vector3.ZERO)
	volume.reparent(carrier)
	run()
	volume.position = Vector3.ZERO
	check(_is_inside(), "moved onto the body")
	carrier.position = FAR
	check(not _is_inside(), "carried away")
	await settle()
	carrier.position = Vector3.ZERO
	await get_tree().physics_frame
	check(_is_inside(), "carried back")


func test_a_resized_shape_counts_at_once() -> void:
	var shape: BoxShape3D = _distant_volume().get_child(0).shape
	shape.size = Vector3(1002, 1, 1)
	check(_is_inside(), "grown")
	shape.size = Vector3.ONE
	check(not _is_inside(), "shrunk")


func test_shape_nodes_are_added_disabled_swapped_and_removed() -> void:
	var volume := _distant_volume()
	var collider := CollisionShape3D.new()
	volume.add_child(collider)
	collider.shape = SphereShape3D.new()
	collider.position = -FAR
	check(_is_inside(), "added")
	collider.disabled = true
	check(not _is_inside(), "disabled")
	collider.disabled = false
	check(_is_inside(), "enabled")
	collider.shape = null
	check(not _is_inside(), "emptied")
	collider.shape = CapsuleShape3D.new()
	volume.refresh_shapes()
	check(_is_inside(), "refilled")
	collider.free()
	check(not _is_inside(), "removed")


func test_a_shape_node_that_moves_unannounced_is_found_and_then_followed() -> void:
	for index in 40:
		place(SurfVolume3D.new(), FAR + Vector3.UP * index, box(Vector3.ONE))
	var collider: Node3D = _distant_volume().get_child(0)
	collider.position = -FAR
	for _frame in 11:
		await get_tree().physics_frame
	check(_is_inside(), "found")
	collider.position = Vector3.ZERO
	check(not _is_inside(), "gone")
	collider.position = -FAR
	await get_tree().physics_frame
	check(_is_inside(), "followed")


func test_disabling_a_volume_ends_the_stay() -> void:
	var zone: Area3D = place(
		SurfGravityZone3D.new(), Vector3.ZERO, box(Vector3.ONE * 9), {name = "Zone"}
	)
	spawn()
	for enabled: bool in [true, false, true]:
		zone.enabled = enabled
		body.velocity = Vector3.ZERO
		run()
		check_near(
			body.velocity.y, -body.movement.gravity * delta * (0.5 if enabled else 1.0), 1e-5
		)
	check_equal(crossings, ["+Zone", "-Zone", "+Zone"])


func test_a_volume_is_freed_around_a_body() -> void:
	var zone: Area3D = place(
		SurfGravityZone3D.new(),
		Vector3.ZERO,
		box(Vector3.ONE * 9),
		{gravity_scale = 0.0, name = "Zone"}
	)
	spawn()
	run(5)
	var saved := body.save_state()
	zone.free()
	check_equal(body.load_state(saved), OK)
	run()
	check_near(body.velocity.y, -body.movement.gravity * delta, 1e-5, "gravity is back")
	check_equal(crossings, ["+Zone"])


func test_handlers_may_free_volumes_and_call_back() -> void:
	var first: Area3D = gate(SurfVolume3D.new(), -1, {name = "First"})
	var second: Area3D = gate(SurfVolume3D.new(), -2, {name = "Second"})
	first.swept_body_entered.connect(
		func(who: SurfCharacterBody3D):
			second.free()
			first.enabled = false
			first.queue_free()
			gate(SurfVolume3D.new(), 50, {name = "New"})
			who.teleport(Vector3(0, 0, 50))
			who.step(command, delta)
	)
	delta = 1.0 / 15
	drift(Vector3.ZERO, Vector3.FORWARD * 80)
	run()
	check_equal(crossings, ["+New", "-New", "+First", "-First"])


func test_a_freed_destination_warns_once_and_does_nothing() -> void:
	var destination := marker(Vector3.UP * 100)
	var teleport: Area3D = gate(SurfTeleport3D.new(), -1, {destination = destination})
	destination.free()
	check_equal(teleport.destination, null)
	expect_warning("has no destination")
	drift(Vector3.ZERO, Vector3.FORWARD * 6)
	run(60)
	check_near(body.position, Vector3.FORWARD * 6, 1e-3)


func test_settings_that_cannot_work_name_their_cause() -> void:
	var outside := Marker3D.new()
	var cases := [
		[SurfPush3D.new(), {direction = Vector3.ZERO}, "has no direction"],
		[SurfPush3D.new(), {speed = NAN}, "`speed` that is not finite"],
		[SurfGravityZone3D.new(), {gravity_scale = INF}, "`gravity_scale` that is not finite"],
		[SurfJumpPad3D.new(), {target = marker(Vector3.DOWN * 5)}, "not above it"],
		[SurfTeleport3D.new(), {destination = outside}, "outside the scene tree"],
		[SurfVolume3D.new(), {effects = effects([{velocity = Vector3.INF}])}, "has an effect"],
	]
	for index in cases.size():
		gate(cases[index][0], -1 - index, cases[index][1])
		expect_warning(cases[index][2])
	spawn()
	body.velocity = Vector3.FORWARD * 60
	run(10)
	check_near(body.velocity, Vector3(0, -body.movement.gravity / 6, -60), 1e-3)
	outside.free()


func test_an_unknown_choice_is_refused() -> void:
	var push: SurfPush3D = gate(SurfPush3D.new(), 0, {mode = SurfPush3D.MODE_IMPULSE})
	expect_error("7 is not a valid PushMode")
	push.set("mode", 7)
	check_equal(push.mode, SurfPush3D.MODE_IMPULSE)


func test_settings_survive_packing_and_duplication() -> void:
	var destination := marker(Vector3.UP * 100)
	destination.name = "Exit"
	var boost := effects([{velocity = Vector3.RIGHT}])
	var teleport: Area3D = gate(
		SurfTeleport3D.new(), -1, {destination = destination, effects = boost}
	)
	for node in stage.find_children("*", "", true, false):
		node.owner = stage
	var scene := PackedScene.new()
	scene.pack(stage)
	check_equal(ResourceSaver.save(scene, "user://level.tscn"), OK)
	var copies: Array[Node] = [stage.duplicate(), load("user://level.tscn").instantiate()]
	teleport.free()
	destination.free()
	for copy in copies:
		stage.add_child(copy)
		drift(Vector3.ZERO, Vector3.FORWARD * 60)
		run()
		check_near(body.position, Vector3.UP * 100, 1e-4)
		check_near(body.velocity, Vector3(1, 0, -60), 1e-4)
		copy.free()
