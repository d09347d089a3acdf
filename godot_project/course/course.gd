extends Node3D
## The three-stage course. Its meshes and stages are written by generator/generate.gd.

signal hint_requested(text: String)

const Stage := preload("stage.gd")

## The preset that the jumps are measured for, and that the autopilot rides with.
const PRESET: String = "source_surf"
const AUTOPILOT_RUN: String = "res://course/autopilot.surfreplay"
## Seconds of holding forward on a ramp before the rider is told not to.
const FORWARD_PATIENCE: float = 0.35

var stages: Array[Stage] = []

var _player: SurfCharacterBody3D
var _forward_time: float = 0.0


func _ready() -> void:
	stages.assign($Stages.get_children())
	for volume: Node in $Stages.find_children("Hint*", "SurfVolume3D"):
		(volume as SurfVolume3D).swept_body_entered.connect(_on_hint_entered.bind(volume))


func welcome(player: SurfCharacterBody3D) -> void:
	_player = player
	player.stepped.connect(_coach)


func stage_at(point: Vector3) -> Stage:
	var nearest: Stage = stages[0]
	for stage: Stage in stages:
		if stage.distance_to(point) < nearest.distance_to(point):
			nearest = stage
	return nearest


## A copy of the course's start zone, on the deck of stage [param number].
func add_start_zone(number: int) -> SurfTimerZone3D:
	var zone: SurfTimerZone3D = stages[0].get_node(^"StartZone").duplicate()
	var first: Transform3D = stages[0].start.transform
	zone.transform = stages[number - 1].start.transform * first.affine_inverse() * zone.transform
	stages[number - 1].add_child(zone)
	return zone


## Has [param body] ride the line of whichever stage it is in, until the result is freed.
func add_autopilot(body: SurfCharacterBody3D) -> SurfAutopilot:
	var autopilot: SurfAutopilot = SurfAutopilot.new()
	var choose_line: Callable = func() -> void: autopilot.path = stage_at(body.global_position).line
	choose_line.call()
	body.teleported.connect(choose_line)
	autopilot.tree_exiting.connect(func() -> void: body.teleported.disconnect(choose_line))
	body.add_child(autopilot)
	return autopilot


func _on_hint_entered(body: SurfCharacterBody3D, volume: Node) -> void:
	if body == _player:
		hint_requested.emit(volume.get_meta(&"hint"))


## Holding forward is the mistake that nearly every newcomer makes.
func _coach(command: SurfCommand, delta: float) -> void:
	var was_patient: bool = _forward_time < FORWARD_PATIENCE
	_forward_time = _forward_time + delta if _player.is_surfing() and command.move.y < 0.0 else 0.0
	if was_patient and _forward_time >= FORWARD_PATIENCE:
		hint_requested.emit("Let go of {forward}: it makes you slide off the ramp")
