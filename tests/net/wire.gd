extends MultiplayerPeerExtension
## One end of a seeded bad network inside this process. Time on it is counted in physics frames.

var id: int
var delay := 0
var jitter := 0
var loss := 0.0
## Every packet that this end has sent, if `keeps_copies` is on.
var copies: Array[PackedByteArray] = []
var keeps_copies := false

var _ends := {}
var _dice := RandomNumberGenerator.new()
## By the frame in which they arrive: [sender, bytes].
var _post := {}
var _inbox := []
var _to := 0
var _mode := TRANSFER_MODE_RELIABLE


func _init(own_id: int) -> void:
	id = own_id
	_dice.seed = own_id


func plug(other) -> void:
	for pair in [[self, other], [other, self]]:
		pair[0]._ends[pair[1].id] = pair[1]
	for pair in [[other, self], [self, other]]:
		pair[0].peer_connected.emit(pair[1].id)


func unplug(other) -> void:
	for pair in [[self, other], [other, self]]:
		pair[0]._ends.erase(pair[1].id)
		pair[0]._post.clear()
		pair[0].peer_disconnected.emit(pair[1].id)


func _put_packet_script(bytes: PackedByteArray) -> Error:
	if keeps_copies:
		copies.append(bytes)
	for end in _ends.values() if _to == 0 else [_ends[_to]]:
		if _mode == TRANSFER_MODE_RELIABLE or _dice.randf() >= loss:
			var frame := Engine.get_physics_frames() + delay + _dice.randi_range(0, jitter)
			end._post.get_or_add(frame, []).append([id, bytes])
	return OK


func _poll() -> void:
	for frame in _post.keys():
		if frame <= Engine.get_physics_frames():
			_inbox.append_array(_post[frame])
			_post.erase(frame)


func _get_available_packet_count() -> int:
	return _inbox.size()


func _get_packet_peer() -> int:
	return _inbox[0][0]


func _get_packet_script() -> PackedByteArray:
	return _inbox.pop_front()[1]


func _get_packet_channel() -> int:
	return 0


func _get_packet_mode() -> TransferMode:
	return TRANSFER_MODE_UNRELIABLE


func _set_target_peer(peer: int) -> void:
	_to = peer


func _set_transfer_channel(_channel: int) -> void:
	pass


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_unique_id() -> int:
	return id


func _is_server_relay_supported() -> bool:
	return false


func _get_connection_status() -> ConnectionStatus:
	return CONNECTION_CONNECTED


func _close() -> void:
	_ends.clear()
