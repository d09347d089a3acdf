extends SceneTree
## Lists a release's members for members_test.gd. Run it in a project that holds that release:
##
##     godot --headless --path PROJECT --script /PATH/TO/write_list.gd -- /PATH/TO/lists/RELEASE.txt

const Members := preload("members.gd")


func _initialize() -> void:
	var list := FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	list.store_line("\n".join(Members.new().lines()))
	quit()
