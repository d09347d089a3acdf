extends RefCounted
## The walls and floor around a track, as cross-sections that follow it without its kinks.

const Track := preload("track.gd")

const HALF_WIDTH: float = 30.0
const WALL_ABOVE_LINE: float = 13.0
## Between the foot of the widest ramp and the floor.
const CLEARANCE: float = 11.0
const DECK_WIDTH: float = 9.0
const DECK_ABOVE_LINE: float = 4.0
const STATIONS_PER_SECTION: int = 2
const SMOOTHING_STATIONS: int = 12

var sections: Array[Section] = []
## The middle of the starting deck's front edge.
var deck: Transform3D


class Section:
	## In the middle of the floor, with -Z along the track.
	var frame: Transform3D
	var height: float
	var distance: float

	## [param across] runs from -1 at the left wall to 1 at the right.
	func point(across: float, up: float) -> Vector3:
		return frame * Vector3(across * HALF_WIDTH, up, 0.0)


func _init(track: Track) -> void:
	var depth: float = 0.0
	for ramp: Track.Ramp in track.ramps:
		depth = maxf(depth, (ramp.half_width - ramp.inset) * Track.STEEPNESS + CLEARANCE)
	var last: int = track.stations.size() - 1
	for index: int in range(0, last, STATIONS_PER_SECTION) + [last]:
		var station: Track.Station = track.stations[index]
		var section: Section = Section.new()
		section.frame = Transform3D(Basis(Vector3.UP, station.heading), station.middle)
		section.frame.origin.y = _smoothed_height(track, index) - depth
		section.height = depth + WALL_ABOVE_LINE
		section.distance = station.distance
		sections.append(section)
	sections[0].frame = sections[0].frame.translated_local(Vector3.BACK * Track.DECK_LENGTH)
	sections[0].distance -= Track.DECK_LENGTH
	deck = track.stations[0].frame().translated(Vector3.UP * DECK_ABOVE_LINE)


static func _smoothed_height(track: Track, index: int) -> float:
	var sum: float = 0.0
	for near: int in range(index - SMOOTHING_STATIONS, index + SMOOTHING_STATIONS + 1):
		sum += track.stations[clampi(near, 0, track.stations.size() - 1)].middle.y
	return sum / (2 * SMOOTHING_STATIONS + 1)
