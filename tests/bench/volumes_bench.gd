extends "res://tests/volumes/field.gd"
## What volumes add to a tick: the same ticks are timed with and without them, in alternate rounds.

const ROUNDS := 80
const TICKS := 120
const COUNT := 1000
## The engine's own queries slow down among any areas, so volumes are held to plain ones.
const LIMIT := 1.1
const KINDS: Array[String] = [
	"SurfVolume3D",
	"SurfPush3D",
	"SurfJumpPad3D",
	"SurfGravityZone3D",
	"SurfLadder3D",
	"SurfWater3D"
]


## The microseconds that one round takes.
func _time(start: PackedByteArray) -> int:
	body.load_state(start)
	var began := Time.get_ticks_usec()
	for _tick in TICKS:
		body.step(command, delta)
	return Time.get_ticks_usec() - began


## The microseconds that a warm round takes with `areas` in the tree.
func _time_among(areas: Node3D, start: PackedByteArray) -> int:
	stage.add_child(areas)
	# Jolt aborts if thousands of areas come and go without its stepping while they are there.
	await get_tree().physics_frame
	_time(start)
	var time := _time(start)
	stage.remove_child(areas)
	return time


## The median ratio of a round among `volumes` to one among `others`.
func _ratio(volumes: Node3D, others: Node3D) -> float:
	var start := body.save_state()
	var ratios: Array[float] = []
	for _round in ROUNDS:
		var without := await _time_among(others, start)
		ratios.append(float(await _time_among(volumes, start)) / without)
	ratios.sort()
	return ratios[ratios.size() >> 1]


## Volumes all around the lane that the body keeps to, the nearest 3 m from it.
func _crowd(kinds: Array[String]) -> Node3D:
	var volumes := Node3D.new()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index in COUNT:
		var side := random.randf_range(4.5, 100) * (1 if index % 2 else -1)
		var at := Vector3(side, random.randf_range(0, 30), random.randf_range(-150, 50))
		var volume: Area3D = place(
			ClassDB.instantiate(kinds[index % kinds.size()]), at, box(Vector3.ONE * 2)
		)
		stage.remove_child(volume)
		volumes.add_child(volume)
	return volumes


func bench_volumes_out_of_reach() -> void:
	ground()
	solid(Vector3.ZERO, Vector3(2, 60, 300)).transform = Transform3D(
		Basis(Vector3.BACK, PI / 6), Vector3(-1.5, 60, -100)
	)
	var volumes := _crowd(KINDS)
	var plain := _crowd(["Area3D"])
	await settle()

	spawn()
	command.move = FORWARD
	run(30)
	report("walking, 1,000 volumes out of reach : plain areas", await _ratio(volumes, plain), LIMIT)

	spawn(Vector3(0, 61, 0))
	body.velocity = Vector3.FORWARD * 40
	command.move = Vector2.LEFT
	run_until(body.is_surfing)
	report("surfing, 1,000 volumes out of reach : plain areas", await _ratio(volumes, plain), LIMIT)
	check(body.is_surfing(), "it is still on the ramp")

	drift(Vector3(0, 10, 0), Vector3.FORWARD * 60)
	report("flying, 1,000 volumes out of reach : plain areas", await _ratio(volumes, plain), LIMIT)
	check_equal(crossings, [])
	volumes.free()
	plain.free()


func bench_inside_a_volume() -> void:
	ground()
	await settle()
	spawn()
	command.move = FORWARD
	run(30)
	var zone: Area3D = place(
		SurfGravityZone3D.new(), Vector3.ZERO, box(Vector3.ONE * 100), {rotation = Vector3.ONE}
	)
	stage.remove_child(zone)
	var nothing := Node3D.new()
	report("walking, inside a turned volume : none", await _ratio(zone, nothing))
	nothing.free()
	zone.free()
