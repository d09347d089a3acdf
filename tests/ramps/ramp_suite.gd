extends "res://tests/support/suite.gd"
## What the ramp suites share. Distances are metres.

const Rig := preload("res://tests/support/rig.gd")
const SHAPES := ["STRAIGHT", "TURN", "DIP", "SPIRAL", "BOWL"]

var random := RandomNumberGenerator.new()


static func shaped(shape: String) -> SurfRamp3D:
	var ramp := SurfRamp3D.new()
	ramp.name = shape.capitalize()
	var constant := ClassDB.class_get_integer_constant("SurfRamp3D", "SHAPE_" + shape)
	ramp.curve = SurfRamp3D.create_curve(constant)
	return ramp


## Through points with no handles, as the editor's Add Point tool leaves them.
static func through(points: Array, tilts := []) -> SurfRamp3D:
	var ramp := SurfRamp3D.new()
	ramp.curve = Curve3D.new()
	for point: Vector3 in points:
		ramp.curve.add_point(point)
	for index in tilts.size():
		ramp.curve.set_point_tilt(index, tilts[index])
	return ramp


## Any settings that give no warning, on a curve that turns, dips and banks.
static func random_ramp(source: RandomNumberGenerator) -> SurfRamp3D:
	var points := [Vector3.ZERO]
	var tilts := [0.0]
	var heading := source.randf() * TAU
	for index in source.randi_range(2, 4):
		var way := Vector3(sin(heading), source.randf_range(-0.4, 0.25), -cos(heading))
		points.append(points[-1] + way * source.randf_range(15, 50))
		tilts.append(source.randf_range(-0.25, 0.25))
		heading += source.randf_range(-1, 1)
	var ramp := through(points, tilts)
	ramp.height = source.randf_range(5, 16)
	ramp.slope_angle = deg_to_rad(source.randf_range(52, 72))
	ramp.sides = source.randi_range(0, 2)
	ramp.top_width = maxf(source.randf_range(-6, 5), 0)
	ramp.thickness = maxf(source.randf_range(-2, 2), 0)
	if source.randf() < 0.4:
		ramp.height_curve = Curve.new()
		for along in [0.0, 0.5, 1.0]:
			ramp.height_curve.add_point(Vector2(along, source.randf_range(0.4, 1)))
	if ramp.get_warnings().is_empty():
		return ramp
	ramp.free()
	return random_ramp(source)


func add(node: Node3D) -> Node3D:
	stage.add_child(node)
	return node


## What a ray from high above meets.
func below(x: float, z: float, mask := 0xFFFFFFFF) -> Dictionary:
	return ray(Vector3(x, 100, z), Vector3(x, -100, z), mask)


func ray(from: Vector3, to: Vector3, mask := 0xFFFFFFFF) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	return stage.get_world_3d().direct_space_state.intersect_ray(query)


## A random point of a face, with Z along its normal and X along the ramp.
func spot_on(ramp: SurfRamp3D, arrays: Array) -> Transform3D:
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var first := random.randi() % (indices.size() / 3) * 3
	var corners := []
	for corner in 3:
		corners.append(ramp.global_transform * arrays[Mesh.ARRAY_VERTEX][indices[first + corner]])
	var normal := Plane(corners[0], corners[1], corners[2]).normal * signf(ramp.basis.determinant())
	var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
	var at := 4 * indices[first]
	var along := ramp.global_basis * Vector3(tangents[at], tangents[at + 1], tangents[at + 2])
	if normal.y < 0.2 or normal.y > 0.7:
		return spot_on(ramp, arrays)
	along = along.slide(normal).normalized()
	var point: Vector3 = (corners[0] + corners[1] + corners[2]) / 3.0
	return Transform3D(along, normal.cross(along), normal, point)


## A rider that no speed limit slows.
func rider(hull := "box") -> Rig:
	var made := Rig.new(stage, "source_surf", hull)
	made.movement.max_axis_speed = 1000.0
	made.unit = 1.0
	return made


## Whether the hull is over `depth` inside something.
func is_sunk(rig: Rig, depth: float) -> bool:
	var size := Vector3(rig.movement.hull_width, rig.movement.hull_height, rig.movement.hull_width)
	size -= Vector3.ONE * 2.0 * depth
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = BoxShape3D.new() if rig.hull == "box" else CapsuleShape3D.new()
	if rig.hull == "box":
		query.shape.size = size
	else:
		query.shape.radius = size.x / 2.0
		query.shape.height = size.y
	query.transform.origin = rig.position + rig.centre()
	return not stage.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


## Where a rider who holds into a ramp's left face is after each tick, from 1 m along it.
func ride_left_face(place: Transform3D, ticks := 100) -> PackedVector3Array:
	var rig := rider()
	rig.place(place * Vector3(-4.5, -5, -1), place.basis * Vector3(0, 0, -25))
	var path := PackedVector3Array()
	var surfed := 0
	var handedness := signf(place.basis.determinant())
	var way := -place.basis.z
	for tick in ticks:
		rig.hold(Vector2.RIGHT * handedness, atan2(-way.x, -way.z)).run()
		if rig.body.is_surfing():
			way = rig.body.get_surface_normal().cross(Vector3.UP) * handedness
		path.append(place.affine_inverse() * rig.position)
		surfed += int(rig.body.is_surfing())
	check(surfed > ticks / 3, "only %d ticks were surfed" % surfed)
	rig.body.free()
	return path
