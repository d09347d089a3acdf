extends "res://tests/movement/base.gd"
## Seeded flights and walks at the edges of turned and scaled solids that have Godot's default
## margins. Every tick is judged by exact geometry, in metres.

const ConvexSolid := preload("convex_solid.gd")
const TICKS := 24
## How deep the hull may be in a solid, and on Jolt in the edges that it rounds off.
const MAX_SINK := 0.015
const JOLT_SINK := {"box": 0.035, "scaled box": 0.045, "wedge": 0.06, "scaled wedge": 0.2}
## How far a solid may reach through the plane that turned the body. A false normal gives metres.
const MAX_FALSE_PLANE := 0.05
## A smaller change of velocity, in m/s, has too rough a direction to judge.
const LEAST_TURN := 1.0
## How far a tick may push the body. GodotPhysics3D throws a capsule 0.16 m off a scaled point.
const MAX_PUSH := 0.06
const MAX_PUSH_BY_POINT := 0.2
const MAX_GAIN := 0.001

var random := RandomNumberGenerator.new()
var is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
var solid: ConvexSolid
var max_sink: float
var max_push: float
var turns := 0


func any_direction() -> Vector3:
	return Vector3(random.randfn(), random.randfn(), random.randfn()).normalized()


func build(kind: String, has_floor: bool) -> void:
	var size := Vector3(
		random.randf_range(2, 8), random.randf_range(2, 8), random.randf_range(6, 30)
	)
	var turn := Vector3(random.randfn(0, 0.2), random.randf() * TAU, random.randf() * TAU)
	turn.x *= random.randi() % 2
	solid = ConvexSolid.new(stage, kind, size, Transform3D(Basis.from_euler(turn), Vector3.ZERO))
	max_sink = JOLT_SINK.get(kind, MAX_SINK) if is_jolt else MAX_SINK
	if has_floor:
		Shapes.ground(stage)


## Sends the body toward some point of an edge, mostly along it. False if it would start in a solid.
func aim(player: Rig, has_floor: bool) -> bool:
	var ends := solid.edges[random.randi() % solid.edges.size()]
	var target := ends[0].lerp(ends[1], clampf(random.randf_range(-0.1, 1.1), 0, 1))
	var along := ends[0].direction_to(ends[1]) * (1 if random.randf() < 0.5 else -1)
	var heading := (along + any_direction() * random.randf_range(0.1, 1.0)).normalized()
	var velocity := heading * random.randf_range(5, 15 if has_floor else 70)
	var feet := target + any_direction() * 0.7 - velocity * player.delta * TICKS / 3
	player.place(feet / UNIT - player.centre(), velocity / UNIT)
	player.hold(Vector2.ZERO)
	if has_floor:
		player.place(player.position * Vector3(1, 0, 1), player.velocity * Vector3(1, 0, 1))
		player.head(heading)
	return solid.gap(player, 0.01) > 0.01


## Returns the first fault, or "".
func roam(player: Rig) -> String:
	var half_fall := Vector3.DOWN * player.movement.gravity * player.delta / 2.0
	for tick in TICKS:
		var from := player.body.global_position
		var free := player.body.velocity + half_fall
		var flew := not player.body.is_grounded() and player.command.move == Vector2.ZERO
		player.run()
		var turned := player.body.velocity - half_fall
		flew = flew and not player.body.is_grounded()
		var moved := (player.body.global_position - from).slide(Vector3.UP).length()
		var level_speed := turned.slide(Vector3.UP).length()
		var push := turned - free if flew else Vector3.ZERO
		var is_turn := push.length() > LEAST_TURN
		turns += int(is_turn)
		var faults := {
			"sank": solid.gap(player, -max_sink) < -max_sink,
			"gained speed": flew and turned.length() > free.length() * (1.0 + MAX_GAIN),
			"warped": moved > (free.length() + 1.0) * player.delta + max_push,
			"met a false plane":
			(
				is_turn
				and absf(solid.gap_along(player, push.normalized())) > MAX_FALSE_PLANE + max_sink
			),
			"stalled": flew and not is_turn and moved < 0.9 * level_speed * player.delta - 0.01,
		}
		if faults.find_key(true) != null:
			return "%s on tick %d at %s" % [faults.find_key(true), tick, from]
	return ""


func roam_all(has_floor: bool, rides: int) -> void:
	for round_index in maxi(1, int(option("rounds"))):
		for kind: String in ConvexSolid.KINDS:
			random.seed = hash([kind, round_index, has_floor])
			await rebuild(build.bind(kind, has_floor))
			for hull in ["box", "capsule"]:
				var player := rig("source_surf", hull)
				var meets_points: bool = hull == "capsule" and kind == "scaled wedge"
				max_push = MAX_PUSH_BY_POINT if meets_points and not is_jolt else MAX_PUSH
				for ride in rides:
					while not aim(player, has_floor):
						pass
					var label := "round %d, %s, %s, ride %d" % [round_index, kind, hull, ride]
					check_equal(roam(player), "", label)


func test_flights_at_edges():
	await roam_all(false, 40)
	check(turns > 150, "only %d turns were judged" % turns)


func test_walks_along_solids_sunk_in_a_floor():
	await roam_all(true, 15)
