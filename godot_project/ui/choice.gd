extends Button
## Picks one of a few items from a grid. An OptionButton's list is too tall for a phone on its side.

signal item_selected(index: int)

const COLUMNS: int = 2

var popup: PopupPanel = PopupPanel.new()

var _grid: GridContainer = GridContainer.new()
var _selected: int = 0


func _init() -> void:
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_grid.columns = COLUMNS
	popup.add_child(_grid)
	add_child(popup)


func _ready() -> void:
	icon = get_theme_icon(&"arrow", &"OptionButton")
	pressed.connect(_open)


func add_item(title: String) -> void:
	var item: Button = Button.new()
	item.text = title
	item.pressed.connect(popup.hide)
	item.pressed.connect(item_selected.emit.bind(_grid.get_child_count()))
	_grid.add_child(item)


func select(index: int) -> void:
	_selected = index
	text = (_grid.get_child(index) as Button).text


func _open() -> void:
	popup.popup_centered()
	(_grid.get_child(_selected) as Button).grab_focus()
