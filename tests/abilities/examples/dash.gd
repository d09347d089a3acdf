extends SurfAbility

@export var speed := 12.0
var cooldown := 0.0


func _before_move(tick: SurfTick) -> void:
	cooldown = maxf(cooldown - tick.delta, 0.0)
	if tick.is_action_just_pressed(action) and cooldown == 0.0:
		tick.apply_impulse(tick.forward * speed)
		cooldown = 1.0
