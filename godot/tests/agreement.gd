extends "res://tests/tile_case.gd"
## Places where the addon must do as the engine does.


func isometric_grid() -> WendwayGrid2D:
	var layer := tile_layer(TileSet.TILE_SHAPE_ISOMETRIC, Vector2i(32, 16))
	for x in 12:
		for y in 24:
			layer.set_cell(Vector2i(x, y), 0, GROUND)
	return put(WendwayGrid2D.new(), layer)


func baked_3d(shape: Shape3D) -> WendwayGrid3D:
	var world := put(Node3D.new(), self)
	put(CollisionShape3D.new(), put(StaticBody3D.new(), world), {"shape": shape})
	return put(WendwayGrid3D.new(), world, {"source_path": ^"..", "cell_size": Vector3.ONE / 5, "max_slope": 80})


func test_the_engine_does_not_interpolate_a_swarm_again() -> void:
	get_tree().physics_interpolation = true
	var instances := put(MultiMeshInstance2D.new(), self, {"multimesh": MultiMesh.new()})
	check(instances.is_physics_interpolated_and_enabled())
	put(WendwaySwarm2D.new(), level("...."), {"multimesh_path": instances.get_path()}).add_agents([at(0, 0)])
	await frames(2)
	check(not instances.is_physics_interpolated_and_enabled())
	get_tree().physics_interpolation = false


func test_an_isometric_tile_and_its_cell_convert_both_ways() -> void:
	var grid := isometric_grid()
	var cell := grid.map_to_cell(Vector2i(3, 4))
	check(cell == Vector2i(5, -1) and grid.cell_to_map(cell) == Vector2i(3, 4), cell)


func test_a_box_on_an_isometric_grid_covers_what_it_is_drawn_over() -> void:
	var grid := isometric_grid()
	var floors := grid.get_floors()
	var drawn := Rect2(110, 80, 150, 40)
	put(WendwayBlocker2D.new(), grid, {"position": drawn.get_center(), "size": drawn.size})
	var left := grid.get_floors()
	for middle in floors:
		check(not drawn.has_point(middle) if middle in left else drawn.grow(16).has_point(middle), middle)


func test_a_height_map_is_split_as_the_physics_splits_it() -> void:
	var shape := HeightMapShape3D.new()
	shape.map_data = [2, 0, 0, 2]
	var grid := baked_3d(shape)
	await frames(2)
	var hit := grid.get_world_3d().direct_space_state.intersect_ray(
		PhysicsRayQueryParameters3D.create(Vector3(0.1, 5, -0.1), Vector3(0.1, -5, -0.1))
	)
	check(hit.position.y < 0.01 and grid.snap(hit.position).distance_to(hit.position) < 0.05, hit)


func test_a_downward_triangle_with_a_back_face_is_a_floor() -> void:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces([Vector3.ZERO, Vector3(0, 0, 4), Vector3(4, 0, 0)])
	check(baked_3d(shape).get_floors().is_empty())
	shape.backface_collision = true
	check(not baked_3d(shape).get_floors().is_empty())


func test_a_tile_that_is_a_scene_with_a_static_body_is_solid() -> void:
	var crate := StaticBody2D.new()
	put(CollisionShape2D.new(), crate, {"shape": RectangleShape2D.new()}).owner = crate
	var scene := PackedScene.new()
	scene.pack(crate)
	crate.free()
	var layer := tile_layer()
	var scenes := TileSetScenesCollectionSource.new()
	layer.tile_set.add_source(scenes, 1)
	for x in 5:
		layer.set_cell(Vector2i(x, 0), 0, GROUND)
	layer.set_cell(Vector2i(2, 0), 1, Vector2i.ZERO, scenes.create_scene_tile(scene))
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer)
	check(not grid.is_reachable(at(0, 0), at(4, 0)))
	grid.fit_to_scene()
	check(
		(
			grid.bake()
			and grid.is_reachable(at(3, 0) + Vector2(4, 0), at(4, 0))
			and not grid.is_reachable(at(0, 0), at(4, 0))
		)
	)


func test_features_hold_through_a_bake_and_follow_hide_and_show_at_once() -> void:
	var layer := tile_layer()
	for x in 5:
		layer.set_cell(Vector2i(x, 0), 0, GROUND)
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer, {"fence_group": "walls"})
	var blocker := put(WendwayBlocker2D.new(), grid, {"position": at(2, 0), "size": Vector2(8, 8)})
	grid.bake()
	check(not grid.is_reachable(at(0, 0), at(4, 0)))
	blocker.hide()
	check(grid.is_reachable(at(0, 0), at(4, 0)))
	blocker.show()
	check(not grid.is_reachable(at(0, 0), at(4, 0)))
	put(WendwayHelperEdge2D.new(), grid, {"position": at(1, 0), "end": Vector2(32, 0)})
	var timers := put(WendwayDeliveries2D.new(), grid)
	timers.start([at(0, 0)], at(1, 0), [at(4, 0)])
	for event: String in ["impossible", "possible"]:
		timers.connect(event, func(_id: int) -> void: check(false, event))
	grid.bake()
	await frames(5)


func test_a_polygon_or_a_thick_body_in_the_fence_group_blocks_along_its_outline() -> void:
	var grid := level("............\n".repeat(10))
	grid.fence_group = "walls"
	var polygon := put(CollisionPolygon2D.new(), put(StaticBody2D.new(), self))
	polygon.polygon = [Vector2(16, 16), Vector2(96, 16), Vector2(16, 96)]
	polygon.add_to_group("walls")
	grid.refresh()
	check(not grid.is_reachable(at(0, 0), at(2, 2)) and grid.is_reachable(at(0, 0), at(5, 5)))
	polygon.hide()
	check(grid.is_reachable(at(0, 0), at(2, 2)))
	var body := put(StaticBody2D.new(), self, {"position": Vector2(96, 80)})
	put(CollisionShape2D.new(), body, {"shape": RectangleShape2D.new()}).shape.size = Vector2(128, 96)
	body.add_to_group("walls")
	grid.refresh()
	check(not grid.is_reachable(at(0, 0), at(3, 3)) and not grid.line_of_sight(at(0, 3), at(11, 3)))


func test_stopping_at_the_edge_of_the_map_can_be_told_from_arriving() -> void:
	var swarm := put(WendwaySwarm2D.new(), level("...."))
	var body := put(Node2D.new(), swarm, {"position": at(0, 0)})
	var agent: WendwayAgent2D = put(WendwayAgent2D.new(), body)
	agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity / 60)
	for goal: Vector2 in [at(24, 0), at(1, 0)]:
		agent.set_destination(goal)
		await frames(90)
		var is_real := goal == at(1, 0)
		check(
			(
				agent.is_finished()
				and agent.is_at_destination() == is_real
				and agent.is_destination_reachable() == is_real
			),
			goal
		)


func test_an_error_in_2d_has_two_coordinates() -> void:
	var grid := level("..")
	expect_error("(100.0, 8.0) is 68.00 from the nearest floor, (1, 0); the snap tolerance is 4.0")
	grid.snap(Vector2(100, 8))
	check(grid.create_scout().nearest_point(Vector2(100, 8)).x <= 32)
