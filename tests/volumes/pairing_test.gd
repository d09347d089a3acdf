extends "res://tests/volumes/field.gd"
## Entries and exits stay in pairs when a script moves, restores or respawns the body.

const POOL := Vector3(0, 0, -10)


func room(volume: Area3D, at: Vector3, properties := {}) -> Variant:
	return place(volume, at, box(Vector3.ONE * 6), properties.merged({name = "V"}))


func test_a_restore_reports_what_it_changed() -> void:
	var water: SurfWater3D = room(SurfWater3D.new(), POOL)
	drift(Vector3.ZERO, Vector3.ZERO)
	run()
	var dry := body.save_state()
	body.teleport(POOL)
	run()
	var wet := body.save_state()
	check_equal(body.get_overlapping_volumes(), [water], "inside")
	for state in [wet, dry, wet]:
		body.load_state(state)
		run()
	check_equal(crossings, ["+V", "-V", "+V"])


func test_an_entry_during_resimulation_is_reported_afterwards() -> void:
	room(SurfVolume3D.new(), POOL)
	drift(Vector3.ZERO, Vector3.FORWARD * 60)
	body.resimulating = true
	run(10)
	check_equal(crossings, [], "silent")
	body.resimulating = false
	run(10)
	check_equal(crossings, ["+V", "-V"])
	check_equal(body.get_overlapping_volumes(), [], "outside")


func test_a_respawn_takes_nothing_with_it() -> void:
	var boost := {event = SurfVolumeEffect.EVENT_EXIT, velocity = Vector3.RIGHT * 30}
	room(SurfPush3D.new(), POOL, {effects = effects([boost])})
	drift(Vector3.ZERO, Vector3.ZERO)
	run()
	body.teleport(POOL)
	run(3)
	body.respawn()
	run(3)
	check_equal([body.position, crossings], [Vector3.ZERO, ["+V", "-V"]])


func test_a_volume_at_the_spawn_fires_in_every_life() -> void:
	room(SurfPush3D.new(), Vector3.ZERO, {mode = SurfPush3D.MODE_IMPULSE})
	drift(Vector3.ZERO, Vector3.ZERO)
	for life in 2:
		run()
		check_near(body.velocity, Vector3.FORWARD * 20, 1e-4, "life %d" % life)
		body.respawn()


func test_a_scripted_teleport_out_of_a_push_keeps_the_velocity() -> void:
	room(SurfPush3D.new(), POOL)
	drift(POOL, Vector3.ZERO)
	run(3)
	body.teleport(Vector3.ZERO)
	run(2)
	check_equal(body.velocity, Vector3.ZERO)


func test_a_new_volume_with_an_old_name_is_entered() -> void:
	var old: SurfVolume3D = room(SurfVolume3D.new(), Vector3.ZERO)
	drift(Vector3.ZERO, Vector3.ZERO)
	run()
	old.free()
	room(SurfVolume3D.new(), Vector3.ZERO)
	run(2)
	check_equal(crossings, ["+V", "+V"])


func test_leaving_the_start_by_a_teleport_volume_is_capped_too() -> void:
	room(SurfTimerZone3D.new(), Vector3.ZERO, {speed_limit = 5.0})
	gate(SurfTeleport3D.new(), -2.0, {destination = marker(POOL * 5)})
	drift(Vector3.ZERO, Vector3.FORWARD * 30)
	run(10)
	check_near(body.velocity, Vector3.FORWARD * 5, 1e-4)
