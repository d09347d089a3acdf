//! A web build has no previews, and must still open the scenes that hold them.

use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, base = Marker3D)]
struct SurfRidePreview3D {}
