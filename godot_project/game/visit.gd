extends Node
## One stay in one place. It owns all that belongs there: the place, its zones and movement, the
## run, the saved spot and the autopilot. None of them outlasts it.

## The movement or the autopilot is different now.
signal changed
signal zones_changed(news: String)

const Course := preload("res://course/course.gd")
const OwnZones := preload("own_zones.gd")
const Places := preload("places.gd")

## Falling this far below a place leads back to its start.
const FALL_MARGIN: float = 30.0

var place: Node3D
## The place, if it is the course.
var course: Course
## The zones that the player has placed, if the place is a level with none.
var own_zones: OwnZones
var autopilot: SurfAutopilot
## The movement that the map asks for, once the player has taken it up.
var own_movement: SurfMovement:
	set(value):
		own_movement = value
		changed.emit()
var lowest: float = -INF
## Off in a race, where the server catches them.
var catches_falls: bool = true

var _player: SurfCharacterBody3D
var _timer: SurfRunTimer
var _course_name: String
## Starts the clock from a later stage's deck, once.
var _practice_start: SurfTimerZone3D


func _init(
	opened: Node3D, course_name: String, player: SurfCharacterBody3D, timer: SurfRunTimer
) -> void:
	name = "Visit"
	place = opened
	course = opened as Course
	_course_name = course_name
	_player = player
	_timer = timer
	if Places.needs_zones(place):
		own_zones = OwnZones.new(player, course_name)
		own_zones.changed.connect(_on_own_zones_changed)
		place.add_child(own_zones)
	add_child(place)


## Puts the player at the place's spawn, with no run, and with that as the saved spot.
func begin() -> void:
	_follow_zones()
	lowest = Places.bounds(place).expand(_player.spawn_transform.origin).position.y - FALL_MARGIN
	_player.respawn()
	if place.has_method(&"welcome"):
		place.call(&"welcome", _player)
	_player.save_checkpoint()
	_player.stepped.connect(_on_stepped.unbind(2))
	_player.respawned.connect(_drop_practice_start)
	_timer.run_started.connect(_on_run_started)


## Call it before freeing.
func end() -> void:
	if autopilot != null:
		autopilot.free()
	_timer.cancel()


## Stage 1 begins a new run. A later stage is practice, and keeps a running clock going.
func go_to_stage(number: int) -> void:
	stop_autopilot()
	var is_running: bool = _timer.is_running()
	if number == 1 or not is_running:
		_player.respawn()
	if number == 1:
		return
	var start: Marker3D = course.stages[number - 1].start
	if not is_running:
		_practice_start = course.add_start_zone(number)
	_timer.mark_practice()
	_player.velocity = Vector3.ZERO
	_player.teleport(start.global_position)
	_player.view_yaw = start.global_rotation.y
	_player.view_pitch = start.global_rotation.x


func start_autopilot() -> void:
	stop_autopilot()
	autopilot = course.add_autopilot(_player)
	changed.emit()


func stop_autopilot() -> void:
	if autopilot != null:
		autopilot.free()
		autopilot = null
		changed.emit()


func _follow_zones() -> void:
	var start: Transform3D = Places.start(place)
	_timer.course = _course_name + (own_zones.signature() if own_zones != null else "")
	_player.spawn_transform = own_zones.start_or(start) if own_zones != null else start


func _on_own_zones_changed(news: String) -> void:
	_timer.cancel()
	_follow_zones()
	zones_changed.emit(news)


func _on_run_started() -> void:
	if _practice_start != null:
		_timer.mark_practice()
		_drop_practice_start()


func _drop_practice_start() -> void:
	if _practice_start != null:
		_practice_start.enabled = false
		_practice_start.queue_free()
		_practice_start = null


func _is_in_stage_of(zone: Node) -> bool:
	return course.stage_at(_player.global_position) == zone.get_parent()


func _on_stepped() -> void:
	if _practice_start != null and not _is_in_stage_of(_practice_start):
		_drop_practice_start()
	# Standing in a start zone clears the mark.
	if _practice_start != null:
		_timer.mark_practice()
	if catches_falls and _player.global_position.y < lowest:
		_player.respawn()
