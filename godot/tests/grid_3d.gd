extends "res://tests/case.gd"

enum { CUBE, RAMP, SLAB, WALL }


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func grid_map() -> GridMap:
	var ramp := ConvexPolygonShape3D.new()
	ramp.points = [
		Vector3(-1, -1, -1), Vector3(-1, -1, 1), Vector3(1, -1, -1), Vector3(1, -1, 1), Vector3(1, 1, -1), Vector3.ONE
	]
	var shapes := [
		[box(Vector3.ONE * 2), Transform3D.IDENTITY],
		[ramp, Transform3D.IDENTITY],
		[box(Vector3(2, 0.2, 2)), Transform3D(Basis.IDENTITY, Vector3(0, 0.9, 0))],
		[box(Vector3(0.2, 2, 2)), Transform3D(Basis.IDENTITY, Vector3(0.9, 0, 0))],
	]
	var library := MeshLibrary.new()
	for item in shapes.size():
		library.create_item(item)
		library.set_item_shapes(item, shapes[item])
	return put(GridMap.new(), self, {"mesh_library": library})


func top(map: GridMap, cell: Vector3i) -> Vector3:
	return map.to_global(map.map_to_local(cell) + Vector3.UP)


func test_cubes_bake_under_any_transform_and_centring_and_follow_changes() -> void:
	for is_centred: bool in [true, false]:
		var map := grid_map()
		map.cell_center_x = is_centred
		map.cell_center_y = is_centred
		map.transform = Transform3D(Basis(Vector3.UP, 0.6), Vector3(7, 3, -9))
		for x in range(-3, 2):
			map.set_cell_item(Vector3i(x, -2, -1), CUBE)
		var grid: WendwayGrid3D = put(WendwayGrid3D.new(), map)
		var ends := [top(map, Vector3i(-3, -2, -1)), top(map, Vector3i(1, -2, -1))]
		near(grid.shortest_time(ends[0], ends[1]), 8)
		near(grid.find_route(ends[0], ends[1])[-1].distance_to(ends[1]), 0)
		for item: int in [GridMap.INVALID_CELL_ITEM, SLAB]:
			map.set_cell_item(Vector3i(0, -2, -1), item)
			grid.update_cell(Vector3i(0, -2, -1))
			near(grid.shortest_time(ends[0], ends[1]), 8 if item == SLAB else -1)


func test_ramps_thin_floors_and_walls_count_as_they_are_turned() -> void:
	var map := grid_map()
	for x in 3:
		map.set_cell_item(Vector3i(x, 0, 0), CUBE)
	map.set_cell_item(Vector3i(3, 1, 0), SLAB)
	map.set_cell_item(Vector3i(2, 1, 0), RAMP)
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), map)
	var ends := [top(map, Vector3i.ZERO), top(map, Vector3i(3, 1, 0))]
	near(grid.shortest_time(ends[0], ends[1]), 2 + 2 * sqrt(5))
	var sideways := map.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2))
	for turn: int in [0, sideways]:
		map.set_cell_item(Vector3i(0, 1, 0), WALL, turn)
		grid.update_cell(Vector3i(0, 1, 0))
		check(grid.is_reachable(ends[0], ends[1]) == (turn == sideways), turn)


## The same shapes as separate bodies are never joined.
func test_rows_of_boxes_bake_as_the_boxes_do_one_by_one() -> void:
	var map := grid_map()
	var bodies: Node3D = put(Node3D.new(), self)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var places: Array[Vector3] = []
	for number in 288:
		@warning_ignore("integer_division")
		var cell := Vector3i(number % 12 - 6, number / 144, number / 12 % 12 - 6)
		var item: int = [SLAB, WALL][cell.y] if random.randf() < [0.9, 0.35][cell.y] else [CUBE, -1][cell.y]
		if item < 0:
			continue
		var turn := Basis(Vector3.UP, PI / 2 * (random.randi() % 2))
		map.set_cell_item(cell, item, map.get_orthogonal_index_from_basis(turn))
		var shape := map.mesh_library.get_item_shapes(item)
		var body: StaticBody3D = put(StaticBody3D.new(), bodies, {"basis": turn, "position": map.map_to_local(cell)})
		put(CollisionShape3D.new(), body, {"shape": shape[0], "transform": shape[1]})
		if cell.y == 0:
			places.append(top(map, cell))
	var joined: WendwayGrid3D = put(WendwayGrid3D.new(), map)
	var apart: WendwayGrid3D = put(WendwayGrid3D.new(), bodies, {"source_path": ^"..", "cell_size": map.cell_size})
	var detours := 0
	for place in places:
		var time := joined.shortest_time(places[78], place)
		near(time, apart.shortest_time(places[78], place))
		detours += int(time > 1.1 * place.distance_to(places[78]))
	check(detours > 10, detours)


func test_colliders_are_chosen_by_mask_and_carry_features() -> void:
	var world: Node3D = put(Node3D.new(), self)
	var hill := HeightMapShape3D.new()
	hill.map_width = 9
	hill.map_depth = 3
	for part: Array in [
		[hill, Vector3(4, 0, 1), 1],
		[CylinderShape3D.new(), Vector3(3.5, 1, 0.5), 1],
		[box(Vector3.ONE * 4), Vector3(6, 1, 1), 2]
	]:
		var body: StaticBody3D = put(StaticBody3D.new(), world, {"position": part[1], "collision_layer": part[2]})
		put(CollisionShape3D.new(), body, {"shape": part[0]})
	var grid := put(WendwayGrid3D.new(), world, {"mode": WendwayGrid3D.MODE_SHAPES_IN_CELLS, "collision_mask": 1})
	var trip := func() -> float: return grid.shortest_time(Vector3(0.5, 0, 0.5), Vector3(7.5, 0, 0.5))
	near(trip.call(), 5 + 2 * sqrt(2))
	put(WendwayCostArea3D.new(), grid, {"position": Vector3(3.5, 0.5, 1.5), "cost": 2})
	near(trip.call(), 6 + 2 * sqrt(2))
	put(WendwayBlocker3D.new(), grid, {"position": Vector3(3.5, 0.5, 1.5)})
	near(trip.call(), -1)
	put(WendwayFloor3D.new(), grid, {"position": Vector3(3.5, -0.5, 2.5), "size": Vector3(3, 1, 1)})
	check(trip.call() > 0)
	put(WendwayFence3D.new(), grid, {"position": Vector3(3, 0, 2), "end": Vector3.BACK})
	near(trip.call(), -1)
	put(WendwayHelperEdge3D.new(), grid, {"position": Vector3(0.5, 0, 0.5), "end": Vector3.RIGHT * 7})
	grid.bake()
	await frames(1)
	near(trip.call(), 1)


func test_every_system_runs_in_3d() -> void:
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), self)
	grid.load_text(".......")
	var west := Vector3(0.5, 0, 0.5)
	var east := Vector3(6.5, 0, 0.5)
	near(put(WendwayDeliveries3D.new(), grid).quote([west], east, [west]).timer, 6 / 5.0 + 6 / 3.0 + 10)
	var field: WendwayField3D = grid.create_field()
	var route: WendwayRoute3D = grid.create_route()
	check(field.start([east]) and route.find(west, east) and field.time_at(west) == route.get_seconds())
	for place: Vector3 in [west, east]:
		put(WendwayPointOfInterest3D.new(), grid, {"position": place})
	check(put(WendwayDesirePaths3D.new(), grid).get_wear().size() == 7)
	var graph: WendwayGraph3D = put(WendwayGraph3D.new(), self)
	put(WendwayConvoyNode3D.new(), graph, {"name": "End", "position": east, "flags": 2})
	put(WendwayWaypoint3D.new(), graph, {"position": west, "flags": 1, "next": [^"../End"] as Array[NodePath]})
	graph.refresh()
	var best: WendwayGraphRoute3D = put(WendwayConvoys3D.new(), graph).plan()[0]
	check(best.get_length() == 6 and put(WendwayWalkers3D.new(), graph).spawn(2).size() == 2)

	var instances: MultiMeshInstance3D = put(MultiMeshInstance3D.new(), self, {"multimesh": MultiMesh.new()})
	var swarm: WendwaySwarm3D = put(WendwaySwarm3D.new(), grid, {"multimesh_path": instances.get_path()})
	var body: CharacterBody3D = put(CharacterBody3D.new(), swarm, {"position": west})
	var agent: WendwayAgent3D = put(WendwayAgent3D.new(), body)
	agent.velocity_computed.connect(func(velocity: Vector3) -> void: body.move_and_collide(velocity / 60))
	agent.set_destination(east)
	await frames(120)
	check(agent.get_state() == WendwaySwarm3D.ARRIVED and body.position.distance_to(east) < 0.7, body.position)
	var drawn := instances.multimesh.buffer
	near(drawn[3], body.position.x)
	near(drawn[2], 1)
	near(drawn[12], WendwaySwarm3D.ARRIVED)


func test_heights_tags_and_blocks_are_laid_from_code() -> void:
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), self)
	grid.set_floors(Vector3i.ZERO, Vector2i(3, 1), [], [0, 0.75, 0], [0, 0, 1])
	near(grid.shortest_time(Vector3(0.5, 0, 0.5), Vector3(2.5, 0, 0.5)), 2.5)
	var edits := WendwayEdits3D.new()
	edits.set_block(Vector3i(-1, 0, 0))
	edits.set_block(Vector3i(-1, 1, 0))
	edits.remove_block(Vector3i(-1, 1, 0))
	grid.apply(edits)
	near(grid.shortest_time(Vector3(0.5, 0, 0.5), Vector3(-0.5, 1, 0.5)), sqrt(2))
	grid.mover = WendwayMover.new()
	grid.mover.barred_tags = 1
	near(grid.shortest_time(Vector3(0.5, 0, 0.5), Vector3(2.5, 0, 0.5)), -1)
