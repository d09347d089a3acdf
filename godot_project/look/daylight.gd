extends WorldEnvironment
## The sky, sun and fog that every place shares.

## The share of the view distance that is clear of fog.
const CLEAR: float = 0.08

@onready var sun: DirectionalLight3D = $Sun


## The fog closes exactly where the camera stops drawing, so nothing pops into view.
func set_view_distance(camera: Camera3D, distance: float) -> void:
	camera.far = distance
	environment.fog_depth_begin = distance * CLEAR
	environment.fog_depth_end = distance
