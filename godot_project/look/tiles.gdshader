// Lit panels with a one-metre grid in world space, for meshes that have no UVs.
shader_type spatial;
render_mode specular_disabled;

#include "common.gdshaderinc"

uniform vec3 tint : source_color = vec3(0.925, 0.91, 0.875);

varying vec3 world_position;
varying vec3 world_normal;

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	world_normal = MODEL_NORMAL_MATRIX * NORMAL;
}

void fragment() {
	vec3 facing = abs(normalize(world_normal));
	vec2 upright = facing.x > facing.z ? world_position.zy : world_position.xy;
	vec2 at = facing.y > 0.6 ? world_position.xz : upright;
	ALBEDO = tint * (1.0 - 0.12 * grid(at, vec2(1.0), 0.025) - 0.1 * grid(at, vec2(4.0), 0.06));
	ROUGHNESS = 1.0;
}
