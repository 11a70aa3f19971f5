class_name Trader
extends Villager
## A villager with a stock of goods, which is renewed each day.

## How often each of its species' trades has been taken today, by index.
var _taken: Dictionary[int, int]
var _day := 0


func to_save() -> Dictionary:
	return super().merged({taken = _taken.duplicate(), day = _day})


func restore(saved: Dictionary) -> void:
	super(saved)
	_taken.assign(saved.get("taken", {}))
	_day = saved.get("day", 0)


func describe_use(_who: Character) -> String:
	return tr("Trade")


func use(who: Character) -> void:
	speak()
	game.show_screen.rpc_id(who.peer_id, &"trade", id)


func stock_of(trade: Trade) -> int:
	if _day != game.outdoors.day.day():
		_day = game.outdoors.day.day()
		_taken.clear()
	return trade.stock - _taken.get(species.trades.find(trade), 0)


## Tells whether the deal was made.
func deal(trade: Trade, customer: Inventory) -> bool:
	if stock_of(trade) <= 0 or not customer.exchange(trade.price, trade.result, trade.count):
		return false
	var index := species.trades.find(trade)
	_taken[index] = _taken.get(index, 0) + 1
	revision += 1
	return true
