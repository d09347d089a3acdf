extends "res://tests/support/suite.gd"
## What the movement suites share. Distances are in map units unless a preset is metric.

const Rig := preload("res://tests/support/rig.gd")
const Shapes := preload("res://tests/support/shapes.gd")
const UNIT := Shapes.UNIT
## How far the hull may be from where exact planes would put it: 4 mm.
const SKIN := 0.15


func rig(preset := "source_surf", hull := "box") -> Rig:
	return Rig.new(stage, preset, hull)


## Replaces everything on the stage with what `build` adds.
func rebuild(build: Callable) -> void:
	for child in stage.get_children():
		child.free()
	build.call()
	await settle()


## The outward normal of `Shapes.slope(degrees)`.
func slope_normal(degrees: float) -> Vector3:
	return Vector3.UP.rotated(Vector3.FORWARD, deg_to_rad(degrees))
