extends "res://town.gd"


func _ready() -> void:
	caption.text = "Left click: add an exit. Right click: build a wall."
	var paths := WendwayDesirePaths2D.new()
	paths.debug_draw = true
	grid.add_child(paths)
	for place: Vector2 in [Vector2(40, 40), Vector2(900, 60), Vector2(70, 420), Vector2(880, 430), Vector2(470, 230)]:
		clicked(place)


func clicked(place: Vector2) -> void:
	if grid.get_cost(grid.cell_at(place)) > 0:
		var point := WendwayPointOfInterest2D.new()
		point.position = place
		grid.add_child(point)
