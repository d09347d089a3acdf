extends RefCounted
## A random ramp of many pieces, far from the origin, which knows its own exact faces.

const Shapes := preload("res://tests/support/shapes.gd")
const HEIGHT := 768.0
const LENGTH := 5000.0
## The axis that each path bends about, and by how many degrees in all.
const PATHS := {
	"straight": [Vector3.UP, 0.0],
	"inward": [Vector3.UP, -35.0],
	"outward": [Vector3.UP, 5.0],
	"scoop": [Vector3.RIGHT, 30.0],
	"hill": [Vector3.RIGHT, -12.0],
}

## Where each piece starts. The ridden face is on a frame's right.
var frames := []
var normal: Vector3
var width: float
## The bend between two pieces, in radians.
var facet: float


## With `overlap`, straight wedges are turned and pushed into each other, as mappers build curves.
func _init(
	parent: Node, random: RandomNumberGenerator, path: String, kind: String, overlap := 0.0
) -> void:
	width = HEIGHT / tan(deg_to_rad(random.randf_range(50, 62)))
	normal = Vector3(HEIGHT, width, 0).normalized()
	var count := random.randi_range(10, 36)
	facet = deg_to_rad(PATHS[path][1]) / count
	var origin := Vector3(random.randfn(), random.randfn(), random.randfn()) * 4000.0
	var frame := Transform3D(Basis(Vector3.UP, random.randi_range(0, 4) * 0.9), origin)
	if path == "scoop":
		frame.basis *= Basis(Vector3.RIGHT, -facet * count * 0.6)
	var outline := [Vector2(0, HEIGHT), Vector2(width, 0), Vector2(-width, 0)]
	var pieces := []
	for i in count:
		frames.append(frame)
		var next := frame.translated_local(Vector3.FORWARD * LENGTH / count)
		next.basis *= Basis(PATHS[path][0], facet)
		var far := Shapes.ring(outline, 0, next)
		if overlap > 0.0:
			far = Shapes.ring(outline, -LENGTH / count - overlap, frame)
		pieces.append([Shapes.ring(outline, overlap, frame), far])
		frame = next
	Shapes.solids(parent, pieces, kind)


## A point on the first piece's face, `share` of the way up.
func start(share: float) -> Vector3:
	return frames[0] * Vector3(width * (1.0 - share), HEIGHT * share, -60)


## The piece that a rider has reached, searching from `index`. It stops short of the last.
func piece_at(point: Vector3, index: int) -> int:
	while not is_last(index) and (frames[index + 1].inverse() * point).z < 0:
		index += 1
	return index


func is_last(index: int) -> bool:
	return index == frames.size() - 2
