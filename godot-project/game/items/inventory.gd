class_name Inventory
extends RefCounted
## A row of slots, each with a stack of one item: the player's, or a chest's.

signal changed

var _items: Array[Item] = []
var _counts: Array[int] = []


func _init(slots: int) -> void:
	_items.resize(slots)
	_counts.resize(slots)


func size() -> int:
	return _items.size()


func item_in(slot: int) -> Item:
	return _items[slot]


func count_in(slot: int) -> int:
	return _counts[slot]


func count_of(item: Item) -> int:
	var total := 0
	for slot: int in size():
		total += _counts[slot] if _items[slot] == item else 0
	return total


## Returns how many did not fit. Stacks that are begun fill up first.
func add(item: Item, count: int, slots := range(size())) -> int:
	var left := maxi(count, 0)
	for holder: Item in [item, null]:
		for slot: int in slots:
			if left > 0 and _items[slot] == holder:
				var moved := clampi(item.stack_size - _counts[slot], 0, left)
				_put(slot, item, _counts[slot] + moved)
				left -= moved
	if left < count:
		changed.emit()
	return left


func take(slot: int, count: int) -> void:
	_put(slot, _items[slot], _counts[slot] - count)
	changed.emit()


## A press on a slot, with `hand` for the stack that is being moved. It takes the stack up, or half
## of it; or it puts the stack down, or one of it; or it swaps two of different kinds.
func press(slot: int, hand: Inventory, is_part: bool) -> void:
	var item := _items[slot]
	var count := _counts[slot]
	if not hand._items[0]:
		give(slot, hand, [0], ceili(count / 2.0) if is_part else count)
	elif not item or item == hand._items[0]:
		hand.give(0, self, [slot], 1 if is_part else hand._counts[0])
	else:
		_put(slot, hand._items[0], hand._counts[0])
		hand._put(0, item, count)
		changed.emit()
		hand.changed.emit()


## Hands over as many of a stack as fit, up to `limit`. No `slots` means any.
func give(slot: int, other: Inventory, slots := [], limit := 1 << 30) -> void:
	var count := mini(_counts[slot], limit)
	if count > 0:
		take(slot, count - other.add(_items[slot], count, slots if slots else range(other.size())))


func has_all(cost: Dictionary[Item, int]) -> bool:
	return cost.keys().all(func(item: Item) -> bool: return count_of(item) >= cost[item])


## Pays `cost` for `count` of `result`. If it cannot pay, or has no room, nothing changes.
func exchange(cost: Dictionary[Item, int], result: Item, count: int) -> bool:
	if not has_all(cost):
		return false
	var trial := Inventory.new(0)
	trial._items = _items.duplicate()
	trial._counts = _counts.duplicate()
	for item: Item in cost:
		for _piece: int in cost[item]:
			trial.take(trial._items.rfind(item), 1)
	if trial.add(result, count) > 0:
		return false
	_items = trial._items
	_counts = trial._counts
	changed.emit()
	return true


## The item's id and the count for each slot that has any.
func to_save() -> Dictionary:
	var saved := {}
	for slot: int in size():
		if _items[slot]:
			saved[slot] = [_items[slot].id, _counts[slot]]
	return saved


func restore(saved: Dictionary, catalog: Catalog) -> void:
	for slot: int in size():
		var stack: Array = saved.get(slot, [])
		_put(slot, catalog.item(stack[0]) if stack else null, stack[1] if stack else 0)
	changed.emit()


func _put(slot: int, item: Item, count: int) -> void:
	_items[slot] = item if count > 0 else null
	_counts[slot] = maxi(count, 0)
