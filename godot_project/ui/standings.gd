extends PanelContainer
## The race's live standings. Names go in plain labels, so they are never read as markup.

const Race := preload("res://race/race.gd")
const Standing := preload("res://race/standing.gd")

const HEADINGS: PackedStringArray = ["", "RIDER", "STAGE", "TIME", "BEST"]
const WIDTHS: PackedInt32Array = [16, 130, 0, 48, 62]
const NAME_COLUMN: int = 1
const BRIEF_COLUMNS: PackedInt32Array = [0, 1, 4]

## For a phone: only the leader and the player, or the runner-up if the player leads.
var is_brief: bool = false:
	set(value):
		is_brief = value
		_trim()

var _race: Race

@onready var _grid: GridContainer = $Grid


func follow(race: Race) -> void:
	_race = race
	race.standings_changed.connect(_show_standings)


func _show_standings() -> void:
	visible = not _race.standings.is_empty()
	var cell_count: int = (_race.standings.size() + 1) * HEADINGS.size() if visible else 0
	while _grid.get_child_count() > cell_count:
		_grid.get_child(-1).free()
	while _grid.get_child_count() < cell_count:
		_add_cell()
	for place: int in _race.standings.size():
		_show_row(place + 1, _race.standings[place])
	_trim()


func _trim() -> void:
	_grid.columns = BRIEF_COLUMNS.size() if is_brief else HEADINGS.size()
	if not visible:
		return
	var own_row: int = _race.standings.find(_race.find(multiplayer.get_unique_id())) + 1
	for cell: Label in _grid.get_children():
		var row: int = floori(float(cell.get_index()) / HEADINGS.size())
		var is_kept: bool = row in [0, 1, maxi(own_row, 2)]
		cell.visible = (
			not is_brief or is_kept and cell.get_index() % HEADINGS.size() in BRIEF_COLUMNS
		)


func _show_row(place: int, standing: Standing) -> void:
	var is_running: bool = standing.stage > 0
	var texts: PackedStringArray = [
		str(place),
		standing.rider_name,
		str(standing.stage) if is_running else "-",
		SurfRunTimer.format_time(standing.time).left(-2) if is_running else "-",
		SurfRunTimer.format_time(standing.best) if is_finite(standing.best) else "-",
	]
	var is_own: bool = standing.id == multiplayer.get_unique_id()
	for column: int in texts.size():
		var cell: Label = _grid.get_child(place * texts.size() + column)
		cell.text = texts[column]
		cell.theme_type_variation = &"Key" if is_own and column != NAME_COLUMN else &"Small"
		if column == NAME_COLUMN:
			cell.add_theme_color_override(&"font_color", standing.get_color())


func _add_cell() -> void:
	var column: int = _grid.get_child_count() % HEADINGS.size()
	var cell: Label = Label.new()
	cell.text = HEADINGS[column]
	cell.theme_type_variation = &"Heading"
	cell.custom_minimum_size.x = WIDTHS[column]
	if column == NAME_COLUMN:
		cell.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	else:
		cell.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_grid.add_child(cell)
