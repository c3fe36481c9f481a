extends "res://tests/tile_case.gd"


func middle(layer: TileMapLayer, x: int, y: int) -> Vector2:
	return layer.to_global(layer.map_to_local(Vector2i(x, y)))


func test_tiles_give_walls_and_costs_under_any_transform_and_follow_changes() -> void:
	var layer := tile_layer()
	layer.transform = Transform2D(0.7, Vector2(2, 2), 0, Vector2(100, -50))
	for x in range(-3, 3):
		layer.set_cell(Vector2i(x, -1), 0, MUD if x == 0 else GROUND)
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer, {"cost_data": "cost"})
	near(grid.shortest_time(middle(layer, -3, -1), middle(layer, 2, -1)), 7 * 32)
	check(grid.cell_at(middle(layer, -3, -1)) == Vector2i(-3, -1))
	layer.position += Vector2(500, 0)
	layer.set_cell(Vector2i(1, -1), 0, WALL)
	await frames(1)
	grid.update_cell(Vector2i(1, -1))
	near(grid.shortest_time(middle(layer, -3, -1), middle(layer, 2, -1)), -1)
	near(grid.shortest_time(middle(layer, -3, -1), middle(layer, -1, -1)), 64)


func test_every_isometric_layout_joins_the_tiles_that_godot_calls_neighbours() -> void:
	for layout: int in 6:
		var layer := tile_layer(TileSet.TILE_SHAPE_ISOMETRIC, Vector2i(32, 16))
		layer.tile_set.tile_layout = layout as TileSet.TileLayout
		var around := layer.get_surrounding_cells(Vector2i(-2, 3))
		for tile: Vector2i in around + [Vector2i(-2, 3)]:
			layer.set_cell(tile, 0, GROUND)
		var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer)
		for tile in around:
			near(grid.shortest_time(middle(layer, -2, 3), middle(layer, tile.x, tile.y)), Vector2(16, 8).length())


func test_hexagons_have_the_tile_maps_neighbours_in_every_layout() -> void:
	for kind in 24:
		var shape := TileSet.TILE_SHAPE_HEXAGON if kind < 12 else TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE
		var layer := tile_layer(shape, Vector2i(20, 16))
		layer.tile_set.tile_layout = (kind % 6) as TileSet.TileLayout
		layer.tile_set.tile_offset_axis = (kind / 6 % 2) as TileSet.TileOffsetAxis
		layer.position = Vector2(7, -30)
		for place in 81:
			layer.set_cell(Vector2i(place % 9 - 5, place / 9 - 5), 0, GROUND)
		var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer)
		var step := 16.0 if kind / 6 % 2 else 20.0
		for tile: Vector2i in [Vector2i(-2, -1), Vector2i(1, 0)]:
			near(grid.position_of(grid.map_to_cell(tile)).distance_to(middle(layer, tile.x, tile.y)), 0)
			check(kind % 6 > 1 or grid.map_to_cell(tile) == tile, kind)
			for next in layer.get_surrounding_cells(tile):
				near(grid.shortest_time(middle(layer, tile.x, tile.y), middle(layer, next.x, next.y)), step)


func test_hexagons_are_baked_as_polygons_for_a_body() -> void:
	for axis: int in 2:
		var layer := tile_layer(TileSet.TILE_SHAPE_HEXAGON, Vector2i(32, 32))
		layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
		for place in 36:
			layer.set_cell(Vector2i(place % 6, place / 6), 0, GROUND)
		var body := WendwayBody.new()
		body.radius = 6
		var bodies: Array[WendwayBody] = [body]
		var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer, {"bodies": bodies})
		var ends := [middle(layer, 1, 1), middle(layer, 4, 3)]
		near(grid.shortest_time(ends[0], ends[1]), ends[0].distance_to(ends[1]))
		layer.erase_cell(Vector2i(2, 2))
		layer.erase_cell(Vector2i(3, 2))
		grid.bake()
		check(grid.shortest_time(ends[0], ends[1]) > ends[0].distance_to(ends[1]) + 5)


func test_mistakes_name_the_node_and_the_cause() -> void:
	expect_error("Stray: it needs a WendwayGrid2D")
	check(put(WendwaySwarm2D.new(), self, {"name": "Stray", "auto_step": false}).add_agents([at(0, 0)]).is_empty())
	expect_error("Lost: there is no node")
	put(WendwayGrid2D.new(), self, {"name": "Lost", "source_path": ^"Nowhere"})
	var grid := level("..")
	expect_error("Level: goal is (NaN")
	near(grid.shortest_time(at(0, 0), Vector2(NAN, 0)), -1)
	expect_error("Lift: helper edge")
	var lift: WendwayHelperEdge2D = put(WendwayHelperEdge2D.new(), grid, {"name": "Lift", "position": at(9, 9)})
	await frames(3)
	check(lift.get_problems().size() == 1 and lift.get_feature_id() == 0)


func test_features_follow_their_nodes() -> void:
	var grid := level("...#...")
	var trip := func() -> float: return grid.shortest_time(at(0, 0), at(6, 0))
	var bridge: WendwayFloor2D = put(WendwayFloor2D.new(), grid, {"position": at(3, 0)})
	near(trip.call(), 6)
	put(WendwayCostArea2D.new(), grid, {"position": at(1, 0), "is_round": true})
	near(trip.call(), 8)
	var crate: WendwayBlocker2D = put(WendwayBlocker2D.new(), grid, {"position": at(3, 0)})
	near(trip.call(), -1)
	put(WendwayHelperEdge2D.new(), grid, {"position": at(2, 0), "end": Vector2(32, 0), "price": 5})
	near(trip.call(), 11)
	crate.position = at(3, 4)
	await frames(1)
	near(trip.call(), 8)
	var fence: WendwayFence2D = put(WendwayFence2D.new(), grid, {"position": Vector2(80, 0), "end": Vector2(0, 16)})
	near(trip.call(), -1)
	fence.hide()
	await frames(1)
	near(trip.call(), 8)
	bridge.free()
	near(trip.call(), 11)


func test_nodes_in_groups_are_floors_and_fences() -> void:
	var grid := level("..##..")
	grid.floor_group = &"decks"
	grid.fence_group = &"rails"
	var parts: Array[Node2D] = []
	for size: Vector2 in [Vector2(32, 16), Vector2(2, 16)]:
		var shape := RectangleShape2D.new()
		shape.size = size
		parts.append(put(StaticBody2D.new(), self, {"position": Vector2(48, 8)}))
		put(CollisionShape2D.new(), parts[-1], {"shape": shape})
	parts[0].add_to_group(&"decks")
	await frames(1)
	near(grid.shortest_time(at(0, 0), at(5, 0)), 5)
	parts[1].add_to_group(&"rails")
	await frames(1)
	check(not grid.is_reachable(at(0, 0), at(5, 0)))
	parts[1].free()
	await frames(1)
	check(grid.line_of_sight(at(0, 0), at(5, 0)))


func test_queries_edits_and_saves() -> void:
	var grid := level("....#.\n....##")
	var saved := grid.save()
	check(grid.shortest_times([at(0, 0), at(2, 0), at(0, 0), at(5, 0)]) == PackedFloat64Array([2, -1]))
	check(grid.nearest_goal(at(0, 0), [at(3, 0), at(1, 0)]) == 1 and grid.nearest_start([at(3, 0)], at(0, 0)) == 0)
	check(grid.find_route(at(0, 0), at(3, 1), true) == PackedVector2Array([at(0, 0), at(3, 1)]))
	check(grid.audit().size() == 1 and grid.prepare() and grid.get_floors().size() == 9)
	var lift := grid.add_helper_edge(at(3, 0), at(5, 0), 2)
	var route := grid.create_route()
	route.start(at(0, 0), at(5, 0))
	while route.advance(5) == WendwayRoute2D.WORKING:
		pass
	check(route.get_seconds() == 5 and route.get_helper_edges()[-1] == lift and route.get_cells()[1] == Vector2i(1, 0))
	grid.remove_feature(grid.forbid_connection(Vector2i(0, 0), Vector2i(1, 0)))
	check(route.stands() and grid.set_floor(Vector2i(2, 0), 0) and not route.stands())
	var field := grid.create_field()
	field.start([at(0, 0)], false, 1.1)
	check(field.get_reached().size() == 3 and field.next_step(at(1, 0)) == at(0, 0) and field.time_at(at(3, 0)) == -1)
	check(grid.restore(saved) and grid.get_cost(Vector2i(2, 0)) == 1 and grid.save() == saved)


func test_a_list_of_edits_is_tried_or_made_whole() -> void:
	var grid := level("....\n....")
	var before := grid.checksum()
	var edits := WendwayEdits2D.new()
	edits.set_floor(Vector2i(1, 0), 0)
	edits.forbid_connection(Vector2i(1, 1), Vector2i(2, 1))
	check(grid.preview(edits, [at(0, 0), at(3, 0), at(0, 0), at(1, 1)]) == [false, true])
	edits.add_helper_edge(at(0, 0), at(3, 0), 0.5)
	check(grid.checksum() == before)
	var ids := grid.apply(edits)
	check(ids.size() == 3 and ids[0] == 0 and grid.shortest_time(at(0, 0), at(3, 0)) == 0.5)
	before = grid.checksum()
	edits.clear()
	edits.remove_feature(ids[2])
	edits.remove_feature(ids[2])
	expect_error("edits[1]")
	check(grid.apply(edits).is_empty() and grid.checksum() == before)
	expect_error("the edits are null")
	grid.apply(null)
