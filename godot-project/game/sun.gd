extends DirectionalLight3D
## Looks alike on every renderer.

## Compatibility adds a light that casts shadows in sRGB, which makes it far brighter.
const COMPATIBILITY_SHARE := 0.25


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy *= COMPATIBILITY_SHARE
