extends "hooked.gd"
## Has a variable of every kind. The version 2 fixtures hold these, so change none.

enum Mood { CALM, CROSS }

const FILLED := {
	"flag": true,
	"whole": -(1 << 62) - 1,
	"real": 0.1,
	"mood": Mood.CROSS,
	"text": "[b]Zoë[/b]\n",
	"label": &"label",
	"path": ^"a/b:c",
	"flat": Vector2i(1, -2),
	"point": Vector3(0.1, INF, 3),
	"turn": Quaternion(0, 1, 0, 0),
	"pose": Transform3D(Basis.FLIP_X, Vector3.ONE),
	"tint": Color(0.1, 0.2, 0.3, 0.4),
	"anything": [1, {"a": [2.5, null]}],
}

var flag := false
var whole := 0
var real := 0.0
var mood := Mood.CALM
var text := ""
var label := &""
var path := ^""
var flat := Vector2i()
var point := Vector3()
var turn := Quaternion()
var pose := Transform3D()
var tint := Color()
var anything
var packed := PackedVector3Array()
var trail: Array[Vector3] = []
var scores: Dictionary[StringName, int] = {}
var friend: Node
var friends: Array[Node] = []


func fill() -> void:
	for key: String in FILLED:
		set(key, FILLED.duplicate(true)[key])
	packed.append(Vector3.UP)
	trail.append(Vector3.LEFT)
	scores[&"best"] = 3


func values() -> String:
	return var_to_str(
		FILLED.keys().map(func(key): return get(key)) + [packed, trail, scores, count]
	)
