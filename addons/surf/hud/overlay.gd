extends RefCounted
## Sets up a control that lies over the game, where no scene has done so.

## The editor gives a new control this size.
const _NEW_SIZE: Vector2 = Vector2(40, 40)


## Lets clicks and touches through [param control], and has it fill its parent unless it was given
## anchors or a size.
static func lay_over_game(control: Control) -> void:
	if control.mouse_filter == Control.MOUSE_FILTER_STOP:
		control.mouse_filter = Control.MOUSE_FILTER_IGNORE
	var is_anchored: bool = control.anchor_right != 0.0 or control.anchor_bottom != 0.0
	var is_sized: bool = control.size.x > _NEW_SIZE.x or control.size.y > _NEW_SIZE.y
	if not is_anchored and not is_sized:
		control.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
