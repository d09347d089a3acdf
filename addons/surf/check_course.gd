extends SceneTree
## Has the autopilot ride a course, prints how it went, and quits with 0 only if it finished.
##
##     godot --headless --fixed-fps 60 -s addons/surf/check_course.gd -- COURSE [--preset=NAME]
##
## COURSE is a scene, or any level file that [SurfLevelLoader] opens.

const _PRESET_OPTION: String = "--preset="
## Frames for which the scene runs first, so that its scripts and CSG can build it.
const _SETTLING_FRAMES: int = 3


func _initialize() -> void:
	quit(0 if await _check() else 1)


func _check() -> bool:
	var paths: PackedStringArray = []
	var movement: SurfMovement = null
	for argument: String in OS.get_cmdline_user_args():
		if not argument.begins_with(_PRESET_OPTION):
			paths.append(argument)
			continue
		movement = SurfMovement.from_preset(argument.trim_prefix(_PRESET_OPTION))
		if movement == null:
			return false
	if paths.size() != 1:
		printerr("Name one scene or level after --, as in: -- res://course.tscn")
		return false

	await process_frame
	var course: Node = _open(paths[0])
	if course == null:
		return false
	root.add_child(course)
	current_scene = course
	for frame: int in _SETTLING_FRAMES:
		await physics_frame

	var check: SurfRidePreview3D = SurfRidePreview3D.check_course(course)
	check.movement = movement
	check.show_reach = false
	await check.ride_ended
	print(check.get_report())
	return check.get_outcome() == SurfRidePreview3D.OUTCOME_FINISHED


func _open(path: String) -> Node:
	if ResourceLoader.exists(path, "PackedScene"):
		var scene: PackedScene = load(path) as PackedScene
		if scene == null:
			printerr("%s is not a scene that Godot can load." % path)
		return scene.instantiate() if scene != null else null
	var loader: SurfLevelLoader = SurfLevelLoader.new()
	var level: Node = loader.load_file(path)
	if level == null:
		printerr("Could not open %s: %s" % [path, loader.get_error()])
	return level
