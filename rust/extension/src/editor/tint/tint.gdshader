shader_type spatial;
render_mode unshaded, fog_disabled;

uniform vec3 stand_color : source_color;
uniform vec3 surf_color : source_color;
uniform vec3 neither_color : source_color;
// The least upward part of a normal that can be stood on.
uniform float standable;

// As in the tick: a level floor counts at any limit, and a face within about 1° of upright is a wall.
const float LEVEL = 0.99999;
const float WALL_LEAN = 0.02;
const vec3 LIGHT_FROM = vec3(0.37, 0.65, 0.66);

// The tint is a few steps of the depth buffer nearer than the face, so that the two do not flicker.
// The other renderers have finer steps, and blend in linear light, where a face shows through more.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
const float LIFT = 1e-6;
const float OPACITY = 0.8;
#else
const float LIFT = 2e-7;
const float OPACITY = 0.92;
#endif

void vertex() {
	POSITION = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(VERTEX, 1.0));
	POSITION.z += LIFT * POSITION.w;
}

void fragment() {
	// The triangle's own normal, which is what a body meets. The mesh's may be smoothed.
	vec3 facing = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	facing *= sign(is_orthogonal ? facing.z : -dot(facing, VERTEX));
	vec3 normal = mat3(INV_VIEW_MATRIX) * facing;

	vec3 steep_color = normal.y > WALL_LEAN ? surf_color : neither_color;
	vec3 color = normal.y >= min(standable, LEVEL) ? stand_color : steep_color;
	ALBEDO = color * (0.85 + 0.15 * dot(normal, LIGHT_FROM));
	ALPHA = OPACITY;
}
