extends "res://tests/support/suite.gd"
## Scripts and scenes written against a release keep working: members may be added, and no more.

const Members := preload("members.gd")
const LISTS := "res://tests/released/lists/"


func test_every_released_member_is_still_there_unchanged() -> void:
	var members := Members.new()
	for list in DirAccess.get_files_at(LISTS):
		for line in FileAccess.get_file_as_string(LISTS + list).split("\n", false):
			var fault := members.fault(line)
			check(fault.is_empty(), "since release %s, %s" % [list.get_basename(), fault])


func test_a_removal_and_a_change_are_both_named() -> void:
	var members := Members.new()
	check_equal(
		members.fault("SurfCommand.fly is var: bool = false"),
		"SurfCommand.fly was removed; it was var: bool = false"
	)
	check_equal(
		members.fault("SurfCharacterBody3D.is_grounded is func(int) -> bool"),
		"SurfCharacterBody3D.is_grounded changed from func(int) -> bool to func() -> bool"
	)
