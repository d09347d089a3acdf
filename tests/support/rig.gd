extends RefCounted
## A body that is stepped by hand, and measured in its preset's own units.

const UNIT := 0.0254
const FORWARD := Vector2.UP

var body := SurfCharacterBody3D.new()
var command := SurfCommand.new()
var movement: SurfMovement
var delta: float
var unit := UNIT
var hull: String

var position: Vector3:
	get:
		return body.global_position / unit
var velocity: Vector3:
	get:
		return body.velocity / unit
	set(value):
		body.velocity = value * unit
## Horizontal.
var speed: float:
	get:
		return Vector2(velocity.x, velocity.z).length()


## `shape` is "box", "capsule" or "cylinder". Rigs do not collide with each other.
func _init(parent: Node, preset := "source_surf", shape := "box") -> void:
	movement = SurfMovement.from_preset(preset)
	delta = 1.0 / movement.recommended_tick_rate
	hull = shape
	if preset in ["arena", "simple_surf"]:
		unit = 1.0
	body.movement = movement
	body.control_mode = SurfCharacterBody3D.CONTROL_MANUAL
	body.collision_layer = 0
	if shape != "box":
		var template := CollisionShape3D.new()
		template.shape = CapsuleShape3D.new() if shape == "capsule" else CylinderShape3D.new()
		template.shape.radius = movement.hull_width / 2.0
		template.shape.height = movement.hull_height
		template.position.y = movement.hull_height / 2.0
		body.add_child(template)
	parent.add_child(body)


## The hulls that this physics engine supports.
static func hulls() -> Array:
	var is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	return ["box", "capsule", "cylinder"] if is_jolt else ["box", "capsule"]


func place(at: Vector3, moving := Vector3.ZERO) -> RefCounted:
	body.teleport(at * unit)
	velocity = moving
	return self


## Puts the hull `gap` off a plane, beside `point` on it.
func place_on(point: Vector3, normal: Vector3, moving := Vector3.ZERO, gap := 0.0) -> RefCounted:
	return place(point + normal * (reach(normal) + gap) - centre(), moving)


## Stands at `at` for a tick, and then takes this velocity.
func stand(at := Vector3.ZERO, moving := Vector3.ZERO) -> RefCounted:
	command = SurfCommand.new()
	place(at).run(1)
	velocity = moving
	return self


func hold(keys: Vector2, yaw := 0.0) -> RefCounted:
	command.move = keys
	command.yaw = yaw
	return self


## Holds forward while facing along `direction`.
func head(direction: Vector3) -> RefCounted:
	return hold(FORWARD, atan2(-direction.x, -direction.z))


func run(ticks := 1) -> RefCounted:
	for i in ticks:
		body.step(command, delta)
	return self


func ticks_in(seconds: float) -> int:
	return roundi(seconds / delta)


## Ticks until `done`, counting the tick on which it became true, or -1.
func ticks_until(done: Callable, most := 10000) -> int:
	for count in range(1, most + 1):
		run()
		if done.call():
			return count
	return -1


## Jumps, calling `in_air` after each tick. Returns the apex and the ticks until grounded.
func jump(in_air := func(): pass) -> Dictionary:
	var start := position.y
	var result := {"apex": 0.0}
	command.jump = true
	result.ticks = ticks_until(
		func():
			command.jump = false
			result.apex = maxf(result.apex, position.y - start)
			in_air.call()
			return body.is_grounded()
	)
	return result


## Holds forward at the angle that gains the most speed on the next tick.
func aim() -> void:
	var current := speed * unit
	var limit := movement.air_speed_limit
	var gain := movement.air_acceleration * delta
	var rise := body.velocity.y + movement.gravity * delta / 2.0
	if body.is_grounded() and not command.jump:
		current -= movement.ground_friction * delta * maxf(current, movement.stop_speed)
		limit = movement.ground_speed_limit
		gain = movement.ground_acceleration * delta
	elif movement.quarter_strength_rule and not body.is_grounded():
		gain *= 0.25 if rise > 0.0 and rise <= movement.lift_off_speed else 1.0
	var angle := acos(clampf((limit - gain) / maxf(current, 1e-9), 0.0, 1.0))
	hold(FORWARD, atan2(-velocity.x, -velocity.z) + angle)


## Horizontal speed after this many perfect ticks.
func strafe(ticks: int) -> float:
	for i in ticks:
		aim()
		run()
	return speed


## The standing hull's centre, from the feet.
func centre() -> Vector3:
	return Vector3.UP * movement.hull_height / 2.0 / unit


## How far the standing hull reaches from its centre along a unit vector.
func reach(direction: Vector3) -> float:
	var radius := movement.hull_width / 2.0 / unit
	var vertical := centre().y * absf(direction.y)
	match hull:
		"box":
			return radius * (absf(direction.x) + absf(direction.z)) + vertical
		"cylinder":
			return radius * Vector2(direction.x, direction.z).length() + vertical
	return radius * (1.0 - absf(direction.y)) + vertical


## The distance from the standing hull to a plane.
func gap(point: Vector3, normal: Vector3) -> float:
	return (position + centre() - point).dot(normal) - reach(normal)


## Per unit of mass.
func energy() -> float:
	return velocity.length_squared() / 2.0 + movement.gravity / unit * position.y
