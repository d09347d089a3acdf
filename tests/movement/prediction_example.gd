extends SurfCharacterBody3D

## The commands that the server has not answered yet, by the tick that each one starts from.
var pending: Dictionary[int, SurfCommand] = {}
var tick_length: float = 1.0 / Engine.physics_ticks_per_second


func _init() -> void:
	control_mode = CONTROL_MANUAL


## Call once a physics frame with a new command, and send that command to the server.
func predict(next: SurfCommand) -> void:
	pending[get_tick()] = next
	step(next, tick_length)


## Call with each state that the server sends.
func reconcile(server_state: PackedByteArray) -> void:
	if load_state(server_state) != OK:
		return
	for tick: int in pending.keys():
		if tick < get_tick():
			pending.erase(tick)
	resimulating = true
	while pending.has(get_tick()):
		step(pending[get_tick()], tick_length)
	resimulating = false
