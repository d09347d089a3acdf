// Other riders, lit as the course is, with deeper shade since they are round and small.
shader_type spatial;
render_mode unshaded;

#include "common.gdshaderinc"

uniform vec3 color : source_color;

varying vec3 shade;

void vertex() {
	shade = daylight(normalize(MODEL_NORMAL_MATRIX * NORMAL));
}

void fragment() {
	ALBEDO = color * shade * mix(0.7, 1.0, smoothstep(0.0, 0.6, dot(NORMAL, VIEW)));
}
