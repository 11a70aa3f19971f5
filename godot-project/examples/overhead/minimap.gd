extends TextureRect
## Shows the land around a place, and a dot for a node in it.

## In cells.
const SIDE := 192

@export var world: VoxelWorld
@export var marked: Node3D

## The x and z of the cell in the middle.
var middle: Vector2i:
	set(value):
		middle = value
		_redraw_land()


func _ready() -> void:
	world.chunks_changed.connect(_redraw_land.unbind(1))


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var cell := world.local_to_map(world.to_local(marked.global_position))
	var dot := (Vector2(Vector2i(cell.x, cell.z) - middle) / SIDE + Vector2(0.5, 0.5)) * size
	draw_circle(dot, 5.0, Color.WHITE)
	draw_circle(dot, 3.5, Color.CRIMSON)


func _redraw_land() -> void:
	var land := Rect2i(middle, Vector2i.ZERO).grow(SIDE >> 1)
	texture = ImageTexture.create_from_image(world.create_map(land, 1))
