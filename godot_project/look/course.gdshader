// Every solid surface of the course. UVs are in metres, with U along the track, and the vertex
// colour is the stage's own.
shader_type spatial;
render_mode unshaded;

#include "common.gdshaderinc"

const vec3 DEPTHS = vec3(0.27, 0.39, 0.62);

uniform int pattern : hint_enum("Ramp", "Wall", "Floor", "Block");

varying vec3 shade;
varying vec3 accent;

// Blue shadow would turn orange to brown, so stripes take only a little of it.
vec3 paint(vec3 color) {
	return color * mix(1.0, shade.g, 0.5);
}

// V runs down from the ridge.
vec3 ramp(vec2 at, vec3 stripe) {
	vec3 color = mix(shade, vec3(1.0), 0.5) * PALE * (1.03 - 0.05 * lines(at.x + 4.0, 16.0, 8.0));
	color = mix(color, INK, 0.16 * fine_grid(at, vec2(2.0), 0.03));
	color = mix(color, INK, band(at.y, -9.0, 0.35));
	color = mix(color, stripe, band(at.y, 0.35, 2.2) + band(at.y, 2.7, 3.0));
	color = mix(color, stripe, band(at.y, 6.85, 7.15) * lines(at.x, 8.0, 4.0));
	color = mix(color, stripe, band(at.y, 11.0, 11.4) + band(at.y, 17.0, 19.0));
	return mix(color, stripe, band(at.y, 24.0, 28.0));
}

// V runs down from the top. Walls sink into blue, so that the pale ramps stand out against them.
vec3 wall(vec2 at, vec3 stripe) {
	vec3 color = mix(shade * PALE, DEPTHS, 0.25 * band(at.y, 9.0, 1e4) + 0.65 * smoothstep(9.0, 46.0, at.y));
	color *= 0.98 - 0.1 * fine_grid(at, vec2(16.0, 8.0), 0.16);
	color = mix(color, stripe, band(at.y, 2.5, 6.5));
	return mix(color, INK * 1.5, band(at.y, 7.4, 9.0));
}

vec3 pit_floor(vec2 at, vec3 stripe) {
	return mix(INK * 1.5, stripe, 0.8 * grid(at, vec2(8.0), 0.25));
}

vec3 block(vec2 at, vec3 tint) {
	return tint * (1.0 - 0.13 * grid(at, vec2(2.0), 0.035));
}

void vertex() {
	shade = daylight(NORMAL);
	accent = to_srgb(COLOR.rgb);
}

void fragment() {
	if (pattern == 0) {
		ALBEDO = ramp(UV, paint(accent));
	} else if (pattern == 1) {
		ALBEDO = wall(UV, paint(accent));
	} else if (pattern == 2) {
		ALBEDO = pit_floor(UV, accent);
	} else {
		ALBEDO = shade * block(UV, accent);
	}
}
