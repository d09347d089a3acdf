// Colours are worked out as the screen shows them, as these games did. Only the Compatibility
// renderer takes them so.
vec3 for_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color;
#else
	return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
#endif
}

float hash(vec2 cell) {
	vec3 mixed = fract(cell.xyx * vec3(0.1372, 0.1513, 0.1179));
	mixed += dot(mixed, mixed.yzx + 27.41);
	return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 part = smoothstep(0.0, 1.0, point - cell);
	float low = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), part.x);
	float high = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), part.x);
	return mix(low, high, part.y);
}
