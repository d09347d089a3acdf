extends RefCounted
## The abilities that ship with the addon.


static func scripts() -> Array:
	return [
		SurfSprint, SurfWalk, SurfDash, SurfAirJump, SurfWallRun, SurfSlide, SurfMantle, SurfGrapple
	]
