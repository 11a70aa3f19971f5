shader_type spatial;
render_mode unshaded;

const float LINE_PIXELS = 2.0;

varying vec3 from_center;

void vertex() {
	from_center = VERTEX;
}

void fragment() {
	// On an edge, two of the three coordinates are at the cube's side.
	vec3 pixels = (0.503 - abs(from_center)) / max(fwidth(from_center), 1e-3);
	float second_nearest = max(min(pixels.x, pixels.y), min(max(pixels.x, pixels.y), pixels.z));
	ALBEDO = vec3(0.02);
	ALPHA = 0.85 * clamp(LINE_PIXELS + 0.5 - second_nearest, 0.0, 1.0);
}
