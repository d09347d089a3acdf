@tool
extends "station.gd"
## An exhibit that turns an ability on for whoever walks in, until they respawn.

signal granted(title: String)

const LANE: AABB = AABB(Vector3(-6.0, 0.0, -30.0), Vector3(12.0, 20.0, 32.5))

@export var ability_script: Script

var ability: SurfAbility


func _exit_tree() -> void:
	# At once, so that the next place never sees it.
	if is_instance_valid(ability):
		ability.free()


## The ability stays under the player and is only switched, so that saved spots keep loading.
func lend_to(player: SurfCharacterBody3D) -> void:
	ability = (ability_script as GDScript).new()
	ability.enabled = false
	player.add_child(ability)
	player.respawned.connect(ability.set_enabled.bind(false))
	var box: BoxShape3D = BoxShape3D.new()
	box.size = LANE.size
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	var lane: SurfVolume3D = SurfVolume3D.new()
	lane.position = LANE.get_center()
	lane.add_child(shape)
	lane.swept_body_entered.connect(_on_lane_entered)
	add_child(lane)


func _on_lane_entered(_body: Node3D) -> void:
	if not ability.enabled:
		ability.enabled = true
		granted.emit(title)
