@tool
extends "res://tests/support/editor_probe.gd"
## What this folder's probes share.


## Chooses an item of the Surf menu above the 3D view, and returns whether it is then ticked.
func choose(item: String) -> bool:
	for button in EditorInterface.get_editor_main_screen().find_children(
		"*", "MenuButton", true, false
	):
		var menu: PopupMenu = button.get_popup()
		for index in menu.item_count if button.text == "Surf" else 0:
			if menu.get_item_text(index) == item:
				menu.index_pressed.emit(index)
				await frames()
				return menu.is_item_checked(index)
	push_error("There is no menu item " + item)
	return false


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames()
