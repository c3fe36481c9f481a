extends "res://tests/trips.gd"
## The levels of Godot's demo projects, when WENDWAY_DATA has them.


## Routes between floors all over the level; at least some must be long.
func routes_of(grid: Node) -> Array:
	var floors: Variant = grid.get_floors()
	var routes := []
	for trip in 300:
		routes.append(grid.find_route(floors[trip * 7919 % floors.size()], floors[trip * 104729 % floors.size()]))
	check(routes.filter(func(route: Variant) -> bool: return route.size() > 5).size() > 10, grid.get_path())
	return routes


func test_routes_in_3d_stay_on_what_the_physics_finds() -> void:
	for file: String in ["platformer_3d", "cubes_3d"]:
		var scene := open(file)
		if scene:
			var map: GridMap = scene.get_node("GridMap")
			var grid: WendwayGrid3D = put(WendwayGrid3D.new(), map)
			await frames(2)
			var first := map.to_local(grid.get_floors()[0])
			if file == "platformer_3d":
				near(((first - map.map_to_local(map.local_to_map(first))) * Vector3(1, 0, 1)).length(), 0)
			var missed := []
			for route: PackedVector3Array in routes_of(grid):
				for point in route:
					var ray := PhysicsRayQueryParameters3D.create(point + Vector3.UP * 0.3, point + Vector3.DOWN * 0.1)
					var hit := grid.get_world_3d().direct_space_state.intersect_ray(ray)
					if hit.is_empty() or hit.position.distance_to(point) > 0.1:
						missed.append(point)
			check(missed.is_empty(), [file, missed.size(), missed.slice(0, 4)])
			scene.free()


func test_routes_in_2d_keep_to_floor_tiles() -> void:
	for file: String in ["obstacles_2d", "bomber_2d", "isometric_2d"]:
		var scene := open(file)
		if scene:
			var layers := scene.find_children("*", "TileMapLayer")
			var paths: Array[NodePath] = []
			paths.assign(layers.map(func(layer: Node) -> NodePath: return layer.get_path()))
			var is_bare := file == "obstacles_2d"
			var grid: Node = put(WendwayGrid2D.new(), scene, {"layer_paths": paths, "tiles_are_obstacles": is_bare})
			for route: PackedVector2Array in routes_of(grid):
				for point in route:
					var tiles := layers.map(tile_at.bind(point)).filter(
						func(tile: TileData) -> bool: return tile != null
					)
					check(
						tiles.is_empty() if is_bare else not tiles.is_empty() and not tiles.any(collides), [file, point]
					)


func tile_at(layer: TileMapLayer, point: Vector2) -> TileData:
	return layer.get_cell_tile_data(layer.local_to_map(layer.to_local(point)))


func collides(tile: TileData) -> bool:
	return tile.get_collision_polygons_count(0) > 0


func test_a_body_gets_everywhere_that_the_navigation_mesh_does() -> void:
	var scene := open("navigation_3d")
	if not scene:
		return
	var region: NavigationRegion3D = scene.find_children("*", "NavigationRegion3D")[0]
	(region.get_node("LevelMesh") as MeshInstance3D).create_trimesh_collision()
	var map := region.get_navigation_map()
	var mesh := region.navigation_mesh
	var bodies: Array[WendwayBody] = [WendwayBody.new()]
	bodies[0].radius = mesh.agent_radius
	bodies[0].height = mesh.agent_height
	bodies[0].max_slope = mesh.agent_max_slope
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), scene, {"bodies": bodies, "source_path": ^".."})
	# The server builds its map on another thread.
	while NavigationServer3D.map_get_path(map, Vector3.ZERO, Vector3.ONE, true).is_empty():
		await frames(1)
	var middle_of := func(polygon: int) -> Vector3:
		var corners := mesh.get_polygon(polygon % mesh.get_polygon_count())
		return region.to_global((mesh.vertices[corners[0]] + mesh.vertices[corners[1]] + mesh.vertices[corners[2]]) / 3)
	var joined := 0
	var missed := []
	for trip in 100:
		var ends: Array[Vector3] = [middle_of.call(trip * 7919), middle_of.call(trip * 104729 + 1)]
		if NavigationServer3D.map_get_path(map, ends[0], ends[1], true)[-1].distance_to(ends[1]) < 0.1:
			joined += 1
			if grid.find_route(ends[0], ends[1]).is_empty():
				missed.append(ends)
	check(joined > 50 and missed.is_empty(), [joined, missed.size(), missed.slice(0, 4)])
