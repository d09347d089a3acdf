extends "res://tests/volumes/field.gd"


func _ocean() -> void:
	place(SurfWater3D.new(), Vector3.DOWN * 100, box(Vector3.ONE * 200))


func test_goldsrc_swims_and_sinks_at_its_steady_speeds() -> void:
	_ocean()
	delta = 0.01
	spawn(Vector3.DOWN * 20, "goldsrc")
	run(400)
	check_near(body.velocity / U, Vector3.DOWN * 48, 0.05, "no keys")
	command.move = FORWARD
	run(400)
	check_near(body.velocity / U, Vector3.FORWARD * 256, 0.05, "forward")


func test_swimming_follows_the_view_and_source_rises_three_times_as_steeply() -> void:
	_ocean()
	for case: Array in [["goldsrc", 0.5, 1], ["source_surf", -0.5, 1], ["source_surf", 0.5, 3]]:
		spawn(Vector3.DOWN * 50, case[0])
		body.view_pitch = case[1]
		command.move = FORWARD
		run(180)
		var heading := Vector3(0, sin(case[1]) * case[2], -cos(case[1]))
		check_near(body.velocity.normalized(), heading.normalized(), 1e-3, str(case))


func test_holding_jump_rises_to_the_surface_and_stays_there() -> void:
	_ocean()
	for preset in SurfMovement.get_preset_names():
		spawn(Vector3.DOWN * 4, preset)
		command.jump = true
		run(400)
		check_near(body.position.y, -body.movement.hull_height / 2, 0.7, preset)


func test_water_breaks_a_fall() -> void:
	_ocean()
	spawn(Vector3.UP * 30)
	run(300)
	check_near(body.velocity.y / U, -48.0, 0.1)


func test_wading_is_walking_and_only_quake3_is_slowed() -> void:
	ground()
	var puddle: Area3D = place(SurfWater3D.new(), Vector3.ZERO, box(Vector3(100, 0.8, 100)))
	await settle()
	for preset: String in ["source", "quake3"]:
		var distances := []
		for wet: bool in [false, true]:
			puddle.enabled = wet
			spawn(Vector3.ZERO, preset)
			command.move = FORWARD
			run(30)
			check(body.is_grounded(), preset)
			distances.append(-body.position.z)
		check_equal(
			distances[1] < distances[0] - 0.01, preset == "quake3", "%s: %s" % [preset, distances]
		)


func test_every_preset_climbs_out_at_a_ledge_but_not_a_cliff() -> void:
	_ocean()
	solid(Vector3(0, -4.8, -13), Vector3(10, 10, 20))
	solid(Vector3(20, 0, -13), Vector3(10, 10, 20))
	await settle()
	for preset in SurfMovement.get_preset_names():
		for x: float in [0, 20]:
			spawn(Vector3(x, -1.5, 0), preset)
			body.view_pitch = 0.4
			command.move = FORWARD
			run(200)
			var is_out := body.is_grounded() and absf(body.position.y - 0.2) < 0.01
			check_equal(is_out, x == 0, "%s at %s" % [preset, body.position])
