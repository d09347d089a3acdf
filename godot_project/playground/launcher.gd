extends Node3D
## Fires a rocket that lands at once where the player looks.

const RANGE: float = 100.0
const FLASH_TIME: float = 0.3
## Blasts are weakened for presets with less gravity than this, so that they throw as high.
const USUAL_GRAVITY: float = 19.0
## The speed, radius and rule of each game's rocket.
const QUAKE3: Array = [12.7, 3.048, SurfCharacterBody3D.BLAST_QUAKE3]
const ROCKETS: Dictionary[String, Array] = {
	"quakeworld": [12.192, 4.064, SurfCharacterBody3D.BLAST_QUAKEWORLD],
	"goldsrc": [12.7, 6.35, SurfCharacterBody3D.BLAST_GOLDSRC],
	"arena": [30.0, RANGE, SurfCharacterBody3D.BLAST_ARENA],
}

var player: SurfCharacterBody3D

var _is_triggered: bool = false
var _fade: Tween

@onready var _flash: MeshInstance3D = $Flash


func _unhandled_input(event: InputEvent) -> void:
	# A free pointer's click, or the one that a touch stands in for, is not aimed.
	var is_aimed: bool = (
		event is not InputEventMouseButton or Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	)
	if event.is_action_pressed(&"fire_rocket") and is_aimed:
		_is_triggered = true


func _physics_process(_delta: float) -> void:
	# Rays are safe only in a physics frame.
	if _is_triggered and player != null:
		fire()
	_is_triggered = false


func fire() -> void:
	var eye: Transform3D = player.get_eye_transform()
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		eye.origin, eye * (Vector3.FORWARD * RANGE), player.collision_mask, [player.get_rid()]
	)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return
	var origin: Vector3 = hit["position"]
	var rocket: Array = ROCKETS.get(player.movement.preset, QUAKE3)
	var speed: float = rocket[0] * sqrt(clampf(player.movement.gravity / USUAL_GRAVITY, 0.0, 1.0))
	var radius: float = rocket[1]
	var rule: int = rocket[2]
	player.apply_blast(origin, speed, radius, rule)
	_show_flash(origin)


func _show_flash(at: Vector3) -> void:
	if _fade != null:
		_fade.kill()
	_flash.global_position = at
	_flash.show()
	_fade = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	_fade.tween_property(_flash, "scale", Vector3.ONE, FLASH_TIME).from(Vector3.ONE * 0.2)
	(
		_fade
		. parallel()
		. tween_property(_flash.material_override, "albedo_color:a", 0.0, FLASH_TIME)
		. from(0.9)
	)
	_fade.tween_callback(_flash.hide)
