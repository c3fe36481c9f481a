extends "res://tests/level_case.gd"
## A grid that keeps up with its level must end as one that is baked afresh does.

const WEST := Vector3(-6, 0, 0)
const EAST := Vector3(6, 0, 0)


func yard() -> Node3D:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 4))
	return world


func is_as_if_fresh(grid: Node) -> bool:
	var fresh := put(ClassDB.instantiate(grid.get_class()), grid.get_parent())
	for property: String in ["mode", "bodies", "side_view", "cost_data"]:
		fresh.set(property, grid.get(property))
	var is_the_same: bool = fresh.get_floors() == grid.get_floors()
	fresh.free()
	return is_the_same


func test_every_kind_of_change_to_a_body_is_followed() -> void:
	var world := yard()
	var grid := put(WendwayGrid3D.new(), world, {"auto_bake": 2})
	check(grid.is_reachable(WEST, EAST))
	var wall := box_3d(world, Vector3(0, 1, 0), Vector3(1, 4, 9))
	var shape: CollisionShape3D = wall.get_child(0)
	check(await comes_true(grid, func() -> bool: return not grid.is_reachable(WEST, EAST), 2))
	for row: Array in [
		[wall, "position", Vector3(0, 1, 20)],
		[shape, "position", Vector3(0, 0, 20)],
		[shape, "disabled", true],
		[wall, "collision_layer", 0],
		[shape.shape, "size", Vector3.ONE],
		[shape, "shape", SphereShape3D.new()]
	]:
		var before: Variant = row[0].get(row[1])
		row[0].set(row[1], row[2])
		check(await comes_true(grid, grid.is_reachable.bind(WEST, EAST)), row)
		row[0].set(row[1], before)
		check(await comes_true(grid, func() -> bool: return not grid.is_reachable(WEST, EAST)), row)
	shape.free()
	check(await comes_true(grid, grid.is_reachable.bind(WEST, EAST), 2))


func test_a_level_of_many_shapes_is_followed_while_they_come_and_go() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(10, -0.5, 10), Vector3(22, 1, 22))
	var clutter := put(StaticBody3D.new(), world)
	var pebble := BoxShape3D.new()
	pebble.size = Vector3(0.2, 1, 0.2)
	var anywhere := func() -> Vector3: return Vector3(random.randi_range(0, 10), 0, random.randi_range(0, 10)) * 2
	for number in 1500:
		put(CollisionShape3D.new(), clutter, {"shape": pebble, "position": Vector3(number % 3, 0, 0)})
	var grid := put(WendwayGrid3D.new(), world, {"auto_bake": 2})
	for frame in 40:
		await frames(1)
		var shape := clutter.get_child(random.randi() % clutter.get_child_count())
		match frame % 3:
			0:
				shape.free()
			1:
				shape.position = anywhere.call()
			2:
				put(CollisionShape3D.new(), clutter, {"shape": pebble, "position": anywhere.call()})
	for frame in 60:
		await frames(1)
		await settled(grid)
	check(is_as_if_fresh(grid))


func test_nothing_is_baked_while_only_characters_and_pictures_change() -> void:
	var world := put(Node3D.new(), self)
	put(MeshInstance3D.new(), world, {"mesh": PlaneMesh.new(), "scale": Vector3.ONE * 8})
	var grid := put(WendwayGrid3D.new(), world, {"auto_bake": 2, "debug_draw": true})
	await grid.baked
	var bakes := []
	grid.baked.connect(bakes.append.bind(true))
	for frame in 50:
		put(MeshInstance3D.new(), person(world, WEST, 1, 2), {"mesh": BoxMesh.new()})
		await frames(1)
		await settled(grid)
	check(bakes.is_empty(), bakes)


func test_a_tile_that_is_set_is_noticed_and_a_scripts_edit_holds() -> void:
	var layer := tile_layer()
	paint(layer, Rect2i(0, 0, 6, 1), GROUND)
	var grid := put(WendwayGrid2D.new(), layer, {"cost_data": "cost"})
	var deaf := put(WendwayGrid2D.new(), layer, {"auto_bake": 0})
	grid.set_floor(Vector2i(0, 0), 7)
	check(deaf.get_floors().size() == 6)
	layer.set_cell(Vector2i(0, 0), 0, GROUND, TileSetAtlasSource.TRANSFORM_FLIP_H)
	layer.set_cell(Vector2i(1, 0), 0, MUD)
	grid.update_cell(Vector2i(1, 0))
	grid.set_floor(Vector2i(1, 0), 9)
	layer.set_cell(Vector2i(2, 0), 0, MUD)
	layer.set_cell(Vector2i(3, 0), 0, WALL)
	layer.erase_cell(Vector2i(4, 0))
	layer.set_cell(Vector2i(-900, 70), 0, MUD)
	await frames(20)
	check(range(6).map(func(x: int) -> float: return grid.get_cost(Vector2i(x, 0))) == [7.0, 9.0, 3.0, 0.0, 0.0, 1.0])
	near(grid.get_cost(Vector2i(-900, 70)), 3)
	check(deaf.get_floors().size() == 6)
	layer.clear()
	check(await comes_true(grid, func() -> bool: return grid.get_floors().is_empty()))


func test_tiles_under_a_body_are_followed_and_their_costs_multiply() -> void:
	var ground := tile_layer()
	var cover := tile_layer()
	paint(ground, Rect2i(0, 0, 20, 2), MUD)
	var grid := put(WendwayGrid2D.new(), self, {"mode": WendwayGrid2D.MODE_SHAPES, "auto_bake": 2, "cost_data": "cost"})
	var cost := func() -> float: return grid.get_cost(grid.cell_at(at(17, 0)))
	near(cost.call(), 3)
	cover.set_cell(Vector2i(17, 0), 0, MUD)
	check(await comes_true(grid, func() -> bool: return cost.call() == 9))
	cover.clear()
	ground.set_cell(Vector2i(3, 0), 0, WALL)
	check(await comes_true(grid, func() -> bool: return cost.call() == 3))
	check(is_as_if_fresh(grid))


func test_a_grid_maps_cells_are_noticed_whatever_its_items_are() -> void:
	for height: float in [2, 1]:
		var library := MeshLibrary.new()
		var shape := BoxShape3D.new()
		shape.size = Vector3(2, height, 2)
		library.create_item(0)
		library.set_item_shapes(0, [shape, Transform3D(Basis.IDENTITY, Vector3.UP * (1 - height / 2))])
		var map := put(GridMap.new(), self, {"mesh_library": library})
		for x in 5:
			map.set_cell_item(Vector3i(x, 0, 0), 0)
		var grid := put(WendwayGrid3D.new(), map)
		check(grid.get_floors().size() == 5)
		map.set_cell_item(Vector3i(2, 0, 0), GridMap.INVALID_CELL_ITEM)
		check(await comes_true(grid, func() -> bool: return grid.get_floors().size() == 4), height)
		for x in 50:
			map.set_cell_item(Vector3i(x, 0, 1), 0)
		check(await comes_true(grid, func() -> bool: return grid.get_floors().size() == 54), height)
		map.free()


func test_a_bake_has_a_csg_shape_or_a_mesh_that_has_just_been_changed() -> void:
	for method: String in ["bake", "bake_in_background"]:
		var world := put(Node3D.new(), self)
		var slab := put(CSGBox3D.new(), world, {"size": Vector3(4, 1, 4)})
		var grid := put(WendwayGrid3D.new(), world)
		check(grid.get_level_bounds().size.x < 5)
		slab.size.x = 12
		grid.call(method)
		await settled(grid)
		check(grid.get_level_bounds().size.x > 11, method)
		slab.free()
		var mesh := ArrayMesh.new()
		for place: float in [-9, 9]:
			var arrays := PlaneMesh.new().get_mesh_arrays()
			arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis.IDENTITY, Vector3.RIGHT * place) * arrays[Mesh.ARRAY_VERTEX]
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		put(MeshInstance3D.new(), world, {"mesh": mesh})
		grid.bake()
		check(grid.get_level_bounds().size.x > 18)
		mesh.get_faces()
		mesh.clear_surfaces()
		grid.call(method)
		await settled(grid)
		check(grid.get_floors().is_empty(), method)
		world.free()


func test_a_measured_body_follows_its_tiles_by_default_and_a_map_may_be_painted_late() -> void:
	var layer := tile_layer()
	person(self, at(0, 1), 8, 8)
	var grid := put(WendwayGrid2D.new(), self)
	await frames(3)
	var is_open := func() -> bool: return grid.is_reachable(at(0, 0), at(9, 0))
	paint(layer, Rect2i(0, 0, 10, 2), GROUND)
	check(await comes_true(grid, is_open))
	check(grid.get_choices().mode == grid.MODE_SHAPES)
	paint(layer, Rect2i(4, 0, 1, 2), Vector2i(-1, -1))
	check(await comes_true(grid, func() -> bool: return not is_open.call()))
	paint(layer, Rect2i(0, 0, 40, 4), GROUND)
	check(await comes_true(grid, grid.is_reachable.bind(at(0, 0), at(39, 3))))
	check(is_as_if_fresh(grid))


func test_a_grid_that_outlives_its_level_takes_the_next() -> void:
	var world := put(Node3D.new(), self)
	var first := box_3d(world, Vector3(0, -0.5, 0), Vector3(4, 1, 4))
	var grid := put(WendwayGrid3D.new(), world)
	await frames(2)
	first.free()
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 4))
	check(await comes_true(grid, grid.is_reachable.bind(WEST, EAST), 2))


func test_a_background_bake_goes_by_the_grid_and_not_by_the_last_bake() -> void:
	var layer := tile_layer()
	paint(layer, Rect2i(0, 0, 30, 1), GROUND)
	var grid := put(WendwayGrid2D.new(), self, {"mode": WendwayGrid2D.MODE_SHAPES, "auto_bake": 0})
	var is_open := grid.is_reachable.bind(at(0, 0), at(29, 0)) as Callable
	var gap := Vector2i(9, 0)
	check(is_open.call())
	layer.erase_cell(gap)
	grid.update_cell(gap)
	var cut: PackedByteArray = grid.save()
	layer.set_cell(gap, 0, GROUND)
	for undo: Callable in [func() -> void: pass, grid.restore.bind(cut)]:
		undo.call()
		check(not is_open.call())
		grid.bake_in_background()
		await settled(grid)
		check(is_open.call())
	layer.erase_cell(gap)
	grid.bake_in_background()
	layer.set_cell(gap, 0, GROUND)
	grid.update_cell(gap)
	await settled(grid)
	check(is_open.call())


func test_a_bake_leaves_ground_from_code_alone() -> void:
	var grid := level("....")
	for method: String in ["bake", "bake_in_background"]:
		check(grid.call(method))
		check(grid.get_floors().size() == 4, method)


func test_a_grid_that_trusts_its_stored_bake_still_takes_changes() -> void:
	for mode: int in [WendwayGrid2D.MODE_TILES, WendwayGrid2D.MODE_SHAPES]:
		var layer := tile_layer()
		paint(layer, Rect2i(0, 0, 9, 1), GROUND)
		var stored: WendwayStoredBake = put(WendwayGrid2D.new(), self, {"mode": mode}).store_bake()
		for auto_bake: int in 2:
			var properties := {"mode": mode, "stored_bake": stored, "trusts_stored_bake": true, "auto_bake": auto_bake}
			var grid := put(WendwayGrid2D.new(), self, properties)
			check(grid.is_reachable(at(0, 0), at(8, 0)))
			layer.erase_cell(Vector2i(4, 0))
			check(auto_bake == 1 or grid.update_cell(Vector2i(4, 0)))
			check(await comes_true(grid, func() -> bool: return not grid.is_reachable(at(0, 0), at(8, 0))), properties)
			grid.free()
			layer.set_cell(Vector2i(4, 0), 0, GROUND)
		get_children().map(func(child: Node) -> void: child.free())


func test_many_changed_tiles_leave_a_scripts_edit_elsewhere_alone() -> void:
	var layer := tile_layer()
	paint(layer, Rect2i(0, 0, 50, 40), GROUND)
	person(self, at(0, 1), 8, 8)
	var grid := put(WendwayGrid2D.new(), self)
	var mark: Vector2i = grid.cell_at(at(1, 1))
	grid.set_floor(mark, 7)
	paint(layer, Rect2i(10, 5, 35, 30), Vector2i(-1, -1))
	await frames(60)
	near(grid.get_cost(mark), 7)
	check(is_as_if_fresh(grid))


func test_a_map_that_is_put_back_with_a_restore_is_no_change() -> void:
	var layer := tile_layer()
	paint(layer, Rect2i(0, 0, 9, 3), GROUND)
	person(self, at(0, 1), 8, 8)
	var played := put(WendwayGrid2D.new(), self)
	var loaded := put(WendwayGrid2D.new(), self)
	check(loaded.checksum() == played.checksum())
	layer.erase_cell(Vector2i(4, 1))
	played.update_cell(Vector2i(4, 1))
	played.set_floor(played.cell_at(at(5, 1)), 7)
	check(loaded.restore(played.save()))
	await frames(40)
	check(loaded.checksum() == played.checksum())
