extends "res://tests/level_case.gd"
## What a grid bakes from, and how: in the background, in part, and from a stored bake.


func test_bodies_and_polygons_alone_stand_on_open_ground() -> void:
	var world := put(Node2D.new(), self)
	box_2d(world, Vector2(100, 0), Vector2(10, 100))
	put(
		CollisionPolygon2D.new(),
		put(StaticBody2D.new(), world),
		{"polygon": [at(0, 9), at(9, 9), at(9, 12), at(5, 10)]}
	)
	var door := box_2d(world, Vector2(50, -80), Vector2(10, 40), AnimatableBody2D.new())
	var grid := fitted(world)
	check(bends(grid, Vector2(70, 0), Vector2(130, 0)) > 0 and bends(grid, at(5, 8), at(5, 12)) > 0)
	check(bends(grid, door.position - Vector2(20, 0), door.position + Vector2(20, 0)) == 0)
	grid.sources |= 4
	grid.bake()
	check(bends(grid, door.position - Vector2(20, 0), door.position + Vector2(20, 0)) > 0)


func test_a_body_stands_on_tiles_and_a_disabled_layer_is_a_choice() -> void:
	var layer := tile_layer()
	var walls := tile_layer()
	for x in 12:
		for y in 5:
			layer.set_cell(Vector2i(x, y), 0, GROUND)
			walls.set_cell(Vector2i(8, y), 0, WALL)
	box_2d(self, at(3, 1), Vector2(8, 48))
	var grid := put(WendwayGrid2D.new(), self)
	grid.fit_to_scene()
	for flag: String in ["enabled", "collision_enabled"]:
		for sources: int in [grid.sources | 64, grid.sources & ~64]:
			walls.set(flag, false)
			grid.sources = sources
			grid.bake()
			check(
				bends(grid, at(0, 0), at(6, 0)) > 0 and grid.is_reachable(at(0, 0), at(11, 0)) == (sources & 64 == 0),
				flag
			)
			walls.set(flag, true)


func test_a_new_grid_on_tiles_takes_a_horde_with_the_defaults() -> void:
	var layer := tile_layer()
	for x in 6:
		layer.set_cell(Vector2i(x, 0), 0, GROUND)
	var swarm := put(WendwaySwarm2D.new(), fitted(layer))
	swarm.add_agents([at(0, 0)])
	swarm.set_targets([at(5, 0)])
	await frames(120)
	check(swarm.get_positions()[0].distance_to(at(5, 0)) < 6, swarm.get_positions())


func test_a_side_view_has_one_way_bodies_and_ladders() -> void:
	var world := put(Node2D.new(), self)
	box_2d(world, Vector2(100, 105), Vector2(200, 10))
	box_2d(world, Vector2(100, 55), Vector2(200, 10)).get_child(0).one_way_collision = true
	box_2d(world, Vector2(100, -95), Vector2(200, 10)).get_child(0).one_way_collision = true
	box_2d(world, Vector2(150, -25), Vector2(16, 150), Area2D.new()).add_to_group("ladders")
	var grid := fitted(world)
	grid.side_view = true
	grid.ladder_group = "ladders"
	grid.bodies[0].jump_height = 60
	grid.bodies[0].climb_speed = 50
	grid.bake()
	var route: WendwayRoute2D = grid.create_route()
	check(route.find(Vector2(30, 100), Vector2(30, -100)))
	check(route.get_gaits().has(route.GAIT_JUMP) and route.get_gaits().has(route.GAIT_CLIMB), route.get_gaits())


func test_csg_and_meshes_have_floors() -> void:
	var world := put(Node3D.new(), self)
	var slab := put(CSGBox3D.new(), world, {"size": Vector3(10, 1, 10), "position": Vector3(0, -0.5, 0)})
	put(CSGCylinder3D.new(), slab, {"radius": 2, "operation": CSGShape3D.OPERATION_SUBTRACTION})
	var grid := fitted(world)
	check(bends(grid, Vector3(-4, 0, 0), Vector3(4, 0, 0)) > 0)
	world.free()
	world = put(Node3D.new(), self)
	put(MeshInstance3D.new(), world, {"mesh": PlaneMesh.new(), "scale": Vector3.ONE * 5})
	put(MeshInstance3D.new(), world, {"mesh": BoxMesh.new(), "scale": Vector3.ONE * 2})
	put(
		MeshInstance3D.new(), put(CharacterBody3D.new(), world, {"position": Vector3(0, 0, 4)}), {"mesh": BoxMesh.new()}
	)
	grid = fitted(world)
	check(
		bends(grid, Vector3(-4, 0, 0), Vector3(4, 0, 0)) > 0 and bends(grid, Vector3(-4, 0, 4), Vector3(4, 0, 4)) == 0
	)


func test_a_navigation_region_alone_is_the_ground() -> void:
	var mesh := NavigationMesh.new()
	mesh.vertices = [Vector3(0, 0, 0), Vector3(9, 3, 0), Vector3(0, 0, 9)]
	mesh.add_polygon([0, 1, 2])
	var world := put(NavigationRegion3D.new(), self, {"navigation_mesh": mesh, "travel_cost": 2})
	var grid := fitted(world)
	check(grid.bodies[0].radius == mesh.agent_radius)
	check(absf(grid.shortest_time(Vector3(1, 0.3, 1), Vector3(1, 0.3, 6)) - 10) < 0.6)


func test_an_empty_bake_says_what_it_looked_for_and_what_it_saw() -> void:
	var world := put(Node2D.new(), self)
	box_2d(world, Vector2.ZERO, Vector2.ONE)
	var problem: String = put(WendwayGrid2D.new(), world, {"mode": WendwayGrid2D.MODE_TILES}).get_bake_problem()
	check("for maps, and saw static bodies: 1. Check mode" in problem, problem)
	var laid := put(WendwayGrid2D.new(), world)
	laid.load_text("..")
	await frames(2)
	check(laid.get_bake_problem().is_empty())


func test_a_background_bake_redoes_what_moved_and_keeps_the_rest() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	var wall := box_3d(world, Vector3(0, 1, 0), Vector3(1, 2, 6))
	var grid := fitted(world)
	var lift: int = grid.add_helper_edge(Vector3(9, 0, 9), Vector3(-9, 0, 9), 0.1)
	var far: Vector3i = grid.cell_at(Vector3(15, 0, 15))
	grid.set_floor(far, 7)
	wall.position.z = -8
	check(grid.bake_in_background() and grid.is_baking() and bends(grid, Vector3(-3, 0, 0), Vector3(3, 0, 0)) > 0)
	await grid.baked
	check(
		bends(grid, Vector3(-3, 0, 0), Vector3(3, 0, 0)) == 0 and bends(grid, Vector3(-3, 0, -8), Vector3(3, 0, -8)) > 0
	)
	check(grid.get_cost(far) == 7 and grid.remove_feature(lift) and grid.get_bake_progress() == 1)
	grid.auto_bake = 2
	grid.bounds = AABB(Vector3(-5, -5, -5), Vector3(10, 10, 10))
	await grid.baked
	check(grid.get_level_bounds().size.x < 10)
	await frames(1)
	grid.bake_in_background()
	grid.free()


func test_a_stored_bake_opens_without_its_sources_or_its_features() -> void:
	var world := put(Node3D.new(), self)
	var ground := box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 4))
	var grid := fitted(world)
	var floors: PackedVector3Array = grid.get_floors()
	put(WendwayBlocker3D.new(), grid, {"size": Vector3(1, 2, 9)})
	check(ResourceSaver.save(grid.store_bake(), "user://level.tres") == OK)
	ground.free()
	var properties := {"stored_bake": load("user://level.tres"), "bodies": grid.bodies, "source_path": ^".."}
	check(put(WendwayGrid3D.new(), world, properties).get_floors() == floors)
	properties.stored_bake = WendwayStoredBake.new()
	properties.stored_bake.data = [1, 2]
	expect_error("its stored bake is damaged")
	check(put(WendwayGrid3D.new(), world, properties).get_floors().is_empty())


func plane_3d(parent: Node, plane: Plane) -> Node:
	var shape := WorldBoundaryShape3D.new()
	shape.plane = plane
	return put(CollisionShape3D.new(), put(StaticBody3D.new(), parent), {"shape": shape})


func plane_2d(parent: Node, point: Vector2, normal: Vector2) -> Node:
	var body := put(StaticBody2D.new(), parent, {"position": point, "rotation": Vector2.UP.angle_to(normal)})
	return put(CollisionShape2D.new(), body, {"shape": WorldBoundaryShape2D.new()})


func test_a_world_boundary_is_ground_around_the_level_or_a_wall() -> void:
	for slope: float in [0.0, 0.2]:
		var world := put(Node3D.new(), self)
		var ground := Plane(Vector3(-slope, 1, 0).normalized(), Vector3(0, -2, 0))
		var on := func(x: float, z: float) -> Vector3: return Vector3(x, slope * x - 2, z)
		plane_3d(world, ground)
		box_3d(world, on.call(40, 0), Vector3(2, 6, 2))
		plane_3d(world, Plane(Vector3.FORWARD, -5))
		var grid := fitted(world)
		check(bends(grid, on.call(30, 0), on.call(50, 0)) > 0)
		check(bends(grid, on.call(30, 4), on.call(50, 4)) == 0)
		check(Array(grid.get_floors()).all(func(place: Vector3) -> bool: return place.z < 5))
		check(grid.get_trimmed_count() == 1)
		grid.bounds = AABB(Vector3(-60, -30, -3), Vector3(120, 60, 6))
		grid.bake()
		check(grid.is_reachable(on.call(-55, 0), on.call(55, 0)))
		check(grid.get_trimmed_count() == 0)
		world.free()


func test_world_boundaries_in_2d_hold_a_platformer_up_and_fence_a_yard_in() -> void:
	var world := put(Node2D.new(), self)
	plane_2d(world, Vector2(0, 100), Vector2.UP)
	plane_2d(world, Vector2(-200, 0), Vector2.RIGHT)
	var east := plane_2d(world, Vector2(200, 0), Vector2.LEFT)
	var grid := fitted(world)
	check(grid.is_reachable(Vector2(-185, 85), Vector2(185, -85)))
	check(Array(grid.get_floors()).all(func(place: Vector2) -> bool: return absf(place.x) < 200 and place.y < 100))
	grid.side_view = true
	grid.bake()
	check(grid.is_reachable(Vector2(-185, 100), Vector2(185, 100)))
	check(Array(grid.get_floors()).all(func(place: Vector2) -> bool: return absf(place.y - 100) < 1))
	east.shape.distance = 100
	grid.bake_in_background()
	await settled(grid)
	check(Array(grid.get_floors()).all(func(place: Vector2) -> bool: return place.x < 100))


func test_a_bake_from_code_takes_a_world_boundary_and_keeps_the_ground_elsewhere() -> void:
	var grid := put(WendwayGrid3D.new(), self)
	grid.load_text("...")
	var bake: WendwayBake3D = grid.create_bake()
	bake.bounds = AABB(Vector3(3, -1, 0), Vector3(7, 2, 1))
	check(bake.add_shape(WorldBoundaryShape3D.new(), Transform3D.IDENTITY))
	check(bake.finish())
	near(grid.shortest_time(Vector3(0.5, 0, 0.5), Vector3(9.5, 0, 0.5)), 9)


func test_a_vast_plane_is_trimmed_and_a_terrain_is_not() -> void:
	var world := put(Node3D.new(), self)
	var plane := box_3d(world, Vector3(0, -0.5, 0), Vector3(1000, 1, 1000))
	box_3d(world, Vector3.ZERO, Vector3.ONE)
	var grid := fitted(world)
	check(grid.get_trimmed_count() == 1)
	var terrain := HeightMapShape3D.new()
	terrain.map_width = 1001
	terrain.map_depth = 5
	plane.get_child(0).shape = terrain
	grid.bake()
	check(grid.get_trimmed_count() == 0)
	check(grid.get_level_bounds().size.x > 999)


func test_csg_counts_if_it_collides_and_by_its_looks_if_none_does() -> void:
	var world := put(Node3D.new(), self)
	var slab := put(CSGBox3D.new(), world, {"size": Vector3(20, 1, 20), "position": Vector3(0, -0.5, 0)})
	put(CSGBox3D.new(), world, {"size": Vector3(2, 4, 2)})
	var unseen := put(CSGBox3D.new(), world, {"size": Vector3(2, 4, 2), "position": Vector3(0, 0, 5), "visible": false})
	var grid := fitted(world)
	check(bends(grid, Vector3(-4, 0, 0), Vector3(4, 0, 0)) > 0)
	check(bends(grid, Vector3(-4, 0, 5), Vector3(4, 0, 5)) == 0)
	slab.use_collision = true
	unseen.use_collision = true
	for sources: int in [grid.sources, 2]:
		grid.sources = sources
		grid.bake()
		check(bends(grid, Vector3(-4, 0, 0), Vector3(4, 0, 0)) == 0)
		check(bends(grid, Vector3(-4, 0, 5), Vector3(4, 0, 5)) > 0)


func test_a_body_with_an_agent_or_below_a_blocker_or_a_fence_is_not_baked() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	var grid := fitted(world)
	put(WendwayAgent3D.new(), box_3d(world, Vector3(-3, 0, 0), Vector3(1, 4, 1)))
	for feature: Node in [WendwayBlocker3D.new(), WendwayFence3D.new()]:
		box_3d(put(feature, grid, {"visible": false}), Vector3.ZERO, Vector3(1, 4, 1))
	grid.bake()
	check(bends(grid, Vector3(-8, 0, 0), Vector3(8, 0, 0)) == 0)
	var flat := put(Node2D.new(), self)
	box_2d(flat, Vector2(0, 40), Vector2(200, 4))
	grid = fitted(flat)
	put(WendwayAgent2D.new(), box_2d(flat, Vector2(-30, 0), Vector2(10, 10)))
	box_2d(put(WendwayBlocker2D.new(), grid, {"visible": false}), Vector2.ZERO, Vector2(10, 10))
	grid.bake()
	check(bends(grid, Vector2(-80, 0), Vector2(80, 0)) == 0)


func test_debug_draw_shows_the_walls_a_radius_from_a_turned_house() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(12, 1, 12))
	var house := box_3d(world, Vector3(0, 1, 0), Vector3(4, 2, 2))
	house.rotation.y = 0.5
	var grid := fitted(world)
	grid.debug_draw = true
	await grid.inspected
	await frames(1)
	var canvases := grid.get_children(true).filter(func(child: Node) -> bool: return child is MeshInstance3D)
	var lines: Array = canvases[0].mesh.surface_get_arrays(1)
	var round_the_house := 0
	for index: int in lines[Mesh.ARRAY_VERTEX].size():
		var end: Vector3 = lines[Mesh.ARRAY_VERTEX][index]
		if lines[Mesh.ARRAY_COLOR][index] == Color.BLACK and end.y < 1 and end.length() < 4:
			var own: Vector3 = house.to_local(end).abs()
			var gap := Vector2(maxf(own.x - 2, 0), maxf(own.z - 1, 0)).length()
			check(absf(gap - grid.bodies[0].radius) < 0.06, end)
			round_the_house += 1
	check(round_the_house >= 16, round_the_house)
