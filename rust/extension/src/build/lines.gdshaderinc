// The upward part of a normal: above the first a player stands, and above the second surfs.
const float STANDABLE = 0.7;
const float SURFABLE = 0.05;

// Lines a pixel or so wide, which fade before they crowd into moiré.
float lines(vec2 cells) {
	vec2 pixel = max(fwidth(cells), vec2(1e-5));
	vec2 near = 1.0 - smoothstep(0.4, 1.4, abs(fract(cells - 0.5) - 0.5) / pixel);
	near *= 1.0 - smoothstep(0.08, 0.35, pixel);
	return max(near.x, near.y);
}

// From 0 inside a cell to 1 on every fourth line. The point is measured in cells.
float grid_at(vec3 point, vec3 normal) {
	vec2 upright = abs(normal.x) > abs(normal.z) + 0.01 ? point.zy : point.xy;
	vec2 cells = abs(normal.y) >= STANDABLE ? point.xz : upright;
	return max(0.5 * lines(cells), lines(cells / 4.0));
}
