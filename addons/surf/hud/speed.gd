extends "part.gd"
## Horizontal speed, coloured by how it is changing.

## Acceleration is averaged over about this many seconds, so that the colour does not flicker.
const SMOOTHING_TIME: float = 0.15
## In m/s²: anything gentler counts as steady.
const STEADY: float = 0.3

var _speed: float = 0.0
var _acceleration: float = 0.0

@onready var _value: Label = %SpeedValue
@onready var _unit: Label = %SpeedUnit


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		_value.text = format_speed(_speed)
		_value.self_modulate = trend_color(_acceleration, STEADY)
		_unit.text = "u/s" if in_map_units else "m/s"


func _listen() -> void:
	body.stepped.connect(_on_stepped)
	body.teleported.connect(_restart)
	_restart()


func _on_stepped(_command: SurfCommand, delta: float) -> void:
	var speed: float = _horizontal_speed()
	_acceleration = lerpf(
		_acceleration, (speed - _speed) / delta, 1.0 - exp(-delta / SMOOTHING_TIME)
	)
	_speed = speed


func _restart() -> void:
	_speed = _horizontal_speed()
	_acceleration = 0.0


func _horizontal_speed() -> float:
	return Vector2(body.velocity.x, body.velocity.z).length()
