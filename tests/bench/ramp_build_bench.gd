extends "res://tests/bench/tick_timing.gd"
## From a changed setting to a ramp that is drawn and solid, against CSGPolygon3D with collision on
## the same path. The CSG has its default interval of 1 m, and the same cross-section.

const RampSuite := preload("res://tests/ramps/ramp_suite.gd")
const LENGTH := 200.0
const ROUNDS := 21
const PATHS := {
	"straight": [[Vector3.ZERO, Vector3(0, 0, -200)], []],
	"winding and banked":
	[
		[
			Vector3.ZERO,
			Vector3(0, -12, -50),
			Vector3(25, -20, -92),
			Vector3(20, -18, -142),
			Vector3(-10, -25, -180)
		],
		[0.0, 0.1, 0.0, -0.1, 0.0]
	],
}

var height := 12.0
## Where the last ray met the underside, by layer.
var soles := {}


func bench_rebuilding_a_ramp() -> void:
	for label: String in PATHS:
		var ramp := RampSuite.through(PATHS[label][0], PATHS[label][1])
		_give_handles(ramp.curve)
		check_near(ramp.curve.get_baked_length(), LENGTH, 5.0, "the length")
		var csg := CSGPolygon3D.new()
		csg.mode = CSGPolygon3D.MODE_PATH
		csg.path_rotation = CSGPolygon3D.PATH_ROTATION_PATH_FOLLOW
		csg.use_collision = true
		csg.collision_layer = 2
		stage.add_child(ramp)
		stage.add_child(csg)
		csg.path_node = csg.get_path_to(ramp)
		await settle()
		var ours := func() -> void: ramp.height = height
		var theirs := func() -> void:
			var half := height / tan(ramp.slope_angle)
			csg.polygon = [Vector2.ZERO, Vector2(half, -height), Vector2(-half, -height)]
		var ratios := []
		for i in ROUNDS:
			height = 12.0 + 0.01 * (i + 1)
			ratios.append(float(await _time(ours, 1)) / await _time(theirs, 2))
		ratios.sort()
		report("rebuilding a %s 200 m ramp : CSGPolygon3D" % label, ratios[ROUNDS >> 1], 1.0)
		csg.free()
		ramp.free()


## Both rebuild in a deferred call, so the clock runs between two of those. A ray then makes
## an engine that is lazy about shapes finish its work, and shows that the new height is there.
func _time(change: Callable, layer: int) -> int:
	await get_tree().physics_frame
	var times := []
	var begin := func() -> void: times.append(Time.get_ticks_usec())
	var end := func() -> void:
		var query := PhysicsRayQueryParameters3D.create(
			Vector3(1, -30, -1), Vector3(1, 0, -1), layer
		)
		var hit := stage.get_world_3d().direct_space_state.intersect_ray(query)
		times.append(Time.get_ticks_usec())
		var sole: float = hit.get("position", Vector3.ZERO).y
		check(sole < -10.0 and sole != soles.get(layer), "layer %d was rebuilt" % layer)
		soles[layer] = sole
	begin.call_deferred()
	change.call()
	end.call_deferred()
	await get_tree().physics_frame
	return times[1] - times[0]


## So that the CSG follows the smooth path that the ramp does.
func _give_handles(curve: Curve3D) -> void:
	for index in range(1, curve.point_count - 1):
		var handle := (
			(curve.get_point_position(index + 1) - curve.get_point_position(index - 1)) / 6.0
		)
		curve.set_point_in(index, -handle)
		curve.set_point_out(index, handle)
