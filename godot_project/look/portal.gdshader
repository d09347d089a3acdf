// Frames that sink toward the middle. UV runs from -1 to 1 across the opening.
shader_type spatial;
render_mode unshaded;

#include "common.gdshaderinc"

void fragment() {
	vec2 squared = UV * UV;
	float from_middle = pow(dot(squared * squared, squared), 1.0 / 6.0);
	vec3 accent = to_srgb(COLOR.rgb);
	vec3 color = mix(vec3(1.0), accent, smoothstep(0.0, 0.8, from_middle));
	ALBEDO = mix(color, vec3(1.0), 0.35 * lines(sqrt(from_middle) + TIME * 0.08, 0.1, 0.025));
}
