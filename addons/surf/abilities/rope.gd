extends MeshInstance3D
## The grapple's rope.

const _RADIUS: float = 0.012
const _COLOR: Color = Color("2b2118")
## Where it starts, from the eyes. From the eyes themselves it would be seen end on.
const _HAND: Vector3 = Vector3(0.25, -0.3, -0.1)


func _init() -> void:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = _COLOR
	var cylinder: CylinderMesh = CylinderMesh.new()
	cylinder.height = 1.0
	cylinder.top_radius = _RADIUS * 3.0
	cylinder.bottom_radius = _RADIUS
	cylinder.radial_segments = 6
	cylinder.rings = 0
	cylinder.material = material
	mesh = cylinder
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


## It is thicker at the hook, which would otherwise be too far away to see.
func stretch(eyes: Transform3D, anchor: Vector3) -> void:
	var hand: Vector3 = eyes * _HAND
	var span: Vector3 = anchor - hand
	visible = not span.is_zero_approx()
	if visible:
		var turn: Basis = Basis(Quaternion(Vector3.UP, span.normalized()))
		global_transform = Transform3D(turn.x, span, turn.z, hand + span / 2.0)
