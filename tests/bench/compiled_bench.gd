extends "res://tests/bench/level_timing.gd"
## From a compiled map to a scene that collides. xtask writes the maps.

const SMALL := "res://tests/specimens/town_30.bsp"
const LARGE := "res://tests/specimens/town_300.bsp"


func bench_loading_against_the_engine() -> void:
	_compare_with_engine(SMALL)


func bench_a_map_ten_times_as_large() -> void:
	rounds = 3
	var ratio := _median_ratio(_time.bind(_load.bind(LARGE)), _time.bind(_load.bind(SMALL), 10))
	report("10 times the map, time", 10.0 * ratio, 12.0)
	var recipes := [LARGE, SMALL].map(_recipe_of)
	ratio = _median_ratio(
		_time.bind(_build.bind(recipes[0])), _time.bind(_build.bind(recipes[1]), 10)
	)
	report("the same for Godot making its parts", 10.0 * ratio)
	var memory := _memory(LARGE)
	report("10 times the map, memory", memory / _memory(SMALL), 12.0)
	var size := FileAccess.get_size(LARGE)
	report("A map of %d MB, memory against its size" % (size / 1e6), memory / size, 4.0)
