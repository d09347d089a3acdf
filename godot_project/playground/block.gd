@tool
extends StaticBody3D
## A box or a prism that stands on its origin, or rows of them.

const TILES: Shader = preload("res://look/tiles.gdshader")
const SEAM: float = 0.04

@export var size: Vector3 = Vector3.ONE:
	set(value):
		size = value
		_build()
@export var tint: Color = Color("aaa69c"):
	set(value):
		tint = value
		_build()
## A ridge along Z, in place of a flat top.
@export var is_prism: bool = false:
	set(value):
		is_prism = value
		_build()
## How many copies stand in a row, and how many rows there are.
@export var copies: Vector2i = Vector2i.ONE:
	set(value):
		copies = value
		_build()
@export var copy_step: Vector3 = Vector3.ZERO:
	set(value):
		copy_step = value
		_build()
@export var row_step: Vector3 = Vector3.ZERO:
	set(value):
		row_step = value
		_build()
## Draws the copies a little small. They still collide at full size.
@export var shows_seams: bool = false:
	set(value):
		shows_seams = value
		_build()
## Off for a block that moves or changes during play, which must be drawn by itself.
@export var is_fixed: bool = true

var visual: MeshInstance3D


func _ready() -> void:
	add_to_group(&"playground_block")
	visual = MeshInstance3D.new()
	add_child(visual)
	_build()


func _build() -> void:
	if visual == null:
		return
	for collider: Node in get_children():
		if collider is CollisionShape3D:
			collider.free()
	var mesh: PrimitiveMesh = PrismMesh.new() as PrimitiveMesh if is_prism else BoxMesh.new()
	mesh.set(&"size", size - Vector3.ONE * (SEAM if shows_seams else 0.0))
	var shape: Shape3D = _shape(mesh)
	var surface: SurfaceTool = SurfaceTool.new()
	for row: int in copies.y:
		for copy: int in copies.x:
			var collider: CollisionShape3D = CollisionShape3D.new()
			collider.shape = shape
			collider.position = Vector3.UP * size.y / 2.0 + copy_step * copy + row_step * row
			add_child(collider)
			surface.append_from(mesh, 0, collider.transform)
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = TILES
	material.set_shader_parameter(&"tint", tint)
	visual.mesh = surface.commit()
	visual.material_override = material


func _shape(mesh: Mesh) -> Shape3D:
	if is_prism:
		return mesh.create_convex_shape(false)
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	return box
