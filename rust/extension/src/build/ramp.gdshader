// For a ramp with no material. UVs are metres along the ridge, and down the face from it.

uniform vec3 face_color : source_color = vec3(0.80, 0.81, 0.80);
uniform vec3 stripe_color : source_color = vec3(0.98, 0.42, 0.12);
uniform vec3 floor_color : source_color = vec3(0.42, 0.50, 0.58);
uniform vec3 body_color : source_color = vec3(0.17, 0.25, 0.38);

varying float rise;

void vertex() {
	rise = normalize(MODEL_NORMAL_MATRIX * NORMAL).y;
}

// How much of this pixel lies between two values of x.
float band(float x, float from, float to) {
	float pixel = max(fwidth(x), 1e-4);
	return clamp((x - from) / pixel + 0.5, 0.0, 1.0) - clamp((x - to) / pixel + 0.5, 0.0, 1.0);
}

void fragment() {
	float grid = max(0.5 * lines(UV / 2.0), lines(UV / 8.0));
	// Panels and dashes go by, so that a rider feels their speed.
	float beat = band(abs(mod(UV.x, 16.0) - 8.0), -1.0, 4.0);
	float stripes = band(UV.y, 0.3, 1.7) + band(UV.y, 2.1, 2.35) + beat * band(UV.y, 6.85, 7.15);
	vec3 face = mix(face_color, body_color, 0.08 * beat + 0.35 * grid + 0.35 * smoothstep(2.0, 26.0, UV.y));
	face = mix(mix(face, stripe_color, stripes), body_color, band(UV.y, -1.0, 0.3));

	vec3 plain = mix(rise >= STANDABLE ? floor_color : body_color, face_color, 0.12 * grid);
	vec3 color = rise < STANDABLE && rise > SURFABLE ? face : plain;

	// Partly its own light, so that the side away from the sun still reads. Any paler, and the
	// Compatibility renderer burns out the sunny side.
	ALBEDO = 0.55 * color;
	EMISSION = 0.25 * color;
	ROUGHNESS = 0.6;
	SPECULAR = 0.25;
}
