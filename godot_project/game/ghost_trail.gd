extends MeshInstance3D
## A fading ribbon behind the ghost, which shows its line when it is too far ahead to see.

const POINTS: int = 30
const TICKS_PER_POINT: int = 3
const HALF_WIDTH: float = 0.14
const HEIGHT: float = 0.8
## In metres between two points: anything longer was a teleport.
const LONGEST_SEGMENT: float = 15.0

@export var ghost: SurfGhost3D

var _points: PackedVector3Array = []
var _ticks: int = 0


func _ready() -> void:
	mesh = ImmediateMesh.new()


func _physics_process(_delta: float) -> void:
	_ticks += 1
	var here: Vector3 = ghost.global_position + Vector3.UP * HEIGHT
	if (
		not ghost.is_visible_in_tree()
		or (_points and here.distance_to(_points[-1]) > LONGEST_SEGMENT)
	):
		_points.clear()
	elif _ticks % TICKS_PER_POINT == 0:
		_points.append(here)
		_points = _points.slice(-POINTS)


func _process(_delta: float) -> void:
	var ribbon: ImmediateMesh = mesh
	ribbon.clear_surfaces()
	var camera: Camera3D = get_viewport().get_camera_3d()
	if _points.size() < 2 or camera == null:
		return
	ribbon.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for index: int in range(1, _points.size()):
		var along: Vector3 = _points[index] - _points[index - 1]
		var across: Vector3 = along.cross(_points[index] - camera.global_position).normalized()
		ribbon.surface_set_color(Color(ghost.color, float(index) / _points.size()))
		ribbon.surface_add_vertex(_points[index] + across * HALF_WIDTH)
		ribbon.surface_add_vertex(_points[index] - across * HALF_WIDTH)
	ribbon.surface_end()
