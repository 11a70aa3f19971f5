shader_type spatial;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
}

void fragment() {
	vec4 color = VOXEL_COLOR;
	ALBEDO = color.rgb;
	ALPHA = color.a;
	ROUGHNESS = 0.15;
}
