extends SurfAbility
## Runs what a test gives it, and counts its ticks.

var before := Callable()
var after := Callable()
var count := 0


func _before_move(tick: SurfTick) -> void:
	count += 1
	if before:
		before.call(tick)


func _after_move(tick: SurfTick) -> void:
	if after:
		after.call(tick)
