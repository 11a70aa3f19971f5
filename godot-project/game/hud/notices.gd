class_name Notices
extends VBoxContainer
## The last few things that the game had to say. Each fades after a while.

const MAX_SHOWN := 5
const SECONDS := 7.0


func add(text: String) -> void:
	for old: Label in get_children():
		if old.text == text or get_child_count() >= MAX_SHOWN:
			old.free()
	var label := Label.new()
	label.text = text
	label.theme_type_variation = &"Note"
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.max_lines_visible = 6
	add_child(label)
	var fade := label.create_tween()
	fade.tween_property(label, ^"modulate:a", 0.0, 1.0).set_delay(SECONDS)
	fade.tween_callback(label.queue_free)
