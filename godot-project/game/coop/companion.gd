class_name Companion
extends Character
## Another player, as this computer shows them.

const SPECIES := preload("../creatures/species/traveller.tres")
## How far a guest is sent the ground, and how far around it the server keeps the world alive.
const SENT_DISTANCE := 256
const LIVE_DISTANCE := 64

var _figure: Figure
var _model := ItemModel.new()
## On a guest's computer, the others' inventories are unknown.
var _shown_item: Item
var _shown_swings := 0


func _ready() -> void:
	var hue := fposmod(nickname.hash() * 0.618, 1.0)
	_figure = Figure.new(SPECIES, {coat = Color.from_hsv(hue, 0.65, 0.75)})
	var label := Label3D.new()
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.text = nickname
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.font_size = 48
	label.pixel_size = 0.004
	label.position.y = size.y + 0.25
	_model.position = Vector3(0.33, 1.05, -0.52)
	_model.basis = Basis(Vector3.UP, PI / 2.0).scaled(Vector3.ONE * 0.6)
	var glow := Glow.new()
	glow.carrier = self
	glow.position = Vector3(0.3, 1.4, -0.5)
	glider = Glider.new()
	for part: Node3D in [_figure, label, _model, glow]:
		glider.add_child(part)
	add_child(glider)
	if game.is_server:
		var observer := VoxelObserver.new()
		observer.peer_id = peer_id
		observer.view_distance = SENT_DISTANCE
		observer.collision_distance = LIVE_DISTANCE
		add_child(observer)


func _process(_delta: float) -> void:
	glider.visible = is_present and vitals.is_alive()
	glider.follow(transform, Roster.SECONDS_BETWEEN_POSES)
	var is_walking := glider.position.distance_to(position) > 0.03
	var bow := 0.8 if is_sleeping else -pitch * 0.6
	_figure.pose(Vector3(0.7 * float(is_walking), bow, 14.0 if gait == Gait.SPRINTING else 9.0))
	_figure.rotation.x = -0.25 if gait == Gait.SNEAKING else 0.0
	for part: Node in [_figure, _model]:
		part.show_light(game.roster.light_at(position + Vector3.UP))
	_model.show_item(held(), game.world)
	if swings != _shown_swings:
		_shown_swings = swings
		_model.rotation.z = -1.0
		create_tween().tween_property(_model, ^"rotation:z", 0.0, 0.2)


func held() -> Item:
	return super() if game.is_server else _shown_item


func show_appearance(shown: Array) -> void:
	is_present = true
	position = shown[1]
	look(shown[2], shown[3])
	gait = shown[4]
	swings = shown[5]
	is_sleeping = shown[6]
	vitals.health = shown[7]
	_shown_item = game.catalog.item(shown[8]) if shown[8] else null
