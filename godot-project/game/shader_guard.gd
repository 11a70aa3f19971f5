class_name ShaderGuard
extends Node
## Keeps Godot's Mobile renderer from freezing as it meets a new shader.
##
## It waits for the shader while holding a lock that the pipelines queued ahead of it need. So the
## queue is emptied before each frame is drawn, and before scripts run, since freeing a mesh's
## instance waits for new shaders too.


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "mobile":
		RenderingServer.frame_pre_draw.connect(_empty_the_queue)
		get_tree().physics_frame.connect(_empty_the_queue)
		get_tree().process_frame.connect(_empty_the_queue)


func _empty_the_queue() -> void:
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass, true))
