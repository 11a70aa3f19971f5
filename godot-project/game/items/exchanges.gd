class_name Exchanges
extends Node
## Crafts and trades for players. Recipes and trades go by their place in their lists.

const STATION_REACH := 6
const CRAFTED := preload("../sounds/craft.wav")
const COINS := preload("../sounds/coins.wav")

@export var game: Game


## In a creative world, every item is to be had for nothing.
func recipes() -> Array[Recipe]:
	return game.catalog.gifts() if game.is_creative else game.catalog.recipes


func has_station(who: Character, recipe: Recipe) -> bool:
	if not recipe.station:
		return true
	var around := AABB(game.outdoors.cell_at(who.position), Vector3.ONE).grow(STATION_REACH)
	return not game.outdoors.find([recipe.station.block], around, 1).is_empty()


@rpc("any_peer", "call_local")
func craft(index: int) -> void:
	var who := game.roster.actor()
	var recipe := recipes()[index] if index >= 0 and index < recipes().size() else null
	if who and recipe and has_station(who, recipe) and who.inventory.has_all(recipe.ingredients):
		_report(
			who, who.inventory.exchange(recipe.ingredients, recipe.result, recipe.count), CRAFTED
		)


@rpc("any_peer", "call_local")
func deal(trader_id: int, index: int) -> void:
	var who := game.roster.actor()
	var trader := game.population.find(trader_id) as Trader
	if not who or not trader or index < 0 or index >= trader.species.trades.size():
		return
	var trade := trader.species.trades[index]
	if not who.can_reach(trader.position):
		game.chat.tell(who, "The trader is too far away.")
	elif trader.stock_of(trade) > 0 and who.inventory.has_all(trade.price):
		_report(who, trader.deal(trade, who.inventory), COINS)


func _report(who: Character, has_room: bool, sound: AudioStream) -> void:
	if has_room:
		game.effects.play_for_all(sound, who.position)
	else:
		game.chat.tell(who, "Your inventory is full.")
