// Water with ripples, and foam where it runs, and an example of a block's own material.
shader_type spatial;
render_mode cull_disabled;

#include "blocks.gdshaderinc"

uniform vec3 sheen_color : source_color = vec3(0.55, 0.74, 0.92);
uniform vec3 foam_color : source_color = vec3(0.86, 0.94, 1.0);

void vertex() {
	VOXEL_VERTEX
	// Off the plane that it shares with a neighbour's face.
	VERTEX -= NORMAL * 0.003;
}

void fragment() {
	// Whole waves across a chunk's 16 cells, so that they meet at its borders.
	vec2 phase = voxel_place.xy * TAU / 16.0;
	vec2 ripple = vec2(
		sin(phase.x * 5.0 + phase.y * 2.0 + TIME * 1.3) + sin(phase.x * 11.0 - phase.y * 7.0 - TIME * 1.9),
		sin(phase.y * 6.0 - phase.x * 3.0 + TIME * 1.1) + sin(phase.y * 13.0 + phase.x * 4.0 + TIME * 1.7));
	ripple *= 0.03 / (1.0 + length(VERTEX) * 0.04);
	vec3 normal = normalize(NORMAL + (VIEW_MATRIX * vec4(ripple.x, 0.0, ripple.y, 0.0)).xyz);
	// At a low angle, water mirrors more than it shows.
	float mirrored = pow(max(1.0 - abs(dot(normal, VIEW)), 0.0), 4.0);

	vec4 color = VOXEL_COLOR;
	if (VOXEL_IS_RUNNING) {
		// Streaks along the current, two cells long at most. They repeat every 16, as the place does.
		ivec2 texel = ivec2(floor(voxel_place.xy * 16.0)) & ivec2(255);
		int along = (texel.y + int(voxel_hash(7u, ivec2(texel.x, 0)) & 31u)) & 255;
		float strength = float(voxel_hash(9u, ivec2(texel.x, along >> 5)) & 3u) / 3.0;
		color = mix(color, vec4(foam_color, 0.92), smoothstep(8.0, 31.0, float(along & 31)) * strength * 0.6);
	}
	VOXEL_SHADE(mix(color.rgb, sheen_color, mirrored * 0.55))
	NORMAL = normal;
	ALPHA = mix(color.a, 0.97, mirrored);
	ROUGHNESS = 0.3;
}
