class_name WorldsScreen
extends Screen
## Lists the saved worlds, to play, rename, restore or delete one.

const BACKUPS := preload("backups_screen.tscn")

var title: Title

var _slots: Array[Dictionary] = []

@onready var _list: ItemList = %List


## The day, mode and local time of a slot's save or of a backup.
static func describe(save: Dictionary) -> String:
	var summary: Dictionary = save.summary if save.summary is Dictionary else {}
	var local: int = save.time_saved + Time.get_time_zone_from_system().bias * 60
	var mode := "Peaceful" if summary.get("is_peaceful", true) else "Survival"
	mode = "Creative" if summary.get("is_creative") else mode
	var parts := [
		TranslationServer.translate("Day %s") % str(summary.get("day", 1)),
		TranslationServer.translate(mode),
		Time.get_datetime_string_from_unix_time(local, true).left(-3),
	]
	if save.get("other_history"):
		parts.append(TranslationServer.translate("Played separately"))
	return " · ".join(parts)


func _refresh() -> void:
	var selected := _list.get_selected_items()
	_slots = title.world.list_slots()
	_list.clear()
	for slot: Dictionary in _slots:
		_list.add_item(slot.name)
	for button: Button in %Actions.get_children():
		button.disabled = _slots.is_empty()
	if _slots:
		_list.select(mini(selected[0], _slots.size() - 1) if selected else 0)
	_show_details()


func _show_details() -> void:
	if _slots.is_empty():
		%Details.text = tr("There are no worlds yet.")
	elif _chosen().error:
		%Details.text = tr("This world is damaged.")
	else:
		%Details.text = "%s · %s" % [describe(_chosen()), tr("Seed %d") % _chosen().seed]


func _chosen() -> Dictionary:
	return _slots[_list.get_selected_items()[0]]


func _report(error: Error) -> void:
	_refresh()
	if error != OK:
		menus.tell("That did not work", title.world.get_last_error())


func _on_play_pressed() -> void:
	title.play(_chosen().name)


func _on_rename_pressed() -> void:
	menus.tell("Rename the world", "").ask_for_text("Rename", _chosen().name).connect(_rename)


func _rename(new_name: String) -> void:
	if new_name == _chosen().name:
		return
	if new_name.is_empty():
		menus.tell("That did not work", "The world needs a name.")
	elif title.has_slot(new_name):
		menus.tell("That did not work", "There is already a world of that name.")
	else:
		_report(title.world.rename_slot(_chosen().name, new_name))


func _on_delete_pressed() -> void:
	var slot: String = _chosen().name
	var warning := tr("“%s” and its backups will be gone for good.") % slot
	var delete := func(_answer: String) -> void: _report(title.world.delete_slot(slot))
	menus.tell("Delete the world?", warning).ask("Delete").connect(delete)


func _on_backups_pressed() -> void:
	var screen: BackupsScreen = BACKUPS.instantiate()
	screen.world = title.world
	screen.slot = _chosen().name
	menus.open(screen)
