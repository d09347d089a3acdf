extends SceneTree
## Runs one suite. `cargo xtask test` starts it and judges the log; see support/suite.gd.
##
## Options, after `--`: --suite=PATH, --prefix=test_ (or bench_), --filter=PART_OF_A_METHOD_NAME.

const Suite := preload("res://tests/support/suite.gd")


func _initialize() -> void:
	_run()


func _run() -> void:
	var script := load(Suite.option("suite")) as GDScript
	if script == null or not script.can_instantiate():
		quit(1)
		return
	for method in _selected_methods(script):
		await _run_method(script, method)
	Suite.tell("done")
	quit()


func _selected_methods(script: GDScript) -> PackedStringArray:
	var filter := Suite.option("filter")
	var methods := PackedStringArray()
	for description in script.get_script_method_list():
		var method: String = description.name
		var wanted := filter.is_empty() or filter in method
		if wanted and method.begins_with(Suite.option("prefix")) and method not in methods:
			methods.append(method)
	return methods


func _run_method(script: GDScript, method: String) -> void:
	var tick_rate := Engine.physics_ticks_per_second
	await physics_frame
	Suite.tell("begin", method)
	var suite: Suite = script.new()
	suite.stage = Node3D.new()
	suite.stage.name = "Stage"
	root.add_child(suite)
	root.add_child(suite.stage)
	await suite.call(method)
	if suite.check_count == 0:
		Suite.tell("fail", "it checks nothing")
	if is_instance_valid(suite.stage):
		suite.stage.queue_free()
	suite.queue_free()
	paused = false
	Engine.physics_ticks_per_second = tick_rate
	Engine.time_scale = 1.0
	# What the stage logs as it is freed belongs to this test.
	await process_frame
	await process_frame
	Suite.tell("end")
