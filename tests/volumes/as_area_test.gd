extends "res://tests/volumes/field.gd"
## A volume is out of the physics engine until it is used as an ordinary Area3D.

const CLASSES := [
	"SurfVolume3D",
	"SurfTeleport3D",
	"SurfPush3D",
	"SurfJumpPad3D",
	"SurfGravityZone3D",
	"SurfLadder3D",
	"SurfWater3D",
	"SurfTimerZone3D"
]

var heard := []


func pool(properties := {}) -> Area3D:
	return place(SurfWater3D.new(), Vector3.ZERO, box(Vector3.ONE * 10), properties)


func crate(properties := {gravity_scale = 0.0}) -> RigidBody3D:
	return place(RigidBody3D.new(), Vector3.ZERO, box(Vector3.ONE), properties)


func frames(count := 4) -> void:
	for _frame in count:
		await get_tree().physics_frame


func is_in_engine(volume: Area3D) -> bool:
	return PhysicsServer3D.area_get_space(volume.get_rid()).is_valid()


func hit_by_ray() -> Variant:
	var ray := PhysicsRayQueryParameters3D.create(Vector3.UP * 20, Vector3.ZERO)
	ray.collide_with_areas = true
	return stage.get_world_3d().direct_space_state.intersect_ray(ray).get("collider")


func test_every_kind_leaves_the_engine_when_unused():
	var volumes := CLASSES.map(
		func(kind): return place(ClassDB.instantiate(kind), Vector3.ZERO, box(Vector3.ONE))
	)
	await frames(1)
	check_equal(volumes.filter(is_in_engine), [])


func test_crossings_need_no_engine():
	var volume: Area3D = gate(SurfVolume3D.new(), -2, {name = "Gate"})
	await frames()
	drift(Vector3.ZERO, Vector3.FORWARD * 60)
	run(5)
	check_equal([is_in_engine(volume), crossings], [false, ["+Gate", "-Gate"]])


func test_a_listener_turns_monitoring_on():
	var inside := crate()
	pool().body_entered.connect(heard.append)
	await frames()
	check_equal(heard, [inside])


func test_a_listener_that_comes_during_play_is_served():
	var inside := crate()
	var water := pool()
	await frames()
	water.body_entered.connect(heard.append)
	await frames()
	check_equal(heard, [inside])


func test_monitoring_that_was_turned_off_stays_off():
	var water := pool({monitoring = true})
	water.body_entered.connect(heard.append)
	water.monitoring = false
	crate()
	await frames()
	stage.remove_child(water)
	stage.add_child(water)
	await frames()
	check_equal([water.monitoring, heard], [false, []])


func test_monitoring_gives_overlaps():
	var inside := crate()
	var water := pool({monitoring = true})
	await frames()
	check_equal(water.get_overlapping_bodies(), [inside])


func test_a_layer_shows_it_to_rays_and_areas():
	var water := pool({collision_layer = 1})
	var other: Area3D = place(Area3D.new(), Vector3.RIGHT * 3, box(Vector3.ONE))
	await frames()
	check_equal([hit_by_ray(), other.get_overlapping_areas()], [water, [water]])


func test_overrides_act_on_rigid_bodies():
	pool({gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE, gravity_direction = Vector3.UP})
	var floating := crate({})
	await frames(10)
	check(floating.linear_velocity.y > 0.5, "it rises at %s" % floating.linear_velocity)


func test_damping_and_wind_keep_it_in_the_engine():
	var volumes := [
		pool({linear_damp_space_override = Area3D.SPACE_OVERRIDE_COMBINE}),
		pool({angular_damp_space_override = Area3D.SPACE_OVERRIDE_COMBINE}),
		pool({wind_force_magnitude = 1.0}),
	]
	await frames()
	check_equal(volumes.map(is_in_engine), [true, true, true])


func test_it_returns_where_it_now_is():
	var water := pool({position = Vector3.RIGHT * 100})
	await frames()
	water.position = Vector3.ZERO
	water.collision_layer = 1
	await frames()
	check_equal(hit_by_ray(), water)


func test_a_refresh_is_seen_in_the_next_frame_among_many():
	var volumes := range(200).map(func(_index): return pool())
	await frames()
	for volume in volumes:
		volume.collision_layer = 1
		volume.refresh_shapes()
	await frames(1)
	check(volumes.all(is_in_engine))


func test_a_disabled_volume_stays_out_until_it_is_enabled():
	var water := pool()
	await frames()
	water.process_mode = Node.PROCESS_MODE_DISABLED
	water.collision_layer = 1
	await frames()
	check_equal(hit_by_ray(), null, "disabled")
	water.process_mode = Node.PROCESS_MODE_INHERIT
	await frames()
	check_equal(hit_by_ray(), water, "enabled")


func test_a_scene_keeps_the_settings_that_area_3d_has_by_default():
	var scene := PackedScene.new()
	scene.pack(pool({monitoring = true, collision_layer = 1}))
	var copy: Area3D = scene.instantiate()
	check_equal([copy.monitoring, copy.collision_layer], [true, 1])
	copy.free()


## Jolt aborts when it runs out of tree nodes, which it reclaims only as it steps.
func test_thousands_can_come_and_go():
	ground()
	var level := Node3D.new()
	for index in 5000:
		pool({position = Vector3(index, 20, 0)}).reparent(level)
		if index % 500 == 0:
			await frames(1)
	for _load in 8:
		stage.add_child(level)
		await frames(2)
		check(not level.get_children().any(is_in_engine))
		stage.remove_child(level)
	level.free()
