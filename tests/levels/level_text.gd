extends RefCounted
## Writes levels for the suites, in map units and axes.

const UNIT := 0.0254


## Where the loader's defaults put a point of the map.
static func at(x: float, y: float, z: float) -> Vector3:
	return Vector3(x, z, -y) * UNIT


## Each face is three points, clockwise seen from outside.
static func box(low: Vector3, high: Vector3) -> Array:
	var faces := []
	var axes := [Vector3.RIGHT * 64, Vector3.UP * 64, Vector3.BACK * 64]
	for axis in 3:
		var next: Vector3 = axes[(axis + 1) % 3]
		var last: Vector3 = axes[(axis + 2) % 3]
		faces.append([low + last, low, low + next])
		faces.append([high + next, high, high + last])
	return faces


## A box less its upper half on the -Y side, which leaves a slope that rises along +Y.
static func wedge(low: Vector3, high: Vector3) -> Array:
	return box(low, high) + [[Vector3(high.x, low.y, low.z), low, Vector3(low.x, high.y, high.z)]]


static func brush(faces: Array, material := "stone") -> String:
	var text := "{\n"
	for face: Array in faces:
		text += "%s %s [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n" % [_points(face), material]
	return text + "}\n"


static func entity(classname: String, keys := {}, body := "") -> String:
	return "{\n%s%s}\n" % [_keys(keys.merged({"classname": classname})), body]


## Its sides have all the keys that Hammer writes.
static func solid(faces: Array, material := "DEV/STONE") -> String:
	var sides := ""
	for face: Array in faces:
		var keys := {
			"id": faces.find(face),
			"plane": _points(face),
			"material": material,
			"uaxis": "[1 0 0 0] 0.25",
			"vaxis": "[0 -1 0 0] 0.25",
			"rotation": 0,
			"lightmapscale": 16,
			"smoothing_groups": 0,
		}
		sides += block("side", keys)
	return block("solid", {}, sides)


static func block(name: String, keys := {}, body := "") -> String:
	return "%s\n{\n%s%s}\n" % [name, _keys(keys), body]


## Each output is an event and its text.
static func source_trigger(classname: String, faces: Array, keys := {}, outputs := []) -> String:
	var connections := ""
	for output: Array in outputs:
		connections += _keys({output[0]: output[1]})
	var body := block("connections", {}, connections) + solid(faces, "TOOLS/TOOLSTRIGGER")
	return block("entity", keys.merged({"classname": classname, "spawnflags": 1}), body)


## Returns the path.
static func save(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


static func _points(face: Array) -> String:
	return " ".join(face.map(func(p: Vector3) -> String: return "( %s %s %s )" % [p.x, p.y, p.z]))


static func _keys(keys: Dictionary) -> String:
	var text := ""
	for key: String in keys:
		text += '"%s" "%s"\n' % [key, keys[key]]
	return text
