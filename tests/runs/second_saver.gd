extends SceneTree
## Another copy of the game, which keeps saving the settings file that it is given.

const LONGEST_LIFE_MSEC := 60_000


func _initialize() -> void:
	var settings := SurfSettings.new()
	settings.path = OS.get_cmdline_user_args()[0]
	var saves := 0
	while Time.get_ticks_msec() < LONGEST_LIFE_MSEC:
		saves += 1
		settings.set_value("second", "x".repeat(saves % 40 + 1))
		settings.save_file()
	quit()
