extends "res://tests/movement/base.gd"
## Boarding and leaving ramps, and what they meet: ridges, creases, walls, floors and obstacles.

## Twice the most that a tick's half-step of gravity adds to the energy, in (u/s)².
const ENERGY_NOISE := 12.0


## Calls `scenario(rig, label)` for every kind of collider and every hull.
func on_every_kind(pieces: Array, scenario: Callable, extras := func(): pass) -> void:
	for kind: String in Shapes.KINDS:
		await rebuild(
			func():
				Shapes.solids(stage, pieces, kind)
				extras.call()
		)
		for hull: String in Rig.hulls():
			scenario.call(rig("source_surf", hull), "%s, %s" % [kind, hull])


func ramp(degrees := 55.0, count := 40) -> Array:
	return Shapes.prism(Shapes.slope(degrees), 500, -5500, count)


## Rides with no input. Energy never rises, and speed along -Z is kept. The hull may be
## raised by `free_lift` without paying for it in speed.
func check_coasting(rider: Rig, ticks: int, label: String, free_lift := 0.0) -> void:
	var allowance: float = ENERGY_NOISE + free_lift * rider.movement.gravity / UNIT
	var along := rider.velocity.z
	var least := rider.energy()
	for tick in ticks:
		var from := rider.position
		rider.run()
		var is_steady: bool = absf(rider.velocity.z / along - 1.0) < 0.001
		var has_moved: bool = (rider.position.z - from.z) / (along * rider.delta) > 0.99
		if not check(is_steady and has_moved, "%s stopped on tick %d" % [label, tick]):
			return
		if not check(rider.energy() <= least + allowance, label + " gained energy"):
			return
		least = minf(least, rider.energy())


func test_holding_into_a_ramp_keeps_height_and_speed():
	var scenario := func(rider: Rig, label: String):
		rider.place_on(Vector3.ZERO, slope_normal(60), Vector3.FORWARD * 1000)
		var height: float = rider.hold(Vector2.LEFT).run(2).position.y
		var fault := func():
			var lost_height := rider.position.y < height - 0.01
			return lost_height or rider.body.is_grounded() or not rider.body.is_surfing()
		check_equal(rider.ticks_until(fault, rider.ticks_in(5)), -1, label)
		check_near(rider.velocity.z, -1000, 1, label)
	await on_every_kind(ramp(60), scenario)


func test_boarding_at_any_angle_is_one_exact_clip():
	var normal := slope_normal(55)
	var scenario := func(rider: Rig, label: String):
		var random := RandomNumberGenerator.new()
		random.seed = 5
		rider.movement.gravity = 0.0
		for attempt in 40:
			var along := normal.cross(Vector3.BACK).rotated(normal, random.randf() * TAU)
			var dive := deg_to_rad(random.randf_range(1, 90))
			var velocity := (along * cos(dive) - normal * sin(dive)) * random.randf_range(100, 3000)
			# Aim at a seam, or just beside one.
			var seam := Vector3(0, 0, -1000 + random.randf_range(-20, 20) * (attempt % 2))
			rider.place_on(seam, normal, velocity)
			rider.place(
				rider.position - velocity * rider.delta * random.randf_range(1, 2), velocity
			)
			rider.run(4 + int(0.5 / (-velocity.dot(normal) * rider.delta)))
			var error := 0.001 * velocity.length()
			check_near(rider.velocity, velocity.slide(normal), error, "%s, %d" % [label, attempt])
	await on_every_kind(ramp(), scenario)


func test_leaving_any_edge_of_a_ramp_changes_nothing():
	var normal := slope_normal(55)
	var uphill := Vector3.BACK.cross(normal)
	var scenario := func(rider: Rig, label: String):
		rider.movement.gravity = 0.5 * UNIT
		for direction: Vector3 in [Vector3.BACK, uphill, -uphill, uphill + Vector3.BACK * 0.5]:
			var ends := [0]
			rider.body.surf_ended.connect(func(): ends[0] += 1)
			rider.place_on(Vector3.ZERO, normal, direction * 1500 - normal * 20).run(60)
			check_near(rider.velocity, direction * 1500, 1.0, "%s, toward %s" % [label, direction])
			check(not rider.body.is_surfing() and ends[0] == 1, label + " ends its ride once")
	await on_every_kind(ramp(), scenario)


func test_riding_along_and_over_a_ridge():
	var roof := [Vector2(0, 0), Vector2(400, -600), Vector2(-400, -600)]
	var scenario := func(rider: Rig, label: String):
		var normal := Vector3(3, 2, 0).normalized()
		rider.place_on(Vector3(20, -30, 0), normal, Vector3(-260, 390, -1500))
		rider.movement.ground_friction = 0.0
		check_coasting(rider, 70, label + ", over")
		check(rider.position.x < -30, label + " is on the far side")
		rider.place(Vector3(0, 20, 0), Vector3.FORWARD * 1500)
		# A capsule that balances on the ridge of convex pieces bobs by 0.13.
		check_coasting(rider, 70, label + ", along", SKIN if "capsule" in label else 0.0)
	await on_every_kind(Shapes.prism(roof, 500, -5500, 30), scenario)


func test_two_ramps_in_a_v():
	var mirrored := Shapes.slope(60).map(func(point): return point * Vector2(-1, 1))
	var scenario := func(rider: Rig, label: String):
		var normal := slope_normal(55)
		rider.place_on(Vector3.BACK.cross(normal) * 150, normal, Vector3.FORWARD * 1500)
		check_coasting(rider, 200, label)
		check_near(rider.gap(Vector3.ZERO, normal), 0, SKIN, label + " rests in the crease")
		check(rider.body.is_surfing(), label + " is surfing")
	await on_every_kind(ramp() + Shapes.prism(mirrored, 500, -5500, 27), scenario)


func test_a_ramp_along_a_wall():
	var wall := [Vector2(60, 900), Vector2(99, 900), Vector2(99, -900), Vector2(60, -900)]
	var scenario := func(rider: Rig, label: String):
		rider.place_on(Vector3.ZERO, slope_normal(55), Vector3.FORWARD * 1500)
		check_coasting(rider, 200, label)
		check_near(rider.position.x, 44, SKIN, label + " is against the wall")
	await on_every_kind(ramp() + Shapes.prism(wall, 500, -5500, 23), scenario)


func test_a_ramp_that_meets_a_floor():
	var normal := slope_normal(55)
	var scenario := func(rider: Rig, label: String):
		rider.place_on(Vector3.BACK.cross(normal) * 100, normal, Vector3.FORWARD * 1500)
		check(rider.ticks_until(rider.body.is_grounded, 100) > 0, label + " lands")
		check_near(rider.velocity.z, -1500, 1.5, label)
		check_near(rider.position.y, 0, SKIN, label)

		rider.stand(Vector3(60, 0, 0)).head(Vector3.LEFT)
		var climbs := func(): return rider.position.y > SKIN or not rider.body.is_grounded()
		check_equal(rider.ticks_until(climbs, 80), -1, label + " cannot walk up")
		rider.stand(Vector3(60, 0, 0), Vector3.LEFT * 1200).run(8)
		check(rider.body.is_surfing() and rider.velocity.y > 400, label + " runs up at speed")
	await on_every_kind(ramp(), scenario, func(): Shapes.ground(stage, 6000))


func test_real_obstacles_stop_the_rider():
	var normal := slope_normal(55)
	var scenario := func(rider: Rig, label: String):
		rider.place_on(Vector3.ZERO, normal, Vector3.FORWARD * 3000).hold(Vector2.LEFT).run(40)
		check(rider.position.z > -1000 and absf(rider.velocity.z) < 1, label + " hits the wall")
		rider.place_on(Vector3.FORWARD * 2000, normal, Vector3.FORWARD * 1500).run(30)
		check(rider.velocity.z > -1300, "%s hits the ledge: %s" % [label, rider.velocity])
	var wall := func(): Shapes.box(stage, Vector3(-900, -900, -1000), Vector3(900, 900, -1001))
	var raised := Shapes.slope(55).map(func(point): return point + Vector2(normal.x, normal.y) * 4)
	await on_every_kind(ramp() + Shapes.prism(raised, -2400, -3000), scenario, wall)


func test_pieces_that_are_slightly_out_of_line():
	var random := RandomNumberGenerator.new()
	random.seed = 8
	var pieces := []
	for i in 30:
		var drift := Vector2(random.randf_range(-0.25, 0.25), random.randf_range(-0.25, 0.25))
		var outline := Shapes.slope(55).map(func(point): return point + drift)
		pieces += Shapes.prism(outline, 200 - i * 200, -i * 200 + random.randf() * 0.5)
	var scenario := func(rider: Rig, label: String):
		rider.place_on(Vector3.BACK * 100, slope_normal(55), Vector3.FORWARD * 1700, 1.0)
		check_near(rider.hold(Vector2.LEFT).run(200).velocity.z, -1700, 1.7, label)
	await on_every_kind(pieces, scenario)


func test_a_very_large_brush():
	var huge := Shapes.prism(Shapes.slope(55, 8000), 16000, -16000)
	var scenario := func(rider: Rig, label: String):
		var normal := slope_normal(55)
		rider.place_on(Vector3.BACK * 9000, normal, Vector3.FORWARD * 3000, 3.0)
		check_coasting(rider, 200, label)
		check_near(rider.gap(Vector3.ZERO, normal), 0, 0.5, label + " is on the face")
		check_near(rider.velocity.slide(Vector3.BACK).length(), 2400 * normal.x, 10, label)
	await on_every_kind(huge, scenario)


func test_a_triangle_grid_is_as_fast_as_one_solid():
	for degrees in [30, 60]:
		var normal := slope_normal(degrees)
		var ends := []
		for build: Callable in [
			func(): Shapes.solids(stage, Shapes.prism(Shapes.slope(degrees), 200, -4000)),
			func(): Shapes.grid(stage, degrees, Vector2i(-6, 14), Vector2i(-95, 3)),
		]:
			await rebuild(build)
			ends.append([])
			for hull in Rig.hulls():
				for speed in [250, 700, 1500, 3400]:
					var rider: Rig = rig("source_surf", hull).hold(Rig.FORWARD)
					rider.place_on(Vector3.ZERO, normal, Vector3.FORWARD * speed).run(60)
					ends[-1].append(rider.velocity.length())
		for i in ends[0].size():
			check_near(ends[1][i], ends[0][i], 0.005 * ends[0][i], "%d°, run %d" % [degrees, i])


func test_no_tunnelling_through_2_cm_at_300_metres_a_second():
	var thin := 0.02 / UNIT
	var wall := [Vector2(-500, -500), Vector2(500, -500), Vector2(500, 500), Vector2(-500, 500)]
	var scenario := func(rider: Rig, label: String):
		rider.movement.max_axis_speed = 1000.0
		for offset in 12:
			rider.place(Vector3(0, 0, 217 + offset * 15), Vector3.FORWARD * 300 / UNIT).run(3)
			check_near(rider.position.z, 16, SKIN, label)
			check_near(rider.velocity.z, 0, 0.1, label)
	await on_every_kind(Shapes.prism(wall, 0, -thin), scenario)
