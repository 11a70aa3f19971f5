shader_type spatial;
// The far side of a tree's crown shows through the holes in the near side.
render_mode cull_disabled;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
}

void fragment() {
	vec4 color = VOXEL_COLOR;
	ALBEDO = color.rgb;
	ALPHA = color.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
