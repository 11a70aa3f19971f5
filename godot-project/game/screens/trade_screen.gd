class_name TradeScreen
extends Screen
## The inventory beside a trader's offers.

const OFFER := preload("offer_button.tscn")
const COINS := preload("../sounds/coins.wav")

var trader: Trader

var _buttons: Dictionary[Trade, OfferButton]

@onready var _bag: Bag = %Bag
@onready var _inventory := trader.game.player.inventory


func _ready() -> void:
	_bag.inventory = _inventory
	for trade: Trade in trader.species.trades:
		var button: OfferButton = OFFER.instantiate()
		button.set_meta(&"offer", trade)
		button.show_offer(trade.result, trade.count, trade.price)
		button.pressed.connect(_deal.bind(trade))
		%Offers.add_child(button)
		_buttons[trade] = button
	first_focus = %Offers.get_child(0)


func _refresh() -> void:
	for trade: Trade in _buttons:
		var stock := trader.stock_of(trade)
		var note := tr("Sold out until tomorrow")
		if stock > 0:
			note = "%s · %s" % [OfferButton.describe(trade.price), tr("%d left today") % stock]
		_buttons[trade].show_state(stock > 0 and _inventory.has_all(trade.price), note)


func _deal(trade: Trade) -> void:
	if trader.deal(trade, _inventory):
		trader.game.effects.play(COINS, trader.position)
	elif trader.stock_of(trade) > 0 and _inventory.has_all(trade.price):
		trader.game.notify(tr("Your inventory is full."))
	_refresh()
