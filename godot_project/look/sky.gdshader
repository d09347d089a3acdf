// A clear sky with high cloud. From the horizon down it is the colour of the fog.
shader_type sky;

global uniform bool fine_detail;
uniform vec3 zenith : source_color = vec3(0.13, 0.4, 0.84);
uniform vec3 middle : source_color = vec3(0.42, 0.69, 0.95);
uniform vec3 haze : source_color = vec3(0.84, 0.91, 0.97);
uniform sampler2D clouds : repeat_enable, filter_linear_mipmap;

void sky() {
	float height = max(EYEDIR.y, 0.0);
	vec3 color = mix(haze, middle, 1.0 - exp(-height * 9.0));
	color = mix(color, zenith, smoothstep(0.08, 0.8, height));
	if (fine_detail) {
		float cloud = texture(clouds, EYEDIR.xz / (height + 0.22) * vec2(0.11, 0.2)).r;
		color = mix(color, vec3(1.0), 0.85 * smoothstep(0.52, 0.85, cloud) * smoothstep(0.0, 0.16, height));
		float sun = max(dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
		color += vec3(1.0, 0.93, 0.78) * (0.35 * pow(sun, 48.0) + smoothstep(0.9988, 0.9994, sun));
	}
	COLOR = color;
}
