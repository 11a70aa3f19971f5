// Draws the horizon: faces like those of cubes, each in the mean colour of its block's texture.
// A face with block light is a liquid's.

// Its own table has the colours that it takes from the blocks' materials.
#define appearances horizon_appearances
#include "blocks.gdshaderinc"

// As in water.gdshader.
uniform vec3 sheen_color : source_color = vec3(0.55, 0.74, 0.92);

#ifdef IS_MASKED
// White for each column of the tile that near chunks are drawn in.
uniform sampler2D near_columns : filter_nearest;
#endif

varying flat float is_liquid;
// In columns from the tile's corner, and just inside the block that the face belongs to.
varying highp vec2 column;

void vertex() {
	VOXEL_VERTEX
	is_liquid = step(0.5, voxel_light.y);
	voxel_light.y = 0.0;
	vec3 middle = vec3(0.5, 0.5, float(voxel_face.y));
	bool has_mask = (voxel_layout.x & VOXEL_SURFACE_MAP) != 0;
	float mask = has_mask ? textureLod(block_maps, middle + vec3(0.0, 0.0, 1.0), 16.0).a : 1.0;
	voxel_tint *= textureLod(block_textures, middle, 16.0).rgb * mix(vec3(1.0), voxel_biome_tint, mask);
	// Single texels of the maps would only sparkle.
	voxel_layout = ivec4(0);
	column = (VERTEX.xz - NORMAL.xz * 0.5) / 16.0;
}

void fragment() {
	// Distant tops slope. Each stands for a flight of steps, whose sides are darker.
	vec3 facet = normalize(cross(normalize(dFdx(VERTEX)), normalize(dFdy(VERTEX))));
	float level = min(abs(dot(facet, NORMAL)), 1.0);
	float shade = 1.0;
	// Seen edge-on, the derivatives are too coarse to tell.
	if (voxel_face.x == 3 && is_liquid < 0.5 && level > 0.1) {
		float steep = sqrt(1.0 - level * level);
		shade = voxel_factor((level + 0.7 * steep) / (level + steep));
		NORMAL = facet * sign(dot(facet, NORMAL));
	}
#ifdef IS_MASKED
	ivec2 texel = clamp(ivec2(column), ivec2(0), textureSize(near_columns, 0) - 1);
	if (texelFetch(near_columns, texel, 0).r > 0.5) {
		discard;
	}
#endif
	float mirrored = pow(max(1.0 - abs(dot(NORMAL, VIEW)), 0.0), 4.0) * is_liquid;
	VOXEL_SHADE(mix(clamp(voxel_tint, 0.0, 1.0) * shade, sheen_color, mirrored * 0.55))
	ROUGHNESS = mix(1.0, 0.3, is_liquid);
}
