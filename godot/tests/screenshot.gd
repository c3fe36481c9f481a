extends SceneTree
## Plays the scene in the first argument for three seconds, and saves a picture to the second.


func _initialize() -> void:
	change_scene_to_file(OS.get_cmdline_user_args()[0])
	for frame in 90:
		await process_frame
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[1]))
