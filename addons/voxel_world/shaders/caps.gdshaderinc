// Draws the tops that a slice lays bare, on a flat square with a texel for each cell.

#include "blocks.gdshaderinc"

// The number of each cell's appearance, plus 32,768 if it is translucent. All bits are set for none.
uniform highp sampler2D cap_cells : filter_nearest;
// The colour of the hatching on solid caps, by which cut rock differs from a floor in any light.
uniform vec3 cap_tint : source_color = vec3(0.6);

void vertex() {
	voxel_place = vec4(VERTEX.xz, 0.5, 0.5);
	voxel_face = ivec3(3, 0, 0);
	voxel_tint = vec3(1.0);
	voxel_light = vec2(0.0);
	voxel_colors = vec3(0.0);
	voxel_biome_tint = vec3(1.0);
	voxel_layout = ivec4(0);
}

void fragment() {
	ivec2 cell = clamp(ivec2(voxel_place.xy), ivec2(0), textureSize(cap_cells, 0) - 1);
	ivec2 bytes = ivec2(texelFetch(cap_cells, cell, 0).rg * 255.0 + 0.5);
	int cap = bytes.x | bytes.y << 8;
	bool is_none = cap == 65535;
	vec4 look = voxel_look(is_none ? 0 : cap & 32767);
	vec4 color = voxel_sample(voxel_place, ivec3(3, int(look.a) >> 2, int(look.a) & 3));
	color.rgb *= voxel_look_tint(look);
#ifdef IS_TRANSLUCENT
	VOXEL_SHADE(color.rgb)
	ALPHA = is_none || cap < 32768 ? 0.0 : color.a;
#else
	float across = voxel_place.x + voxel_place.y;
	// The stripes blend into their mean as they get too fine for the screen.
	float stripe = clamp((abs(fract(across) - 0.5) - 0.25) / max(fwidth(across), 1e-4), -0.5, 0.5);
	stripe *= 1.0 - smoothstep(0.08, 0.3, fwidth(across));
	if (cap >= 32768) {
		discard;
	}
	VOXEL_SHADE(color.rgb * mix(vec3(1.0), cap_tint, 0.75 + 0.5 * stripe))
#endif
}
