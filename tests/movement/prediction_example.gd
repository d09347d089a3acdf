extends SurfCharacterBody3D

## Send these to the server, which steps its own body with them.
signal predicted(tick: int, used: SurfCommand)

## The commands that the server has not answered yet, by the tick that each one starts from.
var pending: Dictionary[int, SurfCommand] = {}


func _ready() -> void:
	stepped.connect(_remember)


func _remember(used: SurfCommand, _delta: float) -> void:
	var tick: int = get_tick() - 1
	pending[tick] = used.duplicate()
	predicted.emit(tick, pending[tick])


## Call with each state that the server sends.
func reconcile(server_state: PackedByteArray) -> void:
	var view: Vector2 = Vector2(view_yaw, view_pitch)
	if load_state(server_state) != OK:
		return
	for tick: int in pending.keys():
		if tick < get_tick():
			pending.erase(tick)
	resimulating = true
	while pending.has(get_tick()):
		step(pending[get_tick()], get_physics_process_delta_time())
	resimulating = false
	# The mouse has moved since the last tick.
	view_yaw = view.x
	view_pitch = view.y
