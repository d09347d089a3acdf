extends "res://tests/movement/base.gd"
## Saving, restoring and stepping again.

const TICKS := 120
const SIGNALS := ["jumped", "landed", "surf_started", "surf_ended", "teleported", "stepped"]
const STARTS := {
	"in the air": Vector3(0, 90, 0),
	"on the ground": Vector3.ZERO,
	"on stairs": Vector3(0, 16, -125),
	"crouched": Vector3(-600, 0, 0),
	"on a platform": Vector3(0, 30, 600),
	"on a ramp": Vector3(1100, 620, 0),
}

var platform: Node3D


func build() -> void:
	Shapes.ground(stage)
	for i in 6:
		Shapes.box(stage, Vector3(-300, i * 8, -100 - i * 30), Vector3(300, i * 8 + 8, -400))
	Shapes.box(stage, Vector3(-700, 50, -200), Vector3(-500, 80, -40))
	platform = Shapes.box(
		stage, Vector3(-150, 1, 450), Vector3(150, 30, 750), AnimatableBody3D.new()
	)
	var ramp := Shapes.solids(stage, Shapes.prism(Shapes.slope(55, 700), 900, -900, 30), "trimesh")
	ramp.position = Vector3(1050, 600, 0) * UNIT
	await settle()


## A rig that has been at the start for a while.
func start_at(start: String, hull := "box") -> Rig:
	var player: Rig = rig("source_surf", hull).place(STARTS[start])
	player.command.crouch = start == "crouched"
	player.run(3 if start == "in the air" else 30)
	check_equal(player.body.is_surfing(), start == "on a ramp", start)
	check_equal(player.body.is_crouching(), start == "crouched", start)
	return player


func play_tick(player: Rig, tick: int) -> PackedByteArray:
	player.hold(Vector2(sin(tick * 0.11), -1), sin(tick * 0.05))
	player.command.jump = tick % 60 > 40
	player.command.crouch = tick % 70 < 25
	return player.run().body.save_state()


func play(player: Rig) -> Array:
	return range(TICKS).map(func(tick): return play_tick(player, tick))


func test_ticks_across_frames_repeat_bit_for_bit_inside_one():
	await build()
	var players := []
	for start: String in STARTS:
		for hull: String in Rig.hulls():
			var player := start_at(start, hull)
			players.append([player, player.body.save_state(), [], start + ", " + hull])
	for tick in TICKS:
		await get_tree().physics_frame
		for entry in players:
			entry[2].append(play_tick(entry[0], tick))
	for entry in players:
		check_equal(entry[0].body.load_state(entry[1]), OK)
		check(play(entry[0]) == entry[2], entry[3])
		var other := rig("source_surf", entry[0].hull)
		other.body.load_state(entry[1])
		check(play(other) == entry[2], entry[3] + ", in another body")


func test_a_restore_on_a_moving_platform_repeats():
	await build()
	var player := start_at("on a platform")
	for frame in 3:
		platform.position.x += 0.05
		await get_tree().physics_frame
		if frame < 2:
			player.run()
	var saved := player.body.save_state()
	var first := play(player)
	player.body.load_state(saved)
	check(play(player) == first, "repeats")
	player.body.load_state(saved)
	check_near(player.hold(Vector2.ZERO).run().position.x * UNIT, 0.15, 0.001, "is carried")


func test_ticks_from_process_agree_within_a_millimetre():
	await build()
	for start: String in STARTS:
		await get_tree().physics_frame
		var player := start_at(start)
		var saved := player.body.save_state()
		play(player)
		var expected := player.body.global_position
		player.body.load_state(saved)
		for tick in TICKS:
			if tick % 10 == 0:
				Engine.time_scale = [0.13, 0.0, 2.7, 1.0][tick % 4 + (tick % 3) % 2]
				await get_tree().process_frame
			play_tick(player, tick)
		check_near(player.body.global_position, expected, 0.001, start)
		Engine.time_scale = 1.0


func test_resimulating_silences_every_signal():
	await build()
	var player := start_at("on a ramp")
	var heard := []
	for signal_name: String in SIGNALS:
		var listener := func(_a = null, _b = null): heard.append(signal_name)
		player.body.connect(signal_name, listener)
	for resimulating in [true, false]:
		player.body.resimulating = resimulating
		for start in ["on the ground", "on a ramp", "in the air"]:
			player.place(STARTS[start])
			play(player)
		for signal_name: String in SIGNALS:
			check_equal(signal_name in heard, not resimulating, signal_name)


func test_the_manuals_prediction_example_converges():
	await build()
	var client := preload("prediction_example.gd").new()
	client.collision_layer = 0
	var server := rig()
	server.delta = 1.0 / Engine.physics_ticks_per_second
	var jumps := [0]
	client.jumped.connect(func(): jumps[0] += 1)
	var snapshots := []
	var press := func(next: SurfCommand):
		if client.get_tick() == 20:
			server.body.apply_impulse(Vector3.RIGHT * 4)
		snapshots.append(play_tick(server, client.get_tick()))
		for property in ["move", "yaw", "jump", "crouch"]:
			next.set(property, server.command.get(property))
	client.before_step.connect(press)
	stage.add_child(client)
	while client.get_tick() < 90:
		await get_tree().physics_frame
		if client.get_tick() == 23:
			check(client.global_position != server.body.global_position, "mispredicts the shove")
		if client.get_tick() > 8:
			client.reconcile(snapshots[-9])
	check_equal(client.save_state(), server.body.save_state(), "the same as the server")
	check_equal(jumps[0], 1, "replayed jumps are silent")
	client.view_yaw = 2.0
	client.reconcile(snapshots[-1])
	check_equal(client.view_yaw, 2.0, "the view stays the player's")
