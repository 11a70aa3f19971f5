shader_type spatial;

#include "blocks.gdshaderinc"

void vertex() {
	VOXEL_VERTEX
}

void fragment() {
	ALBEDO = VOXEL_COLOR.rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
