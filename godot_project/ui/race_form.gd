extends VBoxContainer
## The menu's column for hosting, joining and leaving a race.

const Address := preload("res://race/address.gd")
const Connection := preload("res://race/connection.gd")
const Names := preload("res://race/names.gd")
const Preferences := preload("res://game/preferences.gd")

## Which of this machine's addresses Host listens on.
var bind_address: String = "*"

var _connection: Connection
var _preferences: Preferences

@onready
var _fields: Dictionary[String, LineEdit] = {"name": %RiderName, "address": %Address, "port": %Port}


func edit(connection: Connection, preferences: Preferences) -> void:
	_connection = connection
	_preferences = preferences
	_fields["name"].max_length = Names.LONGEST
	_fields["name"].placeholder_text = Names.FALLBACK
	_fields["address"].max_length = Address.LONGEST
	_fields["address"].text_submitted.connect(_join.unbind(1))
	for key: String in _fields:
		_fields[key].text_changed.connect(_write.bind(key))
	(%Join as Button).pressed.connect(_join)
	(%Host as Button).pressed.connect(_host)
	(%Leave as Button).pressed.connect(connection.leave)
	connection.state_changed.connect(_refresh)
	visibility_changed.connect(_refresh)


func _join() -> void:
	_connection.join(_preferences.read("address"), _preferences.read("name"))


func _host() -> void:
	_connection.host(_preferences.read("port"), bind_address)


func _write(text: String, key: String) -> void:
	_preferences.write(key, text)


func _refresh() -> void:
	var is_offline: bool = _connection.state == Connection.State.OFFLINE
	for key: String in _fields:
		_fields[key].text = _preferences.read(key)
		_fields[key].editable = is_offline
	(%Joining as Control).visible = is_offline
	(%Hosting as Control).visible = is_offline and not OS.has_feature("web")
	(%Leave as Button).visible = not is_offline
	(%Leave as Button).text = "Leave the race" if _connection.is_open() else "Cancel"
	(%Status as Label).text = _status()
	# A gamepad can do nothing once the button that had the focus is hidden.
	if is_visible_in_tree() and get_viewport().gui_get_focus_owner() == null:
		((%Join if is_offline else %Leave) as Button).grab_focus()


func _status() -> String:
	match _connection.state:
		Connection.State.JOINING:
			return "Joining %s..." % _connection.where
		Connection.State.JOINED:
			return "Racing at %s. The race goes on while this menu is open." % _connection.where
		Connection.State.HOSTING:
			return "Hosting on port %s. The race ends when you leave." % _connection.where
	if OS.has_feature("web"):
		return "A desktop game or a dedicated server hosts the race."
	return "Host lets anyone who can reach this port join, from a desktop or a browser."
