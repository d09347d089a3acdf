extends Timer
## The player's settings. They are saved once they have stopped changing.

signal written(key: String)
signal changed

const Address := preload("res://race/address.gd")
const Quality := preload("quality.gd")

const DEFAULTS: Dictionary[String, Variant] = {
	"preset": "source_surf",
	"quality": "auto",
	"sensitivity": 2.5,
	"field_of_view": 95.0,
	"view_distance": 1200.0,
	"volume": 80.0,
	"invert_look": false,
	"map_units": false,
	"hints": true,
	"key_guide": true,
	"ghost": true,
	"strafe_trainer": false,
	"name": "",
	"address": "",
	"port": "%d" % Address.DEFAULT_PORT,
}
## The least value, the greatest, and a slider's step.
const RANGES: Dictionary[String, Array] = {
	"sensitivity": [0.1, 10.0, 0.05],
	"field_of_view": [60.0, 130.0, 1.0],
	"view_distance": [100.0, 3000.0, 50.0],
	"volume": [0.0, 100.0, 5.0],
}

var _store: SurfSettings = SurfSettings.new()
var _may_save: bool = false
var _is_saved: bool = true


func _ready() -> void:
	timeout.connect(_save)


func _exit_tree() -> void:
	_save()


## Loads the saved settings and saves later changes. Returns why it could not, or "".
func restore() -> String:
	_may_save = _store.load_file() == OK
	changed.emit()
	return "" if _may_save else _store.get_error()


func read(key: String) -> Variant:
	var value: Variant = _store.get_value(key, DEFAULTS[key])
	if RANGES.has(key):
		return clampf(value, RANGES[key][0], RANGES[key][1])
	if key == "preset" and value not in SurfMovement.get_preset_names():
		return DEFAULTS[key]
	if key == "quality" and value not in Quality.CHOICES:
		return DEFAULTS[key]
	return value


func write(key: String, value: Variant) -> void:
	_store.set_value(key, value)
	_is_saved = false
	start()
	written.emit(key)
	changed.emit()


func _save() -> void:
	if _may_save and not _is_saved:
		_is_saved = _store.save_file() == OK
