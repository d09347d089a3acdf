extends "part.gd"
## The run's time, the best time, and the latest splits against it.

const MOST_SPLITS: int = 5
const COLUMNS: int = 3
## In seconds: a smaller difference would show as zero.
const LEVEL: float = 0.0005

@onready var _clock: Label = %Clock
@onready var _status: Label = %Status
@onready var _splits: GridContainer = %Splits


func _process(_delta: float) -> void:
	if not is_visible_in_tree() or not has_subject():
		return
	_clock.text = SurfRunTimer.format_time(timer.get_time())
	# A finished run that is cleared sends no signal.
	if _splits.visible and timer.get_stage() == 0:
		_keep_splits(0)
	var best: float = timer.get_best_time()
	if timer.is_practice():
		_status.text = tr("Practice")
	elif is_nan(best):
		_status.text = tr("No best time yet")
	else:
		_status.text = tr("Best %s") % SurfRunTimer.format_time(best)
	_clock.self_modulate = color_of(&"practice_color" if timer.is_practice() else &"neutral_color")


func has_subject() -> bool:
	return is_instance_valid(timer)


func _listen() -> void:
	timer.run_started.connect(_keep_splits.bind(0))
	timer.run_canceled.connect(_keep_splits.bind(0))
	timer.stage_reached.connect(_on_stage_reached)
	timer.run_finished.connect(_on_run_finished)
	_keep_splits(0)


func _on_stage_reached(stage: int, time: float, difference: float) -> void:
	_add_split(tr("Stage %d") % (stage - 1), time, difference)


func _on_run_finished(time: float, difference: float) -> void:
	_add_split(tr("Finish"), time, difference)


func _add_split(title: String, time: float, difference: float) -> void:
	_keep_splits(MOST_SPLITS - 1)
	_add_cell(title).horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT
	_add_cell(SurfRunTimer.format_time(time))
	var against_best: Label = _add_cell(SurfRunTimer.format_difference(difference))
	against_best.self_modulate = trend_color(-difference, LEVEL)
	_splits.show()


func _add_cell(text: String) -> Label:
	var cell: Label = Label.new()
	cell.text = text
	cell.theme_type_variation = &"SurfHudNote"
	cell.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	cell.size_flags_horizontal = SIZE_EXPAND_FILL
	_splits.add_child(cell)
	return cell


func _keep_splits(count: int) -> void:
	while _splits.get_child_count() > count * COLUMNS:
		_splits.get_child(0).free()
	_splits.visible = count > 0
	reset_size.call_deferred()
