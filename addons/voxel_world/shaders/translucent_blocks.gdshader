shader_type spatial;
render_mode cull_disabled;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
	// Off the plane that it shares with a neighbour's face.
	VERTEX -= NORMAL * 0.003;
}

void fragment() {
	vec4 color = VOXEL_COLOR;
	VOXEL_SHADE(color.rgb)
	ALPHA = color.a;
	ROUGHNESS = min(ROUGHNESS, 0.25);
}
