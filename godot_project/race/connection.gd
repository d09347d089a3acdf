extends Node
## Hosts or joins a race, lets riders in, and says why a connection failed or ended.

signal state_changed
## This peer is now the server, or has been let in by it.
signal opened
## [param problem] is empty if the player chose to leave.
signal closed(problem: String)
## On the server.
signal rider_admitted(id: int, rider_name: String)

enum State { OFFLINE, JOINING, JOINED, HOSTING }
enum Refusal { FULL, OTHER_VERSION }

const Address := preload("address.gd")
const Course := preload("res://course/course.gd")
const Listener := preload("listener.gd")
const Names := preload("names.gd")

## Raise this when the race's messages change.
const PROTOCOL: int = 1
const MOST_RIDERS: int = 16
const SERVER: int = MultiplayerPeer.TARGET_PEER_SERVER
const REFUSALS: Dictionary[int, String] = {
	Refusal.FULL: "The server refused: the race is full.",
	Refusal.OTHER_VERSION: "The server refused: it runs another version of the game.",
}
## One long frame, as when a browser's tab is hidden, counts as only this many seconds of waiting.
const LONGEST_FRAME: float = 0.5

## Seconds to wait for the server, while joining and afterwards.
var patience: float = 10.0
var state: State = State.OFFLINE
## The port being listened on, or the address that was joined.
var where: String

var _api: SceneMultiplayer = SceneMultiplayer.new()
var _address: Address
var _own_name: String
var _lookup: int = IP.RESOLVER_INVALID_ID
var _silence: float = 0.0
var _last_frame: int = 0
## The name that each peer gave, until it is let in. It is "" for one that was refused.
var _applicants: Dictionary[int, String] = {}


## Peers that differ in any of this could not predict each other. The autopilot's recorded run
## changes whenever the course or the movement does.
static func version() -> int:
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	var ride: String = FileAccess.get_md5(Course.AUTOPILOT_RUN)
	return str(PROTOCOL, engine, ride, Engine.time_scale).hash() >> 1


func _enter_tree() -> void:
	get_tree().set_multiplayer(_api, get_parent().get_path())


func _ready() -> void:
	# Clients neither hear of each other nor reach each other through the server.
	_api.server_relay = false
	_api.auth_callback = _on_greeting
	_api.auth_timeout = patience
	_api.peer_authenticating.connect(_on_peer_authenticating)
	_api.peer_authentication_failed.connect(_on_authentication_failed)
	_api.peer_connected.connect(_on_peer_connected)
	_api.connected_to_server.connect(_open.bind(State.JOINED))
	_api.connection_failed.connect(_on_lost)
	_api.server_disconnected.connect(_on_lost)


func _exit_tree() -> void:
	_hang_up()
	get_tree().set_multiplayer(null, get_parent().get_path())


func _process(_delta: float) -> void:
	_silence += minf((Time.get_ticks_msec() - _last_frame) / 1000.0, LONGEST_FRAME)
	_last_frame = Time.get_ticks_msec()
	if state == State.JOINING and _silence > patience:
		_fail("Timed out: nothing answered in %d seconds. Check the address and port." % patience)
	elif state == State.JOINED and _silence > patience:
		_fail("The server has gone: it has been silent for %d seconds." % patience)
	elif _lookup != IP.RESOLVER_INVALID_ID:
		_await_lookup()


## Godot polls once a frame. After a slow one, the server would run all its late ticks without the
## commands that are waiting for them, and correct every rider.
func _physics_process(_delta: float) -> void:
	if state == State.HOSTING:
		_api.poll()


## Listens on one of this machine's addresses, or on all for "*". Port 0 takes any that is free.
func host(port_text: String, bind_address: String) -> void:
	leave()
	var port: int = Address.parse_port(port_text.strip_edges())
	var listener: Listener = Listener.new()
	var problem: String = ""
	if OS.has_feature("web"):
		problem = "A browser cannot listen."
	elif port < 0:
		problem = "The port must be a number up to %d." % Address.LAST_PORT
	elif bind_address != "*" and not bind_address.is_valid_ip_address():
		problem = "%s is not an IP address." % bind_address
	elif listener.listen(port, bind_address) != OK:
		problem = "Port %d is in use, or this user may not open it." % port
		if bind_address != "*":
			problem += " Check too that %s is this machine's." % bind_address
	if problem:
		closed.emit("Could not host\n" + problem)
		return
	where = str(listener.port)
	_api.multiplayer_peer = listener
	_open(State.HOSTING)


func join(address: String, own_name: String) -> void:
	leave()
	_address = Address.new(address)
	_own_name = own_name
	where = address.strip_edges().left(Address.LONGEST)
	state = State.JOINING
	_silence = 0.0
	_last_frame = Time.get_ticks_msec()
	state_changed.emit()
	if _address.error:
		_fail("Bad address. " + _address.error)
	elif OS.has_feature("web") and _is_blocked_by_browser():
		_fail("A page served over https may join only a wss:// address.")
	elif _address.scheme or OS.has_feature("web"):
		var peer: WebSocketMultiplayerPeer = WebSocketMultiplayerPeer.new()
		# A browser goes on receiving while the game is busy or hidden.
		peer.inbound_buffer_size = Listener.BACKLOG
		peer.max_queued_packets = 1 << 14
		peer.handshake_timeout = 2.0 * patience
		_dial(peer, peer.create_client(_address.to_url()))
	elif _address.host.is_valid_ip_address():
		_dial_enet(_address.host)
	else:
		# ENet would look the name up itself, and freeze the game meanwhile.
		_lookup = IP.resolve_hostname_queue_item(_address.host)


func leave() -> void:
	if state != State.OFFLINE:
		_close("")


func is_open() -> bool:
	return state in [State.JOINED, State.HOSTING]


## Call this whenever the server is heard from.
func keep_alive() -> void:
	_silence = 0.0


func _is_blocked_by_browser() -> bool:
	return (
		str(JavaScriptBridge.eval("location.protocol")) == "https:"
		and _address.scheme != "wss"
		and _address.host not in ["localhost", "127.0.0.1", "::1"]
	)


func _await_lookup() -> void:
	if IP.get_resolve_item_status(_lookup) == IP.RESOLVER_STATUS_WAITING:
		return
	var found: Array = IP.get_resolve_item_addresses(_lookup)
	_end_lookup()
	if found.is_empty():
		_fail("Bad address. No host has that name.")
	else:
		_dial_enet(found[0])


func _end_lookup() -> void:
	if _lookup != IP.RESOLVER_INVALID_ID:
		IP.erase_resolve_item(_lookup)
		_lookup = IP.RESOLVER_INVALID_ID


func _dial_enet(ip: String) -> void:
	var peer: MultiplayerPeer = Listener.new_enet_peer()
	_dial(peer, peer.create_client(ip, _address.port))


func _dial(peer: MultiplayerPeer, error: Error) -> void:
	if error == OK:
		_api.multiplayer_peer = peer
	else:
		_fail("The connection could not be started: %s." % error_string(error))


func _on_peer_authenticating(id: int) -> void:
	if state == State.JOINING:
		var greeting: PackedInt32Array = PackedInt32Array([version()]) + Names.to_codes(_own_name)
		_api.send_auth(id, greeting.to_byte_array())
		_api.complete_auth(id)


func _on_greeting(id: int, bytes: PackedByteArray) -> void:
	if state == State.JOINING:
		_fail_later(REFUSALS.get(bytes[0], "The server refused."))
	elif state == State.HOSTING and not _applicants.has(id):
		_judge(id, bytes)


## A refused peer hangs up when it has read why, or is dropped when its time to greet is up.
func _judge(id: int, bytes: PackedByteArray) -> void:
	var promised: int = _applicants.size() - _applicants.values().count("")
	_applicants[id] = ""
	if bytes.size() % 4 != 0 or bytes.decode_s32(0) != version():
		_api.send_auth(id, [Refusal.OTHER_VERSION])
	elif _api.get_peers().size() + promised >= MOST_RIDERS:
		_api.send_auth(id, [Refusal.FULL])
	else:
		_applicants[id] = Names.from_codes(bytes.to_int32_array().slice(1))
		_api.complete_auth(id)


func _on_authentication_failed(id: int) -> void:
	_applicants.erase(id)
	if state == State.JOINING:
		_fail_later("The server hung up, or is not a server of this game.")


func _on_peer_connected(id: int) -> void:
	if state == State.HOSTING:
		var rider_name: String = _applicants[id]
		_applicants.erase(id)
		rider_admitted.emit(id, rider_name)


func _on_lost() -> void:
	if state == State.JOINED:
		_fail_later("The server has gone.")
	elif state == State.JOINING:
		_fail_later("The connection was refused. Is a race hosted there?")


func _open(new_state: State) -> void:
	state = new_state
	keep_alive()
	opened.emit()
	state_changed.emit()


## The peer must not be replaced while it is being polled. The first cause is the one shown.
func _fail_later(why: String) -> void:
	_fail.call_deferred(why)


func _fail(why: String) -> void:
	if state == State.JOINING:
		_close("Could not join %s\n%s" % [where, why])
	elif state == State.JOINED:
		_close("The race is over\n" + why)


func _close(problem: String) -> void:
	_hang_up()
	closed.emit(problem)
	state_changed.emit()


func _hang_up() -> void:
	state = State.OFFLINE
	_end_lookup()
	_applicants.clear()
	_api.multiplayer_peer.close()
	_api.multiplayer_peer = OfflineMultiplayerPeer.new()
