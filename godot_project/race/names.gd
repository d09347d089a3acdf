extends RefCounted
## Riders' names. They travel as code points, so there is no encoding to get wrong.

const LONGEST: int = 20
const FALLBACK: String = "Rider"
## The first and last of each range of code points that is left out: controls, surrogates, and
## the characters that are invisible, break a line or turn the text around.
const UNWANTED: Array[Vector2i] = [
	Vector2i(0x7F, 0xA0),
	Vector2i(0xAD, 0xAD),
	Vector2i(0x61C, 0x61C),
	Vector2i(0x200B, 0x200B),
	Vector2i(0x200E, 0x200F),
	Vector2i(0x2028, 0x202E),
	Vector2i(0x2060, 0x206F),
	Vector2i(0xD800, 0xDFFF),
	Vector2i(0xFEFF, 0xFEFF),
	Vector2i(0xFFF0, 0xFFFF),
]
const LAST_CODE_POINT: int = 0x3FFFF


static func to_codes(text: String) -> PackedInt32Array:
	return text.strip_edges().left(LONGEST).to_utf32_buffer().to_int32_array()


static func from_codes(codes: PackedInt32Array) -> String:
	var text: String = ""
	for code: int in codes.slice(0, LONGEST):
		if _is_wanted(code):
			text += char(code)
	return text.strip_edges() if text.strip_edges() else FALLBACK


static func clean(text: String) -> String:
	return from_codes(to_codes(text))


## Numbers a name that is among [param taken].
static func distinct(wanted: String, taken: Array) -> String:
	var text: String = wanted
	var number: int = 1
	while text in taken:
		number += 1
		var suffix: String = " %d" % number
		text = wanted.left(LONGEST - suffix.length()) + suffix
	return text


static func _is_wanted(code: int) -> bool:
	for span: Vector2i in UNWANTED:
		if code >= span.x and code <= span.y:
			return false
	return code >= KEY_SPACE and code <= LAST_CODE_POINT
