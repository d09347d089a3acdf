// The course lights itself: one flat shade a face costs far less in a browser than real lights.

// Off at the lower qualities, which go without thin lines and clouds.
global uniform bool fine_detail;

const vec3 PALE = vec3(0.955, 0.94, 0.905);
const vec3 INK = vec3(0.086, 0.137, 0.227);
const vec3 TO_SUN = vec3(-0.48, 0.74, 0.47);
const vec3 SUNLIT = vec3(1.03, 1.03, 1.03);
const vec3 SHADED = vec3(0.72, 0.79, 0.92);

vec3 daylight(vec3 normal) {
	return mix(SHADED, SUNLIT, smoothstep(-0.55, 0.85, dot(normal, TO_SUN)));
}

// glTF stores linear colours, and the Compatibility renderer shades in sRGB.
vec3 to_srgb(vec3 linear) {
	return pow(linear, vec3(1.0 / 2.2));
}

// How much of this pixel lies between two values of x.
float band(float x, float from, float to) {
	float pixel = max(fwidth(x), 1e-4);
	return clamp((x - from) / pixel + 0.5, 0.0, 1.0) - clamp((x - to) / pixel + 0.5, 0.0, 1.0);
}

// How much of this pixel is covered by repeating lines. Averaging over the pixel stops shimmer.
float lines(float x, float spacing, float width) {
	float pixel = max(fwidth(x), 1e-4) / spacing;
	float share = width / spacing;
	vec2 ends = x / spacing + 0.5 * share + vec2(-0.5, 0.5) * pixel;
	vec2 covered = floor(ends) * share + min(fract(ends), share);
	return (covered.y - covered.x) / pixel;
}

float grid(vec2 at, vec2 spacing, float width) {
	return max(lines(at.x, spacing.x, width), lines(at.y, spacing.y, width));
}

// For lines that only decorate. Those on floors show speed, and stay.
float fine_grid(vec2 at, vec2 spacing, float width) {
	return fine_detail ? grid(at, spacing, width) : 0.0;
}
