// Draws the merged faces of cubes. Put VOXEL_VERTEX in vertex(), and read VOXEL_COLOR in fragment().
//
// A vertex has a position and 32 bits in COLOR, from the lowest: face (3), occlusion (2),
// sky light (6), block light (6), appearance (15).

uniform sampler2DArray block_textures : source_color, filter_linear_mipmap_anisotropic, repeat_disable;
// A texel for each appearance: its sRGB tint, and in alpha four times its layer plus its turn.
uniform highp sampler2D appearances : filter_nearest;

// Along the face's two tangents: the place in the chunk, then the place in the quad from 0 to 1.
varying highp vec4 voxel_place;
// The face, the texture's layer and its turn.
varying flat ivec3 voxel_face;
varying vec3 voxel_tint;

const vec3 VOXEL_TANGENT_U[3] = {vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0)};
const vec3 VOXEL_TANGENT_V[3] = {vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(0.0, 1.0, 0.0)};
// Sides differ a little, so that shapes read in the shade and in a scene without a light.
const float VOXEL_FACE_SHADE[6] = {0.8, 0.8, 0.6, 1.0, 0.68, 0.68};
const float VOXEL_OCCLUSION[4] = {1.0, 0.68, 0.48, 0.32};

struct VoxelVertex {
	vec3 position;
	vec3 normal;
	vec4 place;
	ivec3 face;
	vec3 tint;
};

// Compatibility takes ALBEDO in sRGB, and the other renderers take it linear.
vec3 voxel_shaded(vec3 srgb, float shade) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return srgb * pow(shade, 1.0 / 2.2);
#else
	return pow(srgb, vec3(2.2)) * shade;
#endif
}

// COLOR is decoded here because Mobile hands it to fragments as half floats.
VoxelVertex voxel_decode(vec3 position, vec4 color, int index, mat4 model, mat4 model_view) {
	ivec4 bytes = ivec4(color * 255.0 + 0.5);
	int face = bytes.r & 7;
	int appearance = (bytes.b >> 1) | (bytes.a << 7);
	vec4 look = texelFetch(appearances, ivec2(appearance & 255, appearance >> 8), 0);
	vec3 u = VOXEL_TANGENT_U[face >> 1];
	vec3 v = VOXEL_TANGENT_V[face >> 1];
	vec2 corner = vec2(float(((index + 1) >> 1) & 1), float((index >> 1) & 1));

	// Merged quads meet in T-junctions, which leave pixels uncovered. So each quad overlaps the
	// next by a sliver of a pixel, and by what rounding loses far from the origin.
	float depth = length((model_view * vec4(position, 1.0)).xyz);
	float overlap = (depth * 6e-5 + length(model[3].xyz) * 2.5e-7) / length(model[0].xyz) + 1e-4;
	vec2 outward = (corner * 2.0 - 1.0) * min(overlap, 0.25);

	VoxelVertex result;
	result.position = position + u * outward.x + v * outward.y;
	result.normal = (vec3(1.0) - u - v) * float((face & 1) * 2 - 1);
	result.place = vec4(dot(position, u), dot(position, v), corner);
	result.face = ivec3(face, int(look.a) >> 2, int(look.a) & 3);
	result.tint = voxel_shaded(look.rgb, VOXEL_FACE_SHADE[face] * VOXEL_OCCLUSION[(bytes.r >> 3) & 3]);
	return result;
}

#define VOXEL_VERTEX { \
	VoxelVertex voxel = voxel_decode(VERTEX, COLOR, VERTEX_ID, MODEL_MATRIX, MODELVIEW_MATRIX); \
	VERTEX = voxel.position; \
	NORMAL = voxel.normal; \
	voxel_place = voxel.place; \
	voxel_face = voxel.face; \
	voxel_tint = voxel.tint; \
}

// Turns steps along a face's tangents into steps across its texture, upright and unmirrored.
vec2 voxel_orient(vec2 along, ivec3 face) {
	along = (face.z & 1) == 1 ? vec2(-along.y, along.x) : along;
	along = (face.z & 2) == 2 ? -along : along;
	bool mirrored = face.x == 1 || face.x == 2 || face.x == 4;
	return along * vec2(mirrored ? -1.0 : 1.0, face.x >> 1 == 1 ? 1.0 : -1.0);
}

vec4 voxel_sample(vec4 place, ivec3 face) {
	// Multisampling shades points outside the quad, which must not wrap around the texture.
	vec2 tile = mix(fract(place.xy), vec2(0.0), lessThan(place.zw, vec2(1e-4)));
	tile = mix(tile, vec2(1.0), greaterThan(place.zw, vec2(1.0 - 1e-4)));
	vec2 dx = voxel_orient(dFdx(place.xy), face);
	vec2 dy = voxel_orient(dFdy(place.xy), face);

	// Texels are sharp squares, blended only across the one screen pixel at their edges.
	vec2 size = vec2(textureSize(block_textures, 0).xy);
	vec2 texel = (voxel_orient(tile - 0.5, face) + 0.5) * size;
	vec2 edge = floor(texel + 0.5);
	vec2 width = clamp((abs(dx) + abs(dy)) * size, 1e-4, 1.0);
	texel = edge + clamp((texel - edge) / width, -0.5, 0.5);
	return textureGrad(block_textures, vec3(texel / size, float(face.y)), dx, dy);
}

#define VOXEL_COLOR (voxel_sample(voxel_place, voxel_face) * vec4(voxel_tint, 1.0))
