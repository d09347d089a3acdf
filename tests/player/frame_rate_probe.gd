extends SceneTree
## Run by frame_rate_test.gd at a fixed frame rate. It writes each tick and each drawn camera.

const Yard := preload("res://tests/player/yard.gd")
const TELEPORT_TICK := 40
const TURN_TICK := 60
const LAST_TICK := 120

var _scripted := SurfCharacterBody3D.new()
var _player := SurfCharacterBody3D.new()
var _result := {positions = [], yaws = [], cameras = []}


func _initialize() -> void:
	physics_interpolation = Yard.option("interpolate") == "true"
	Engine.physics_jitter_fix = 0.0
	Yard.add_floor(root)
	_scripted.control_mode = SurfCharacterBody3D.CONTROL_SCRIPT
	_scripted.before_step.connect(_steer)
	root.add_child(_scripted)
	_player.movement = SurfMovement.from_preset("source_surf")
	_player.movement.gravity = 0.0
	_player.position.y = 10.0
	_player.velocity = Vector3(6, 0, 0)
	_player.stepped.connect(_on_player_stepped)
	root.add_child(_player)
	_watch_camera()


func _steer(command: SurfCommand) -> void:
	var tick := _scripted.get_tick()
	command.move = Vector2(-1, -1 if tick < 20 else 0)
	command.yaw = tick * 0.03
	command.jump = tick > 20
	_result.positions.append(_scripted.position)


func _on_player_stepped(command: SurfCommand, _delta: float) -> void:
	_result.yaws.append(command.yaw)
	match _player.get_tick():
		TELEPORT_TICK:
			_player.teleport(Vector3(1000, 10, 0))
		TURN_TICK:
			Input.action_press("surf_turn_left")


func _watch_camera() -> void:
	while _player.get_tick() < LAST_TICK:
		await create_timer(0.0).timeout
		var camera := _player.get_camera()
		_result.cameras.append([_player.get_tick(), camera.global_position.x, camera.global_basis])
	var file := FileAccess.open(Yard.option("out"), FileAccess.WRITE)
	file.store_var(_result)
	file.close()
	quit()
