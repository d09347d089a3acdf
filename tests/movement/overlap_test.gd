extends "res://tests/movement/base.gd"
## Getting out of solids, and being pressed by them.


func test_a_body_that_starts_in_a_solid_gets_out():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(200, 0, -40), Vector3(280, 80, 40))
	for side in [-1, 1]:
		Shapes.box(stage, Vector3(-300 + side * 10, 0, -30), Vector3(-300 + side * 50, 70, 30))
	await settle()
	for hull in Rig.hulls():
		for start in [
			Vector3(0, -1, 0), Vector3(0, -25, 0), Vector3(235, 10, 5), Vector3(-300, 0, 0)
		]:
			var freed: Rig = rig("source_surf", hull).place(start).run(60)
			var label := "%s from %s to %s" % [hull, start, freed.position]
			check(freed.body.is_grounded() and freed.position.y > -SKIN, label)
			check(not freed.body.test_move(freed.body.global_transform, Vector3.UP * 0.01), label)


func test_a_body_with_no_way_out_says_so_once():
	for layer in range(-8, 9):
		Shapes.box(stage, Vector3(-900, layer * 40, -900), Vector3(900, layer * 40 + 30, 900))
	await settle()
	expect_warning("cannot get out")
	var stuck: Rig = rig().hold(Rig.FORWARD).run(100)
	check_near(stuck.position, Vector3.ZERO, 0.001, "it stays put")
	check(stuck.place(Vector3.UP * 350).run(5).body.is_grounded(), "a teleport frees it")


func test_a_body_inside_a_mesh_floor_ends_on_top():
	var outline := [Vector2(-400, -60), Vector2(400, -60), Vector2(400, 70), Vector2(-400, 70)]
	Shapes.solids(stage, Shapes.prism(outline, 400, -400), "trimesh")
	Shapes.grid(stage, 0, Vector2i(20, 30), Vector2i(-5, 5))
	await settle()
	check_near(rig().run(30).position, Vector3.UP * 70, SKIN, "a closed mesh")
	var below := Vector3(1000, -100, 0)
	check(rig().place(below).run(5).position.y < below.y, "an open one overhead lifts nobody")


func test_a_bare_node_added_with_a_thick_csg_floor_ends_on_top():
	var slab := CSGBox3D.new()
	slab.size = Vector3(20, 3, 20)
	slab.use_collision = true
	var body := SurfCharacterBody3D.new()
	stage.add_child(slab)
	stage.add_child(body)
	for frame in 10:
		await get_tree().physics_frame
	check_near(body.position, Vector3.UP * 1.5, SKIN * UNIT)


func test_csg_that_appears_around_a_body_later_lifts_it_on_top():
	for wait in [5, 18, 43]:
		for is_standing in [true, false]:
			await rebuild(func(): Shapes.ground(stage))
			var buried: Rig = rig().place(Vector3.UP * (0 if is_standing else 900)).run(wait)
			var slab := CSGBox3D.new()
			slab.size = Vector3(20, 4, 20)
			slab.position.y = buried.body.position.y + (1.5 if is_standing else 0.5)
			slab.use_collision = true
			stage.add_child(slab)
			await get_tree().process_frame
			await settle()
			buried.run(40)
			var label := "after %d ticks, standing: %s" % [wait, is_standing]
			check_near(buried.body.position.y, slab.position.y + 2, SKIN * UNIT, label)


func test_a_room_in_a_closed_mesh_lifts_nobody():
	var block := CSGBox3D.new()
	block.size = Vector3(20, 3, 20)
	block.position.y = 1.2
	block.use_collision = true
	var room := CSGBox3D.new()
	room.size = Vector3(18, 2.4, 18)
	room.operation = CSGShape3D.OPERATION_SUBTRACTION
	block.add_child(room)
	stage.add_child(block)
	Shapes.box(stage, Vector3(-40, 0, -40), Vector3(40, 8, 40))
	await get_tree().process_frame
	await settle()
	check_near(rig().place(Vector3.UP * 8).run(70).position.y, 8.0, SKIN, "on a crate")
	check_near(rig().place(Vector3.RIGHT * 99).run(70).position.y, 0.0, SKIN, "on its floor")


func test_two_bodies_on_one_spot_part_and_stay():
	Shapes.ground(stage)
	var pair := [rig(), rig()]
	for each: Rig in pair:
		each.body.collision_layer = 1
	for frame in 30:
		await get_tree().physics_frame
		for each: Rig in pair:
			each.run()
	check(pair[0].position.distance_to(pair[1].position) > 31.5, "apart")
	check(pair.all(func(each): return each.position.length() < 64), "near where they began")


## Runs solid bodies, made in this order, from one spot. Returns their places by name.
func part(names: Array, frames := 12) -> Dictionary:
	var crowd := {}
	for each_name: String in names:
		crowd[each_name] = rig()
		crowd[each_name].body.name = each_name
		crowd[each_name].body.collision_layer = 1
	for frame in frames:
		await get_tree().physics_frame
		for each: Rig in crowd.values():
			each.run()
	var places := {}
	for each_name: String in names:
		check(crowd[each_name].body.get_collision_exceptions().is_empty(), "no exception stays")
		places[each_name] = crowd[each_name].position
		crowd[each_name].body.free()
	return places


func test_a_crowd_parts_the_same_way_whatever_its_ids():
	Shapes.ground(stage)
	for count in [2, 5, 24]:
		var names := range(count).map(func(index): return "Player%d" % index)
		var places := await part(names)
		names.reverse()
		check_equal(await part(names), places, "%d bodies, made in the other order" % count)
		var closest := INF
		for first: String in names:
			check_near(places[first].y, 0.0, SKIN, "on the floor")
			for second: String in names.filter(func(other): return other != first):
				var apart: Vector3 = (places[first] - places[second]).abs()
				closest = minf(closest, maxf(apart.x, apart.z))
		check(closest > 32 - SKIN, "%d bodies are %.1f apart" % [count, closest])


func test_a_crowd_with_no_room_stays_in_its_cell_and_on_its_ledge():
	Shapes.box(stage, Vector3(-40, -16, -40), Vector3(40, 0, 40))
	Shapes.box(stage, Vector3(24, 0, -40), Vector3(28, 200, 40))
	for place: Vector3 in (await part(range(12).map(str), 30)).values():
		check(place.x < 8 + SKIN and place.y > -SKIN, "at %s" % place)


func test_a_body_put_in_a_low_room_crouches_there():
	for roof in [4, 16, 256]:
		await rebuild(
			func():
				Shapes.ground(stage)
				Shapes.box(stage, Vector3(-500, 56, -500), Vector3(500, 56 + roof, 500))
		)
		for hull in Rig.hulls():
			var low: Rig = rig("source_surf", hull).place(Vector3.UP).run(20)
			check(low.body.is_crouching(), "%s under %d" % [hull, roof])
			check_near(low.position, Vector3.ZERO, SKIN, "%s under %d" % [hull, roof])


func test_a_body_put_in_a_narrow_cell_passes_none_of_its_walls():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(-16, 80, -16), Vector3(16, 84, 16))
	for side in [-1, 1]:
		Shapes.box(stage, Vector3(side * 12, 0, -16), Vector3(side * 16, 80, 16))
		Shapes.box(stage, Vector3(-16, 0, side * 12), Vector3(16, 80, side * 16))
	await settle()
	expect_warning("cannot get out")
	check_near(rig().run(40).position, Vector3.ZERO, 0.001)


func test_a_thin_fast_wall_pushes_the_body_ahead_of_it():
	Shapes.ground(stage)
	for speed in [15.0, 40.0, 55.0]:
		var wall := Shapes.box(
			stage, Vector3(-108, 0, -900), Vector3(-100, 200, 900), AnimatableBody3D.new()
		)
		await settle()
		var pushed := []
		for hull in Rig.hulls():
			for offset in range(0, 36, 4):
				pushed.append(rig("source_surf", hull).stand(Vector3.RIGHT * offset))
				pushed[-1].delta = 1.0 / Engine.physics_ticks_per_second
				pushed[-1].head(Vector3.LEFT * (offset % 8) + Vector3.BACK)
		for frame in 24:
			wall.position.x += speed / Engine.physics_ticks_per_second
			await get_tree().physics_frame
			for each: Rig in pushed:
				each.run()
		for each: Rig in pushed:
			var lead := each.position.x - wall.position.x / UNIT
			check_near(lead, 20.0, 2 * SKIN, "%s at %d m/s" % [each.hull, speed])
		wall.free()


func test_a_door_presses_nobody_through_a_wall():
	Shapes.ground(stage)
	Shapes.box(stage, Vector3(40, 0, -900), Vector3(48, 900, 900))
	var door := Shapes.box(
		stage, Vector3(-420, 0, -900), Vector3(-20, 900, 900), AnimatableBody3D.new()
	)
	await settle()
	var pressed: Rig = rig().stand()
	var alarms := [0]
	pressed.body.got_stuck.connect(func(): alarms[0] += 1)
	expect_warning("cannot get out")
	for frame in 80:
		door.position.x += 0.6 * UNIT
		await get_tree().physics_frame
		pressed.run()
	check(pressed.position.x < 40, "still on this side, at %s" % pressed.position)
	check_equal(alarms[0], 1, "got_stuck")
