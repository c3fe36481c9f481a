extends "trial.gd"
## AStarGrid2D, with or without jumping.

var grid := AStarGrid2D.new()


func prepare(setting: String) -> void:
	grid.region = Rect2i(0, 0, width, trial.depth)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.jumping_enabled = setting == "jumping"
	grid.update()
	for cell in costs.size():
		if costs[cell] == 0:
			grid.set_point_solid(point(cell))


func point(cell: int) -> Vector2i:
	return Vector2i(cell % width, cell / width)


func find(from: int, to: int) -> PackedVector2Array:
	return grid.get_point_path(point(from), point(to))


func edit(step: Dictionary) -> void:
	grid.set_point_solid(point(step.cell), not step.is_open)


func price(route: PackedVector2Array) -> float:
	var length := 0.0
	for index in range(1, route.size()):
		length += route[index].distance_to(route[index - 1])
	return length
