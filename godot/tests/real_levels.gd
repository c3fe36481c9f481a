extends "res://tests/case.gd"
## The levels of Godot's demo projects, when WENDWAY_DATA has them.


func open(file: String) -> Node:
	var path := OS.get_environment("WENDWAY_DATA").path_join("godot/%s.tscn" % file)
	if not FileAccess.file_exists(path):
		is_skipped = true
		print("skipped: there is no " + path)
		return null
	return put(load(path).instantiate(), self)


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
