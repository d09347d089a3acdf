extends RefCounted
## Collects faces into one mesh, with one surface for each material.

## The material and vertex colour of the faces that follow.
var material: String = "block"
var color: Color = Color.WHITE

var _surfaces: Dictionary[String, SurfaceTool] = {}


func use(material_name: String, vertex_color: Color) -> void:
	material = material_name
	color = vertex_color


## A convex face seen from the side that [param outward] points to, whichever way it is wound.
func face(corners: Array[Vector3], uvs: Array[Vector2], outward: Vector3) -> void:
	var surface: SurfaceTool = _surface()
	var normal: Vector3 = Plane(corners[0], corners[1], corners[2]).normal
	var flipped: bool = normal.dot(outward) < 0.0
	surface.set_normal(-normal if flipped else normal)
	for fan: int in range(1, corners.size() - 1):
		for corner: int in [0, fan + 1, fan] if flipped else [0, fan, fan + 1]:
			surface.set_uv(uvs[corner])
			surface.add_vertex(corners[corner])


## Another mesh's surface, moved by [param offset] and with other UVs.
func triangles(arrays: Array, uvs: PackedVector2Array, offset: Vector3) -> void:
	var surface: SurfaceTool = _surface()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		surface.set_normal(normals[index])
		surface.set_uv(uvs[index])
		surface.add_vertex(vertices[index] + offset)


## A face between two cross-sections, each a pair of points. U is given for each cross-section,
## and V for each point of a pair.
func strip(near: Array[Vector3], far: Array[Vector3], u: Vector2, v: Vector2, out: Vector3) -> void:
	face(
		[near[0], near[1], far[1], far[0]],
		[Vector2(u.x, v.x), Vector2(u.x, v.y), Vector2(u.y, v.y), Vector2(u.y, v.x)],
		out
	)


## A box between two opposite corners, given in [param frame].
func box(frame: Transform3D, from: Vector3, to: Vector3) -> void:
	var bounds: AABB = AABB(from, to - from).abs()
	for axis: int in 3:
		var u: int = Vector3.AXIS_Z if axis == Vector3.AXIS_X else Vector3.AXIS_X
		var v: int = Vector3.AXIS_Z if axis == Vector3.AXIS_Y else Vector3.AXIS_Y
		for end: int in 2:
			var corners: Array[Vector3] = []
			var uvs: Array[Vector2] = []
			for share: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
				var corner: Vector3 = bounds.position
				corner[axis] += bounds.size[axis] * end
				corner[u] += bounds.size[u] * share.x
				corner[v] += bounds.size[v] * share.y
				corners.append(frame * corner)
				uvs.append(Vector2(corner[u], bounds.end[v] - corner[v]))
			face(corners, uvs, frame.basis[axis] * (end - 0.5))


## [param materials] is shared between meshes, so that the file names each material once.
func to_node(node_name: String, materials: Dictionary[String, Material]) -> MeshInstance3D:
	var mesh: ArrayMesh = ArrayMesh.new()
	for material_name: String in _surfaces:
		if not materials.has(material_name):
			materials[material_name] = StandardMaterial3D.new()
			materials[material_name].resource_name = material_name
		_surfaces[material_name].set_material(materials[material_name])
		_surfaces[material_name].index()
		_surfaces[material_name].commit(mesh)
	var node: MeshInstance3D = MeshInstance3D.new()
	node.name = node_name
	node.mesh = mesh
	return node


## The current material's surface, set to the current colour.
func _surface() -> SurfaceTool:
	if not _surfaces.has(material):
		_surfaces[material] = SurfaceTool.new()
		_surfaces[material].begin(Mesh.PRIMITIVE_TRIANGLES)
	_surfaces[material].set_color(color.srgb_to_linear())
	return _surfaces[material]
