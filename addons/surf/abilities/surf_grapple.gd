@icon("icons/grapple.svg")
class_name SurfGrapple
extends SurfAbility
## Hooks what the view points at, and swings and reels toward it while its action is held.
##
## Add it under a [SurfCharacterBody3D]. Its action is [code]surf_grapple[/code]: G, the middle
## mouse button, or the right trigger. It hooks only static bodies, and draws its own rope. Letting
## go keeps all the speed of the swing.

## Emitted once as the hook catches, and not again when its tick is replayed.
signal hooked

const _BINDINGS := preload("bindings.gd")
const _SENSES := preload("senses.gd")
const _ROPE := preload("rope.gd")
# It lets go this near the hook, in hull heights.
const _ARRIVED: float = 1.0

## The furthest that it can hook.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var reach: float = 40.0
## How hard it reels in, as a multiple of [member SurfMovement.gravity]. At 0 it is a plain swing.
@export_range(0.0, 10.0, 0.01, "or_greater") var pull: float = 2.0
## The speed toward the hook at which it stops reeling, as a multiple of run speed.
@export_range(0.0, 10.0, 0.01, "or_greater") var reel_speed: float = 3.0
## The physics layers that can be hooked. Anything else that stops the body stops the hook too.
@export_flags_3d_physics var hook_layers: int = 0xFFFFFFFF
## The rope's look. Left empty, it is plain and dark.
@export var rope_material: Material

var _is_hooked: bool = false
var _anchor: Vector3
var _last_position: Vector3
var _rope: _ROPE


func _init() -> void:
	if action.is_empty():
		action = &"surf_grapple"


func _process(_delta: float) -> void:
	if is_hooked() and get_body() != null:
		if _rope == null:
			_rope = _ROPE.new()
			add_child(_rope, false, INTERNAL_MODE_BACK)
		_rope.material_override = rope_material
		_rope.stretch(get_body().get_eye_transform(), _anchor)
	elif _rope != null:
		_rope.hide()


## Returns whether the body hangs on the rope.
func is_hooked() -> bool:
	return enabled and _is_hooked


## Returns the global position of the hook, or of the last one.
func get_anchor() -> Vector3:
	return _anchor


func _before_move(tick: SurfTick) -> void:
	if _is_hooked and _SENSES.was_teleported(tick, _last_position):
		_is_hooked = false
	if tick.is_action_just_pressed(action) and not get_body().is_on_ladder():
		_fire(tick)
	if not _is_hooked:
		return
	var rope: Vector3 = _anchor - tick.eye_position
	_is_hooked = (
		tick.is_action_pressed(action)
		and rope.length() > _ARRIVED * tick.movement.hull_height
		and not get_body().is_on_ladder()
	)
	if _is_hooked:
		_reel(tick, rope.normalized())


func _after_move(tick: SurfTick) -> void:
	_last_position = tick.position


func _get_default_events() -> Array[InputEvent]:
	return [
		_BINDINGS.key(KEY_G),
		_BINDINGS.mouse(MOUSE_BUTTON_MIDDLE),
		_BINDINGS.trigger(JOY_AXIS_TRIGGER_RIGHT),
	]


func _fire(tick: SurfTick) -> void:
	var body: SurfCharacterBody3D = get_body()
	var eyes: Vector3 = tick.eye_position
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		eyes, eyes + tick.aim * reach, body.collision_mask, [body.get_rid()]
	)
	var hit: Dictionary = body.get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return
	var target: RID = hit["rid"]
	var is_static: bool = PhysicsServer3D.body_get_mode(target) == PhysicsServer3D.BODY_MODE_STATIC
	if is_static and PhysicsServer3D.body_get_collision_layer(target) & hook_layers:
		_is_hooked = true
		_anchor = hit["position"]
		tick.announce(hooked.emit)


func _reel(tick: SurfTick, toward: Vector3) -> void:
	var movement: SurfMovement = tick.movement
	var closing: float = tick.velocity.dot(toward)
	var room: float = maxf(reel_speed * movement.ground_speed_limit - closing, 0.0)
	# The rope never pays out.
	var gain: float = maxf(-closing, 0.0) + minf(pull * movement.gravity * tick.delta, room)
	var change: Vector3 = toward * gain
	if tick.is_grounded() and change.y <= movement.gravity * tick.delta:
		# Too weak to lift the body, which would otherwise land again on every tick.
		change.y = 0.0
	tick.apply_impulse(change)
	if pull > 0.0:
		tick.friction_scale = 0.0
