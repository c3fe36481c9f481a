extends SceneTree
## Measures the addon on the levels of Godot's demo projects, with a new grid's settings.

const CHASERS := 500


func _initialize() -> void:
	await process_frame
	print("| Level | At any angle, µs | By cells, straightened | NavigationServer | Theirs ÷ the first | Length |")
	print("|---|--:|--:|--:|--:|--:|")
	for file: String in ["navigation_2d", "navigation_3d", "platformer_3d", "cubes_3d", "town_3d"]:
		await routes(file)
	var small := await chase("navigation_3d")
	var town := await chase("town_3d")
	print("\n| %d chasers, µs a step: navigation_3d | town_3d | ratio |\n|--:|--:|--:|" % CHASERS)
	print("| %.0f | %.0f | %.2f |" % [small, town, town / small])
	quit()


## Gives its grid, baked and prepared.
func open(file: String) -> Node:
	var scene: Node = load(OS.get_environment("WENDWAY_DATA").path_join("godot/%s.tscn" % file)).instantiate()
	var grid: Node = WendwayGrid3D.new() if scene is Node3D else WendwayGrid2D.new()
	root.add_child(scene)
	scene.add_child(grid)
	grid.fit_to_scene()
	grid.bake()
	grid.create_scout()
	grid.prepare()
	return grid


## The level's own region, or one that the engine bakes for the same body within the same bounds.
func region_of(grid: Node) -> Node:
	var own := grid.get_parent().find_children("*", "NavigationRegion3D" if grid is Node3D else "NavigationRegion2D")
	if own:
		return own[0]
	var mesh := NavigationMesh.new()
	var geometry := NavigationMeshSourceGeometryData3D.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.filter_baking_aabb = grid.get_level_bounds().grow(3)
	mesh.agent_height = 1.75
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, grid.get_parent())
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	grid.get_parent().add_child(region)
	return region


func length_of(points: Variant) -> float:
	var length := 0.0
	for index in range(1, points.size()):
		length += points[index].distance_to(points[index - 1])
	return length


func best_time(work: Callable) -> float:
	var best := INF
	for run in 3:
		var start := Time.get_ticks_usec()
		work.call()
		best = minf(best, Time.get_ticks_usec() - start)
	return best


## Of a hundred trips that both join.
func routes(file: String) -> void:
	var grid := open(file)
	# A GridMap has its colliders only from its first frame.
	await physics_frame
	await physics_frame
	var server: Object = NavigationServer3D if grid is Node3D else NavigationServer2D
	var map: RID = region_of(grid).get_navigation_map()
	var places: Variant = grid.create_scout().random_points(1, 4000)
	# The server builds its map on another thread.
	for frame in 30:
		OS.delay_msec(20)
		await physics_frame
	var trips := []
	var lengths := Vector2.ZERO
	for index in range(0, places.size(), 2):
		var ours: Variant = grid.find_route(places[index], places[index + 1], false, true)
		var theirs: Variant = server.map_get_path(map, places[index], places[index + 1], true)
		if ours and theirs and theirs[0].distance_to(ours[0]) < 1 and theirs[-1].distance_to(ours[-1]) < 1:
			trips.append([places[index], places[index + 1]])
			lengths += Vector2(length_of(ours), length_of(theirs))
		if trips.size() == 100:
			break
	var find_ours := func() -> void:
		for trip: Array in trips:
			grid.find_route(trip[0], trip[1], false, true)
	var find_by_cells := func() -> void:
		for trip: Array in trips:
			grid.find_route(trip[0], trip[1], true)
	var find_theirs := func() -> void:
		for trip: Array in trips:
			server.map_get_path(map, trip[0], trip[1], true)
	var times := Vector3(best_time(find_ours), best_time(find_by_cells), best_time(find_theirs)) / trips.size()
	print(
		(
			"| %s | %.1f | %.1f | %.1f | %.2f | %.2f |"
			% [file, times.x, times.y, times.z, times.z / times.x, lengths.x / lengths.y]
		)
	)
	grid.get_parent().free()


## Microseconds a step over five seconds, after a target that walks. The chasers start within 40 units of it.
func chase(file: String) -> float:
	var grid := open(file)
	var swarm := WendwaySwarm3D.new()
	var scout: WendwayScout3D = grid.create_scout()
	var middle := scout.nearest_point(Vector3(0, 0, 0) if file == "navigation_3d" else Vector3(10, 9, 15))
	var places := scout.random_points_reachable(middle, 40, 1, CHASERS + 1)
	var walk: PackedVector3Array = grid.find_route(middle, places[CHASERS])
	swarm.auto_step = false
	swarm.radius = grid.bodies[0].radius * 0.75
	grid.add_child(swarm)
	swarm.add_agents(places.slice(0, CHASERS))
	var spent := 0
	for frame in 300:
		var start := Time.get_ticks_usec()
		@warning_ignore("integer_division")
		swarm.set_targets([walk[mini(frame / 4, walk.size() - 1)]])
		swarm.step(1.0 / 60)
		spent += Time.get_ticks_usec() - start
	grid.get_parent().free()
	await process_frame
	return spent / 300.0
