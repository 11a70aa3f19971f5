class_name MapScreen
extends Screen
## The land from above, and a list of its markers. The compass follows the one that is chosen.

var game: Game

var _markers: Array[Dictionary] = []

@onready var _view: MapView = %View
@onready var _list: ItemList = %List


func _ready() -> void:
	_view.game = game
	_view.zoom(0)
	_view.place_clicked.connect(_add_pin)
	game.player.changed.connect(_refresh)
	game.atlas.changed.connect(_refresh)


func _refresh() -> void:
	if _markers != game.atlas.markers():
		_markers = game.atlas.markers()
		_list.clear()
		for marker: Dictionary in _markers:
			var distance := tr("%d m") % game.atlas.distance_to(marker)
			_list.add_item(game.atlas.title_of(marker) + " · " + distance, Atlas.ICONS[marker.kind])
		if game.atlas.followed in _markers:
			_list.select(_markers.find(game.atlas.followed))
	%Remove.disabled = game.atlas.followed not in game.player.markers


func _add_pin(place: Vector3) -> void:
	game.atlas.add_pin.rpc_id(Game.SERVER, place, %PinName.text.strip_edges())
	%PinName.clear()


func _on_item_selected(index: int) -> void:
	game.atlas.followed = _markers[index]
	_refresh()


func _on_mark_pressed() -> void:
	_add_pin(game.player.position)


func _on_remove_pressed() -> void:
	game.atlas.remove_pin.rpc_id(Game.SERVER, game.atlas.followed)
