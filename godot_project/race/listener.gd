extends MultiplayerPeerExtension
## One server for desktops and browsers: ENet on a UDP port, and WebSocket on the same TCP port.

## Riders, and those who wait to hear whether they may be.
const MOST_CONNECTIONS: int = 32
## Bytes. A rider's packets are far smaller.
const LARGEST_PACKET: int = 2048
## A peer is dropped if it sends this many seconds' worth of ticks within one.
const FLOOD_SECONDS: int = 20
## Bytes that may wait for a WebSocket peer. It is dropped once half are taken.
const BACKLOG: int = 1 << 20
## Seconds between pings, which find a WebSocket peer that vanished without a word.
const HEARTBEAT: float = 15.0


class Packet:
	var sender: int
	var mode: MultiplayerPeer.TransferMode
	var bytes: PackedByteArray


var port: int

var _enet: MultiplayerPeer = new_enet_peer()
var _websocket: WebSocketMultiplayerPeer = WebSocketMultiplayerPeer.new()
var _transports: Dictionary[int, MultiplayerPeer] = {}
var _inbox: Array[Packet] = []
## How many packets each peer has sent in this second.
var _traffic: Dictionary[int, int] = {}
var _second: int = 0
var _target: int = 0
var _mode: TransferMode = TRANSFER_MODE_RELIABLE


## A browser has no ENet, and there a script that names one of its classes does not load.
static func new_enet_peer() -> MultiplayerPeer:
	return ClassDB.instantiate(&"ENetMultiplayerPeer")


## ENet drops unreliable packets whenever the round trip grows, as it does after one slow frame.
static func stop_throttling(link: PacketPeer) -> void:
	link.throttle_configure(5000, link.PACKET_THROTTLE_SCALE, 0)


## Port 0 takes any that is free. [param address] is one of this machine's, or "*" for all.
func listen(wanted_port: int, address: String) -> Error:
	_enet.set_bind_ip(address)
	_websocket.outbound_buffer_size = BACKLOG
	_websocket.max_queued_packets = 1 << 14
	var error: Error = _enet.create_server(wanted_port, MOST_CONNECTIONS)
	if error == OK:
		port = _enet.host.get_local_port()
		error = _websocket.create_server(port, address)
	if error != OK:
		_close()
		return error
	_enet.peer_connected.connect(_on_connected.bind(false))
	_enet.peer_disconnected.connect(_on_disconnected.bind(false))
	_websocket.peer_connected.connect(_on_connected.bind(true))
	_websocket.peer_disconnected.connect(_on_disconnected.bind(true))
	return OK


func _poll() -> void:
	if _second != floori(Time.get_ticks_msec() / 1000.0):
		_second = floori(Time.get_ticks_msec() / 1000.0)
		_traffic.clear()
	for transport: MultiplayerPeer in [_enet, _websocket]:
		transport.poll()
		while transport.get_available_packet_count() > 0:
			_take_packet(transport)
	for id: int in _transports.keys():
		if _is_backed_up(id):
			_disconnect_peer(id, false)


func _put_packet_script(bytes: PackedByteArray) -> Error:
	# A peer that is on its way out is still listed, and sending to it would log an error.
	if not _is_open(_target) or _is_backed_up(_target):
		return OK
	var transport: MultiplayerPeer = _transports[_target]
	transport.set_target_peer(_target)
	transport.transfer_mode = _mode
	return transport.put_packet(bytes)


func _disconnect_peer(id: int, _force: bool) -> void:
	if _transports.has(id):
		_transports[id].disconnect_peer(id)
		_forget(id)


func _close() -> void:
	_transports.clear()
	_inbox.clear()
	_enet.close()
	_websocket.close()


func _get_packet_script() -> PackedByteArray:
	return _inbox.pop_front().bytes


func _get_available_packet_count() -> int:
	return _inbox.size()


func _get_packet_peer() -> int:
	return _inbox[0].sender


func _get_packet_mode() -> TransferMode:
	return _inbox[0].mode


func _get_packet_channel() -> int:
	return 0


func _get_max_packet_size() -> int:
	return BACKLOG


func _set_target_peer(id: int) -> void:
	_target = id


func _set_transfer_mode(mode: TransferMode) -> void:
	_mode = mode


func _get_transfer_mode() -> TransferMode:
	return _mode


func _set_transfer_channel(_channel: int) -> void:
	pass


func _get_transfer_channel() -> int:
	return 0


func _get_unique_id() -> int:
	return TARGET_PEER_SERVER


func _is_server() -> bool:
	return true


func _get_connection_status() -> ConnectionStatus:
	return _enet.get_connection_status()


func _take_packet(transport: MultiplayerPeer) -> void:
	var packet: Packet = Packet.new()
	packet.sender = transport.get_packet_peer()
	packet.mode = transport.get_packet_mode()
	packet.bytes = transport.get_packet()
	if _transports.get(packet.sender) != transport:
		return
	_traffic[packet.sender] = _traffic.get(packet.sender, 0) + 1
	var is_flood: bool = _traffic[packet.sender] > FLOOD_SECONDS * Engine.physics_ticks_per_second
	if is_flood or packet.bytes.is_empty() or packet.bytes.size() > LARGEST_PACKET:
		_disconnect_peer(packet.sender, false)
	else:
		_inbox.append(packet)


func _is_open(id: int) -> bool:
	if _transports.get(id) == _enet:
		var link: PacketPeer = _enet.get_peer(id)
		return link.get_state() == link.STATE_CONNECTED
	return (
		_transports.has(id)
		and _websocket.get_peer(id).get_ready_state() == WebSocketPeer.STATE_OPEN
	)


func _is_backed_up(id: int) -> bool:
	return (
		_transports.get(id) == _websocket
		and _is_open(id)
		and _websocket.get_peer(id).get_current_outbound_buffered_amount() * 2 > BACKLOG
	)


func _on_connected(id: int, is_websocket: bool) -> void:
	var transport: MultiplayerPeer = _websocket as MultiplayerPeer if is_websocket else _enet
	# An ENet client picks its own id, which may be one that a browser has.
	if _transports.has(id) or _transports.size() >= MOST_CONNECTIONS:
		transport.disconnect_peer(id)
		return
	if is_websocket:
		_websocket.get_peer(id).heartbeat_interval = HEARTBEAT
	else:
		stop_throttling(_enet.get_peer(id))
	_transports[id] = transport
	peer_connected.emit(id)


func _on_disconnected(id: int, is_websocket: bool) -> void:
	if _transports.has(id) and (_transports[id] == _websocket) == is_websocket:
		_forget(id)


func _forget(id: int) -> void:
	_transports.erase(id)
	_inbox = _inbox.filter(func(packet: Packet) -> bool: return packet.sender != id)
	peer_disconnected.emit(id)
