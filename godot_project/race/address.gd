extends RefCounted
## Where a race is, as a player types it: "host", "host:port", "[::1]:port" or a WebSocket URL.

const DEFAULT_PORT: int = 28150
const LAST_PORT: int = 65535
const LONGEST: int = 253
const HOST_CHARACTERS: String = "abcdefghijklmnopqrstuvwxyz0123456789-._"
## The port that each scheme implies. Plain "ws" goes straight to the game, and "wss" to a proxy.
const PORTS: Dictionary[String, int] = {"": DEFAULT_PORT, "ws": DEFAULT_PORT, "wss": 443}

## "" for ENet, "ws" or "wss".
var scheme: String
var host: String
var port: int
var path: String
## Why the text is no address, or "".
var error: String


func _init(text: String) -> void:
	var rest: String = text.strip_edges()
	if rest.contains("://"):
		scheme = rest.get_slice("://", 0).to_lower()
		rest = rest.substr(scheme.length() + "://".length())
		host = rest.get_slice("/", 0)
		path = rest.substr(host.length())
	else:
		host = rest
	var digits: String = str(PORTS.get(scheme, 0))
	if host.contains(":") and not host.is_valid_ip_address() and not host.ends_with("]"):
		digits = host.substr(host.rfind(":") + 1)
		host = host.left(host.rfind(":"))
	host = host.trim_prefix("[").trim_suffix("]").to_lower()
	port = parse_port(digits)
	if text.length() > LONGEST:
		error = "It is longer than %d characters." % LONGEST
	elif not PORTS.has(scheme):
		error = "Only ws:// or wss:// may come before the host."
	elif not _is_host(host):
		error = "Give a host's name or IP address, such as 192.168.1.20."
	elif port < 1:
		error = "The port must be a number from 1 to %d." % LAST_PORT


## -1 if [param digits] is no port.
static func parse_port(digits: String) -> int:
	var is_short: bool = digits.length() <= str(LAST_PORT).length()
	var number: int = digits.to_int() if is_short and digits.is_valid_int() else -1
	return number if number >= 0 and number <= LAST_PORT else -1


func to_url() -> String:
	var bracketed: String = "[%s]" % host if host.contains(":") else host
	return "%s://%s:%d%s" % [scheme if scheme else "ws", bracketed, port, path]


static func _is_host(text: String) -> bool:
	var is_name: bool = text.lstrip(HOST_CHARACTERS).is_empty()
	var is_numeric: bool = text.lstrip("0123456789.").is_empty()
	return text.is_valid_ip_address() or (is_name and not is_numeric)
