extends "trial.gd"
## AStar3D with a point for each floor, and its own built-in costs and estimate.

var graph := AStar3D.new()
## From a cell to its neighbours, in the order of the bits of its moves.
var strides: PackedInt32Array


func prepare(_setting: String) -> void:
	strides = [1, -1, width, -width, width + 1, -width - 1, width - 1, 1 - width]
	var moves: PackedInt32Array = trial.moves
	graph.reserve_space(costs.size() - costs.count(0))
	for cell in costs.size():
		if costs[cell] > 0:
			add(cell)
	for cell in costs.size():
		if moves[cell]:
			for bit: int in [0, 2, 4, 6]:
				if moves[cell] >> bit & 1:
					graph.connect_points(cell, cell + strides[bit])
	for flight: Array in trial.stairs:
		graph.connect_points(flight[0], flight[1])


func add(cell: int) -> void:
	graph.add_point(cell, Vector3(cell % width, trial.heights[cell], cell / width % int(trial.depth)), costs[cell])


func find(from: int, to: int) -> PackedInt64Array:
	return graph.get_id_path(from, to)


func edit(step: Dictionary) -> void:
	costs[step.cell] = float(step.is_open)
	if step.is_open:
		add(step.cell)
	else:
		graph.remove_point(step.cell)
	for change: Array in step.moves:
		var cell: int = change[0]
		for bit in 8:
			if int(change[1]) >> bit & 1:
				graph.connect_points(cell, cell + strides[bit])
			elif graph.has_point(cell) and graph.has_point(cell + strides[bit]):
				graph.disconnect_points(cell, cell + strides[bit])


## At Wendway's prices: a step's length times the mean of both floors' costs.
func price(route: PackedInt64Array) -> float:
	var time := 0.0
	for index in range(1, route.size()):
		var length := graph.get_point_position(route[index]).distance_to(graph.get_point_position(route[index - 1]))
		time += length * (costs[route[index]] + costs[route[index - 1]]) / 2
	return time
