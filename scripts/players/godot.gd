# Plays converted scenes for engine_players.py, which describes plan.json.
extends SceneTree


func _initialize() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	RenderingServer.set_default_clear_color(Color.BLACK)
	# TIME is one frame on at the first draw, and the project makes it roll over after each scene.
	for frame in plan.frames.size() - 1:
		await RenderingServer.frame_post_draw
	for job in plan.names:
		printerr("playing ", job)
		var view := SubViewport.new()
		view.size = Vector2i(plan.width, plan.height)
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(view)
		view.add_child(load("res://{0}/{0}.tscn".format([job])).instantiate())
		view.notification(Node.NOTIFICATION_VP_MOUSE_ENTER)
		var before: Dictionary = plan.frames[0]
		for frame in plan.frames:
			send_changes(view, before, frame)
			before = frame
			await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png("res://%s/drawing.png" % job)
		DirAccess.rename_absolute("res://%s/drawing.png" % job, "res://%s.png" % job)
		view.free()
	quit()


func send_changes(view: SubViewport, before: Dictionary, frame: Dictionary) -> void:
	if frame.x != before.x or frame.y != before.y or frame.button != before.button:
		var event: InputEventMouse = InputEventMouseMotion.new()
		if frame.button != before.button:
			event = InputEventMouseButton.new()
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = frame.button
		event.position = Vector2(frame.x, frame.y)
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if frame.button else 0
		view.push_input(event)
	if frame.left_arrow != before.left_arrow:
		var key := InputEventKey.new()
		key.keycode = KEY_LEFT
		key.pressed = frame.left_arrow
		view.push_input(key)
