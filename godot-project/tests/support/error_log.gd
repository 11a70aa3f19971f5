extends Logger
## Collects the errors and warnings that Godot logs, from any thread.

var _messages: Array[String] = []
var _mutex := Mutex.new()


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
	_mutex.lock()
	_messages.append(rationale if rationale else code)
	_mutex.unlock()


func take() -> Array[String]:
	_mutex.lock()
	var messages := _messages
	_messages = []
	_mutex.unlock()
	return messages
