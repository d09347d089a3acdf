extends RefCounted
## The options after "--" on the command line, or in the page's URL query on the web.


static func read() -> Dictionary[String, String]:
	if not OS.has_feature("web"):
		return parse(OS.get_cmdline_user_args())
	var query: String = str(JavaScriptBridge.eval("location.search"))
	var words: PackedStringArray = []
	for pair: String in query.trim_prefix("?").split("&", false):
		words.append(pair.uri_decode())
	return parse(words)


## "--level=a.map" gives the key "level", and "--autopilot" a key with an empty value.
static func parse(words: PackedStringArray) -> Dictionary[String, String]:
	var options: Dictionary[String, String] = {}
	for word: String in words:
		var parts: PackedStringArray = word.trim_prefix("--").split("=", true, 1)
		options[parts[0]] = parts[1] if parts.size() > 1 else ""
	return options


## Godot moves into the project's folder, but a relative path means where the user typed it.
static func to_absolute(path: String) -> String:
	return OS.get_environment("PWD").path_join(path) if path.is_relative_path() else path
