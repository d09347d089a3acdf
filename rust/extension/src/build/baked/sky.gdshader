// The faces that show a compiled map's sky, and hide what lies behind them.
render_mode unshaded, fog_disabled;

// In the order of the map's +X, -X, +Y, -Y, +Z and -Z.
uniform sampler2D side_0 : filter_linear, repeat_disable;
uniform sampler2D side_1 : filter_linear, repeat_disable;
uniform sampler2D side_2 : filter_linear, repeat_disable;
uniform sampler2D side_3 : filter_linear, repeat_disable;
uniform sampler2D side_4 : filter_linear, repeat_disable;
uniform sampler2D side_5 : filter_linear, repeat_disable;
// Each side's scale and offset. The scale of a missing side is zero.
uniform vec4 side_uvs[6];
uniform mat3 to_map_axes;

// For a sky that is made up, since its images are missing.
uniform vec4 zenith_color;
uniform vec4 horizon_color;
uniform vec4 cloud_color;
uniform float stars = 0.0;

// A picture of the 3D skybox, and where a direction falls in it. SurfSky3D sets both.
uniform sampler2D skybox : filter_linear, repeat_disable;
uniform mat3 to_skybox;
uniform bool has_skybox = false;

varying vec3 ray;

void vertex() {
	ray = VERTEX - (inverse(MODEL_MATRIX) * INV_VIEW_MATRIX[3]).xyz;
}

vec3 made_up(vec3 way, float time) {
	vec3 color = mix(horizon_color.rgb, zenith_color.rgb, pow(abs(way.z), 0.6));
	if (way.z <= 0.0) {
		return mix(color, horizon_color.rgb * 0.6, min(-2.0 * way.z, 0.8));
	}
	vec2 dome = way.xy / (way.z + 1.0) * 160.0;
	float star = step(0.985, hash(floor(dome))) * (1.0 - smoothstep(0.05, 0.3, length(fract(dome) - 0.5)));
	vec2 layer = way.xy / (way.z + 0.2) * 1.8 + time * 0.01;
	float cloud = 0.55 * noise(layer) + 0.3 * noise(layer * 2.3) + 0.15 * noise(layer * 5.9);
	cloud = smoothstep(0.5, 0.85, cloud) * smoothstep(0.0, 0.25, way.z);
	return mix(color + stars * star * way.z, cloud_color.rgb, 0.8 * cloud);
}

vec3 backdrop(vec3 way, float time) {
	vec3 size = abs(way);
	int side;
	vec2 across;
	if (size.z >= max(size.x, size.y)) {
		side = way.z > 0.0 ? 4 : 5;
		across = vec2(-way.y / size.z, way.x / way.z);
	} else if (size.x >= size.y) {
		side = way.x > 0.0 ? 0 : 1;
		across = vec2(-way.y / way.x, -way.z / size.x);
	} else {
		side = way.y > 0.0 ? 2 : 3;
		across = vec2(way.x / way.y, -way.z / size.y);
	}
	vec2 uv = (across * 0.5 + 0.5) * side_uvs[side].xy + side_uvs[side].zw;
	if (side_uvs[side].x == 0.0) {
		return made_up(way, time);
	} else if (side == 0) {
		return textureLod(side_0, uv, 0.0).rgb;
	} else if (side == 1) {
		return textureLod(side_1, uv, 0.0).rgb;
	} else if (side == 2) {
		return textureLod(side_2, uv, 0.0).rgb;
	} else if (side == 3) {
		return textureLod(side_3, uv, 0.0).rgb;
	} else if (side == 4) {
		return textureLod(side_4, uv, 0.0).rgb;
	}
	return textureLod(side_5, uv, 0.0).rgb;
}

void fragment() {
	// Wider than the picture, so that a camera which turns late in a frame shows no rim.
	const float REACH = 1.1;
	vec3 seen = to_skybox * ray;
	if (has_skybox && max(abs(seen.x), abs(seen.y)) < REACH * seen.z) {
		ALBEDO = for_renderer(textureLod(skybox, seen.xy / seen.z * 0.5 + 0.5, 0.0).rgb);
	} else {
		ALBEDO = for_renderer(backdrop(normalize(to_map_axes * ray), TIME));
	}
}
