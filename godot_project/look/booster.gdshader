// Arrows that stream along U. V is in metres from their middle.
shader_type spatial;
render_mode unshaded;

#include "common.gdshaderinc"

void fragment() {
	float arrow = lines(UV.x + abs(UV.y) - TIME * 14.0, 7.0, 3.2);
	ALBEDO = mix(INK, to_srgb(COLOR.rgb), arrow);
}
