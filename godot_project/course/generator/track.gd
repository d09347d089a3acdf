extends RefCounted
## One stage, drawn as a pen would: each call continues from where the last one ended.
##
## The pen follows the riding line, the path along the ramps' faces that a good run takes.
## Lengths are metres over the ground, and a slope is rise over run.

## The side of the rider that a ramp is on, which is also the key to hold.
enum Hand { LEFT = -1, RIGHT = 1 }

## The most that two stations are apart.
const STEP: float = 4.0
## Rise over run of a face: 51 degrees, too steep to stand on.
const STEEPNESS: float = 1.25
const DECK_LENGTH: float = 14.0

var title: String
var color: Color
var stations: Array[Station] = []
var ramps: Array[Ramp] = []
var boosters: Array[Booster] = []
var hoops: Array[Transform3D] = []
## Text by the index of the station at which it shows.
var hints: Dictionary[int, String] = {}

var _slope: float = 0.0


class Station:
	## The middle of the corridor, at the height of the riding line.
	var middle: Vector3
	var heading: float
	## How far right of the middle the riding line is.
	var offset: float
	var distance: float

	func right() -> Vector3:
		return Vector3.RIGHT.rotated(Vector3.UP, heading)

	func forward() -> Vector3:
		return Vector3.FORWARD.rotated(Vector3.UP, heading)

	func on_line() -> Vector3:
		return middle + right() * offset

	## Level, on the riding line, with -Z along the track.
	func frame() -> Transform3D:
		return Transform3D(Basis(Vector3.UP, heading), on_line())


class Ramp:
	var side: Hand
	var half_width: float
	## How far the ridge is beside the riding line.
	var inset: float
	var has_rail: bool = false
	var stations: Array[Station] = []

	## A point of the ridden face, [param out] metres beside the ridge.
	func face(station: Station, out: float) -> Vector3:
		var beside: float = inset - out
		return station.on_line() + (station.right() * side + Vector3.UP * STEEPNESS) * beside


class Booster:
	var ramp: Ramp
	var stations: Array[Station]
	var speed: float


func _init(stage_title: String, stage_color: Color, origin: Vector3, offset: float = 0.0) -> void:
	title = stage_title
	color = stage_color
	var first: Station = Station.new()
	first.middle = origin
	first.offset = offset
	stations.append(first)


## Starts a ramp, which [method ride] then lengthens.
func ramp(side: Hand, slope: float, half_width: float = 15.0, inset: float = 5.0) -> Ramp:
	var started: Ramp = Ramp.new()
	started.side = side
	started.half_width = half_width
	started.inset = inset
	if ramps.is_empty():
		started.stations.append(_behind_deck())
	started.stations.append(stations[-1])
	ramps.append(started)
	_slope = slope
	return started


## Eases the slope to [param end_slope] while turning left by [param degrees].
func ride(length: float, end_slope: float, degrees: float = 0.0) -> void:
	var steps: int = ceili(length / STEP)
	for step: int in steps:
		var slope: float = lerpf(_slope, end_slope, (step + 0.5) / steps)
		_advance(length / steps, slope * length / steps, deg_to_rad(degrees) / steps, 0.0)
		ramps[-1].stations.append(stations[-1])
	_slope = end_slope


## Rides on through a booster that adds [param speed].
func boost(length: float, speed: float) -> void:
	var first: int = stations.size() - 1
	ride(length, _slope)
	var booster: Booster = Booster.new()
	booster.ramp = ramps[-1]
	booster.stations = stations.slice(first)
	booster.speed = speed
	boosters.append(booster)


## Open air, ending [param drop] lower and [param shift] further right.
func gap(length: float, drop: float, shift: float = 0.0) -> void:
	var steps: int = ceili(length / STEP)
	for step: int in steps:
		var eased: float = smoothstep(0, steps, step + 1) - smoothstep(0, steps, step)
		_advance(length / steps, -drop / steps, 0.0, shift * eased)


## A ring to aim for, [param height] above the pen.
func hoop(height: float) -> void:
	hoops.append(stations[-1].frame().translated(Vector3.UP * height))


## Shows [param text] from here. {left}, {right}, {forward} and {jump} become the player's keys.
func hint(text: String) -> void:
	hints[stations.size() - 1] = text


## The first ramp reaches back under the starting deck, which juts from its face like a shelf.
func _behind_deck() -> Station:
	var behind: Station = Station.new()
	behind.middle = stations[0].middle + Vector3.BACK * DECK_LENGTH
	behind.offset = stations[0].offset
	behind.distance = -DECK_LENGTH
	return behind


func _advance(run: float, rise: float, turn: float, shift: float) -> void:
	var last: Station = stations[-1]
	var next: Station = Station.new()
	next.middle = last.middle + last.forward().rotated(Vector3.UP, turn / 2.0) * run
	next.middle.y += rise
	next.heading = last.heading + turn
	next.offset = last.offset + shift
	next.distance = last.distance + run
	stations.append(next)
