extends RefCounted
## What several of the shipped abilities ask of a tick.

## A face whose normal points up or down by more than this is a ramp or a ceiling.
const _WALL_LEAN: float = 0.1


static func level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0.0, vector.z)


## Whether water or a ladder decides how the body moves.
static func is_held(tick: SurfTick, body: SurfCharacterBody3D) -> bool:
	return tick.is_swimming() or body.is_on_ladder()


## Whether the body begins this tick far from where it ended the ability's last one.
static func was_teleported(tick: SurfTick, last_position: Vector3) -> bool:
	return tick.position.distance_to(last_position) > tick.movement.hull_width


## The touched wall that most nearly faces [param toward], or null. Characters are no walls.
static func wall(tick: SurfTick, toward: Vector3) -> SurfContact:
	var best: SurfContact = null
	for contact: SurfContact in tick.get_contacts():
		if absf(contact.normal.y) > _WALL_LEAN or contact.collider is CharacterBody3D:
			continue
		if best == null or contact.normal.dot(toward) > best.normal.dot(toward):
			best = contact
	return best
