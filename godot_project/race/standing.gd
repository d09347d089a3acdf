extends RefCounted
## One rider's line in the standings, as the server has it.

const Names := preload("names.gd")

const TYPES: Array[int] = [TYPE_INT, TYPE_STRING, TYPE_INT, TYPE_INT, TYPE_FLOAT, TYPE_FLOAT]
const COLORS: Array[Color] = [
	Color("ff7a2e"),
	Color("ffd140"),
	Color("7be04f"),
	Color("b48cff"),
	Color("ff5f6d"),
	Color("4fa8ff"),
	Color("3ee6c1"),
	Color("ff9ee0"),
]

var id: int
var rider_name: String
## The lowest number that was free when the rider came. It picks the colour.
var number: int
## The stage of the run under way, or 0 between runs.
var stage: int = 0
var time: float = 0.0
## The quickest finish in this race.
var best: float = INF
## Metres along the stage. Only the server knows it.
var progress: float = 0.0


func to_row() -> Array:
	return [id, rider_name, number, stage, time, best]


## Returns whether [param row] is one that [method to_row] could give.
func read_row(row: Variant) -> bool:
	if row is not Array or (row as Array).map(_type_of) != Array(TYPES) or row[0] < 1:
		return false
	id = row[0]
	rider_name = Names.clean(row[1])
	number = row[2]
	stage = row[3]
	time = row[4]
	best = row[5]
	return true


func get_color() -> Color:
	return COLORS[posmod(number, COLORS.size())]


## Finishers lead, by their best times. The rest follow by how far they have come.
func get_rank() -> Array:
	return [best, -stage, -progress, number]


static func _type_of(value: Variant) -> int:
	return typeof(value)
