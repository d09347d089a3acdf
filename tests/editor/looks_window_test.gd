extends "res://tests/support/editor_suite.gd"
## The slope tint and the zones' captions, as the pixels of a real editor's 3D view. One editor
## serves every test.

const LevelText := preload("res://tests/levels/level_text.gd")
const HUES := {stand = 0.45, surf = 0.1, neither = 0.72}
const TINTED := {
	Floor = "stand",
	Slope45 = "stand",
	Slope46 = "surf",
	Wall = "neither",
	Csg = "surf",
	Grid = "surf",
	Many = "stand",
	Ramp = "surf",
	Map = "stand",
	Water = "plain",
	Overlaid = "stand",
}

static var has_run := false
static var seen: Dictionary


func _ready() -> void:
	if has_run:
		return
	has_run = true
	get_window().disable_3d = true
	save_scene(_lit(_level()), "level.tscn")
	save_scene(_lit(_zones()), "zones.tscn")
	var slab := LevelText.brush(LevelText.box(Vector3(-40, -40, 192), Vector3(40, 40, 200)))
	write("slab.map", LevelText.entity("worldspawn", {}, slab))
	copy("res://tests/editor/probe.gd", "tests/editor/probe.gd")
	var window := ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy"]
	seen = run_editor("res://tests/editor/looks_probe.gd", window + ["--disable-render-loop"])


func test_the_tint_tells_floors_from_ramps_and_walls_on_every_kind_of_geometry() -> void:
	check_equal([seen.is_ticked, seen.is_ticked_after], [true, false], "the menu's tick")
	_check_tint(seen.tinted, {})
	_check_tint(seen.orthogonal, {})


func test_the_tint_follows_the_selected_tuning() -> void:
	_check_tint(
		seen.for_climber, {Slope46 = "stand", Csg = "stand", Grid = "stand", Ramp = "stand"}
	)
	_check_tint(seen.after_tuning, {Slope45 = "surf"})
	_check_tint(seen.for_resource, {Slope46 = "stand"})


func test_the_tint_follows_new_nodes_and_painted_cells() -> void:
	_check_tint(seen.after_edits, {Grid = "stand"})


func test_the_tint_leaves_nothing_behind() -> void:
	check_equal(seen.saved_during, seen.saved_before, "the scene saved while tinted")
	check_equal(seen.plain_again, seen.plain, "the colours afterwards")
	check(seen.plain.Overlaid.r > 0.9 and seen.plain.Overlaid.g < 0.1, "a node's own overlay")


func test_zones_show_their_kind_number_and_track_in_their_own_colours() -> void:
	var captions: Array = seen.zones.map(func(zone): return zone.caption)
	check_equal(captions[0], captions[1], "a start shows no stage number")
	for index in range(1, captions.size()):
		check_equal(captions.rfind(captions[index]), index, "each other caption is unlike the rest")
	check_near(seen.zones[0].color.h, 0.39, 0.02, "the start is green")
	check_near(seen.zones[2].color.h, 0.54, 0.02, "a stage is blue")
	check_near(wrapf(seen.zones[5].color.h, -0.5, 0.5), 0.0, 0.02, "the end is red")


func _check_tint(colors: Dictionary, changes: Dictionary) -> void:
	var expected := TINTED.merged(changes, true)
	for target: String in expected:
		var color: Color = colors[target]
		var name := "plain" if color == seen.plain[target] else str(color)
		for kind: String in HUES:
			if color.s > 0.25 and absf(color.h - HUES[kind]) < 0.06 and name != "plain":
				name = kind
		check_equal(name, expected[target], target)


## The targets are in rows about (0, 100, 0), clear of the editor's grid.
func _level() -> Node3D:
	var nodes := {
		Floor = _plane(0.0),
		Slope45 = _plane(45.0),
		Slope46 = _plane(46.0),
		Wall = _plane(89.5),
		Csg = CSGBox3D.new(),
		Grid = GridMap.new(),
		Many = MultiMeshInstance3D.new(),
		Ramp = Node3D.new(),
		Map = Node3D.new(),
		Water = SurfWater3D.new(),
		Overlaid = _plane(0.0),
	}
	nodes.Csg.size = Vector3(2, 0.1, 2)
	nodes.Csg.rotation_degrees.x = 55.0
	nodes.Grid.mesh_library = MeshLibrary.new()
	for item in 2:
		nodes.Grid.mesh_library.create_item(item)
		nodes.Grid.mesh_library.set_item_mesh(item, PlaneMesh.new())
	var tilt := Transform3D(Basis(Vector3.RIGHT, deg_to_rad(55.0)))
	nodes.Grid.mesh_library.set_item_mesh_transform(0, tilt)
	for axis in "xyz":
		nodes.Grid.set("cell_center_" + axis, false)
	nodes.Grid.set_cell_item(Vector3i.ZERO, 0)
	nodes.Many.multimesh = MultiMesh.new()
	nodes.Many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	nodes.Many.multimesh.mesh = PlaneMesh.new()
	nodes.Many.multimesh.instance_count = 1
	nodes.Many.multimesh.set_instance_transform(0, Transform3D.IDENTITY)
	var ramp := SurfRamp3D.new()
	ramp.height = 2.0
	ramp.position = Vector3(0, 1, -0.7)
	ramp.curve = Curve3D.new()
	ramp.curve.add_point(Vector3.LEFT)
	ramp.curve.add_point(Vector3.RIGHT)
	nodes.Ramp.add_child(ramp, true)
	nodes.Water.add_child(_plane(0.0), true)
	nodes.Overlaid.material_overlay = StandardMaterial3D.new()
	nodes.Overlaid.material_overlay.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	nodes.Overlaid.material_overlay.albedo_color = Color.RED
	var level := Node3D.new()
	level.name = "Level"
	for target: String in nodes:
		var index := level.get_child_count()
		nodes[target].name = target
		nodes[target].position = Vector3(
			index % 4 * 3.0 - 4.5, 100, floori(index / 4.0) * 4.0 - 4.0
		)
		level.add_child(nodes[target])
	var others := {
		Player = SurfCharacterBody3D.new(),
		Climber = SurfCharacterBody3D.new(),
		Elsewhere = Node.new()
	}
	others.Climber.movement = SurfMovement.new()
	others.Climber.movement.max_slope_angle = deg_to_rad(60.0)
	for other: String in others:
		others[other].name = other
		level.add_child(others[other])
	return level


## In place of the editor's sky and sun, which are slow to draw and take some frames to settle.
func _lit(scene: Node3D) -> Node3D:
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color.GRAY
	scene.add_child(world, true)
	scene.add_child(DirectionalLight3D.new(), true)
	return scene


func _plane(degrees: float) -> MeshInstance3D:
	var plane := MeshInstance3D.new()
	plane.mesh = PlaneMesh.new()
	plane.rotation_degrees.x = degrees
	return plane


func _zones() -> Node3D:
	var zone := SurfTimerZone3D.new()
	zone.name = "Zone"
	zone.position.y = 100.0
	var holder := CollisionShape3D.new()
	holder.shape = BoxShape3D.new()
	# Too small to colour the pixels of the caption.
	holder.shape.size = Vector3.ONE * 0.001
	zone.add_child(holder, true)
	var zones := Node3D.new()
	zones.name = "Zones"
	zones.add_child(zone)
	return zones
