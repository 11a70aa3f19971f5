class_name TitleScreen
extends Screen
## The first menu.

const WORLDS := preload("worlds_screen.tscn")
const NEW_WORLD := preload("new_world_screen.tscn")
const HOST := preload("host_screen.tscn")
const JOIN := preload("join_screen.tscn")

var title: Title


func _refresh() -> void:
	var has_worlds := not title.world.list_slots().is_empty()
	%Continue.visible = has_worlds
	%Worlds.visible = has_worlds
	if not first_focus or not first_focus.visible:
		first_focus = %Continue if has_worlds else %NewWorld


func _open(scene: PackedScene) -> void:
	var screen: Screen = scene.instantiate()
	screen.set(&"title", title)
	menus.open(screen)


func _on_continue_pressed() -> void:
	title.play(title.world.list_slots()[0].name)


func _on_new_world_pressed() -> void:
	_open(NEW_WORLD)


func _on_worlds_pressed() -> void:
	_open(WORLDS)


func _on_host_pressed() -> void:
	_open(HOST)


func _on_join_pressed() -> void:
	_open(JOIN)


func _on_settings_pressed() -> void:
	menus.open(SettingsScreen.create(title.settings))


func _on_benchmark_pressed() -> void:
	title.benchmark_chosen.emit()


func _on_quit_pressed() -> void:
	title.quit_chosen.emit()
