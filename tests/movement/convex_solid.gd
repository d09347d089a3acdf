extends RefCounted
## A turned box or wedge in the physics engine, and its exact geometry in metres.

const Rig := preload("res://tests/support/rig.gd")
const Shapes := preload("res://tests/support/shapes.gd")
const KINDS := ["box", "scaled box", "wedge", "scaled wedge", "box mesh", "wedge mesh"]

var corners := PackedVector3Array()
## Pairs of corners.
var edges: Array[PackedVector3Array] = []
var normals := PackedVector3Array()


func _init(parent: Node, kind: String, size: Vector3, place: Transform3D) -> void:
	var scale := 4.0 if kind.begins_with("scaled") else 1.0
	var mesh: PrimitiveMesh = PrismMesh.new() if "wedge" in kind else BoxMesh.new()
	mesh.size = size / scale
	var shape: Shape3D = mesh.create_convex_shape()
	if "mesh" in kind:
		shape = mesh.create_trimesh_shape()
	elif "box" in kind:
		shape = BoxShape3D.new()
		shape.size = mesh.size
	place = place.scaled_local(Vector3.ONE * scale)
	Shapes.add(parent, shape).transform = place

	var faces := place * mesh.get_faces()
	for i in range(0, faces.size(), 3):
		normals.append(Plane(faces[i], faces[i + 1], faces[i + 2]).normal)
		for k in 3:
			var ends := PackedVector3Array([faces[i + k], faces[i + (k + 1) % 3]])
			if ends[0] < ends[1]:
				edges.append(ends)
			if not ends[0] in corners:
				corners.append(ends[0])


## How far the standing hull is beyond the whole solid along a unit direction.
func gap_along(player: Rig, direction: Vector3) -> float:
	var furthest := -INF
	for corner in corners:
		furthest = maxf(furthest, corner.dot(direction))
	return player.gap(direction * furthest / player.unit, direction) * player.unit


## The distance to a box or capsule hull, negative in an overlap; or a part of it over `enough`.
func gap(player: Rig, enough: float) -> float:
	var widest := -INF
	for normal in normals:
		widest = maxf(widest, gap_along(player, normal))
		if widest > enough:
			return widest
	for direction in _ways_past_edges(player):
		widest = maxf(widest, maxf(gap_along(player, direction), gap_along(player, -direction)))
	return widest


func _ways_past_edges(player: Rig) -> Array:
	var ways := [Vector3.RIGHT, Vector3.UP, Vector3.BACK]
	var radius := player.movement.hull_width / 2.0
	var low := player.body.global_position + Vector3.UP * radius
	var high := low + Vector3.UP * (player.movement.hull_height - 2.0 * radius)
	for ends in edges:
		if player.hull == "box":
			for axis in 3:
				ways.append((ends[1] - ends[0]).cross(ways[axis]).normalized())
		else:
			var pair := Geometry3D.get_closest_points_between_segments(low, high, ends[0], ends[1])
			ways.append(pair[1].direction_to(pair[0]))
	return ways.filter(func(way): return way.is_normalized())
