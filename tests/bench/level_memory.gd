extends SceneTree
## Prints by how much loading the level named on the command line raises the peak of memory.


func _initialize() -> void:
	await physics_frame
	var before := _peak_bytes()
	root.add_child(SurfLevelLoader.new().load_file(OS.get_cmdline_user_args()[0]))
	await physics_frame
	print("grew by ", _peak_bytes() - before)
	quit()


## The whole process's where the system tells it, since Godot counts only its own allocations.
func _peak_bytes() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmHWM:"):
			return line.to_int() * 1024
	return OS.get_static_memory_peak_usage()
