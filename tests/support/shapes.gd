extends RefCounted
## Builds static test geometry, in map units, as any of the kinds of collider that levels use.

const UNIT := 0.0254
## One convex shape a piece in one body, one body a piece, one triangle mesh, one mesh a piece.
const KINDS := ["convex", "bodies", "trimesh", "meshes"]


static func add(parent: Node, shape: Shape3D, at := Vector3.ZERO, body: Node3D = null) -> Node3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	if body == null:
		body = StaticBody3D.new()
	body.position = at * UNIT
	body.add_child(holder)
	parent.add_child(body)
	return body


## A box between two opposite corners. `body` may be any kind of physics body.
static func box(parent: Node, from: Vector3, to: Vector3, body: Node3D = null) -> Node3D:
	var shape := BoxShape3D.new()
	shape.size = (to - from).abs() * UNIT
	return add(parent, shape, (from + to) / 2.0, body)


## A floor whose top is at height 0.
static func ground(parent: Node, half_size := 4000.0) -> Node3D:
	return box(parent, Vector3(-half_size, -64, -half_size), Vector3(half_size, 0, half_size))


## A convex outline in the XY plane, as the ring of points at `z`.
static func ring(outline: Array, z: float, frame := Transform3D()) -> Array:
	return outline.map(func(point): return frame * Vector3(point.x, point.y, z))


## The outline drawn from z = `near` to z = `far`, cut into `count` pieces.
static func prism(outline: Array, near: float, far: float, count := 1) -> Array:
	var pieces := []
	for i in count:
		var ends := [lerpf(near, far, float(i) / count), lerpf(near, far, (i + 1.0) / count)]
		pieces.append([ring(outline, ends[0]), ring(outline, ends[1])])
	return pieces


## The outline of a ramp whose ridden face passes through the origin and descends toward +X.
static func slope(degrees: float, half_length := 1000.0) -> Array:
	var down := Vector2.from_angle(-deg_to_rad(degrees)) * half_length
	return [-down, down, Vector2(-down.x, down.y)]


## Adds convex pieces, each a pair of matching rings, and returns the node that holds them.
static func solids(parent: Node, pieces: Array, kind := "convex") -> Node3D:
	var root := StaticBody3D.new()
	parent.add_child(root)
	var all_faces := PackedVector3Array()
	for piece: Array in pieces:
		var points := PackedVector3Array((piece[0] + piece[1]).map(func(p): return p * UNIT))
		var shape: Shape3D = ConvexPolygonShape3D.new()
		if kind == "trimesh":
			all_faces.append_array(_faces(points))
			continue
		if kind == "meshes":
			shape = mesh(_faces(points))
		else:
			shape.points = points
		if kind == "convex":
			var holder := CollisionShape3D.new()
			holder.shape = shape
			root.add_child(holder)
		else:
			add(root, shape)
	if kind == "trimesh":
		add(root, mesh(all_faces))
	return root


## A grid of 1 m squares through the origin, descending toward +X.
static func grid(parent: Node, degrees: float, across: Vector2i, along: Vector2i) -> Node3D:
	var down := Vector3.RIGHT.rotated(Vector3.FORWARD, deg_to_rad(degrees))
	var faces := PackedVector3Array()
	for i in range(across.x, across.y):
		for k in range(along.x, along.y):
			for corner in [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]:
				faces.append(down * (i + corner[0]) + Vector3.BACK * (k + corner[1]))
	return add(parent, mesh(faces))


static func mesh(faces: PackedVector3Array) -> ConcavePolygonShape3D:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


## The outward-facing triangles of a piece, caps included.
static func _faces(points: PackedVector3Array) -> PackedVector3Array:
	var count := points.size() >> 1
	var triangles := []
	for i in count:
		var j := (i + 1) % count
		triangles.append_array([[i, i + count, j + count], [i, j + count, j]])
		if i > 0 and j > 0:
			triangles.append_array([[0, i, j], [count, i + count, j + count]])
	var centre := Vector3.ZERO
	for point in points:
		centre += point / points.size()
	var faces := PackedVector3Array()
	for triangle: Array in triangles:
		var corners := triangle.map(func(index): return points[index])
		if Plane(corners[0], corners[1], corners[2]).is_point_over(centre):
			corners.reverse()
		faces.append_array(corners)
	return faces
