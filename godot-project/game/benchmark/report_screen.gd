class_name ReportScreen
extends Screen
## Shows the benchmark's report, to copy.

var report: String


func _ready() -> void:
	%Report.text = report


func _on_copy_pressed() -> void:
	DisplayServer.clipboard_set(report)
	%Copy.text = "Copied"
