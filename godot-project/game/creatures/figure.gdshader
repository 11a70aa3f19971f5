shader_type spatial;
// It takes the light of the blocks around it, so it is dark in a cave and warm by a torch.
render_mode unshaded;

// How far the legs swing, how far the head is down, and the strides' pace.
uniform vec3 pose = vec3(0.0, 0.0, 8.0);
uniform float phase = 0.0;
uniform vec3 surroundings : source_color = vec3(1.0);

uniform float pain = 0.0;

varying float glow;
varying vec3 texel;
varying vec3 color;

void vertex() {
	texel = (VERTEX - NORMAL * 0.01) * 16.0;
	float chewing = sin(TIME * 7.0 + phase) * 0.06 * pose.y + sin(TIME * 1.3 + phase) * 0.04;
	float angle = UV2.x * pose.x * sin(TIME * pose.z + phase) - UV2.y * (pose.y + chewing);
	mat2 turn = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
	VERTEX.yz = UV + turn * (VERTEX.yz - UV);
	VERTEX.y += abs(cos(TIME * pose.z + phase)) * pose.x * 0.05;

	glow = 1.0 - COLOR.a;
	vec3 facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
	color = COLOR.rgb * dot(facing * facing, vec3(0.84, facing.y > 0.0 ? 1.0 : 0.6, 0.74));
}

void fragment() {
	float grain = fract(sin(dot(floor(texel), vec3(12.9, 7.3, 31.7))) * 437.5);
	ALBEDO = color * (0.92 + 0.08 * grain);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	ALBEDO = pow(ALBEDO, vec3(2.2));
#endif
	ALBEDO = mix(ALBEDO * max(surroundings, glow), vec3(0.8, 0.05, 0.03), pain);
}
