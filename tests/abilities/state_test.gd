extends "res://tests/abilities/base.gd"
## Abilities' variables in saved states. The fixture was written by version 2: never regenerate it.

const Hoarder := preload("hoarder.gd")
const Hooked := preload("hooked.gd")
const OtherProcess := preload("other_process.gd")


func test_every_kind_of_variable_is_restored_also_into_another_body() -> void:
	var hoarder := Hoarder.new()
	spawn([hoarder])
	var empty := [body.save_state(), hoarder.values()]
	hoarder.fill()
	hoarder.friend = self
	hoarder.friends = [self]
	run()
	var full := [body.save_state(), hoarder.values()]
	var other := make_body([Hoarder.new()])
	for saved: Array in [empty, full, empty, full]:
		for restored: SurfCharacterBody3D in [body, other]:
			check_equal(restored.load_state(saved[0]), OK)
			check_equal(restored.get_child(0).values(), saved[1])
			check_equal(restored.state, saved[0], "saved again")
	check_equal([hoarder.friend, hoarder.friends], [self, [self]], "objects are left alone")
	check_equal([other.get_child(0).friend, other.get_child(0).friends], [null, []])
	other.state = empty[0]
	check_equal(other.get_child(0).values(), empty[1], "through the property")


func test_typed_containers_inside_others_keep_their_types() -> void:
	var hoarder := Hoarder.new()
	spawn([hoarder])
	var numbers: Array[int] = [1]
	var table: Dictionary[int, Array] = {1: numbers}
	hoarder.anything = [numbers, table]
	var saved := [body.save_state(), hoarder.values()]
	hoarder.anything = null
	body.load_state(saved[0])
	check_equal(hoarder.values(), saved[1])


func test_enabled_is_state_settings_are_not_and_a_respawn_resets() -> void:
	var source := "extends SurfAbility\n@export var power := 1\nvar fuel := 0\nfunc _ready(): fuel = 5"
	var ability: SurfAbility = script_of(source).new()
	spawn([ability])
	ability.fuel = 2
	var saved := body.save_state()
	ability.enabled = false
	ability.power = 9
	body.load_state(saved)
	check_equal([ability.enabled, ability.power, ability.fuel], [true, 9, 2], "restored")
	body.respawn()
	check_equal([ability.power, ability.fuel], [9, 5], "respawned")


func test_a_state_outlives_a_script_that_gains_and_loses_variables() -> void:
	var bodies := ["var kept := 1\nvar lost := 2", "var gained := 3\nvar kept := 4"].map(
		func(variables: String):
			var script := script_of("extends SurfAbility\n" + variables)
			script.take_over_path("res://changing.gd")
			var made := make_body([script.new()])
			made.step(command, delta)
			return made
	)
	var newer: SurfAbility = bodies[1].get_child(0)
	newer.gained = 9
	check_equal(bodies[1].load_state(bodies[0].save_state()), OK)
	check_equal([newer.kept, newer.gained], [1, 3])


func test_containers_are_state_up_to_eight_deep_unless_they_hold_an_object() -> void:
	var hoarder := Hoarder.new()
	spawn([hoarder])
	var endless := []
	endless.append(endless)
	for case in [
		[[[[[[[[[1]]]]]]]], true], [[[[[[[[[[1]]]]]]]]], false], [[self], false], [endless, false]
	]:
		hoarder.anything = case[0]
		var saved := body.save_state()
		hoarder.anything = null
		check_equal([body.load_state(saved), hoarder.anything != null], [OK, case[1]])
	endless.clear()


func test_a_checkpoint_holds_the_abilities() -> void:
	var hooked := Hooked.new()
	spawn([hooked])
	body.save_checkpoint()
	run(5)
	check(body.load_checkpoint() and hooked.count == 2, "the count is %d" % hooked.count)


func test_a_state_plays_on_alike_in_another_process() -> void:
	OtherProcess.build(self)
	await settle()
	spawn(OtherProcess.abilities())
	body.get_child(0).fill()
	place(Vector3(0.5, 20, 0), Vector3(2, 0, -10))
	command = forward()
	check(run_until(body.get_child(1).is_running), "it is saved in mid wall run")
	var file := ProjectSettings.globalize_path("user://handed_over")
	FileAccess.open(file, FileAccess.WRITE).store_buffer(body.save_state())
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--fixed-fps", 60, "--quit-after", 100]
	arguments += ["--script", "res://tests/abilities/other_process.gd", "--", "--file=" + file]
	var output := []
	OS.execute(OS.get_executable_path(), arguments, output, true)
	check("ERROR" not in output[0], output[0])
	check_equal(FileAccess.open(file, FileAccess.READ).get_var(), OtherProcess.play_on(self))


func test_a_state_for_other_abilities_is_refused_with_the_cause() -> void:
	var states := [[], [SurfDash.new()], [SurfDash.new(), SurfWalk.new()]].map(
		func(abilities): return make_body(abilities).save_state()
	)
	check_equal([states[0][4], states[1][4]], [1, 2], "the versions")
	spawn([SurfWalk.new(), SurfDash.new()])
	var before := body.save_state()
	var ours := ', and this body has the abilities ["SurfWalk", "SurfDash"]'
	for theirs in ["no abilities", '["SurfDash"]', '["SurfDash", "SurfWalk"]']:
		expect_error(theirs + ours)
		check_equal(body.load_state(states.pop_front()), ERR_INVALID_DATA, theirs)
	check_equal(body.save_state(), before)
	expect_error("this body has no abilities")
	check_equal(make_body([]).load_state(before), ERR_INVALID_DATA)


func test_forged_values_are_refused_and_make_no_object() -> void:
	var hoarder := Hoarder.new()
	spawn([hoarder])
	var object := var_to_bytes_with_objects(RefCounted.new())
	var filler := PackedByteArray()
	filler.resize(200)
	filler.fill(7)
	hoarder.anything = filler
	hoarder.trail = [Vector3.ONE]
	var saved := body.save_state()
	var forgeries := [
		_swap(saved, _single(filler), _framed(TYPE_OBJECT, object, _single(filler).size())),
		_swap(saved, var_to_bytes(filler), object),
		_swap(saved, var_to_bytes(filler), var_to_bytes(hoarder)),
		_swap(saved, var_to_bytes(filler), var_to_bytes([hoarder])),
		_swap(saved, _single(Vector3.ONE), _single(Vector3i.ONE).duplicate()),
		_swap(saved, _single(Vector3.ONE), _single("a text")),
		_swap(saved, "flag".to_utf8_buffer(), "mood".to_utf8_buffer()),
	]
	run()
	var before := body.save_state()
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for forged: PackedByteArray in forgeries:
		expect_error("is of no type that res://tests/abilities/hoarder.gd takes")
		check_equal(body.load_state(forged), ERR_INVALID_DATA)
	check_equal(Performance.get_monitor(Performance.OBJECT_COUNT), objects, "objects")
	check_equal(body.save_state(), before)


func test_damaged_states_are_refused() -> void:
	spawn([Hoarder.new()])
	var saved := body.save_state()
	for at in range(8, saved.size(), 97):
		var flipped := saved.duplicate()
		flipped[at] ^= 0x10
		for damaged in [flipped, saved.slice(0, at)]:
			expect_error("load_state")
			check_equal(body.load_state(damaged), ERR_INVALID_DATA)
	check_equal(body.save_state(), saved)


func test_a_version_2_state_opens() -> void:
	var expected := Hoarder.new()
	stage.add_child(expected)
	expected.fill()
	expected.count = 42
	spawn([Hoarder.new(), SurfDash.new()])
	var stored := FileAccess.get_file_as_bytes("res://tests/abilities/fixtures/version_2.surfstate")
	check_equal([stored[4], body.load_state(stored)], [2, OK])
	check_equal(body.get_child(0).values(), expected.values())
	check_near(body.get_child(1).get_cooldown_left(), 1.0 - 29 * TICK, 1e-5, "the cooldown")
	check_near(body.position, Vector3(0, 0, -3.25449), 1e-5, "the position")


## A value as a state holds it.
func _single(value: Variant) -> PackedByteArray:
	return _framed(typeof(value), var_to_bytes(value), 5 + var_to_bytes(value).size())


func _framed(type: int, contents: PackedByteArray, size: int) -> PackedByteArray:
	var bytes := PackedByteArray([type, 0, 0, 0, 0]) + contents
	bytes.resize(size)
	bytes.encode_u32(1, size - 5)
	return bytes


## Overwrites `old`, and mends the checksum.
func _swap(state: PackedByteArray, old: PackedByteArray, new: PackedByteArray) -> PackedByteArray:
	var at := state.hex_encode().find(old.hex_encode()) >> 1
	check(at > 0 and new.size() <= old.size(), "the forgery fits")
	var forged := state.slice(0, at) + new + state.slice(at + new.size(), -4)
	# A gzip stream ends with the CRC-32 and the length.
	return forged + forged.compress(FileAccess.COMPRESSION_GZIP).slice(-8, -4)
