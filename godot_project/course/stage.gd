extends Node3D
## One stage of the course. Its volumes are its children.

@export var number: int
@export var title: String
@export var start: Marker3D
## The path along the ramps' faces that the autopilot follows.
@export var line: Path3D

var _plan: Curve3D


## The riding line seen from above, at height zero.
func get_plan() -> Curve3D:
	if _plan == null:
		_plan = Curve3D.new()
		_plan.bake_interval = 4.0
		for index: int in line.curve.point_count:
			_plan.add_point(line.to_global(line.curve.get_point_position(index)).slide(Vector3.UP))
	return _plan


func distance_to(point: Vector3) -> float:
	var flat: Vector3 = point.slide(Vector3.UP)
	return get_plan().get_closest_point(flat).distance_to(flat)
