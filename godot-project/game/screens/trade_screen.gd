class_name TradeScreen
extends Screen
## The inventory beside what a trader sells and buys.

const OFFER := preload("offer_button.tscn")
const COIN := &"coin"

var game: Game
var entity: Trader

var _buttons: Dictionary[Trade, OfferButton]


func _ready() -> void:
	%Bag.game = game
	for heading: String in ["Sell", "Buy"]:
		var label := Label.new()
		label.text = heading
		label.theme_type_variation = &"Subheading"
		%Offers.add_child(label)
		for trade: Trade in entity.species.trades:
			if (trade.result.id == COIN) == (heading == "Sell"):
				_add_row(trade)
	first_focus = %Offers.get_child(1)


## Another player may be trading too.
func _process(_delta: float) -> void:
	if not is_instance_valid(entity):
		close()
		return
	var inventory := game.player.inventory
	%Purse.text = tr("Your coins: %d") % inventory.count_of(game.catalog.item(COIN))
	for trade: Trade in _buttons:
		var stock := entity.stock_of(trade)
		var left := tr("%d left today") % stock if stock > 0 else tr("Sold out until tomorrow")
		var coins: int = trade.count if trade.result.id == COIN else trade.price.values()[0]
		var note := "%s · %s" % [tr("Price: %d") % coins, left]
		_buttons[trade].show_state(stock > 0 and inventory.has_all(trade.price), note)


func _add_row(trade: Trade) -> void:
	var button: OfferButton = OFFER.instantiate()
	var index := entity.species.trades.find(trade)
	button.set_meta(&"offer", trade)
	# Each row is named after the goods, whichever way they go.
	if trade.result.id == COIN:
		button.show_offer(
			trade.price.keys()[0], trade.price.values()[0], {trade.result: trade.count}
		)
	else:
		button.show_offer(trade.result, trade.count, trade.price)
	button.pressed.connect(
		func() -> void: game.exchanges.deal.rpc_id(Game.SERVER, entity.id, index)
	)
	%Offers.add_child(button)
	_buttons[trade] = button
