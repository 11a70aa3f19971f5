// The lines of the debug view.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform;

uniform vec3 color : source_color;

void vertex() {
	// A little toward the eye, or they would flicker in the faces that they lie on.
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz * 0.99;
}

void fragment() {
	ALBEDO = color;
}
