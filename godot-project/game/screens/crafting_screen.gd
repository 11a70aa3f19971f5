class_name CraftingScreen
extends Screen
## The inventory beside the recipes, or in a creative world beside every item.

## After these come the items' own categories.
enum Filter { ALL, POSSIBLE }

const OFFER := preload("offer_button.tscn")
const TABS: Array[String] = ["All", "Can make", "Building", "Tools", "Home", "Food", "Materials"]

var game: Game

var _buttons: Dictionary[Recipe, OfferButton]
var _tab := 0

@onready var _search: LineEdit = %Search


## Without case, and with the dotted and the dotless i as one, so that it also works in Turkish.
static func fold(text: String) -> String:
	return text.replace("İ", "i").to_lower().replace("ı", "i").strip_edges()


func _ready() -> void:
	%Bag.game = game
	game.player.inventory.changed.connect(_refresh)
	%Heading.text = "All items" if game.is_creative else "Crafting"
	var group := ButtonGroup.new()
	for index: int in TABS.size():
		_add_tab(index, group)
	for recipe: Recipe in game.exchanges.recipes():
		_add_row(recipe, _buttons.size())
	first_focus = %Offers.get_child(0)


func _refresh() -> void:
	for recipe: Recipe in _buttons:
		var note := OfferButton.describe(recipe.ingredients)
		if not game.exchanges.has_station(game.player, recipe):
			note += "\n" + tr("Needs nearby: %s") % tr(recipe.station.title)
		_buttons[recipe].show_state(_can_craft(recipe), note)


## Only when the player asks, so that no row moves from under the mouse.
func _filter() -> void:
	var wanted := fold(_search.text)
	for recipe: Recipe in _buttons:
		var words := fold(tr(recipe.result.title) + " " + OfferButton.describe(recipe.ingredients))
		var is_in_tab := _tab == Filter.ALL or _tab - Filter.size() == recipe.result.category
		is_in_tab = is_in_tab or _tab == Filter.POSSIBLE and _can_craft(recipe)
		_buttons[recipe].visible = is_in_tab and (wanted.is_empty() or wanted in words)
	%Nothing.visible = not _buttons.values().any(func(row: Button) -> bool: return row.visible)


func _add_tab(index: int, group: ButtonGroup) -> void:
	var tab := Button.new()
	tab.text = TABS[index]
	tab.theme_type_variation = &"Tab"
	tab.toggle_mode = true
	tab.button_group = group
	tab.button_pressed = index == _tab
	tab.size_flags_horizontal = SIZE_EXPAND_FILL
	tab.pressed.connect(func() -> void: _tab = index)
	tab.pressed.connect(_filter)
	%Tabs.add_child(tab)


func _add_row(recipe: Recipe, index: int) -> void:
	var button: OfferButton = OFFER.instantiate()
	button.set_meta(&"offer", recipe)
	button.show_offer(recipe.result, recipe.count, recipe.ingredients)
	button.pressed.connect(func() -> void: game.exchanges.craft.rpc_id(Game.SERVER, index))
	%Offers.add_child(button)
	_buttons[recipe] = button


func _can_craft(recipe: Recipe) -> bool:
	var has_all := game.player.inventory.has_all(recipe.ingredients)
	return has_all and game.exchanges.has_station(game.player, recipe)
