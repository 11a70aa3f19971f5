class_name RelicRow
extends HBoxContainer
## The relics in a row. Those that the beacon lacks are dark.

const ICON_SIZE := 48.0


func show_relics(game: Game) -> void:
	for relic: Item in game.catalog.relics:
		var picture := TextureRect.new()
		picture.texture = relic.icon
		picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		picture.custom_minimum_size = Vector2.ONE * ICON_SIZE
		picture.tooltip_text = relic.title
		if relic.id not in game.beacon.restored:
			picture.modulate = Color(0.3, 0.3, 0.35, 0.8)
		add_child(picture)
