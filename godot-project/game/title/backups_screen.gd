class_name BackupsScreen
extends Screen
## Lists a world's earlier saves, to go back to one.

var world: VoxelWorld
var slot: String

var _backups: Array[Dictionary] = []

@onready var _list: ItemList = %List


func _ready() -> void:
	_backups = world.list_backups(slot)
	for backup: Dictionary in _backups:
		_list.add_item(WorldsScreen.describe(backup))
	if _backups:
		_list.select(0)
	else:
		%Restore.disabled = true
		%Note.text = "This world has no backups yet."


func _on_restore_pressed() -> void:
	close()
	if world.restore_backup(slot, _backups[_list.get_selected_items()[0]].id) != OK:
		menus.tell("That did not work", world.get_last_error())
