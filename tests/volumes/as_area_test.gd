extends "res://tests/volumes/field.gd"
## A volume is still an ordinary Area3D, even among so many that the engine's tree is rearranged.

const COUNT := 200


func crowd() -> Array:
	var at := func(index: int) -> Vector3: return Vector3(index % 20, 0, index / 20) * 4
	return range(COUNT).map(func(i): return place(SurfWater3D.new(), at.call(i), box(Vector3.ONE)))


func test_each_of_a_crowd_finds_its_own_crate():
	var volumes := crowd()
	var crates := volumes.map(
		func(volume):
			return place(RigidBody3D.new(), volume.position, box(Vector3.ONE), {gravity_scale = 0})
	)
	await settle()
	await settle()
	for index in COUNT:
		check_equal(volumes[index].get_overlapping_bodies(), [crates[index]])


func test_another_area_hears_of_the_volumes_alone():
	var heard := []
	var watcher: Area3D = place(Area3D.new(), Vector3.ZERO, box(Vector3.ONE * 200))
	watcher.collision_mask = 0xFFFFFFFF
	watcher.area_shape_entered.connect(func(_rid, area, _theirs, _ours): heard.append(area))
	var volumes := crowd()
	await settle()
	await settle()
	check_equal(heard.size(), COUNT)
	check(volumes.all(heard.has), "it heard of each")


func test_a_crowd_may_hold_endless_empty_and_freed_volumes():
	crowd().slice(0, 50).map(func(volume): volume.free())
	place(SurfVolume3D.new(), Vector3.DOWN * 10, WorldBoundaryShape3D.new(), {name = "Floor"})
	stage.add_child(SurfVolume3D.new())
	await settle()
	drift(Vector3(-10, 0, 0), Vector3.DOWN * 60)
	run(20)
	check_equal(crossings, ["+Floor"])
