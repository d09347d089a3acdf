extends Timer
## Prints the game's state as JSON for --report, so that a test outside the game can follow it.

const Interface := preload("res://ui/interface.gd")
const Quality := preload("quality.gd")

var _player: SurfCharacterBody3D
var _timer: SurfRunTimer
var _interface: Interface
var _quality: Quality


func _init(
	player: SurfCharacterBody3D, timer: SurfRunTimer, interface: Interface, quality: Quality
) -> void:
	_player = player
	_timer = timer
	_interface = interface
	_quality = quality
	wait_time = 0.25
	autostart = true
	ignore_time_scale = true
	process_mode = PROCESS_MODE_ALWAYS
	timeout.connect(_report)


func _report() -> void:
	var at: Vector3 = _player.global_position
	var best: float = _timer.get_best_time()
	var state: Dictionary[String, Variant] = {
		"position": [at.x, at.y, at.z],
		"yaw": _player.view_yaw,
		"pitch": _player.view_pitch,
		"speed": _player.velocity.slide(Vector3.UP).length(),
		"captured": Input.mouse_mode == Input.MOUSE_MODE_CAPTURED,
		"menu": _interface.menu.visible,
		"loading": _interface.loading.visible,
		"course": _timer.course,
		"best": 0.0 if is_nan(best) else best,
		"stage": _timer.get_stage(),
		"waiting": _interface.title_card.visible,
		"crouching": _player.is_crouching(),
		"quality": Quality.CHOICES[_quality.level + 1],
		"frames": Engine.get_frames_drawn(),
		"clock": Time.get_ticks_msec() / 1000.0,
		"units": [_interface.banner.size.x, _interface.banner.size.y],
	}
	print("Report ", JSON.stringify(state))
