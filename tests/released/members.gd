extends RefCounted
## Describes all that the loaded addon offers to scripts and scenes, a member to a line.

const ADDON := "res://addons/surf/"
## Between a member and its description.
const SEPARATOR := " is "

## Each member's description, then any others that it also satisfies.
var found: Dictionary[String, PackedStringArray] = {}


func _init() -> void:
	for type in ClassDB.get_class_list():
		if type.begins_with("Surf") and ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			_add_class(type)
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with(ADDON):
			_add_script(entry["class"], load(entry.path))
	for preset in SurfMovement.get_preset_names():
		found["preset " + preset] = ["a " + SurfMovement.from_preset(preset).get_class()]
	for folder in DirAccess.get_directories_at(ADDON):
		if FileAccess.file_exists(ADDON + folder.path_join(".gdignore")):
			continue
		for file in DirAccess.get_files_at(ADDON + folder):
			if file.get_extension() in ["tres", "tscn"]:
				_add_file(ADDON + folder.path_join(file))


func lines() -> PackedStringArray:
	var all := PackedStringArray()
	for member in found:
		all.append(member + SEPARATOR + found[member][0])
	all.sort()
	return all


## How the addon fails to offer what a line of `lines()` describes, or "".
func fault(line: String) -> String:
	var parts := line.split(SEPARATOR, true, 1)
	if parts[0] not in found:
		return "%s was removed; it was %s" % Array(parts)
	if parts[1] not in found[parts[0]]:
		return "%s changed from %s to %s" % [parts[0], parts[1], found[parts[0]][0]]
	return ""


func _add_class(type: String) -> void:
	var object: Object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	var kind := "a class" if object else "an abstract class"
	found[type] = ["%s that extends %s" % [kind, ClassDB.get_parent_class(type)]]
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		_add_constant(type, constant, ClassDB.class_get_integer_constant(type, constant))
	_add_properties(type, ClassDB.class_get_property_list(type, true), object)
	_add_methods(type, ClassDB.class_get_method_list(type, true))
	_add_signals(type, ClassDB.class_get_signal_list(type, true))


func _add_script(type: String, script: GDScript) -> void:
	found[type] = ["%s, which extends %s" % [script.resource_path, script.get_instance_base_type()]]
	var constants := script.get_script_constant_map()
	for constant: String in constants:
		if constants[constant] is Dictionary:
			for key: String in constants[constant]:
				_add_constant(type, constant + "." + key, constants[constant][key])
		elif not constant.begins_with("_"):
			_add_constant(type, constant, constants[constant])
	_add_properties(type, script.get_script_property_list(), script.new())
	_add_methods(type, script.get_script_method_list())
	_add_signals(type, script.get_script_signal_list())


## Scenes that inherit one, or edit its children, name its nodes by their paths.
func _add_file(path: String) -> void:
	var resource := load(path)
	found[path] = ["a " + resource.get_class()]
	if resource is PackedScene:
		var state: SceneState = resource.get_state()
		for node in state.get_node_count():
			found["%s:%s" % [path, state.get_node_path(node)]] = ["a " + state.get_node_type(node)]


func _add_constant(type: String, constant: String, value: Variant) -> void:
	found["%s.%s" % [type, constant]] = ["const " + _show(value)]


## Frees `object`, from which it reads the defaults.
func _add_properties(type: String, properties: Array, object: Object) -> void:
	for property: Dictionary in properties:
		if property.type == TYPE_NIL and not property.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
			continue
		if not property.name.begins_with("_"):
			var kind := "stored var" if property.usage & PROPERTY_USAGE_STORAGE else "var"
			var default := " = " + _show(object.get(property.name)) if object else ""
			found["%s.%s" % [type, property.name]] = ["%s: %s%s" % [kind, _type(property), default]]
	if object and object is not RefCounted:
		object.free()


func _add_methods(type: String, methods: Array) -> void:
	for method: Dictionary in methods:
		if method.name[0] in "_@" and not method.flags & METHOD_FLAG_VIRTUAL:
			continue
		var arguments: Array = method.args.map(_type)
		var required: int = arguments.size() - method.default_args.size()
		for index in range(required, arguments.size()):
			arguments[index] += " = " + _show(method.default_args[index - required])
		var kind := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		var signatures := PackedStringArray()
		# A new optional argument at the end breaks no call.
		for count in range(arguments.size(), required - 1, -1):
			var taken := ", ".join(arguments.slice(0, count))
			signatures.append("%s(%s) -> %s" % [kind, taken, _type(method["return"])])
		found["%s.%s" % [type, method.name]] = signatures


func _add_signals(type: String, signals: Array) -> void:
	for info: Dictionary in signals:
		found["%s.%s" % [type, info.name]] = ["signal(%s)" % ", ".join(info.args.map(_type))]


func _type(info: Dictionary) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % info.hint_string.rsplit(":")[-1]
	return info["class_name"] if info.type == TYPE_OBJECT else type_string(info.type)


func _show(value: Variant) -> String:
	if value is Resource and value.resource_path:
		return value.resource_path
	return "a " + value.get_class() if value is Object else var_to_str(value).replace("\n", " ")
