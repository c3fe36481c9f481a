extends "res://tests/tile_case.gd"
## What a grid bakes from, and how: in the background, in part, and from a stored bake.


func box_3d(parent: Node, middle: Vector3, size: Vector3, body: Node = StaticBody3D.new()) -> Node:
	var shape := BoxShape3D.new()
	shape.size = size
	put(CollisionShape3D.new(), put(body, parent, {"position": middle}), {"shape": shape})
	return body


func box_2d(parent: Node, middle: Vector2, size: Vector2, body: Node = StaticBody2D.new()) -> Node:
	var shape := RectangleShape2D.new()
	shape.size = size
	put(CollisionShape2D.new(), put(body, parent, {"position": middle}), {"shape": shape})
	return body


func fitted(world: Node) -> Node:
	var grid := put(WendwayGrid3D.new() if world is Node3D else WendwayGrid2D.new(), world)
	grid.fit_to_scene()
	check(grid.bake(), grid.get_bake_problem())
	return grid


func bends(grid: Node, from: Variant, to: Variant) -> int:
	return grid.find_any_angle_route(from, to).size() - 2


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
	var problem: String = put(WendwayGrid2D.new(), world).get_bake_problem()
	check("for maps, and saw static bodies: 1" in problem and "fit_to_scene" in problem, problem)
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
