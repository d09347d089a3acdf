extends Node
## The base of every suite (NAME_test.gd) and benchmark (NAME_bench.gd).
##
## Each `test_*` or `bench_*` method runs on a new instance, starts inside a physics frame and may
## await. It fails on a false check, on making no check, and on any error or warning that it did
## not expect.

## An empty node in the tree, freed with its children after the test.
var stage: Node3D
var check_count := 0


## The value of `--key=VALUE` on the command line, or "".
static func option(key: String) -> String:
	var prefix := "--%s=" % key
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			return argument.trim_prefix(prefix)
	return ""


## Tells xtask of an event, on the stream that errors use so that their order is kept.
static func tell(event: String, text := "") -> void:
	printerr("@@%s %s" % [event, text.replace("\n", " ")])


## Waits until the physics engine knows of the nodes just added.
func settle() -> void:
	await get_tree().physics_frame
	await get_tree().physics_frame


func check(ok: bool, what := "") -> bool:
	check_count += 1
	if not ok:
		tell("fail", what if what else "check %d is false" % check_count)
	return ok


func check_equal(actual: Variant, expected: Variant, what := "") -> bool:
	if _kind(actual) == _kind(expected) and actual == expected:
		return check(true)
	return check(false, "%s: got %s, expected %s" % [what, _show(actual), _show(expected)])


## Takes two numbers or two vectors. NaN is near nothing.
func check_near(actual: Variant, expected: Variant, tolerance: float, what := "") -> bool:
	var difference: Variant = actual - expected
	var distance: float = (
		absf(difference) if _kind(difference) == TYPE_FLOAT else difference.length()
	)
	if distance <= tolerance:
		return check(true)
	return check(false, "%s: got %s, expected %s within %s" % [what, actual, expected, tolerance])


## One error that contains `text` must be logged in this test. Call it twice for two.
func expect_error(text: String) -> void:
	check_count += 1
	tell("expect_error", text)


## One warning that contains `text` must be logged in this test. Call it twice for two.
func expect_warning(text: String) -> void:
	check_count += 1
	tell("expect_warning", text)


## Prints a benchmark's ratio, and fails it above `limit`. With no limit it only prints.
func report(what: String, ratio: float, limit := INF) -> void:
	var bound := " (limit %.2f)" % limit if is_finite(limit) else ""
	tell("report", "%s: %.3f%s" % [what, ratio, bound])
	check(is_finite(ratio) and ratio <= limit, "%s is over its limit" % what)


## Values of one kind can be compared without a script error.
func _kind(value: Variant) -> int:
	match typeof(value):
		TYPE_INT:
			return TYPE_FLOAT
		TYPE_STRING_NAME:
			return TYPE_STRING
		TYPE_NIL:
			return TYPE_OBJECT
	return typeof(value)


func _show(value: Variant) -> String:
	return str(value) if value is Object else var_to_str(value)
