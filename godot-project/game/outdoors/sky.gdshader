shader_type sky;

// From the world to the turning heavens, where the sun is on +X and the moon on -X.
uniform mat3 to_heavens;
uniform vec3 zenith_color : source_color = vec3(0.25, 0.48, 0.86);
uniform vec3 horizon_color : source_color = vec3(0.71, 0.82, 0.93);
uniform vec3 cloud_color : source_color = vec3(1.0);
uniform float darkness = 0.0;
uniform float cloud_drift = 0.0;

float grain(vec3 point) {
	point = fract(point * vec3(0.1031, 0.1137, 0.0973));
	point += dot(point, point.zxy + 19.19);
	return fract((point.x + point.y) * point.z * 7.0);
}

// How much of a pixel a square around +X covers.
float square(vec3 direction, float size) {
	float reach = max(abs(direction.y), abs(direction.z));
	return direction.x > 0.0 ? smoothstep(size + 0.001, size - 0.001, reach) : 0.0;
}

float stars(vec3 direction) {
	vec3 place = direction * 130.0;
	float chance = grain(floor(place) + 200.0);
	return smoothstep(0.985, 1.0, chance) * smoothstep(0.42, 0.15, length(fract(place) - 0.5));
}

float clouds(vec3 direction) {
	vec2 tile = floor((direction.xz / max(direction.y, 0.02) + vec2(cloud_drift, 0.0)) * 5.0);
	float cover = 0.0;
	for (float size = 2.0; size < 9.0; size *= 2.0) {
		cover += grain(vec3(mod(floor((tile + size * 0.75) / size), 1280.0 / size), size * 37.0));
	}
	return step(1.95, cover) * smoothstep(0.08, 0.35, direction.y);
}

void sky() {
	vec3 heavens = to_heavens * EYEDIR;
	float above_haze = smoothstep(0.0, 0.06, EYEDIR.y);
	COLOR = mix(horizon_color, zenith_color, sqrt(smoothstep(0.02, 0.8, EYEDIR.y)));
	COLOR += vec3(0.5, 0.36, 0.16) * pow(max(heavens.x, 0.0), 40.0) * above_haze * 0.6;
	COLOR += stars(heavens) * darkness * above_haze;

	float craters = 0.7 + 0.3 * grain(floor(heavens * 80.0 + 100.0) * vec3(0.0, 1.0, 1.0));
	COLOR = mix(COLOR, vec3(0.82, 0.86, 0.95) * craters, square(-heavens, 0.0375) * above_haze);
	COLOR = mix(COLOR, vec3(1.0, 0.96, 0.8), square(heavens, 0.05) * above_haze);
	COLOR = mix(COLOR, cloud_color, clouds(EYEDIR) * mix(0.8, 0.35, darkness));
}
