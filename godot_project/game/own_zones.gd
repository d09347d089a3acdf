extends Node3D
## Lets the player time a level that has no zones: a key puts the start, a stage or the end where
## they stand. The zones are saved for that level.

## The spawn or the course's name may be different now.
signal changed(news: String)

const FOLDER: String = "user://zones"
const SIZE: Vector3 = Vector3(6.5, 3.25, 6.5)
const MOST_STAGES: int = 64
const COLORS: Array[Color] = [
	Color(0.2, 1, 0.4, 0.2), Color(1, 0.8, 0.2, 0.2), Color(1, 0.2, 0.2, 0.2)
]
const PARTS: Array[String] = ["x", "y", "z", "yaw"]

var _player: SurfCharacterBody3D
var _store: SurfSettings = SurfSettings.new()
## The feet and the yaw, by "start", "end" and "stage2" onwards.
var _spots: Dictionary[String, Vector4] = {}


func _init(player: SurfCharacterBody3D, course_name: String) -> void:
	name = "OwnZones"
	_player = player
	_store.path = FOLDER.path_join(course_name.md5_text() + ".surfsettings")
	_store.load_file()
	for title: String in _titles():
		var read: Callable = func(part: String) -> float: return _store.get_value(title + part, NAN)
		var numbers: Array = PARTS.map(read)
		if not numbers.any(is_nan):
			_spots[title] = Vector4(numbers[0], numbers[1], numbers[2], numbers[3])
	_build()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"place_start"):
		_place("start", "The start is here")
	elif event.is_action_pressed(&"place_end"):
		_place("end", "The end is here")
	elif event.is_action_pressed(&"place_stage") and _next_stage() <= MOST_STAGES:
		_place("stage%d" % _next_stage(), "Stage %d begins here" % _next_stage())
	elif event.is_action_pressed(&"clear_zones"):
		_spots.clear()
		_save("Your zones are gone")


## Where the player begins, given where the level would have them begin.
func start_or(usual: Transform3D) -> Transform3D:
	if not _spots.has("start"):
		return usual
	return Transform3D(Basis(Vector3.UP, _spots["start"].w), _feet(_spots["start"]))


## What tells these zones' best time from that of others on the same level.
func signature() -> String:
	var places: Array[Vector3] = []
	for title: String in _titles():
		if _spots.has(title):
			places.append(_feet(_spots[title]))
	return " zones " + var_to_bytes(places).hex_encode().md5_text() if places else ""


func _titles() -> Array:
	var stages: Array = range(2, MOST_STAGES + 1).map(func(n: int) -> String: return "stage%d" % n)
	return ["start", "end"] + stages


func _next_stage() -> int:
	var number: int = 2
	while _spots.has("stage%d" % number):
		number += 1
	return number


func _feet(spot: Vector4) -> Vector3:
	return Vector3(spot.x, spot.y, spot.z)


func _place(title: String, news: String) -> void:
	var feet: Vector3 = _player.global_position
	_spots[title] = Vector4(feet.x, feet.y, feet.z, _player.view_yaw)
	_save(news)


func _save(news: String) -> void:
	for title: String in _titles():
		for index: int in PARTS.size():
			var value: Variant = _spots[title][index] if _spots.has(title) else null
			_store.set_value(title + PARTS[index], value)
	_build()
	changed.emit(news if _store.save_file() == OK else news + ", but could not be saved")


func _build() -> void:
	for zone: Node in get_children():
		zone.free()
	for title: String in _spots:
		var zone: SurfTimerZone3D = SurfTimerZone3D.new()
		zone.name = title
		zone.type = {"start": zone.TYPE_START, "end": zone.TYPE_END}.get(title, zone.TYPE_STAGE)
		zone.stage = maxi(title.to_int(), 2)
		zone.position = _feet(_spots[title]) + Vector3.UP * SIZE.y / 2.0
		var shape: CollisionShape3D = CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		(shape.shape as BoxShape3D).size = SIZE
		zone.add_child(shape)
		zone.add_child(_glow(COLORS[zone.type]))
		add_child(zone)


## A low band around the zone, which leaves the view from inside it clear.
func _glow(color: Color) -> MeshInstance3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.albedo_color = color
	var box: BoxMesh = BoxMesh.new()
	box.size = Vector3(SIZE.x, 0.4, SIZE.z)
	box.material = material
	var glow: MeshInstance3D = MeshInstance3D.new()
	glow.mesh = box
	glow.position.y = 0.21 - SIZE.y / 2.0
	return glow
