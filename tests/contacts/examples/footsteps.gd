extends SurfCharacterBody3D

## Play a sound for `surface`, or for `ground` where that is empty.
signal footstep(surface: StringName, ground: Node)

const STRIDE := 2.0

var travelled := 0.0


func _ready() -> void:
	stepped.connect(_count_strides)


func _count_strides(_command: SurfCommand, delta: float) -> void:
	var contacts := get_contacts()
	if not is_grounded() or contacts.is_empty():
		return
	travelled += velocity.length() * delta
	if travelled >= STRIDE:
		travelled -= STRIDE
		footstep.emit(contacts[0].surface, contacts[0].collider)
