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
