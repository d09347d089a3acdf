extends "res://tests/movement/base.gd"
## Seeded random play among random solids: the body never sinks in, escapes or gets trapped.

const ROOM := 400.0

var random := RandomNumberGenerator.new()


func random_shape() -> Shape3D:
	var size := Vector3(random.randf(), random.randf(), random.randf()) * 3.0 + Vector3.ONE * 0.1
	var mesh: PrimitiveMesh = [BoxMesh, PrismMesh][random.randi() % 2].new()
	mesh.size = size
	match random.randi() % 5:
		0:
			return mesh.create_trimesh_shape()
		1:
			return mesh.create_convex_shape()
		2:
			var ball := SphereShape3D.new()
			ball.radius = size.x / 2.0
			return ball
	var box := BoxShape3D.new()
	box.size = size
	return box


func build_room() -> void:
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 25
	terrain.map_depth = 25
	terrain.map_data = PackedFloat32Array(range(625).map(func(_i): return random.randf() * 0.5))
	Shapes.add(stage, terrain, Vector3.DOWN * 12)
	Shapes.ground(stage, ROOM)
	for axis in [Vector3.RIGHT, Vector3.LEFT, Vector3.BACK, Vector3.FORWARD]:
		var wall := Shapes.box(stage, Vector3(-1, -1, -1) * ROOM, Vector3(1, 4, 1) * ROOM)
		wall.position += axis * 2 * ROOM * UNIT
	for i in 45:
		var at := Vector3(
			random.randf_range(-1, 1), random.randf() * 0.1, random.randf_range(-1, 1)
		)
		var solid := Shapes.add(stage, random_shape(), at * ROOM)
		solid.rotation = Vector3(random.randf(), random.randf() * 6, random.randf()) * (i % 3) / 2.0


## Whether a hull smaller by `allowed` on every side touches anything.
func is_sunk(player: Rig, allowed: float) -> bool:
	var height: float = 45 if player.body.is_crouching() else 62
	var query := PhysicsShapeQueryParameters3D.new()
	if player.hull == "box":
		query.shape = BoxShape3D.new()
		query.shape.size = (Vector3(32, height, 32) - Vector3.ONE * 2 * allowed) * UNIT
	else:
		query.shape = CapsuleShape3D.new()
		query.shape.radius = (16 - allowed) * UNIT
		query.shape.height = (height - 2 * allowed) * UNIT
	query.transform.origin = (player.position + Vector3.UP * height / 2.0) * UNIT
	return not stage.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


## Returns the first fault, or "".
func wander(player: Rig, ticks: int) -> String:
	player.place(Vector3.UP * 250)
	var anchor := player.position
	var still := 0
	for tick in ticks:
		if tick % 25 == 0:
			player.hold(Rig.FORWARD, random.randf() * TAU)
			player.command.jump = random.randf() < 0.25
			player.command.crouch = random.randf() < 0.15
			if random.randf() < 0.1:
				player.body.apply_impulse(
					Vector3.FORWARD.rotated(Vector3.UP, player.command.yaw) * 30
				)
		var from := player.position
		var reach := (player.velocity.length() + 350) * player.delta * 1.5 + 36
		player.run()
		still = still + 1 if player.position.distance_to(anchor) < 1.0 else 0
		anchor = anchor if still > 0 else player.position
		var faults := {
			"sank": is_sunk(player, 1.0),
			"escaped":
			player.position.y < -1 or player.position.slide(Vector3.UP).length() > 1.4 * ROOM,
			"warped": from.distance_to(player.position) > reach,
			"trapped": still > 400,
		}
		if faults.find_key(true) != null:
			return "%s on tick %d at %s" % [faults.find_key(true), tick, player.position]
	return ""


func test_random_play_among_random_solids():
	for room in maxi(2, int(option("rooms"))):
		random.seed = room
		await rebuild(build_room)
		for hull in Rig.hulls():
			check_equal(wander(rig("source_surf", hull), 1500), "", "room %d, %s" % [room, hull])
