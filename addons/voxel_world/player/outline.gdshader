// Draws only the edges of a unit cube, at the same width in pixels from any distance.
shader_type spatial;
render_mode unshaded, fog_disabled;

const float WIDTH_IN_PIXELS = 2.5;

varying vec3 along_face;

void vertex() {
	along_face = VERTEX * (1.0 - abs(NORMAL));
}

void fragment() {
	vec3 pixels = (0.5 - abs(along_face)) / max(fwidth(along_face), 0.00001);
	ALBEDO = vec3(0.0);
	ALPHA = 0.75 * clamp(WIDTH_IN_PIXELS - min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
}
