// Moving stripes that mark where a volume is.
shader_type spatial;
render_mode unshaded, cull_disabled;

#include "res://look/common.gdshaderinc"

uniform vec4 tint : source_color = vec4(1.0);
uniform vec4 stripe : source_color = vec4(1.0);
uniform int pattern : hint_enum("Rings", "Arrows", "Bands", "Ripples") = 0;

varying vec3 local;
varying float upward;

void vertex() {
	local = VERTEX;
	upward = max(NORMAL.y, 0.0);
}

void fragment() {
	float cover;
	if (pattern == 0) {
		cover = lines(length(local) - TIME * 0.7, 0.6, 0.16);
	} else if (pattern == 1) {
		cover = lines(local.z - abs(local.x) + TIME * 6.0, 2.0, 0.6);
	} else if (pattern == 2) {
		cover = lines(local.y - TIME * 0.5, 1.0, 0.06);
	} else {
		float sway = sin(local.x * 1.7 + TIME * 1.3) * 0.18 + sin(local.x * 0.6 - TIME) * 0.3;
		cover = upward * lines(local.z + sway + TIME * 0.2, 1.3, 0.07);
	}
	vec4 color = mix(tint, stripe, cover);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
