shader_type spatial;
// The far side of a tree's crown shows through the holes in the near side.
render_mode cull_disabled;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
}

void fragment() {
	vec4 color = VOXEL_COLOR;
	VOXEL_SHADE(color.rgb)
	ALPHA = color.a;
	ALPHA_SCISSOR_THRESHOLD = 0.4;
}
