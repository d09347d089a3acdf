// A face or a prop of a compiled map: its texture, or else its average colour and a grid, times
// its baked light.

uniform sampler2D base_texture : hint_default_white, FILTER;
uniform sampler2D second_texture : hint_default_white, FILTER;
uniform sampler2D lightmap : hint_default_white, filter_linear, repeat_disable;
uniform bool has_texture = false;
uniform bool has_second_texture = false;
// Stands in for the texture. For water, the colour of its depths.
uniform vec4 base_color = vec4(1.0);
uniform vec4 tint = vec4(1.0);
uniform vec4 uv_basis = vec4(1.0, 0.0, 0.0, 1.0);
// An offset, and repeats a second.
uniform vec4 uv_motion = vec4(0.0);
// How much of the texture's alpha is opacity, and how much is glow.
uniform vec2 alpha_use = vec2(0.0);
uniform float cutoff = 0.5;
uniform bool is_unlit = false;
uniform bool is_model = false;
// Gives form to a model, and to a map that has no light.
uniform bool is_shaded_by_slope = false;
// Off the surface that a decal lies on.
uniform float lift = 0.0;
// Of the grid.
uniform float cell_size = 1.6256;
uniform vec4 sky_color = vec4(1.0);
// With its greatest density.
uniform vec4 fog_color = vec4(0.0);
uniform vec2 fog_range = vec2(0.0, 1.0);

const vec3 RAMP_COLOR = vec3(0.96, 0.52, 0.18);
const vec3 LIGHT_FROM = vec3(0.37, 0.76, 0.53);
// A texture's detail shows in deep shadow, and a flat colour needs a little light to.
const float LEAST_GRID_LIGHT = 0.3;
const float LEAST_RAMP_LIGHT = 0.55;

varying vec3 place;
varying vec3 facing;

void vertex() {
	// A model's own space is turned and in map units.
	place = is_model ? (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz : VERTEX;
	facing = is_model ? mat3(MODEL_MATRIX) * NORMAL : NORMAL;
	VERTEX += NORMAL * lift;
	UV = mat2(uv_basis.xy, uv_basis.zw) * UV + uv_motion.xy + fract(uv_motion.zw * TIME);
}

bool is_ramp(vec3 normal) {
	return normal.y > SURFABLE && normal.y < STANDABLE;
}

vec3 gridded(vec3 normal) {
	float grid = grid_at(place / cell_size, normal);
	// Lines are dark on pale faces and pale on dark ones.
	float value = dot(base_color.rgb, vec3(0.3, 0.55, 0.15));
	vec3 line = value > 0.25 ? base_color.rgb * 0.6 : base_color.rgb + 0.25;
	if (is_ramp(normal)) {
		return mix(mix(base_color.rgb, RAMP_COLOR, 0.3), vec3(1.0, 0.85, 0.6), 0.7 * grid);
	}
	return mix(base_color.rgb, line, 0.8 * grid);
}

#ifdef WATER
float swell(vec2 cells, float time) {
	vec2 turned = vec2(cells.x + cells.y, cells.y - cells.x);
	return noise(cells * 0.8 + time * vec2(0.3, 0.2)) + 0.5 * noise(turned * 1.7 - time * vec2(0.2, 0.5));
}

// Across the surface. The ripples calm before they are smaller than a pixel.
vec2 ripples(vec3 normal, float time) {
	const float STEP = 0.08;
	vec2 cells = (abs(normal.y) > 0.5 ? place.xz : vec2(place.x + place.z, place.y)) / cell_size;
	float height = swell(cells, time);
	vec2 beside = vec2(swell(cells + vec2(STEP, 0.0), time), swell(cells + vec2(0.0, STEP), time));
	return (beside - height) / STEP / (1.0 + 3.0 * length(fwidth(cells)));
}
#endif

void fragment() {
	vec3 normal = normalize(FRONT_FACING ? facing : -facing);
	vec3 light = COLOR.rgb * pow(texture(lightmap, UV2).rgb, vec3(1.0 / 2.2));
	if (is_unlit) {
		light = vec3(1.0);
	} else if (is_shaded_by_slope) {
		light *= 0.82 + 0.22 * dot(normal, LIGHT_FROM);
	}
	vec4 color = vec4(1.0);

#ifdef WATER
	vec2 slope = ripples(normal, TIME);
	vec3 rippled = normalize(normal + 0.12 * vec3(slope.x, 0.0, slope.y));
	vec3 seen = normalize(mat3(VIEW_MATRIX) * (is_model ? rippled : mat3(MODEL_MATRIX) * rippled));
	float mirror = 0.04 + 0.66 * pow(1.0 - abs(dot(seen, normalize(VERTEX))), 4.0);
	float glint = smoothstep(0.5, 1.6, slope.x + 0.6 * slope.y);
	if (has_texture) {
		color.rgb = texture(base_texture, UV + 0.04 * sin(UV.yx * TAU + TIME)).rgb;
		mirror *= 0.3;
	} else {
		color.rgb = base_color.rgb * (1.0 + 0.1 * slope.x);
		mirror += 0.14 * glint;
	}
	color = vec4(mix(color.rgb * tint.rgb * light, sky_color.rgb, mirror), mix(tint.a, 1.0, mirror));
#else
	if (has_texture) {
		color = texture(base_texture, UV);
		if (has_second_texture) {
			color = mix(color, texture(second_texture, UV), COLOR.a);
		}
		light = mix(light, vec3(1.0), color.a * alpha_use.y);
		color.a = mix(1.0, color.a, alpha_use.x);
	} else {
		color.rgb = gridded(normal);
		float least = is_ramp(normal) ? LEAST_RAMP_LIGHT : LEAST_GRID_LIGHT;
		light = sqrt(mix(vec3(least * least), vec3(1.0), light * light));
	}
	color *= vec4(tint.rgb * light, tint.a);
#endif

	float fog = clamp((length(VERTEX) - fog_range.x) / (fog_range.y - fog_range.x), 0.0, fog_color.a);
	color.rgb = min(color.rgb, 1.0);
#if defined(ADDITIVE)
	color.rgb *= color.a * (1.0 - fog);
	ALPHA = 1.0;
#elif defined(MULTIPLY)
	color.rgb = mix(color.rgb, vec3(1.0), fog);
	ALPHA = 1.0;
#else
	color.rgb = mix(color.rgb, fog_color.rgb, fog);
#endif
#if defined(TRANSLUCENT) || defined(WATER)
	ALPHA = color.a;
#elif defined(CUTOUT)
	ALPHA = color.a;
	ALPHA_SCISSOR_THRESHOLD = cutoff;
#endif
	ALBEDO = for_renderer(color.rgb);
}
