extends "res://roads.gd"

var walkers := WendwayWalkers2D.new()


func _ready() -> void:
	caption.text = "Click on walkers to kill them, and the flock avoids that road. Warm roads will be the busiest."
	walkers.speed = 150
	walkers.half_life = 30
	walkers.debug_draw = true
	# The overlays would hide the walkers.
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	graph.z_as_relative = false
	graph.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
	graph.add_child(walkers)


func _physics_process(_delta: float) -> void:
	if walkers.get_walkers().size() < 150:
		walkers.spawn(1)


func _unhandled_input(event: InputEvent) -> void:
	if is_click(event):
		var ids := walkers.get_walkers()
		var places := walkers.get_positions()
		for index in ids.size():
			if places[index].distance_to(get_global_mouse_position()) < 40:
				walkers.report_death(ids[index])


func _draw() -> void:
	for place in walkers.get_positions():
		draw_circle(place, 4, Color.WHITE)
