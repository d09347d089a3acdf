// For faces with no texture: a grid fixed to the world, coloured by what a player can do there.

#ifdef TWO_SIDED
render_mode cull_disabled, specular_disabled;
#else
render_mode specular_disabled;
#endif

uniform vec3 floor_color : source_color = vec3(0.78, 0.80, 0.78);
uniform vec3 ramp_color : source_color = vec3(0.96, 0.52, 0.18);
uniform vec3 wall_color : source_color = vec3(0.58, 0.67, 0.78);
uniform vec3 water_color : source_color = vec3(0.10, 0.50, 0.85);
uniform float cell_size = 1.6256;
uniform float tone : hint_range(0.0, 1.0) = 0.5;
uniform bool is_water = false;

const vec3 LIGHT_FROM = vec3(0.37, 0.65, 0.66);

varying vec3 world_position;
varying vec3 world_normal;

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	world_normal = MODEL_NORMAL_MATRIX * NORMAL;
}

// Darkens by the same amount to the eye in every renderer. Only this one's colours are not linear.
vec3 dim(vec3 color, float brightness) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color * brightness;
#else
	return color * pow(brightness, 2.2);
#endif
}

void fragment() {
	vec3 normal = normalize(FRONT_FACING ? world_normal : -world_normal);
	float grid = grid_at(world_position / cell_size, normal);

	vec3 color = normal.y >= STANDABLE ? floor_color : normal.y > SURFABLE ? ramp_color : wall_color;
	color = dim(is_water ? water_color : color, mix(0.86, 1.0, tone) * (1.0 - 0.3 * grid));

	// Mostly its own light, so that it reads indoors and in a scene with no lamps.
	ALBEDO = dim(color, 0.5);
	EMISSION = dim(color, 0.72 + 0.18 * dot(normal, LIGHT_FROM));
#ifdef CLEAR
	ALPHA = (is_water ? 0.4 : 0.2) + 0.3 * grid;
#endif
}
