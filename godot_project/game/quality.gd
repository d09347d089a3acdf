extends Node
## How finely the game is drawn. On "auto" it steps down from the best while frames are slow.

enum Level { HIGH, MEDIUM, LOW, LOWEST }

const Daylight := preload("res://look/daylight.gd")

## The choices in the menu. After the first, they are the levels.
const CHOICES: Array[String] = ["auto", "high", "medium", "low", "lowest"]
## The share of the window's width and height that each level draws the world at.
const SCALES: Array[float] = [1.0, 0.75, 0.5, 0.25]
## In microseconds. It spares devices that hold themselves to 30 frames a second.
const SLOW_FRAME: int = 40_000
## Frames are judged by their median, over this many microseconds and at least this many frames.
const SPAN: int = 1_500_000
const FEWEST_FRAMES: int = 5

@export var daylight: Daylight

var level: Level = Level.HIGH
## Whether the place that is open is lit by the sun.
var has_shadows: bool = false:
	set(value):
		has_shadows = value
		_apply()

var _choice: String
var _best_antialiasing: Viewport.MSAA
var _frames: Array[int] = []
var _span: int = 0
var _last_frame: int = 0


func _ready() -> void:
	_best_antialiasing = ProjectSettings.get_setting_with_override(
		&"rendering/anti_aliasing/quality/msaa_3d"
	)


func _process(_delta: float) -> void:
	# The engine's own delta is capped and scaled.
	var now: int = Time.get_ticks_usec()
	if _last_frame > 0 and DisplayServer.window_can_draw():
		count_frame(now - _last_frame)
	_last_frame = now


func choose(choice: String) -> void:
	if choice != _choice:
		_choice = choice
		level = maxi(CHOICES.find(choice) - 1, 0) as Level
		_apply()


func count_frame(microseconds: int) -> void:
	if _choice != "auto" or level == Level.LOWEST:
		return
	_frames.append(microseconds)
	_span += microseconds
	if _span < SPAN or _frames.size() < FEWEST_FRAMES:
		return
	_frames.sort()
	if _frames[_frames.size() >> 1] > SLOW_FRAME:
		level = (level + 1) as Level
		_apply()
	_frames.clear()
	_span = 0


func _apply() -> void:
	var viewport: Viewport = get_viewport()
	viewport.scaling_3d_scale = SCALES[level]
	viewport.msaa_3d = _best_antialiasing if level == Level.HIGH else Viewport.MSAA_DISABLED
	daylight.sun.shadow_enabled = has_shadows and level <= Level.MEDIUM
	RenderingServer.global_shader_parameter_set(&"fine_detail", level <= Level.MEDIUM)
