shader_type spatial;
render_mode unshaded;

const float LINE_PIXELS = 2.0;

// How far the block is mined, from 0 to 1.
uniform float progress = 0.0;

varying vec3 from_center;
varying vec2 on_face;

void vertex() {
	from_center = VERTEX;
	on_face = abs(NORMAL.x) > 0.5 ? VERTEX.zy : abs(NORMAL.y) > 0.5 ? VERTEX.xz : VERTEX.xy;
}

// Crooked lines that spread from the middle, on a grid of texels.
float cracks(vec2 point) {
	point = (floor(point * 32.0) + 0.5) / 32.0;
	float radius = length(point);
	float spoke = atan(point.y, point.x) / TAU * 7.0 + 0.22 * sin(radius * 31.0) + 0.3 * sin(radius * 9.0);
	float reach = progress * (0.55 + 0.25 * sin(round(spoke) * 2.4));
	return step(abs(fract(spoke + 0.5) - 0.5) * radius, 0.022) * step(radius, reach);
}

void fragment() {
	// On an edge, two of the three coordinates are at the cube's side.
	vec3 pixels = (0.503 - abs(from_center)) / max(fwidth(from_center), 1e-3);
	float second_nearest = max(min(pixels.x, pixels.y), min(max(pixels.x, pixels.y), pixels.z));
	ALBEDO = vec3(0.02);
	ALPHA = 0.8 * max(clamp(LINE_PIXELS + 0.5 - second_nearest, 0.0, 1.0), cracks(on_face));
}
