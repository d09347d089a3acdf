extends RefCounted
## Builds the meshes of the course. Godot's importer makes those named "…-col" solid.

const Corridor := preload("corridor.gd")
const Mesher := preload("mesher.gd")
const Ramps := preload("ramps.gd")
const Track := preload("track.gd")

const PALE: Color = Color("f4f0e7")
const INK: Color = Color("22334f")
const HALF: float = Corridor.HALF_WIDTH
const WALL_THICKNESS: float = 3.0
## Outer walls and towers reach this far down, into the haze.
const FOUNDATION: float = 500.0
const ARCH_RISE: float = 17.0
const SECTIONS_PER_ARCH: int = 9
const SECTIONS_PER_TOWER: int = 7
const STATIONS_PER_PIER: int = 12
const HOOP_RADIUS: float = 11.0
const HOOP_SIDES: int = 24
const PLAZA_LENGTH: float = 150.0
## The plaza's floor is this far above the corridor's, clear of the volume that catches falls.
const PLAZA_RISE: float = 8.0

var _root: Node3D = Node3D.new()
var _materials: Dictionary[String, Material] = {}
var _colors: Array[Color] = []
var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func build(tracks: Array[Track]) -> Node3D:
	_root.name = "Course"
	for index: int in tracks.size():
		_random.seed = index
		_colors.append(tracks[index].color)
		var next: Track = tracks[index + 1] if index + 1 < tracks.size() else null
		_add_stage("Stage%d" % (index + 1), tracks[index], next)
	return _root


func _add_stage(prefix: String, track: Track, next: Track) -> void:
	var corridor: Corridor = Corridor.new(track)
	var solid: Mesher = Mesher.new()
	var trim: Mesher = Mesher.new()
	for index: int in track.ramps.size():
		var ramp: Mesher = Mesher.new()
		Ramps.add_ramp(ramp, track.ramps[index], track.color)
		_root.add_child(ramp.to_node("%sRamp%d-col" % [prefix, index + 1], _materials))
		_add_piers(solid, track.ramps[index])
	for booster: Track.Booster in track.boosters:
		Ramps.add_arrows(trim, booster)
	for hoop: Transform3D in track.hoops:
		_add_hoop(trim, hoop, Ramps.BOOSTER_COLOR)
	_add_walls(solid, corridor, track.color)
	_add_deck(solid, trim, corridor.deck, track.color)
	for index: int in range(SECTIONS_PER_ARCH - 3, corridor.sections.size() - 4, SECTIONS_PER_ARCH):
		_add_arch(trim, corridor.sections[index], 2.5, PALE, track.color)
	for index: int in range(0, corridor.sections.size(), SECTIONS_PER_TOWER):
		_add_tower(trim, corridor.sections[index], track.color)
	if next != null:
		_add_portal(solid, corridor.sections[-1], next.color)
	else:
		_add_plaza(solid, trim, corridor.sections[-1], track.color)
	_root.add_child(solid.to_node(prefix + "Corridor-col", _materials))
	_root.add_child(trim.to_node(prefix + "Trim", _materials))


func _add_walls(mesher: Mesher, corridor: Corridor, color: Color) -> void:
	var outer: float = 1.0 + WALL_THICKNESS / HALF
	for index: int in corridor.sections.size() - 1:
		var near: Corridor.Section = corridor.sections[index]
		var far: Corridor.Section = corridor.sections[index + 1]
		var top: float = near.height
		var sweep: Callable = func(from: Vector2, to: Vector2, v: Vector2, out: Vector3) -> void:
			mesher.strip(
				[near.point(from.x, from.y), near.point(to.x, to.y)],
				[far.point(from.x, from.y), far.point(to.x, to.y)],
				Vector2(near.distance, far.distance),
				v,
				near.frame.basis * out
			)
		mesher.use("floor", color)
		sweep.call(Vector2(-1, 0), Vector2(1, 0), Vector2(-HALF, HALF), Vector3.UP)
		mesher.use("wall", color)
		for side: float in [-1.0, 1.0]:
			var inside: Vector2 = Vector2(side, top)
			var outside: Vector2 = Vector2(side * outer, top)
			var base: Vector2 = outside - Vector2(0, FOUNDATION)
			sweep.call(inside, Vector2(side, 0), Vector2(0, top), Vector3.LEFT * side)
			sweep.call(inside, outside, Vector2(0.5, WALL_THICKNESS), Vector3.UP)
			sweep.call(outside, base, Vector2(0, FOUNDATION), Vector3.RIGHT * side)
	_add_end_wall(mesher, corridor.sections[0].frame, corridor.sections[0].height, 1.0)


## Closes the corridor behind [param frame], or ahead of it if [param side] is -1.
func _add_end_wall(mesher: Mesher, frame: Transform3D, height: float, side: float) -> void:
	var reach: float = HALF + WALL_THICKNESS
	mesher.box(
		frame, Vector3(-reach, -FOUNDATION, 0), Vector3(reach, height, WALL_THICKNESS * side)
	)


func _add_deck(solid: Mesher, trim: Mesher, deck: Transform3D, color: Color) -> void:
	var half: float = Corridor.DECK_WIDTH / 2.0
	var length: float = Track.DECK_LENGTH
	solid.use("block", PALE)
	solid.box(deck, Vector3(-half, -1.5, 0.2), Vector3(half, 0, length))
	solid.use("block", color)
	solid.box(deck, Vector3(-half, -1.5, 0), Vector3(half, 0, 0.2))
	solid.use("block", INK)
	for side: float in [-1.0, 1.0]:
		solid.box(deck, Vector3(half * side, -1.5, 0), Vector3((half + 0.3) * side, 0.7, length))
	trim.use("block", color)
	for back: float in [0.35, 0.75]:
		for side: float in [-1.0, 1.0]:
			var tip: Vector3 = deck * Vector3(0, 0.02, back)
			var wing: Vector3 = deck * Vector3(0.4 * side, 0.02, back + 0.3)
			var depth: Vector3 = deck.basis.z * 0.18
			trim.strip(
				[tip, wing], [tip + depth, wing + depth], Vector2.ONE, Vector2.ONE, Vector3.UP
			)


func _add_piers(mesher: Mesher, ramp: Track.Ramp) -> void:
	mesher.use("block", INK)
	for index: int in range(3, ramp.stations.size() - 2, STATIONS_PER_PIER):
		var frame: Transform3D = ramp.stations[index].frame()
		frame.origin = ramp.face(ramp.stations[index], 0.0)
		var foot: float = -ramp.half_width * Track.STEEPNESS
		var half: float = ramp.half_width * 0.55
		mesher.box(frame, Vector3(-half, foot - 40.0, -1.5), Vector3(half, foot + 2.0, 1.5))


func _add_arch(
	mesher: Mesher, section: Corridor.Section, girth: float, color: Color, lining: Color
) -> void:
	var top: float = section.height + ARCH_RISE
	var inner: float = HALF - 0.4
	var outer: float = inner + 2.0 * girth
	mesher.use("block", color)
	mesher.box(
		section.frame, Vector3(-outer, top, -girth), Vector3(outer, top + 1.5 * girth, girth)
	)
	for side: float in [-1.0, 1.0]:
		mesher.box(
			section.frame, Vector3(inner * side, -4, -girth), Vector3(outer * side, top, girth)
		)
	mesher.use("block", lining)
	var half: float = girth + 0.3
	mesher.box(section.frame, Vector3(-inner, top - 0.9, -half), Vector3(inner, top, half))


func _add_tower(mesher: Mesher, section: Corridor.Section, color: Color) -> void:
	var side: float = 1.0 if _random.randf() < 0.5 else -1.0
	var half: float = _random.randf_range(7.0, 14.0)
	var top: float = section.height + _random.randf_range(15.0, 85.0)
	var beside: Vector3 = Vector3.RIGHT * side * (HALF + _random.randf_range(32.0, 60.0))
	mesher.use("wall", color)
	mesher.box(
		section.frame.translated_local(beside),
		Vector3(-half, -FOUNDATION, -half),
		Vector3(half, top, half)
	)


func _add_hoop(mesher: Mesher, frame: Transform3D, color: Color) -> void:
	var half_side: float = (HOOP_RADIUS + 0.8) * tan(PI / HOOP_SIDES)
	mesher.use("block", color)
	for side: int in HOOP_SIDES:
		mesher.box(
			frame.rotated_local(Vector3.BACK, TAU * side / HOOP_SIDES),
			Vector3(-half_side, HOOP_RADIUS, -0.6),
			Vector3(half_side, HOOP_RADIUS + 0.8, 0.6)
		)


func _add_portal(mesher: Mesher, section: Corridor.Section, color: Color) -> void:
	var top: float = section.height + ARCH_RISE
	_add_arch(mesher, section, 3.0, INK, PALE)
	mesher.use("block", INK)
	_add_end_wall(mesher, section.frame.translated_local(Vector3.FORWARD), top, -1.0)
	mesher.use("portal", color)
	mesher.strip(
		[section.point(-1, 0), section.point(-1, top)],
		[section.point(1, 0), section.point(1, top)],
		Vector2(-1, 1),
		Vector2(-1, 1),
		section.frame.basis.z
	)


func _add_plaza(solid: Mesher, trim: Mesher, section: Corridor.Section, color: Color) -> void:
	var frame: Transform3D = section.frame
	solid.use("block", PALE)
	solid.box(frame, Vector3(-HALF, -FOUNDATION, -PLAZA_LENGTH), Vector3(HALF, PLAZA_RISE, 0))
	solid.use("wall", color)
	for side: float in [-1.0, 1.0]:
		var far_corner: Vector3 = Vector3(
			(HALF + WALL_THICKNESS) * side, section.height, -PLAZA_LENGTH
		)
		solid.box(frame, Vector3(HALF * side, -FOUNDATION, 0), far_corner)
	_add_end_wall(
		solid, frame.translated_local(Vector3.FORWARD * PLAZA_LENGTH), section.height, -1.0
	)
	_add_arch(trim, section, 3.0, INK, Ramps.BOOSTER_COLOR)
	_add_monument(trim, frame.translated(Vector3.UP * PLAZA_RISE))
	_add_chequers(trim, frame.translated(Vector3.UP * (section.height + ARCH_RISE - 1.0)))


## A lane and a ring in the colour of each stage.
func _add_monument(mesher: Mesher, plaza: Transform3D) -> void:
	for index: int in _colors.size():
		var x: float = (index - (_colors.size() - 1) / 2.0) * 1.5 * HOOP_RADIUS
		mesher.use("block", _colors[index])
		mesher.box(plaza, Vector3(x - 3.0, 0.0, -PLAZA_LENGTH), Vector3(x + 3.0, 0.08, 0.0))
		var ring: Transform3D = plaza.translated_local(Vector3(x, HOOP_RADIUS, 1.0 - PLAZA_LENGTH))
		_add_hoop(mesher, ring.scaled_local(Vector3.ONE * 0.6), _colors[index])


## A finish banner that hangs from [param frame].
func _add_chequers(mesher: Mesher, frame: Transform3D) -> void:
	var square: float = 3.0
	for row: int in 3:
		for column: int in int(2.0 * HALF / square):
			var corner: Vector3 = Vector3(column * square - HALF, -row * square, -0.2)
			mesher.use("block", PALE if (row + column) % 2 == 0 else INK)
			mesher.box(frame, corner, corner + Vector3(square, -square, 0.4))
