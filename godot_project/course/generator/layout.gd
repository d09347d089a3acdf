extends RefCounted
## The design of the course. Everything else in this folder follows from it.

const Track := preload("track.gd")

const LEFT: Track.Hand = Track.Hand.LEFT
const RIGHT: Track.Hand = Track.Hand.RIGHT


static func stages() -> Array[Track]:
	return [_straight(), _curves(), _leap()]


## Forgiving on purpose: one key, wide faces, a rail along the ridge, and no gap or rise that
## needs speed.
static func _straight() -> Track:
	var track: Track = Track.new("The Straight", Color("12a5b8"), Vector3(-900, 60, 300), -5.0)
	track.hint("Walk off the edge, then let go of {forward} and hold {right} into the ramp")
	track.ramp(RIGHT, -0.36, 24.0, 9.0).has_rail = true
	track.ride(64, -0.05)
	track.hint("Keep holding {right}, and look along the ramp")
	track.ride(96, -0.05)
	track.hint("Look a little toward the ramp to climb, and away to dive")
	track.ride(96, -0.05)
	track.ride(32, -0.02)
	track.gap(1, 5)
	track.ramp(RIGHT, -0.22, 26.5, 11.0).has_rail = true
	track.ride(64, -0.03)
	track.ride(88, -0.03)
	track.hint("Ride on into the portal")
	track.ride(80, -0.03)
	track.ride(56, -0.02)
	track.gap(1, 0)
	return track


static func _curves() -> Track:
	var track: Track = Track.new("The Bends", Color("ff7a2f"), Vector3(-100, 60, 300))
	track.hint("This ramp is on your left, so hold {left}")
	track.ramp(LEFT, -0.48, 17.0)
	track.ride(60, -0.08)
	track.hint("Turn smoothly with the bend, and keep holding {left}")
	track.ride(140, -0.05, 64)
	track.hint("The next ramp is on your right: swap to {right} in the air")
	track.ride(50, -0.04, 16)
	track.ride(36, 0.06)
	track.gap(20, 8)
	track.ramp(RIGHT, -0.3, 17.0)
	track.ride(64, -0.06)
	track.ride(250, -0.03, -130)
	track.ride(40, 0.08)
	track.gap(28, 9)
	track.ramp(RIGHT, -0.28, 17.0)
	track.hint("A banked turn: let it carry you round")
	track.ride(64, -0.06)
	track.ride(190, -0.03, 50)
	track.ride(48, 0.14)
	track.gap(24, 0)
	return track


static func _leap() -> Track:
	var track: Track = Track.new("The Leap", Color("7a5cff"), Vector3(500, 100, 600))
	track.hint("Hold {right} and dive")
	track.ramp(RIGHT, -0.62)
	track.ride(88, -0.08)
	track.hint("Transfer: in the air, hold {left} and turn left to reach the next ramp")
	track.ride(48, -0.06)
	track.ride(40, 0.12)
	track.gap(40, 13, -9)
	track.ramp(LEFT, -0.32)
	track.ride(72, -0.06)
	track.ride(190, -0.02, 55)
	track.hint("Ride over the arrows, then aim through the rings")
	track.ride(40, 0.0)
	track.boost(36, 16.0)
	track.ride(52, 0.26)
	track.gap(36, 6, 3)
	track.hoop(13)
	track.gap(36, 6, 3)
	track.hoop(18)
	track.gap(36, 6, 3)
	track.hoop(17)
	track.ramp(RIGHT, -0.36, 18.0, 6.0)
	track.ride(140, -0.08)
	track.ride(280, -0.02, -70)
	track.ride(64, 0.1)
	track.gap(24, 0)
	return track
