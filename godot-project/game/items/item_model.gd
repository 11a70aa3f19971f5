class_name ItemModel
extends MeshInstance3D
## An item in a hand or on the ground, in the world's light: its block, or its icon made solid.

const PIXELS := 16
const HALO := preload("halo.tres")
const BLOCK_SCALE := 0.45

var item: Item

var _block := MeshInstance3D.new()
var _halo := MeshInstance3D.new()


func _init() -> void:
	material_override = ShaderMaterial.new()
	material_override.shader = Figure.SHADER
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	_block.cast_shadow = SHADOW_CASTING_SETTING_OFF
	add_child(_block)
	_halo.position.y = 0.08
	add_child(_halo)
	_block.add_child(VoxelLightReceiver.new())


func show_item(new_item: Item, world: VoxelWorld) -> void:
	if new_item == item:
		return
	item = new_item
	mesh = null
	_block.mesh = null
	_halo.mesh = HALO.duplicate(true) if item and item.glow != Color.BLACK else null
	if _halo.mesh:
		_halo.mesh.material.albedo_color = item.glow
	if item and item.looks_like_its_block:
		var id := world.get_block_id(item.block)
		_block.mesh = world.create_block_mesh(id)
		_block.scale = Vector3.ONE * (BLOCK_SCALE if world.get_block_type(id).collision else 0.9)
	elif item:
		item.mesh = item.mesh if item.mesh else _extrude(item.icon.get_image())
		mesh = item.mesh


## A block finds its light by itself.
func show_light(light: Color) -> void:
	material_override.set_shader_parameter(&"surroundings", light)


func _extrude(icon: Image) -> ArrayMesh:
	var small: Image = icon.duplicate()
	small.resize(PIXELS, PIXELS, Image.INTERPOLATE_NEAREST)
	var limbs: Array[Limb] = []
	for y: int in PIXELS:
		for x: int in PIXELS:
			if small.get_pixel(x, y).a > 0.5:
				limbs.append(Limb.new())
				limbs[-1].box = AABB(Vector3(x - 8, 7 - y, -0.5), Vector3.ONE)
				limbs[-1].color = small.get_pixel(x, y)
	return Figure.build(limbs, Vector2.ZERO, {})
