shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, shadows_disabled, depth_draw_never;

const float OPACITY = 1.0;

// NORMAL runs along a line, and UV.x is how many pixels to its side the vertex is drawn.
void vertex() {
	vec3 place = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	vec3 to_eye = is_orthogonal ? vec3(0.0, 0.0, 1.0) : -place;
	vec3 side = cross(mat3(MODELVIEW_MATRIX) * NORMAL, to_eye);
	float pixel = 2.0 * abs(to_eye.z) / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	place += side / max(length(side), 1e-6) * UV.x * pixel;
	POSITION = PROJECTION_MATRIX * vec4(place, 1.0);
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a * OPACITY;
}
