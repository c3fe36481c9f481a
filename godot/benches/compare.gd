extends SceneTree
## Measures the addon against Godot's own pathfinding and avoidance, from GDScript, with the answers checked equal.

const TRIPS := 20
const STOREYS := 10
const SIDE := 100
const AGENTS := 2000

var has_failed := false


func _initialize() -> void:
	await process_frame
	flat_maps()
	print("| Tower | A route: ours, µs | AStar3D | ratio | Baking, ms | Filling AStar3D | ratio |")
	print("|---|--:|--:|--:|--:|--:|--:|")
	many_storeys("Cubes", true, 1)
	many_storeys("Cubes, without diagonals", false, 1)
	many_storeys("Slabs", true, 0.25)
	await crowds()
	quit(int(has_failed))


## Microseconds, and the answer.
func timed(work: Callable) -> Array:
	var start := Time.get_ticks_usec()
	var answer: Variant = work.call()
	return [float(Time.get_ticks_usec() - start), answer]


func best_of_three(work: Callable) -> Array:
	var runs := [timed(work), timed(work), timed(work)]
	return runs.reduce(func(best: Array, run: Array) -> Array: return run if run[0] < best[0] else best)


## Mean microseconds a trip, and the length of each route.
func time_trips(trips: Array, find: Callable) -> Array:
	var result := best_of_three(
		func() -> Array: return trips.map(func(trip: Array) -> Variant: return find.call(trip[0], trip[1]))
	)
	return [result[0] / trips.size(), result[1].map(length_of)]


func length_of(points: Variant) -> float:
	var length := 0.0
	for index in range(1, points.size()):
		length += points[index].distance_to(points[index - 1])
	return length


func check_equal(ours: Array, theirs: Array) -> void:
	for index in ours.size():
		if absf(ours[index] - theirs[index]) > 0.01 + ours[index] * 1e-4:
			has_failed = true
			push_error("a route is %f long, but theirs is %f" % [ours[index], theirs[index]])


func flat_maps() -> void:
	print("| Map | ours, µs | AStarGrid2D | jumping | ratio to the quicker |\n|---|--:|--:|--:|--:|")
	var folder := OS.get_environment("WENDWAY_DATA").path_join("movingai")
	var ratios: Array[float] = []
	for family in DirAccess.get_directories_at(folder):
		for file in DirAccess.get_files_at(folder.path_join(family)):
			if file.ends_with(".map"):
				ratios.append(log(flat_map(folder.path_join(family).path_join(file))))
	var sum: float = ratios.reduce(func(total: float, ratio: float) -> float: return total + ratio)
	print("| **geometric mean** | | | | %.0f |\n" % exp(sum / ratios.size()))


func flat_map(path: String) -> float:
	var text := FileAccess.get_file_as_string(path)
	var rows := text.replace("\r", "").split("\n", false).slice(4)
	var theirs := AStarGrid2D.new()
	theirs.region = Rect2i(0, 0, rows[0].length(), rows.size())
	theirs.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	theirs.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	theirs.update()
	for y in rows.size():
		for x in rows[y].length():
			theirs.set_point_solid(Vector2i(x, y), rows[y][x] != ".")
	var ours := WendwayGrid2D.new()
	ours.cell_size = Vector2.ONE
	ours.position = Vector2(-0.5, -0.5)
	root.add_child(ours)
	ours.load_text(text)
	ours.prepare()

	var lines := FileAccess.get_file_as_string(path + ".scen").replace("\t", " ").split("\n", false).slice(1)
	var trips := []
	for index in TRIPS:
		var numbers := lines[(2 * index + 1) * lines.size() / (2 * TRIPS)].split_floats(" ", false)
		trips.append([Vector2(numbers[4], numbers[5]), Vector2(numbers[6], numbers[7])])
	var plain := time_trips(trips, theirs.get_point_path)
	theirs.jumping_enabled = true
	var jumping := time_trips(trips, theirs.get_point_path)
	var own := time_trips(trips, ours.find_route)
	check_equal(own[1], plain[1])
	ours.free()
	var ratio: float = minf(plain[0], jumping[0]) / own[0]
	print("| %s | %.0f | %.0f | %.0f | %.0f |" % [path.get_file().get_basename(), own[0], plain[0], jumping[0], ratio])
	return ratio


## Storeys with holes, each joined to the next by a flight of steps at alternate sides.
func tower(thickness: float) -> GridMap:
	var box := BoxShape3D.new()
	box.size.y = thickness
	var map := GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [box, Transform3D.IDENTITY.translated(Vector3.UP * (1 - thickness) / 2)])
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for storey in STOREYS:
		for z in SIDE + 3:
			for x in SIDE + 3:
				if x % 10 < 1 or z % 10 < 1 or x >= SIDE or z >= SIDE or random.randf() > 0.07:
					map.set_cell_item(Vector3i(x, 3 * storey, z), 0)
		for step in 4:
			map.set_cell_item(Vector3i(50 + step, 3 * storey + step, -2 if storey % 2 else SIDE + 4), 0)
		for step: int in [0, 3]:
			map.set_cell_item(Vector3i(50 + step, 3 * storey + step, -1 if storey % 2 else SIDE + 3), 0)
	return map


## Straight steps go up or down by one at most. Diagonal ones are level, and cut no corner.
func fill(map: GridMap, has_diagonals: bool) -> AStar3D:
	var graph := AStar3D.new()
	var ids := {}
	for cell in map.get_used_cells():
		ids[cell] = ids.size()
		graph.add_point(ids[cell], Vector3(cell) + Vector3(0.5, 1, 0.5))
	var sides: Array[Vector3i] = [Vector3i.RIGHT, Vector3i.BACK]
	var lifts: Array[Vector3i] = [Vector3i.ZERO, Vector3i.UP, Vector3i.DOWN]
	for cell: Vector3i in ids:
		var id: int = ids[cell]
		for side in sides:
			for lift in lifts:
				if ids.has(cell + side + lift):
					graph.connect_points(id, ids[cell + side + lift])
					break
		if has_diagonals and ids.has(cell + Vector3i(1, 0, 1)):
			if ids.has(cell + Vector3i.RIGHT) and ids.has(cell + Vector3i.BACK):
				graph.connect_points(id, ids[cell + Vector3i(1, 0, 1)])
				graph.connect_points(ids[cell + Vector3i.RIGHT], ids[cell + Vector3i.BACK])
	return graph


func bake(map: GridMap, has_diagonals: bool) -> WendwayGrid3D:
	var grid := WendwayGrid3D.new()
	grid.diagonals = int(has_diagonals)
	map.add_child(grid)
	grid.bake()
	return grid


func many_storeys(title: String, has_diagonals: bool, thickness: float) -> void:
	var map := tower(thickness)
	root.add_child(map)
	var baked := best_of_three(bake.bind(map, has_diagonals))
	var filled := best_of_three(fill.bind(map, has_diagonals))
	var ours: WendwayGrid3D = baked[1]
	var theirs: AStar3D = filled[1]
	ours.prepare()
	var trips := range(1, TRIPS + 1).map(
		func(trip: int) -> Array: return [trip * 7919 % 100_000, trip * 104729 % 100_000]
	)
	var places := trips.map(func(trip: Array) -> Array: return trip.map(theirs.get_point_position))
	var own := time_trips(places, ours.find_route)
	var plain := time_trips(trips, theirs.get_point_path)
	check_equal(own[1], plain[1])
	var figures := [own[0], plain[0], plain[0] / own[0], baked[0] / 1000, filled[0] / 1000, filled[0] / baked[0]]
	print("| %s | %.0f | %.0f | %.0f | %.0f | %.0f | %.1f |" % ([title] + figures))
	map.free()


## Microseconds a frame, once the agents are under way.
func frame_time(each_frame: Callable) -> float:
	var start := 0
	for frame in 70:
		start = Time.get_ticks_usec() if frame == 10 else start
		await physics_frame
		each_frame.call()
	return (Time.get_ticks_usec() - start) / 60.0


## Open ground with 0.3 agents a cell, all heading for the middle, and each drawn where it is.
func crowds() -> void:
	var side := ceili(sqrt(AGENTS / 0.3)) * 16.0
	var region := NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.vertices = [Vector2.ZERO, Vector2(side, 0), Vector2(side, side), Vector2(0, side)]
	region.navigation_polygon.add_polygon([0, 1, 2, 3])
	root.add_child(region)
	var agents: Array[NavigationAgent2D] = []
	for place in spread(AGENTS):
		var body := Node2D.new()
		var agent := NavigationAgent2D.new()
		body.position = place
		agent.avoidance_enabled = true
		agent.radius = 4.8
		agent.neighbor_distance = 32
		agent.max_speed = 64
		agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity / 60)
		body.add_child(agent)
		region.add_child(body)
		agent.target_position = Vector2.ONE * side / 2
		agents.append(agent)
	var steer := func() -> void:
		for agent in agents:
			agent.velocity = agent.get_parent().position.direction_to(agent.get_next_path_position()) * 64
	var theirs := await frame_time(steer)
	region.free()

	print("\n| Agents | µs a frame | agents in that time, ÷ theirs |\n|---|--:|--:|")
	print("| %d NavigationAgent2D | %.0f | 1 |" % [AGENTS, theirs])
	for threads: int in [0, 2]:
		var ours := await swarm_frame_time(20 * AGENTS, threads)
		print("| %d of ours, `thread_count` %d | %.0f | %.1f |" % [20 * AGENTS, threads, ours, 20 * theirs / ours])


func swarm_frame_time(count: int, threads: int) -> float:
	var grid := WendwayGrid2D.new()
	var swarm := WendwaySwarm2D.new()
	var instances := MultiMeshInstance2D.new()
	var side := ceili(sqrt(count / 0.3))
	instances.multimesh = MultiMesh.new()
	root.add_child(grid)
	grid.add_child(instances)
	grid.add_child(swarm)
	grid.set_floors(Vector2i.ZERO, Vector2i(side, side))
	grid.prepare()
	swarm.multimesh_path = instances.get_path()
	swarm.thread_count = threads
	swarm.add_agents(spread(count))
	swarm.set_targets([Vector2.ONE * side * 8])
	var time := await frame_time(func() -> void: pass)
	grid.free()
	return time


func spread(count: int) -> PackedVector2Array:
	var side := ceili(sqrt(count / 0.3))
	var cells := range(side * side)
	seed(1)
	cells.shuffle()
	return cells.slice(0, count).map(
		func(cell: int) -> Vector2: return Vector2(cell % side + 0.5, cell / side + 0.5) * 16
	)
