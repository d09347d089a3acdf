@tool
extends Node3D
## One exhibit, with its sign. Its origin is the way in, and it runs along -Z.

const Block := preload("block.gd")

const INK: Color = Color("16233a")
const BOARD_SIZE: Vector3 = Vector3(3.4, 1.4, 0.12)
const BOARD_FOOT: Vector3 = Vector3(-3.2, 0.0, 1.0)
## Leaning back keeps the board below eye level, so that it hides nothing.
const BOARD_TILT: float = -0.6
## A patch of colour that joins the sign to its exhibit.
const DOORSTEP_SIZE: Vector3 = Vector3(7.0, 0.012, 3.0)
const DOORSTEP_FOOT: Vector3 = Vector3(-1.7, 0.0, 0.8)
const PIXEL_SIZE: float = 0.005
## Small print is drawn only from where it can be read, which saves draw calls.
const READING_DISTANCE: float = 24.0

static var _font: WeakRef = weakref(null)

@export var title: String
@export_multiline var text: String
@export var accent: Color = Color("12a5b8")

var small_print: Label3D


func _ready() -> void:
	var board: Block = _add_block(self, BOARD_FOOT, BOARD_SIZE, INK)
	board.rotation.x = BOARD_TILT
	_add_block(board, Vector3.UP * BOARD_SIZE.y, Vector3(BOARD_SIZE.x, 0.14, 0.16), accent)
	_add_block(self, DOORSTEP_FOOT, DOORSTEP_SIZE, accent).collision_layer = 0
	_add_label(board, title, 76, 0.04)
	small_print = _add_label(board, text, 33, 0.58)
	small_print.visibility_range_end = READING_DISTANCE


## Called when the player's movement changes, for exhibits that are made to measure.
func fit(_movement: SurfMovement) -> void:
	pass


func _add_block(parent: Node, foot: Vector3, size: Vector3, tint: Color) -> Block:
	var block: Block = Block.new()
	block.position = foot
	block.size = size
	block.tint = tint
	parent.add_child(block)
	return block


func _add_label(board: Node, words: String, font_size: int, below_top: float) -> Label3D:
	var label: Label3D = Label3D.new()
	label.text = words
	label.font_size = font_size
	label.outline_size = 0
	label.pixel_size = PIXEL_SIZE
	label.double_sided = false
	label.font = _smooth_font()
	label.texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS_ANISOTROPIC
	label.autowrap_mode = TextServer.AUTOWRAP_WORD
	label.width = (BOARD_SIZE.x - 0.2) / PIXEL_SIZE
	label.vertical_alignment = VERTICAL_ALIGNMENT_TOP
	label.position = Vector3(0.0, BOARD_SIZE.y - below_top, BOARD_SIZE.z)
	board.add_child(label)
	return label


## The default font has no mipmaps, and sparkles at a distance.
static func _smooth_font() -> FontFile:
	var font: FontFile = _font.get_ref()
	if font == null:
		font = FontFile.new()
		font.data = (ThemeDB.fallback_font as FontFile).data
		font.generate_mipmaps = true
		_font = weakref(font)
	return font
