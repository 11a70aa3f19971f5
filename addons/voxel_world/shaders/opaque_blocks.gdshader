shader_type spatial;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
}

void fragment() {
	vec4 color = VOXEL_COLOR;
	VOXEL_SHADE(color.rgb)
}
