extends CanvasLayer
## Names the preset in use, marks where a rocket will go, and tints the view under water.

const Presets := preload("res://game/presets.gd")
const THEME := preload("res://ui/theme.tres")
const WATER: Color = Color(0.05, 0.45, 0.65, 0.4)
## From the top right corner.
const MARGIN: Vector2 = Vector2(-24, 120)

var names_preset: bool = true

var _player: SurfCharacterBody3D
var _water: ColorRect = ColorRect.new()
var _preset: Label = Label.new()
var _crosshair: Label = Label.new()


func _init(player: SurfCharacterBody3D) -> void:
	_player = player
	# Under the game's own interface.
	layer = 0
	_water.color = WATER
	_water.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_water.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(_water)
	_add_label(_preset, Control.PRESET_TOP_RIGHT)
	_preset.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	_preset.position += MARGIN
	_add_label(_crosshair, Control.PRESET_CENTER)
	_crosshair.grow_horizontal = Control.GROW_DIRECTION_BOTH
	_crosshair.grow_vertical = Control.GROW_DIRECTION_BOTH
	_crosshair.text = "+"


func _process(_delta: float) -> void:
	_preset.visible = names_preset
	_preset.text = Presets.title(_player.movement.preset)
	_water.visible = _player.get_overlapping_volumes().any(_covers_the_eyes)


func _add_label(label: Label, anchors: Control.LayoutPreset) -> void:
	label.theme = THEME
	label.add_theme_font_size_override(&"font_size", 24)
	label.add_theme_constant_override(&"outline_size", 6)
	label.set_anchors_preset(anchors)
	add_child(label)


func _covers_the_eyes(volume: Area3D) -> bool:
	if volume is not SurfWater3D:
		return false
	var pool: CollisionShape3D = volume.get_child(0)
	var depth: float = (pool.shape as BoxShape3D).size.y
	return _player.get_eye_position().y < pool.global_position.y + depth / 2.0
