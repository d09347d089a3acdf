extends RefCounted
## A scene of right and wrong set-ups, for the editor to judge.


static func save(path: String) -> void:
	var scene := Node3D.new()
	scene.name = "Scene"
	_add(scene, SurfRunTimer.new(), "LostTimer")
	_add(_add_body(scene, "Bare"), SurfRunTimer.new(), "Timer")
	_add_body(scene, "Scaled").scale *= 2.0
	_add_body(scene, "Rolled").rotation.z = 0.5
	_add_body(scene, "Turned").rotation = Vector3(0.5, 2.0, 0.0)
	_add_body(scene, "Box", [BoxShape3D.new()])
	_add_body(scene, "Sphere", [SphereShape3D.new()])
	_add_body(scene, "Cylinder", [CylinderShape3D.new()], 1.0)
	_add_body(scene, "Sunk", [CapsuleShape3D.new()], 0.0)
	_add_body(scene, "Two", [BoxShape3D.new(), BoxShape3D.new()])
	_add(scene, SurfVolume3D.new(), "Empty")
	_add_shapes(_add(scene, SurfTeleport3D.new(), "Nowhere"), [BoxShape3D.new()])
	var pad := _add_shapes(_add(scene, SurfJumpPad3D.new(), "LowPad"), [BoxShape3D.new()])
	pad.target = scene.get_node("Bare")
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)
	scene.free()


static func _add_body(scene: Node, title: String, shapes := [], height := 0.5) -> Node3D:
	return _add_shapes(_add(scene, SurfCharacterBody3D.new(), title), shapes, height)


static func _add_shapes(body: Node3D, shapes: Array, height := 0.5) -> Node3D:
	for shape: Shape3D in shapes:
		var child := _add(body, CollisionShape3D.new(), "Shape")
		child.shape = shape
		child.position.y = height
	return body


static func _add(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node, true)
	node.owner = parent.owner if parent.owner else parent
	return node
