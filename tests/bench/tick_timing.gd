extends "res://tests/movement/base.gd"
## What the benchmarks of a tick share.


## The median, over alternating rounds, of the time that `ours` returns over that of `theirs`.
func median_ratio(ours: Callable, theirs: Callable, rounds := 41) -> float:
	var ratios := []
	for i in rounds:
		ratios.append(float(ours.call()) / theirs.call())
	ratios.sort()
	return ratios[rounds >> 1]


## The microseconds that `ticks` of each rig take.
func time_rigs(rigs: Array, ticks: int) -> int:
	var began := Time.get_ticks_usec()
	for tick in ticks:
		for each: Rig in rigs:
			each.body.step(each.command, each.delta)
	return Time.get_ticks_usec() - began


## A plain body with the same hull as `like`.
func plain_body(like: Rig) -> CharacterBody3D:
	var holder := CollisionShape3D.new()
	var width := like.movement.hull_width
	holder.shape = BoxShape3D.new() if like.hull == "box" else CapsuleShape3D.new()
	if like.hull == "box":
		holder.shape.size = Vector3(width, like.movement.hull_height, width)
	else:
		holder.shape.radius = width / 2.0
		holder.shape.height = like.movement.hull_height
	holder.position = like.centre() * UNIT
	var body := CharacterBody3D.new()
	body.collision_layer = 0
	body.add_child(holder)
	stage.add_child(body)
	return body
