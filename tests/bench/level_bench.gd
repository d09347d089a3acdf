extends "res://tests/bench/level_timing.gd"
## From a file to a scene that collides. `--level FILE` measures that file too.

const Text := preload("res://tests/levels/level_text.gd")
const BRUSHES := 2000
const MATERIALS := 16


func bench_loading_against_the_engine() -> void:
	_compare_with_engine(_generate(BRUSHES, "map"))
	_compare_with_engine(_generate(BRUSHES, "vmf"))
	if option("level"):
		_compare_with_engine(option("level"))


func bench_ten_times_the_brushes() -> void:
	for format: String in ["map", "vmf"]:
		var small := _generate(BRUSHES, format)
		var large := _generate(10 * BRUSHES, format)
		# Ten small levels against one large, so that other load on the machine hits both alike.
		var ratio := _median_ratio(_time.bind(_load.bind(large)), _time.bind(_load.bind(small), 10))
		report("10 times the brushes of a .%s, time" % format, 10.0 * ratio, 12.0)
		report(
			"10 times the brushes of a .%s, memory" % format, _memory(large) / _memory(small), 12.0
		)


## Boxes and slopes, large and small, in the shares that real levels have.
func _generate(count: int, format: String) -> String:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var side := ceili(sqrt(count))
	var brushes := PackedStringArray()
	for index in count:
		var low := Vector3(index % side, index / side, random.randi_range(0, 3)) * 128
		var size := Vector3(random.randi_range(2, 17), random.randi_range(2, 15), 8) * 16
		var faces := Text.wedge(low, low + size) if index % 3 == 0 else Text.box(low, low + size)
		var material := "stone%d" % (random.randi() % MATERIALS)
		brushes.append(
			Text.brush(faces, material) if format == "map" else Text.solid(faces, material)
		)
	var body := "".join(brushes)
	var text := (
		Text.entity("worldspawn", {}, body) if format == "map" else Text.block("world", {}, body)
	)
	return Text.save("user://%d_brushes.%s" % [count, format], text)
