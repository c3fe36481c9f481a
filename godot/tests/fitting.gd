extends "res://tests/level_case.gd"
## What a grid with no settings makes of its scene.

const AUTOMATIC := WendwayGrid2D.MODE_AUTOMATIC
const TILES := WendwayGrid2D.MODE_TILES
const SHAPES := WendwayGrid2D.MODE_SHAPES
const SHAPES_IN_CELLS := WendwayGrid2D.MODE_SHAPES_IN_CELLS
const FROM_CODE := WendwayGrid2D.MODE_FROM_CODE


func bare(parent: Node, properties := {}) -> Node:
	return put(WendwayGrid3D.new() if parent is Node3D else WendwayGrid2D.new(), parent, properties)


## The wall's polygon fills its tile.
func square_tiles(world: Node) -> TileMapLayer:
	var layer := tile_layer()
	layer.reparent(world)
	var wall: TileData = layer.tile_set.get_source(0).get_tile_data(WALL, 0)
	wall.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	return layer


func test_the_levels_of_godots_demos_have_floors_wherever_the_grid_is_put() -> void:
	var modes := {
		"bomber_2d": TILES,
		"isometric_2d": TILES,
		"obstacles_2d": TILES,
		"navigation_2d": SHAPES,
		"side_view_2d": SHAPES,
		"cubes_3d": SHAPES,
		"navigation_3d": SHAPES,
		"platformer_3d": SHAPES,
		"town_3d": SHAPES
	}
	for file: String in modes:
		var path := OS.get_environment("WENDWAY_DATA").path_join("godot/%s.tscn" % file)
		if not FileAccess.file_exists(path):
			is_skipped = true
			print("skipped: there is no " + path)
			return
		var scene := put(load(path).instantiate(), self)
		var grid := bare(scene)
		var choices: Dictionary = grid.get_choices()
		check(choices.mode == modes[file], [file, choices])
		check(choices.side_view == (file == "side_view_2d"), file)
		check(grid.get_level_bounds().size.x > 5, file)
		check(("tiles_are_obstacles" in grid.chosen) == (file == "obstacles_2d"), [file, grid.chosen])
		var folder := put(Node.new(), scene)
		folder.owner = scene
		if file != "town_3d":
			var as_the_editor_adds_it := put(ClassDB.instantiate(grid.get_class()), folder)
			as_the_editor_adds_it.owner = scene
			check(as_the_editor_adds_it.checksum() == grid.checksum(), file)
		scene.free()


func test_it_waits_for_a_level_and_settings_that_come_after_it() -> void:
	var world := put(Node3D.new(), self)
	var grid := bare(world)
	var crate := put(WendwayBlocker3D.new(), grid, {"size": Vector3(1, 2, 2)})
	var lift := put(WendwayHelperEdge3D.new(), grid, {"position": Vector3(-9, 0, 0), "end": Vector3(0, 0, 2)})
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	grid.body_cell_size = 0.25
	check(bends(grid, Vector3(-5, 0, 0), Vector3(5, 0, 0)) > 0)
	check([crate.get_feature_id(), lift.get_feature_id()] == [1, 2])
	near(grid.position_of(Vector3i.RIGHT).x - grid.position_of(Vector3i.ZERO).x, 0.25)
	world.free()
	grid = bare(put(Node3D.new(), self))
	await frames(5)
	box_3d(grid.get_parent(), Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	await frames(2)
	check(grid.is_reachable(Vector3(-5, 0, 0), Vector3(5, 0, 0)))


func test_the_body_is_the_characters_with_the_projects_gravity() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	box_3d(world, Vector3(5, 1, 0), Vector3(4, 0.3, 4), CharacterBody3D.new())
	var hero := person(world, Vector3.ZERO, 0.3, 0.6)
	hero.scale = Vector3.ONE * 2
	hero.floor_max_angle = deg_to_rad(30)
	ProjectSettings.set_setting("physics/3d/default_gravity", 20.0)
	var body: WendwayBody = bare(world).get_choices().bodies[0]
	ProjectSettings.set_setting("physics/3d/default_gravity", 9.8)
	for row: Array in [[body.radius, 0.315], [body.height, 1.2], [body.max_slope, 30], [body.gravity, 20]]:
		near(row[0], row[1])
	check("height of 1.20" in world.get_child(-1).chosen, world.get_child(-1).chosen)


func test_no_character_makes_a_body_that_is_refused() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 5
	for trial in 45:
		var world := put(Node3D.new() if trial % 3 == 0 else Node2D.new(), self)
		var unit := pow(10, random.randf_range(-1.5, 2))
		for number in random.randi_range(1, 3):
			var size := Vector2(pow(10, random.randf_range(-1, 1)), pow(10, random.randf_range(-1, 1))) * unit
			if world is Node3D:
				box_3d(world, Vector3.ZERO, Vector3(size.x, size.y, size.x), CharacterBody3D.new())
			else:
				box_2d(world, Vector2.ZERO, size, CharacterBody2D.new())
			world.get_child(-1).floor_max_angle = random.randf_range(0, PI)
			put(WendwayAgent3D.new() if world is Node3D else WendwayAgent2D.new(), world.get_child(-1))
		if world is Node3D:
			box_3d(world, Vector3.ZERO, Vector3.ONE * unit)
		else:
			box_2d(world, Vector2.ZERO, Vector2.ONE * unit)
		var grid := bare(world, {"side_view": trial % 3 == 1})
		check(grid.bake(), [trial, grid.get_bake_problem()])
		grid.fit_to_scene()
		check(grid.bake(), [trial, grid.get_bake_problem()])
		world.free()


func test_a_platformer_is_told_from_a_game_that_is_seen_from_above() -> void:
	# The painted walls, the painted floor, where the character's feet are, and the answer.
	var room := [Rect2i(0, 0, 20, 1), Rect2i(0, 11, 20, 1), Rect2i(0, 0, 1, 12), Rect2i(19, 0, 1, 12)]
	for row: Array in [
		[[Rect2i(0, 10, 20, 2)], Rect2i(), Vector2(100, 160), true],
		[[Rect2i(0, 10, 20, 2)], Rect2i(6, 9, 1, 1), Vector2(104, 160), true],
		[[Rect2i(0, 10, 20, 2)], Rect2i(), Vector2(100, 90), true],
		[room, Rect2i(), Vector2(100, 176), true],
		[room, Rect2i(), Vector2(100, 100), false],
		[room, Rect2i(1, 1, 18, 10), Vector2(100, 176), false],
		[[Rect2i(6, 10, 1, 1), Rect2i(0, 0, 1, 1), Rect2i(19, 19, 1, 1)], Rect2i(), Vector2(104, 150), false]
	]:
		var world := put(Node2D.new(), self)
		var layer := square_tiles(world)
		paint(layer, row[1], GROUND)
		for wall: Rect2i in row[0]:
			paint(layer, wall, WALL)
		var hero := person(world, row[2], 12, 24)
		var grid := bare(world)
		check(grid.get_choices().side_view == row[3], row)
		var start: Vector2 = Vector2(row[2].x, row[0][1 % row[0].size()].position.y * 16) if row[3] else hero.position
		check(grid.is_reachable(start, start + Vector2.RIGHT * 100), row)
		check(not bare(world, {"mode": SHAPES}).get_choices().side_view)
		hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		check(not bare(world).get_choices().side_view)
		world.free()


func test_a_platformers_body_jumps_as_its_characters_script_does() -> void:
	var world := put(Node2D.new(), self)
	box_2d(world, Vector2(0, 10), Vector2(400, 20))
	box_2d(world, Vector2(150, -30), Vector2(100, 60))
	var script := GDScript.new()
	script.source_code = "extends CharacterBody2D\nconst SPEED = 300.0\nconst JUMP_VELOCITY = -400.0\n"
	script.reload()
	person(world, Vector2(0, -500), 12, 24).set_script(script)
	var grid := bare(world)
	near(grid.get_choices().bodies[0].jump_height, 400.0 * 400 / (2 * 980))
	near(grid.get_choices().bodies[0].run_speed, 300)
	check(grid.is_reachable(Vector2.ZERO, Vector2(150, -60)))


func test_tiles_are_cells_unless_a_character_walks_on_them_and_the_mode_overrides_that() -> void:
	var world := put(Node2D.new(), self)
	var layer := square_tiles(world)
	paint(layer, Rect2i(0, 0, 9, 9), GROUND)
	check(bare(world).get_choices().mode == TILES)
	person(world, at(4, 4), 12, 12)
	check(bare(world).get_choices().mode == SHAPES)
	check(bare(layer).get_choices().mode == TILES)
	put(WendwayPawns2D.new(), bare(world))
	check(world.get_child(-1).get_choices().mode == TILES)
	var floors := {TILES: 81, SHAPES_IN_CELLS: 81, FROM_CODE: 0}
	for mode: int in floors:
		check(bare(world, {"mode": mode}).get_floors().size() == floors[mode], mode)
	check(bare(layer, {"mode": SHAPES}).get_floors().size() > 1000)
	expect_error("mode must be from 0 to 4")
	check(not bare(world, {"mode": 9}).bake())


func test_ground_that_a_script_lays_first_is_the_level() -> void:
	for frames_before: int in [0, 3]:
		var world := put(Node2D.new(), self)
		box_2d(world, Vector2(300, 300), Vector2(90, 90))
		person(world, Vector2.ZERO, 12, 12)
		var grid := bare(world)
		if frames_before > 0:
			await frames(frames_before)
		grid.load_text("...")
		check(grid.get_floors() == PackedVector2Array([at(0, 0), at(1, 0), at(2, 0)]))
		var restored := bare(world)
		check(restored.restore(grid.save()))
		check(restored.get_floors() == grid.get_floors())
		var asked := bare(world)
		var count: int = asked.get_floors().size()
		asked.set_floor(asked.cell_at(Vector2(300, 230)), 3)
		check(asked.get_floors().size() == count)
		world.free()


func test_a_stored_bake_and_a_save_keep_their_body_when_other_characters_come() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	var first := bare(world)
	var mark: Vector3i = first.cell_at(Vector3.ONE.slide(Vector3.UP))
	first.set_floor(mark, 7)
	person(world, Vector3.ZERO, 1.2, 2)
	near(bare(world, {"stored_bake": first.store_bake()}).get_cost(mark), 7)
	var second := bare(world)
	near(second.get_choices().bodies[0].radius, 0.63)
	check(second.restore(first.save()))
	check(second.checksum() == first.checksum())
	second.bake()
	near(second.get_choices().bodies[0].radius, 0.4)


func test_a_scene_that_lists_its_layers_opens_with_just_those() -> void:
	var world := put(Node2D.new(), self)
	var ground := square_tiles(world)
	var roof := square_tiles(world)
	var walls := square_tiles(world)
	paint(ground, Rect2i(0, 0, 5, 1), GROUND)
	paint(roof, Rect2i(0, 0, 5, 1), WALL)
	walls.set_cell(Vector2i(4, 0), 0, WALL)
	box_2d(world, at(1, 0), Vector2(16, 16))
	person(world, at(0, 0), 8, 8)
	var paths := 'NodePath("../%s"), NodePath("../%s")' % [ground.name, walls.name]
	var file := FileAccess.open("user://layers.tscn", FileAccess.WRITE)
	file.store_line('[gd_scene format=3]\n[node name="Grid" type="WendwayGrid2D"]')
	file.store_line("layer_paths = Array[NodePath]([%s])" % paths)
	file.close()
	var grid := put(load("user://layers.tscn").instantiate(), world)
	check(grid.get_floors() == PackedVector2Array([at(0, 0), at(1, 0), at(2, 0), at(3, 0)]), grid.get_floors())
	check(grid.mode == TILES)
	check(grid.ignored_paths.has(grid.get_path_to(roof)))
	var converted := {"mode": grid.mode, "source_path": grid.source_path, "ignored_paths": grid.ignored_paths}
	check(bare(world, converted).checksum() == grid.checksum())


func test_a_scene_whose_body_was_taken_away_keeps_a_cell_for_each_tile() -> void:
	var world := put(Node2D.new(), self)
	var layer := square_tiles(world)
	layer.position = Vector2(5, 5)
	paint(layer, Rect2i(0, 0, 3, 1), GROUND)
	box_2d(world, at(2, 0) + layer.position, Vector2(16, 16))
	person(world, at(0, 0), 8, 8)
	var floors: PackedVector2Array = bare(layer, {"source_path": ^"../..", "sources": 11}).get_floors()
	check(floors == PackedVector2Array([at(0, 0) + layer.position, at(1, 0) + layer.position]), floors)


func test_scenes_that_name_a_layer_keep_their_cells_and_their_place() -> void:
	var world := put(Node2D.new(), self)
	var layer := square_tiles(world)
	layer.name = "Tiles"
	layer.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(64, 0))
	paint(layer, Rect2i(0, 0, 3, 2), GROUND)
	var listed := {"source_path": ^"..", "sources": 11, "layer_paths": [^"../Tiles"] as Array[NodePath]}
	check(bare(world, listed).get_floors().size() == 6)
	var named := bare(world, {"source_path": ^"../Tiles", "sources": 11})
	check(named.get_floors().size() == 24)
	var asked := bare(world, {"source_path": ^".."})
	check(asked.get_floors().size() == 6)
	check(asked.restore(named.save()))
	asked.refresh()
	check(asked.get_floors() == named.get_floors())
	listed.bodies = [WendwayBody.new()] as Array[WendwayBody]
	var first: Vector2 = bare(world, listed).get_floors()[0]
	layer.position.x += 500
	await frames(1)
	check(world.get_child(-1).get_floors()[0] == first + Vector2(500, 0))


func test_a_jump_that_is_left_over_from_the_template_makes_no_platformer() -> void:
	var script := GDScript.new()
	script.source_code = "extends CharacterBody2D\nconst JUMP_VELOCITY = -400.0\n"
	script.reload()
	var world := put(Node2D.new(), self)
	var layer := square_tiles(world)
	paint(layer, Rect2i(0, 0, 20, 12), WALL)
	paint(layer, Rect2i(1, 1, 18, 10), Vector2i(-1, -1))
	var hero := person(world, Vector2(100, 100), 12, 24)
	hero.set_script(script)
	check(not bare(world).get_choices().side_view)
	paint(layer, Rect2i(1, 1, 18, 10), GROUND)
	hero.position.y = 160
	check(bare(layer).get_choices().mode == TILES)


func test_a_new_body_is_in_pixels_on_a_2d_grid() -> void:
	var world := put(Node2D.new(), self)
	box_2d(world, Vector2(576, 324), Vector2(100, 100))
	var bodies: Array[WendwayBody] = [WendwayBody.new(), WendwayBody.new()]
	bodies[1].radius = 12
	var grid := bare(world, {"bodies": bodies, "bounds": Rect2(0, 0, 1152, 648)})
	check(grid.get_floors().size() < 1152 * 648 / 16)
	check(
		bodies.map(func(body: WendwayBody) -> Array: return [body.radius, body.height]) == [[8.0, 32.0], [12.0, 48.0]]
	)
	near(bodies[0].gravity, 980)


func test_walls_alone_stand_on_open_ground() -> void:
	var layer := square_tiles(put(Node2D.new(), self))
	for corner: Vector2i in [Vector2i(0, 0), Vector2i(8, 8), Vector2i(4, 4)]:
		layer.set_cell(corner, 0, WALL)
	for mode: int in [AUTOMATIC, SHAPES]:
		check(bends(bare(layer.get_parent(), {"mode": mode}), at(2, 4), at(6, 4)) > 0, mode)


func test_a_grid_map_whose_items_have_no_shapes_counts_by_their_meshes() -> void:
	var library := MeshLibrary.new()
	var mesh := BoxMesh.new()
	mesh.size = Vector3.ONE * 2
	library.create_item(0)
	library.set_item_mesh(0, mesh)
	var world := put(Node3D.new(), self)
	var map := put(GridMap.new(), world, {"mesh_library": library})
	for x in 4:
		map.set_cell_item(Vector3i(x, 0, 0), 0)
	for parent: Node in [world, map]:
		near(bare(parent).shortest_time(Vector3(1, 2, 1), Vector3(7, 2, 1)), 6)
	library.create_item(1)
	library.set_item_shapes(1, [BoxShape3D.new(), Transform3D.IDENTITY])
	check(bare(world).get_floors().is_empty())
	near(bare(world, {"sources": 1 | 32}).shortest_time(Vector3(1, 2, 1), Vector3(7, 2, 1)), 6)


func test_a_one_way_shape_on_its_side_is_a_wall() -> void:
	for turn: float in [0, PI / 2, PI]:
		var world := put(Node2D.new(), self)
		box_2d(world, Vector2(0, 10), Vector2(400, 20))
		var gate := box_2d(world, Vector2(0, -200), Vector2(400, 20) if turn == PI / 2 else Vector2(20, 400))
		gate.rotation = turn
		gate.get_child(0).one_way_collision = true
		check(bare(world, {"side_view": true}).is_reachable(Vector2(-99, 0), Vector2(99, 0)) == (turn == 0), turn)
		world.free()


func test_a_text_takes_a_legend() -> void:
	var grid := bare(put(Node2D.new(), self))
	check(grid.load_text(".~=x.", "~=x", [4, 0.5, 0], [2, 0, 0]))
	check(range(5).map(func(x: int) -> float: return grid.get_cost(Vector2i(x, 0))) == [1.0, 4.0, 0.5, 0.0, 1.0])
	grid.mover = WendwayMover.new()
	grid.mover.barred_tags = 2
	check(not grid.is_reachable(at(0, 0), at(2, 0)))
	check(grid.load_text(".v.", "v", [-1]))
	check(grid.get_seen(Vector2i.ZERO).has(Vector2i(2, 0)))
	expect_error("the legend has 2 symbols, 1 costs")
	check(not grid.load_text("..", "ab", [1]))


func test_where_tiles_have_navigation_polygons_only_those_are_floor() -> void:
	var layer := square_tiles(put(Node2D.new(), self))
	var polygon := NavigationPolygon.new()
	polygon.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	polygon.add_polygon([0, 1, 2, 3])
	layer.tile_set.add_navigation_layer()
	layer.tile_set.get_source(0).get_tile_data(GROUND, 0).set_navigation_polygon(0, polygon)
	paint(layer, Rect2i(0, 0, 9, 2), GROUND)
	paint(layer, Rect2i(4, 0, 1, 2), MUD)
	check(not bare(layer.get_parent()).is_reachable(at(0, 0), at(8, 0)))
	person(layer.get_parent(), at(1, 1), 8, 8)
	check(not bare(layer.get_parent()).is_reachable(at(0, 0), at(8, 0)))
	check(bare(layer.get_parent()).is_reachable(at(0, 0), at(3, 0)))


func test_what_no_character_can_meet_is_left_out_and_an_old_tile_map_is_read() -> void:
	var layer := tile_layer()
	var world := put(Node2D.new(), self)
	var map := put(TileMap.new(), world, {"tile_set": layer.tile_set})
	for x in 9:
		map.set_cell(0, Vector2i(x, 0), 0, GROUND)
	box_2d(put(SubViewport.new(), world), at(2, 0), Vector2(16, 16))
	box_2d(world, at(4, 0), Vector2(16, 16)).queue_free()
	var roof := box_2d(world, at(6, 0), Vector2(16, 16))
	var grid := bare(world, {"ignored_paths": [roof.get_path()] as Array[NodePath]})
	check(grid.is_reachable(at(0, 0), at(8, 0)))
