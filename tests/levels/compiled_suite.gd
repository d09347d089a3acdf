extends "res://tests/levels/level_suite.gd"
## What the suites of compiled maps share. xtask writes the maps, from rust/specimens.

const MAPS := "res://tests/specimens/"
const YARD := MAPS + "yard.bsp"


func open_yard(path := YARD) -> Node3D:
	expect_warning("sky_camera (1)")
	return await open_path(path)


## The height, in map units, of what blocks under a point of the map.
func top(x: float, y: float) -> float:
	var ray := PhysicsRayQueryParameters3D.create(Text.at(x, y, 1000), Text.at(x, y, -100), 1)
	var hit := stage.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit.position.y / UNIT if hit else NAN


func orphans() -> float:
	return Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
