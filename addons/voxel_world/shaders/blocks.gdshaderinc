// Draws blocks. A shader that includes this file gets a light() function, and needs only:
//
//     void vertex() { VOXEL_VERTEX }
//     void fragment() { vec4 color = VOXEL_COLOR; VOXEL_SHADE(color.rgb) }
//
// Each vertex has 32 bits in COLOR, from the lowest: face (3), occlusion (2), sky light (6),
// block light (6), appearance (15). Faces 0 to 5 are the merged sides of cubes, which have nothing
// else but a position. Face 6 has a normal and a UV too, and face 7 is the same for a plant.
// A running liquid's u is raised by 64 for each eighth of a cell a second that its texture moves along v.
//
// Some meshes also have two whole numbers in CUSTOM0. The first is red, green and blue light (6 bits each) and
// six bits of chance, or -1 for a block that is not terrain. The second is what a biome takes from each colour.

// The world sets these.
uniform sampler2DArray block_textures : source_color, filter_linear_mipmap, repeat_disable;
// The same layers, for those that are not colours.
uniform sampler2DArray block_maps : filter_linear_mipmap, repeat_disable;
// A texel for each texture's first layer: its frames, their rate, its variations plus its kinds of map, and
// the energy of its emission. Each frame has a layer of colours, and then one for each kind.
uniform highp sampler2D block_layouts : filter_nearest;
// A texel for each appearance: its sRGB tint, and in alpha four times its layer plus its turn.
uniform highp sampler2D appearances : filter_nearest;
uniform float daylight = 1.0;
uniform bool has_environment = true;
uniform bool is_sun_added_in_srgb = false;
// A point's dot product with this is its height above the slice, in cells. It is zero without one.
uniform vec4 slice_plane = vec4(0.0);
uniform mat4 world_to_cells = mat4(1.0);
// A VoxelLightReceiver sets these for a block that is not terrain: sky and block light, and coloured light.
uniform vec2 lone_light = vec2(1.0, 0.0);
uniform vec3 lone_colors = vec3(0.0);

uniform vec3 block_light_color : source_color = vec3(1.0, 0.82, 0.58);
// The share of the ambient light that reaches the darkest cave.
uniform float least_light : hint_range(0.0, 1.0) = 0.02;
// The same while the world is sliced, which lets the day into its caves and rooms.
uniform float sliced_light : hint_range(0.0, 1.0) = 0.9;

// Along the face's two tangents: the place in the chunk, then the place in the quad from 0 to 1.
varying highp vec4 voxel_place;
// The face, the texture's layer, and its turn plus four if it runs with a liquid.
varying flat ivec3 voxel_face;
varying vec3 voxel_tint;
// Sky light and block light, from 0 to 1.
varying vec2 voxel_light;
// Red, green and blue light, from 0 to 1.
varying vec3 voxel_colors;
varying vec3 voxel_biome_tint;
// The variations to pick from plus the kinds of map, the layers of each variation, the seed of the pick, and
// the energy of the emission in 256ths.
varying flat ivec4 voxel_layout;

// The normal's x and y, the roughness and the mask of the biome's tint.
const int VOXEL_SURFACE_MAP = 32;
const int VOXEL_EMISSION_MAP = 64;

const vec3 VOXEL_TANGENT_U[3] = {vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0)};
const vec3 VOXEL_TANGENT_V[3] = {vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(0.0, 1.0, 0.0)};
const float VOXEL_OCCLUSION[4] = {1.0, 0.7, 0.52, 0.38};

struct VoxelVertex {
	vec3 position;
	vec3 normal;
	vec4 place;
	ivec3 face;
	vec3 tint;
	vec2 light;
	vec3 colors;
	vec3 biome_tint;
	ivec4 maps;
};

// Turns a linear factor into one for colours: Compatibility takes them in sRGB.
float voxel_factor(float linear) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(max(linear, 0.0), 1.0 / 2.2);
#else
	return linear;
#endif
}

// Multisampling shades points outside a triangle, where the light can be far out of range.
#define VOXEL_LIGHT clamp(voxel_light, 0.0, 1.0)

// Each level is four fifths as bright as the one above it, down to nothing.
float voxel_brightness(float light) {
	return max(pow(0.8, 15.0 - 15.0 * light) - 0.0352, 0.0) / 0.9648;
}

// The same for block light, which is brighter than the day right beside its source.
float voxel_glow_of(float light) {
	return light * light * (0.5 + 1.4 * light);
}

uint voxel_hash(uint seed, ivec2 more) {
	uint bits = seed ^ (uint(more.x) * 0x9e3779b1u) ^ (uint(more.y) * 0x85ebca77u);
	bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
	bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
	return bits ^ (bits >> 16u);
}

vec4 voxel_look(int appearance) {
	return texelFetch(appearances, ivec2(appearance & 255, appearance >> 8), 0);
}

vec3 voxel_look_tint(vec4 look) {
	return vec3(voxel_factor(pow(look.r, 2.2)), voxel_factor(pow(look.g, 2.2)), voxel_factor(pow(look.b, 2.2)));
}

#define VOXEL_IS_SLICED (slice_plane != vec4(0.0))

// Whether a corner takes its triangles above the slice. The sides of cubes are only shortened at their
// upper corners. A face in the slice's plane belongs to the block that it looks away from.
bool voxel_is_cut(int face, float above, vec3 normal, vec2 corner) {
	if (face > 5) {
		return above > (normal.y < -0.99 ? -0.04 : 0.04);
	}
	return face == 3 ? above > 0.5 : above > -0.5 && (face == 2 || corner.y < 0.5);
}

// COLOR is decoded here because Mobile hands it to fragments as half floats.
VoxelVertex voxel_decode(vec3 position, vec3 normal, vec2 uv, vec4 color, vec2 extra, vec4 falling, int index, mat4 model, mat4 model_view) {
	ivec4 bytes = ivec4(color * 255.0 + 0.5);
	int face = bytes.r & 7;
	vec4 look = voxel_look((bytes.b >> 1) | (bytes.a << 7));

	vec2 corner = vec2(float(((index + 1) >> 1) & 1), float((index >> 1) & 1));
	bool is_lone = extra.x < 0.0;
	float slice = VOXEL_IS_SLICED && !is_lone ? -round(dot(slice_plane, model[3])) : 1e9;
	bool is_cut = voxel_is_cut(face, position.y - slice, normal, corner);
	position.y = face < 6 ? min(position.y, slice) : position.y;

	VoxelVertex result;
	result.position = position;
	result.normal = normal;
	float eighths = face == 6 ? max(round(uv.x / 64.0), 0.0) : 0.0;
	// It wraps at 16 cells, as a merged face's place does.
	result.place = vec4(uv - vec2(64.0 * eighths, 16.0 * fract(TIME * eighths / 128.0)), 0.5, 0.5);

	ivec2 extras = ivec2(max(extra, 0.0));
	int first_layer = int(look.a) >> 2;
	vec4 strip = texelFetch(block_layouts, ivec2(first_layer & 255, first_layer >> 8), 0);
	int kinds = int(strip.z) & ~31;
	int variations = int(strip.z) & 31;
	int frame_layers = 1 + ((kinds >> 5) & 1) + (kinds >> 6);
	int variation_layers = frame_layers * int(strip.x);
	int layer = first_layer + frame_layers * int(uint(TIME * strip.y) % uint(max(strip.x, 1.0)));
	// A merged face covers many cells, so each of its pixels picks for itself.
	layer += face < 6 ? 0 : variation_layers * int(uint(extras.x >> 18) % uint(max(variations, 1)));
	result.maps = ivec4(kinds | (face < 6 ? variations : 1), variation_layers, 0, int(strip.w * 256.0));
	if (face < 6) {
		vec3 u = VOXEL_TANGENT_U[face >> 1];
		vec3 v = VOXEL_TANGENT_V[face >> 1];
		// Merged quads meet in T-junctions, which leave pixels uncovered. So each quad overlaps
		// the next by a sliver of a pixel, and by what rounding loses far from the origin.
		float depth = length((model_view * vec4(position, 1.0)).xyz);
		float overlap = (depth * 6e-5 + length(model[3].xyz) * 2.5e-7) / length(model[0].xyz) + 1e-4;
		vec2 outward = (corner * 2.0 - 1.0) * min(overlap, 0.25);
		result.position += u * outward.x + v * outward.y;
		result.normal = (vec3(1.0) - u - v) * float((face & 1) * 2 - 1);
		// A batch holds many chunks, and no quad reaches beyond its own. The half block allows for
		// rounding, and for a shader that has moved the vertex.
		vec2 place = vec2(dot(position, u), dot(position, v));
		result.place = vec4(place - 16.0 * floor((place - corner + 0.5) / 16.0), corner);
		if (variations > 1) {
			vec3 cell = round((is_lone ? vec3(0.0) : (world_to_cells * model[3]).xyz) + position);
			ivec2 chunk = ivec2(round(vec2(dot(cell, u), dot(cell, v)) - result.place.xy));
			result.maps.z = int(voxel_hash(voxel_hash(0u, ivec2(face, int(dot(cell, result.normal)))), chunk) >> 1u);
		}
	}
	result.face = ivec3(face, layer, (int(look.a) & 3) + (eighths > 0.0 ? 4 : 0));
	result.light = vec2(float((bytes.r >> 5 | bytes.g << 3) & 63), float((bytes.g >> 3 | bytes.b << 5) & 63)) / 60.0;
	result.light = is_lone ? lone_light : result.light;
	result.colors = is_lone ? lone_colors : vec3(ivec3(extras.x, extras.x >> 6, extras.x >> 12) & ivec3(63)) / 60.0;
	// A falling block or an object brings its levels with it: -1 - sky, block, red + 16 green, and blue.
	if (is_lone && falling.x < 0.0) {
		result.light = vec2(-1.0 - falling.x, falling.y) / 15.0;
		result.colors = vec3(mod(falling.z, 16.0), floor(falling.z / 16.0), falling.w) / 15.0;
	}
	vec3 taken = vec3(ivec3(extras.y, extras.y >> 8, extras.y >> 16) & ivec3(255)) / 255.0;
	result.biome_tint = extras.y == 0 ? vec3(1.0) : voxel_look_tint(vec4(1.0 - taken, 0.0));

	// Sides differ a little, so that shapes read in the shade.
	float side = dot(result.normal * result.normal, vec3(0.82, result.normal.y > 0.0 ? 1.0 : 0.6, 0.7));
	result.tint = voxel_look_tint(look) * voxel_factor(side * VOXEL_OCCLUSION[(bytes.r >> 3) & 3]);
	// A corner that is not a number takes its triangles away. `discard` would slow every world down.
	result.position = is_cut ? vec3(uintBitsToFloat(0x7fc00000u)) : result.position;
	return result;
}

#define VOXEL_VERTEX { \
	VoxelVertex voxel = voxel_decode(VERTEX, NORMAL, UV, COLOR, CUSTOM0.xy, INSTANCE_CUSTOM, VERTEX_ID, MODEL_MATRIX, MODELVIEW_MATRIX); \
	VERTEX = voxel.position; \
	NORMAL = voxel.normal; \
	voxel_place = voxel.place; \
	voxel_face = voxel.face; \
	voxel_tint = voxel.tint; \
	voxel_light = voxel.light; \
	voxel_colors = voxel.colors; \
	voxel_biome_tint = voxel.biome_tint; \
	voxel_layout = voxel.maps; \
}

// Turns steps along a face's tangents into steps across its texture, upright and unmirrored.
vec2 voxel_orient(vec2 along, ivec3 face) {
	if (face.x > 5) {
		return along;
	}
	along = (face.z & 1) == 1 ? vec2(-along.y, along.x) : along;
	along = (face.z & 2) == 2 ? -along : along;
	bool mirrored = face.x == 1 || face.x == 2 || face.x == 4;
	return along * vec2(mirrored ? -1.0 : 1.0, face.x >> 1 == 1 ? 1.0 : -1.0);
}

// The place in the texture, and the level of its mipmaps.
vec3 voxel_texel(vec4 place, ivec3 face) {
	// Multisampling shades points outside the quad, which must not wrap around the texture.
	vec2 tile = mix(fract(place.xy), vec2(0.0), lessThan(place.zw, vec2(1e-4)));
	tile = mix(tile, vec2(1.0), greaterThan(place.zw, vec2(1.0 - 1e-4)));
	tile = face.x > 5 && face.z < 4 ? place.xy : tile;
	vec2 dx = voxel_orient(dFdx(place.xy), face);
	vec2 dy = voxel_orient(dFdy(place.xy), face);

	// Texels are sharp squares, blended only across the one screen pixel at their edges.
	vec2 size = vec2(textureSize(block_textures, 0).xy);
	vec2 texel = (voxel_orient(tile - 0.5, face) + 0.5) * size;
	vec2 edge = floor(texel + 0.5);
	vec2 width = clamp((abs(dx) + abs(dy)) * size, 1e-4, 1.0);
	texel = edge + clamp((texel - edge) / width, -0.5, 0.5);

	// Slanted ground takes a sharper mipmap than its longer footprint asks for. An anisotropic
	// sampler would do better, but Mesa's software one runs for minutes on a plant seen edge-on.
	vec2 spans = max(vec2(length(dx), length(dy)) * size.x, 1e-4);
	float span = max(sqrt(spans.x * spans.y), max(spans.x, spans.y) * 0.5);
	return vec3(texel / size, log2(span));
}

vec4 voxel_sample(vec4 place, ivec3 face) {
	vec3 texel = voxel_texel(place, face);
	return textureLod(block_textures, vec3(texel.xy, float(face.y)), texel.z);
}

// The layer of the variation that this cell has.
float voxel_layer(vec4 place, ivec3 face, ivec4 maps) {
	if ((maps.x & 31) < 2) {
		return float(face.y);
	}
	// Quads overlap by a sliver, which belongs to the cell within.
	ivec2 cell = ivec2(floor(place.xy + 0.002 * (0.5 - place.zw)));
	return float(face.y + maps.y * int(voxel_hash(uint(maps.z), cell) % uint(maps.x & 31)));
}

vec4 voxel_color(vec4 place, ivec3 face, ivec4 maps, vec3 tint, vec3 biome_tint) {
	vec3 texel = voxel_texel(place, face);
	float layer = voxel_layer(place, face, maps);
	if ((maps.x & VOXEL_SURFACE_MAP) != 0) {
		vec4 surface = textureLod(block_maps, vec3(texel.xy, layer + 1.0), texel.z);
		// Ambient light and block light come from no direction, so the relief is also shaded as if from above.
		tint *= 1.0 + 0.5 * (surface.g - 128.0 / 255.0);
		biome_tint = mix(vec3(1.0), biome_tint, surface.a);
	}
	return textureLod(block_textures, vec3(texel.xy, layer), texel.z) * vec4(tint * biome_tint, 1.0);
}

// Bends a normal by a normal map's red and green. The meshes have no tangents, so the screen's derivatives serve.
vec3 voxel_bend(vec3 normal, vec2 bend, vec3 vertex, vec4 place, ivec3 face) {
	vec2 dx = voxel_orient(dFdx(place.xy), face);
	vec2 dy = voxel_orient(dFdy(place.xy), face);
	float area = dx.x * dy.y - dx.y * dy.x;
	if (abs(area) < 1e-20) {
		return normal;
	}
	vec3 right = normalize((dFdx(vertex) * dy.y - dFdy(vertex) * dx.y) / area);
	vec3 down = normalize((dFdy(vertex) * dx.x - dFdx(vertex) * dy.x) / area);
	vec2 slope = bend * 2.0 - 256.0 / 255.0;
	return normalize(right * slope.x - down * slope.y + normal * sqrt(max(1.0 - dot(slope, slope), 0.01)));
}

// What block light adds. Plain and coloured light mix as the colours do: each channel takes the brighter.
vec3 voxel_block_light(float plain, vec3 colors, float share) {
	vec3 glow = block_light_color * voxel_factor(voxel_glow_of(plain) * share);
	if (colors.r + colors.g + colors.b > 0.0) {
		vec3 own = vec3(voxel_glow_of(colors.r), voxel_glow_of(colors.g), voxel_glow_of(colors.b)) * share;
		glow = max(glow, vec3(voxel_factor(own.r), voxel_factor(own.g), voxel_factor(own.b)));
	}
	return glow;
}

// Whether this is a face of a liquid that runs. Its texture then moves toward +v.
#define VOXEL_IS_RUNNING (voxel_face.z > 3)

// The place in the block's texture, from 0 to 1, for sampling textures of your own.
#define VOXEL_UV (voxel_orient((voxel_face.x > 5 && !VOXEL_IS_RUNNING ? voxel_place.xy : fract(voxel_place.xy)) - 0.5, voxel_face) + 0.5)

// The block's texture, tinted and with its corners darkened.
#define VOXEL_COLOR voxel_color(voxel_place, voxel_face, voxel_layout, clamp(voxel_tint, 0.0, 1.0), clamp(voxel_biome_tint, 0.0, 1.0))

// Sky light scales the ambient light. Block light glows, where the sky does not outshine it.
#define VOXEL_SHADE(color) { \
	float voxel_sky = mix(max(least_light, VOXEL_IS_SLICED ? sliced_light * daylight : 0.0), 1.0, voxel_brightness(VOXEL_LIGHT.x) * daylight); \
	vec3 voxel_glow = voxel_block_light(VOXEL_LIGHT.y, clamp(voxel_colors, 0.0, 1.0), 1.0 - 0.85 * voxel_sky); \
	ALBEDO = color; \
	AO = voxel_sky; \
	EMISSION = ALBEDO * (voxel_glow + voxel_factor(has_environment ? 0.0 : 0.75 * voxel_sky)); \
	NORMAL = voxel_face.x == 7 && !FRONT_FACING ? -NORMAL : NORMAL; \
	ROUGHNESS = 1.0; \
	SPECULAR = 0.0; \
	if (voxel_layout.x >= VOXEL_SURFACE_MAP) { \
		vec3 voxel_at = voxel_texel(voxel_place, voxel_face); \
		float voxel_map = voxel_layer(voxel_place, voxel_face, voxel_layout); \
		if ((voxel_layout.x & VOXEL_SURFACE_MAP) != 0) { \
			voxel_map += 1.0; \
			vec4 voxel_surface = textureLod(block_maps, vec3(voxel_at.xy, voxel_map), voxel_at.z); \
			NORMAL = voxel_bend(NORMAL, voxel_surface.rg, VERTEX, voxel_place, voxel_face); \
			ROUGHNESS = voxel_surface.b; \
			SPECULAR = min(1.0 - voxel_surface.b, 0.5); \
		} \
		if ((voxel_layout.x & VOXEL_EMISSION_MAP) != 0) { \
			vec4 voxel_emitted = textureLod(block_textures, vec3(voxel_at.xy, voxel_map + 1.0), voxel_at.z); \
			EMISSION = max(EMISSION, voxel_emitted.rgb * voxel_emitted.a * voxel_factor(float(voxel_layout.w) / 256.0)); \
		} \
	} \
}

// The sun and moon reach only as far as sky light does, whatever their shadows miss. Other
// lights are the game's own, and shine in caves too.
void light() {
	float open = max(smoothstep(0.3, 0.9, voxel_light.x), VOXEL_IS_SLICED ? 0.6 * sliced_light : 0.0);
	float reach = LIGHT_IS_DIRECTIONAL ? open * daylight : 1.0;
	reach *= LIGHT_IS_DIRECTIONAL && is_sun_added_in_srgb ? 0.22 : 1.0;
	vec3 arriving = LIGHT_COLOR / PI * ATTENUATION * reach * max(dot(NORMAL, LIGHT), 0.0);
	DIFFUSE_LIGHT += arriving;
	if (ROUGHNESS < 0.9) {
		float sharpness = 2.0 / max(pow(max(ROUGHNESS, 0.0), 4.0), 1e-3);
		float glint = pow(clamp(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0, 1.0), sharpness);
		SPECULAR_LIGHT += arriving * glint * SPECULAR_AMOUNT * (1.0 - ROUGHNESS);
	}
}
