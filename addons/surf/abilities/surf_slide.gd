@icon("icons/slide.svg")
class_name SurfSlide
extends SurfAbility
## Slides along the ground when a running body crouches, and gathers speed downhill.
##
## Add it under a [SurfCharacterBody3D]. It listens to the body's own crouch action, unless
## [member SurfAbility.action] names another. Landing with it held slides too, which carries a
## surfer's speed across a floor.

## Emitted once as a slide begins, and not again when its tick is replayed.
signal started

const _SENSES := preload("senses.gd")
# A slide ends at this share of [member min_speed].
const _END_SHARE: float = 0.6

## The least speed that starts a slide, as a multiple of run speed.
@export_range(0.0, 3.0, 0.01, "or_greater") var min_speed: float = 0.8
## The speed that a press adds, as a multiple of run speed. Landing in a slide adds none.
@export_range(0.0, 3.0, 0.01, "or_greater") var boost: float = 0.4
## The least time from one boost to the next.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:s") var cooldown: float = 1.5
## Multiplies the ground's friction during a slide.
@export_range(0.0, 1.0, 0.01) var friction_scale: float = 0.15

var _is_sliding: bool = false
# A slide that has run out needs a new press, or a new landing.
var _is_spent: bool = false
var _cooldown_left: float = 0.0


## Returns whether the body is sliding.
func is_sliding() -> bool:
	return enabled and _is_sliding


func _before_move(tick: SurfTick) -> void:
	_cooldown_left = maxf(_cooldown_left - tick.delta, 0.0)
	var trigger: StringName = action if action else get_body().action_crouch
	var was_sliding: bool = _is_sliding
	var is_asked: bool = tick.is_action_pressed(trigger) and tick.is_grounded()
	_is_sliding = is_asked and not _is_spent and _can_slide(tick)
	_is_spent = is_asked and not _is_sliding and (_is_spent or was_sliding)
	if not _is_sliding:
		return
	var movement: SurfMovement = tick.movement
	if not was_sliding:
		tick.announce(started.emit)
	if _cooldown_left == 0.0 and tick.is_action_just_pressed(trigger):
		var way: Vector3 = _SENSES.level(tick.velocity).normalized()
		tick.velocity += way * boost * movement.ground_speed_limit
		_cooldown_left = cooldown
	var normal: Vector3 = get_body().get_surface_normal()
	tick.velocity += _SENSES.level(normal) * normal.y * movement.gravity * tick.delta
	tick.friction_scale *= friction_scale
	if not (get_body().is_crouching() or tick.command.jump):
		# The keys steer a slide, but must not keep it going.
		tick.speed_scale *= movement.crouch_speed_scale


func _can_slide(tick: SurfTick) -> bool:
	if _SENSES.is_held(tick, get_body()):
		return false
	var least: float = min_speed * tick.movement.ground_speed_limit
	return _SENSES.level(tick.velocity).length() > (least * _END_SHARE if _is_sliding else least)
