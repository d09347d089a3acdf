extends AnimationTree

@export var body: SurfCharacterBody3D


func _process(_delta: float) -> void:
	var local := body.velocity.rotated(Vector3.UP, -body.view_yaw)
	var pace := Vector2(local.x, -local.z) / body.movement.ground_speed_limit
	set("parameters/Ground/blend_position", pace)
	var playback: AnimationNodeStateMachinePlayback = get("parameters/playback")
	if body.is_grounded():
		playback.travel("Ground")
	else:
		playback.travel("Surf" if body.is_surfing() else "Air")
