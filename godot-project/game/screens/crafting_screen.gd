class_name CraftingScreen
extends Screen
## The inventory beside the recipes, or in a creative world beside every item.

const OFFER := preload("offer_button.tscn")
const CRAFTED := preload("../sounds/craft.wav")

var game: Game

var _buttons: Dictionary[Recipe, OfferButton]
var _stations: Dictionary[Item, bool]

@onready var _bag: Bag = %Bag
@onready var _inventory := game.player.inventory


func _ready() -> void:
	_bag.inventory = _inventory
	_inventory.changed.connect(_refresh)
	%Heading.text = "All items" if game.is_creative else "Crafting"
	var recipes := _gifts() if game.is_creative else game.catalog.recipes
	# What can be made comes first. The order then stays, so that no row moves from under the mouse.
	for is_possible: bool in [true, false]:
		for recipe: Recipe in recipes:
			if _can_craft(recipe) == is_possible:
				_add_row(recipe)
	first_focus = %Offers.get_child(0)


func _refresh() -> void:
	for recipe: Recipe in _buttons:
		var note := OfferButton.describe(recipe.ingredients)
		if not _has_station(recipe):
			note = tr("Needs nearby: %s") % tr(recipe.station.title)
		_buttons[recipe].show_state(_can_craft(recipe), note)


func _add_row(recipe: Recipe) -> void:
	var button: OfferButton = OFFER.instantiate()
	button.set_meta(&"offer", recipe)
	button.show_offer(recipe.result, recipe.count, recipe.ingredients)
	button.pressed.connect(_craft.bind(recipe))
	%Offers.add_child(button)
	_buttons[recipe] = button


func _gifts() -> Array[Recipe]:
	var gifts: Array[Recipe] = []
	for item: Item in game.catalog.items:
		gifts.append(Recipe.new())
		gifts[-1].result = item
	return gifts


func _has_station(recipe: Recipe) -> bool:
	if recipe.station and recipe.station not in _stations:
		_stations[recipe.station] = game.furniture.is_near_player(recipe.station)
	return not recipe.station or _stations[recipe.station]


func _can_craft(recipe: Recipe) -> bool:
	return _has_station(recipe) and _inventory.has_all(recipe.ingredients)


func _craft(recipe: Recipe) -> void:
	if not _can_craft(recipe):
		return
	if _inventory.exchange(recipe.ingredients, recipe.result, recipe.count):
		game.effects.play(CRAFTED, game.player.position)
	else:
		game.notify(tr("Your inventory is full."))
