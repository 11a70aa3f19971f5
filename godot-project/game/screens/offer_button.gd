class_name OfferButton
extends Button
## A row of a list of recipes or trades: what the player gets, and what for.

const ICON_SIZE := 30.0


func show_offer(result: Item, count: int, cost: Dictionary[Item, int]) -> void:
	%Icon.texture = result.icon
	%Title.text = tr(result.title) + (" × %d" % count if count > 1 else "")
	for item: Item in cost:
		var picture := TextureRect.new()
		picture.texture = item.icon
		picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
		picture.custom_minimum_size.x = ICON_SIZE
		picture.mouse_filter = MOUSE_FILTER_IGNORE
		var amount := Label.new()
		amount.text = " %d" % cost[item]
		%Cost.add_child(amount)
		%Cost.add_child(picture)


## It stays pressable when it cannot be taken, so that a gamepad can still scroll past it.
func show_state(is_available: bool, note: String) -> void:
	%Row.modulate.a = 1.0 if is_available else 0.62
	%Note.text = note
	%Note.visible = not note.is_empty()
	custom_minimum_size.y = %Row.get_combined_minimum_size().y + 10.0


static func describe(cost: Dictionary[Item, int]) -> String:
	var parts := PackedStringArray()
	for item: Item in cost:
		parts.append("%s × %d" % [TranslationServer.translate(item.title), cost[item]])
	return ", ".join(parts)
