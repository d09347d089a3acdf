extends "res://tests/volumes/field.gd"
## What every volume has: swept signals, their order, shapes and filters.

const CLASSES: Array[String] = [
	"SurfVolume3D",
	"SurfTeleport3D",
	"SurfPush3D",
	"SurfJumpPad3D",
	"SurfGravityZone3D",
	"SurfLadder3D",
	"SurfWater3D",
	"SurfTimerZone3D",
]
const FAST := Vector3.FORWARD * 3400 * U


func _harmless(type: String) -> Area3D:
	var volume: Area3D = ClassDB.instantiate(type)
	if volume is SurfTeleport3D:
		volume.destination = marker(Vector3.UP * 100)
	return volume


func test_every_kind_signals_once_and_obeys_its_switch_and_filters() -> void:
	for type in CLASSES:
		var volume: Area3D = gate(_harmless(type), -3, {filter_group = &"riders"})
		var heard := []
		volume.swept_body_entered.connect(func(who): heard.append(["in", who]))
		volume.swept_body_exited.connect(func(who): heard.append(["out", who]))
		for barred_by: String in ["", "enabled", "group", "mask", "process mode"]:
			drift(Vector3.ZERO, FAST)
			heard.clear()
			volume.enabled = barred_by != "enabled"
			volume.collision_mask = 2 if barred_by == "mask" else 1
			volume.process_mode = (
				PROCESS_MODE_DISABLED if barred_by == "process mode" else PROCESS_MODE_INHERIT
			)
			if barred_by != "group":
				body.add_to_group(&"riders")
			run(60)
			var expected := [] if barred_by else [["in", body], ["out", body]]
			check_equal(heard, expected, "%s barred by '%s'" % [type, barred_by])
			if barred_by:
				check_near(body.velocity, FAST, 1e-4, "%s leaves a barred body alone" % type)
		volume.free()


func test_gates_fire_in_path_order_whatever_the_node_order_and_tick_rate() -> void:
	for order: Array in [[0, 1, 2], [2, 1, 0], [1, 2, 0]]:
		var gates := order.map(func(i): return gate(SurfVolume3D.new(), -2 - i, {name = "ABC"[i]}))
		for tick_length: float in [1.0, 1.0 / 15, 1.0 / 60, 1.0 / 240]:
			delta = tick_length
			drift(Vector3.ZERO, FAST)
			run(ceili(0.1 / delta))
			check_equal(
				crossings, ["+A", "-A", "+B", "-B", "+C", "-C"], "%s at %s" % [order, delta]
			)
		for node: Node in gates:
			node.free()


func test_a_crossing_reports_its_fraction_of_the_tick() -> void:
	gate(SurfVolume3D.new(), -16 * U - U / 2 - 0.25)
	drift(Vector3.ZERO, Vector3.FORWARD * 60)
	var fractions := []
	body.volume_entered.connect(func(_volume, fraction): fractions.append(fraction))
	run()
	check_near(fractions[0], 0.251, 1e-4, "a quarter of the way, and a millimetre in")


func test_the_path_is_followed_round_a_corner() -> void:
	solid(Vector3(0, 0, -3), Vector3(40, 20, 2))
	place(SurfVolume3D.new(), Vector3(1.6, 1, -1.9), box(Vector3(0.1, 1, 0.1)), {name = "Corner"})
	place(SurfVolume3D.new(), Vector3(3, 1, -0.6), box(Vector3(0.1, 1, 0.1)), {name = "Chord"})
	await settle()
	delta = 1.0 / 15
	drift(Vector3.ZERO, Vector3(80, 0, -80))
	run()
	check_equal(crossings, ["+Corner", "-Corner"])


func test_every_solid_shape_is_met_at_its_surface() -> void:
	var hull := ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces()
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.BACK, 0.5)
	var mesh := BoxMesh.new().create_trimesh_shape()
	for shape: Shape3D in [
		BoxShape3D.new(),
		SphereShape3D.new(),
		CapsuleShape3D.new(),
		CylinderShape3D.new(),
		hull,
		mesh,
		boundary
	]:
		var volume: Area3D = place(
			SurfVolume3D.new(), Vector3(0, 1, -4), shape, {scale = Vector3.ONE * 4, name = "V"}
		)
		drift(Vector3.ZERO, Vector3.FORWARD * 60)
		var met := []
		body.volume_entered.connect(func(_volume, fraction): met.append(fraction))
		run(10)
		check_near(1 + met[0], 2 - 16 * U, 0.002, shape.get_class())
		check_equal(crossings, ["+V"] if shape == boundary else ["+V", "-V"], shape.get_class())
		volume.free()


func test_a_collision_polygon_keeps_its_notch() -> void:
	var volume := SurfVolume3D.new()
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [
		Vector2(-4, -2),
		Vector2(4, -2),
		Vector2(4, 4),
		Vector2(2, 4),
		Vector2(2, -1),
		Vector2(-2, -1),
		Vector2(-2, 4),
		Vector2(-4, 4)
	]
	volume.add_child(polygon)
	stage.add_child(volume)
	drift(Vector3.LEFT * 6, Vector3.RIGHT * 60)
	run(12)
	check_equal(crossings.size(), 4, "each arm is one crossing")


func test_a_volume_flush_with_the_floor_is_not_entered() -> void:
	ground()
	place(SurfVolume3D.new(), Vector3(0, -0.5, -3), box(Vector3(2, 1, 2)), {name = "Sunk"})
	place(SurfVolume3D.new(), Vector3(0, U / 2, -6), box(Vector3(2, U, 2)), {name = "Mat"})
	await settle()
	spawn(Vector3.UP)
	command.move = FORWARD
	run(150)
	check_equal(crossings, ["+Mat", "-Mat"])


func test_crouching_ducks_under_a_volume() -> void:
	ground()
	place(SurfVolume3D.new(), Vector3(0, 55 * U, -3), box(Vector3(2, U, 1)), {name = "Beam"})
	await settle()
	for crouch: bool in [true, false]:
		spawn()
		command.crouch = crouch
		command.move = FORWARD
		run_until(func(): return body.position.z < -5)
		check_equal(crossings, [] if crouch else ["+Beam", "-Beam"])


func test_a_scripted_teleport_crosses_nothing_on_the_way() -> void:
	for index in 3:
		gate(SurfVolume3D.new(), -5 * index, {name = "ABC"[index]})
	drift(Vector3.ZERO, Vector3.ZERO)
	run()
	body.teleport(Vector3(0, 0, -10))
	run()
	check_equal(crossings, ["+A", "-A", "+C"])


func test_each_world_has_its_own_volumes() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	stage.add_child(viewport)
	gate(SurfVolume3D.new(), -2, {name = "Here"})
	gate(SurfVolume3D.new(), -2, {name = "There"}).reparent(viewport)
	drift(Vector3.ZERO, FAST)
	run(3)
	body.reparent(viewport)
	body.velocity = -FAST
	run(3)
	check_equal(crossings, ["+Here", "-Here", "+There", "-There"])


func test_a_script_with_its_own_callbacks_changes_nothing() -> void:
	var script := GDScript.new()
	script.source_code = "extends SurfVolume3D\nfunc _ready(): pass\nfunc _notification(_what): pass"
	script.reload()
	gate(script.new(), -2, {name = "Scripted"})
	drift(Vector3.ZERO, FAST)
	run(3)
	check_equal(crossings, ["+Scripted", "-Scripted"])


func test_a_start_zone_caps_speed_only_on_running_out() -> void:
	var zone: Area3D = place(
		SurfTimerZone3D.new(), Vector3.ZERO, box(Vector3.ONE * 4), {speed_limit = 7.0}
	)
	check(zone.is_in_group(&"surf_timer_zone"))
	drift(Vector3.ZERO, Vector3(0, -1, -20))
	run(3)
	check_near(body.velocity, Vector3(0, -1, -20), 1e-4, "inside")
	run(10)
	check_near(body.velocity, Vector3(0, -1, -7), 1e-4, "after leaving")
	drift(Vector3.ZERO, Vector3(0, -1, -20))
	run()
	body.teleport(Vector3.UP * 50)
	run()
	check_near(body.velocity, Vector3(0, -1, -20), 1e-4, "after a jump to a checkpoint")


func test_standing_up_in_the_air_reaches_no_higher_than_the_head() -> void:
	drift(Vector3.ZERO, Vector3.ZERO)
	place(SurfVolume3D.new(), Vector3.UP * 64 * U, box(Vector3(2, 2 * U, 2)))
	for crouch: bool in [true, false]:
		command.crouch = crouch
		run(30)
		check_equal(body.is_crouching(), crouch)
	check_equal(crossings, [])
