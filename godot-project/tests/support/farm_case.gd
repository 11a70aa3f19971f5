extends "case.gd"
## The base of the tests of blocks with properties, poses and boxes, as a game would define them.

## A cell on the ground of `flat_world`, and the middle of its floor.
const CELL := Vector3i(4, GROUND, 4)
const FEET := Vector3(4.5, GROUND, 4.5)
const AROUND := AABB(Vector3(-8, GROUND, -8), Vector3(32, 16, 32))
const POST := AABB(Vector3(0.375, 0, 0.375), Vector3(0.25, 1, 0.25))
const RAILS := [
	AABB(Vector3(0.4375, 0.375, 0), Vector3(0.125, 0.125, 0.375)),
	AABB(Vector3(0.4375, 0.75, 0), Vector3(0.125, 0.125, 0.375)),
]
const TALL_POST := AABB(Vector3(0.375, 0, 0.375), Vector3(0.25, 1.5, 0.25))
const TALL_RAIL := AABB(Vector3(0.375, 0, 0), Vector3(0.25, 1.5, 0.375))


func block(name: StringName, fields := {}) -> VoxelBlock:
	var result := VoxelBlock.new()
	result.name = name
	for field in fields:
		result.set(field, fields[field])
	return result


## Stone, and then `blocks`.
func set_of(blocks: Array) -> VoxelBlockSet:
	var result := VoxelBlockSet.new()
	result.blocks.append(block(&"stone"))
	result.blocks.append_array(blocks)
	return result


func wheat(properties := {age = range(8)}) -> VoxelBlock:
	var fields := {shape = VoxelBlock.SHAPE_CROSS, collision = false, properties = properties}
	return block(&"wheat", fields.merged({transparency = VoxelBlock.TRANSPARENCY_CUTOUT}))


func fence(name := &"fence") -> VoxelBlock:
	var result := boxes(name, [POST], {arms = RAILS})
	result.collision_boxes = [TALL_POST]
	result.collision_arms = [TALL_RAIL]
	return result


func boxes(name: StringName, list: Array, fields := {}) -> VoxelBlock:
	return block(name, fields.merged({shape = VoxelBlock.SHAPE_BOXES, boxes = list}))


func lamp(name: StringName, color: Color) -> VoxelBlock:
	return block(name, {light_emission = 14, light_color = color})


## A texture of one colour.
func picture(width: int, height: int, color := Color.WHITE) -> ImageTexture:
	var image := Image.create_empty(width, height, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## A flat world with these blocks.
func world_of(blocks: Array) -> VoxelWorld:
	var world := flat_world(16)
	world.blocks = set_of(blocks)
	return world


func put(world: VoxelWorld, cell: Vector3i, block_name: StringName, values := {}, state := 0):
	check_equal(world.set_block(cell, world.get_block_id(block_name), state), OK)
	for property in values:
		check_equal(world.set_block_property(cell, property, values[property]), OK)


func name_at(world: VoxelWorld, cell: Vector3i) -> StringName:
	return world.get_block_name(world.get_block(cell))


## The height above the ground at which a ray from above meets a block.
func top_at(world: VoxelWorld, x: float, z: float) -> float:
	return world.raycast(Vector3(x, GROUND + 8, z), Vector3.DOWN, 20.0).position.y - GROUND


func walker_box(feet: Vector3) -> AABB:
	return AABB(feet - Vector3(0.3, 0, 0.3), Vector3(0.6, 1.8, 0.6))
