extends "res://tests/levels/level_suite.gd"
## The sample's .map level, as the editor imported it.

const TICK := 1.0 / 66.0
const CURVE_CENTER := Vector2(3904, 2048)

var command := SurfCommand.new()
var met: Array[String] = []


func start_quarry() -> SurfCharacterBody3D:
	var level: Node3D = load("res://levels/quarry.map").instantiate()
	stage.add_child(level)
	await settle()
	var body := add_body(level.get_meta("surf_start").origin)
	body.volume_entered.connect(
		func(volume: Node, _fraction: float) -> void: met.append(volume.name)
	)
	return body


## As a beginner rides: looking along the course, and holding into the ramp when low on it.
func steer(body: SurfCharacterBody3D) -> void:
	var here := Vector2(body.position.x, -body.position.z) / UNIT
	var heading := 0.0
	var left_of_line := here.y
	if here.y > CURVE_CENTER.y:
		heading = PI / 2
	elif here.x > CURVE_CENTER.x:
		heading = (here - CURVE_CENTER).angle() + PI / 2
		left_of_line = CURVE_CENTER.y - here.distance_to(CURVE_CENTER)
	command.yaw = heading - PI / 2
	if body.is_grounded() or here.y > CURVE_CENTER.y:
		command.move = Vector2.UP
	elif here.x < 2700:
		command.move = Vector2.LEFT if left_of_line < 0 else Vector2.ZERO
	else:
		command.move = Vector2.RIGHT if left_of_line > 0 else Vector2.ZERO


func test_it_can_be_ridden_from_start_to_end() -> void:
	var body := await start_quarry()
	for tick in 66 * 40:
		steer(body)
		body.step(command, TICK)
		if "end" in met or "fall" in met:
			break
	check_equal(
		met,
		["start", "stage_2", "booster", "pad", "end"] as Array[String],
		str(body.position / UNIT)
	)


func test_a_fall_leads_back_to_the_start() -> void:
	var body := await start_quarry()
	var start := body.position
	body.teleport(Text.at(1000, -1000, 0))
	for tick in 66 * 4:
		body.step(command, TICK)
	check_near(body.position, start, 2 * UNIT)


func test_the_ladder_leads_out_of_the_pool() -> void:
	var body := await start_quarry()
	body.teleport(Text.at(5952, 5200, -2200))
	command.move = Vector2.UP
	for tick in 66 * 6:
		body.step(command, TICK)
	check(
		"pool" in met and "ladder" in met and "end" in met, "%s at %s" % [met, body.position / UNIT]
	)


func test_it_loads_with_no_warning() -> void:
	await open_path("res://levels/quarry.map")
	check_equal(loader.get_warnings(), PackedStringArray())
