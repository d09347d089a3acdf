extends Node3D
## Another rider: a figure that runs, crouches and takes to a board on ramps, under its name.

## Metres from the camera within which it is hidden, since riders pass through each other.
const TOO_NEAR: float = 1.5
## Per second: how quickly the pose follows the body.
const RESPONSE: float = 10.0
## Radians of a leg's swing for each metre run.
const STRIDE_RATE: float = 2.0
const CROUCHED_SCALE: float = 0.75

## 0 on foot, and 1 on the board.
var _riding: float = 0.0
var _stride: float = 0.0

@onready var _body: SurfCharacterBody3D = get_parent()
@onready var _pose: Node3D = $Pose
@onready var _figure: Node3D = $Pose/Figure


func dress(rider_name: String, color: Color) -> void:
	var label: Label3D = $Name
	label.text = rider_name
	label.modulate = color
	var suit: ShaderMaterial = ($Pose/Board as MeshInstance3D).material_override
	suit.set_shader_parameter(&"color", color)


func _process(delta: float) -> void:
	var camera: Camera3D = get_viewport().get_camera_3d()
	var head: Vector3 = (%Head as Node3D).global_position
	visible = camera == null or camera.global_position.distance_to(head) > TOO_NEAR
	var follow: float = 1.0 - exp(-RESPONSE * delta)
	if _body.is_surfing() or _body.is_grounded():
		_riding = lerpf(_riding, float(_body.is_surfing()), follow)
	elif _riding > 0.5:
		_riding = lerpf(_riding, 1.0, follow)
	var normal: Vector3 = _body.get_surface_normal() if _body.is_surfing() else Vector3.ZERO
	var up: Vector3 = (Vector3.UP + normal.rotated(Vector3.UP, -_body.view_yaw)).normalized()
	_pose.quaternion = _pose.quaternion.slerp(Quaternion(Vector3.UP, up), follow)
	($Pose/Board as Node3D).visible = _riding > 0.5
	_figure.rotation.y = -1.0 * _riding
	var height: float = CROUCHED_SCALE if _body.is_crouching() else 1.0
	_figure.scale.y = lerpf(_figure.scale.y, height, follow)
	_move_limbs(delta)


func _move_limbs(delta: float) -> void:
	var pace: float = _body.velocity.length() if _body.is_grounded() else 0.0
	_stride += pace * STRIDE_RATE * delta
	var swing: float = 0.7 * sin(_stride) * minf(pace / _body.movement.ground_speed_limit, 1.0)
	var spread: float = lerpf(0.15, 1.15, _riding)
	(%LeftLeg as Node3D).rotation = Vector3(swing, 0.0, -0.3 * _riding)
	(%RightLeg as Node3D).rotation = Vector3(-swing, 0.0, 0.3 * _riding)
	(%LeftArm as Node3D).rotation = Vector3(-swing, 0.0, -spread)
	(%RightArm as Node3D).rotation = Vector3(swing, 0.0, spread)
