extends "res://tests/level_case.gd"
## What outlasts a bake, and when a stored one is out of date.

const WEST := Vector3(-6.5, 0, 0.5)
const EAST := Vector3(6.5, 0, 0.5)


func corridor(length := 6) -> TileMapLayer:
	var layer := tile_layer()
	for x in length:
		layer.set_cell(Vector2i(x, 0), 0, GROUND)
	return layer


func yard() -> Node3D:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(20, 1, 6))
	return world


func cubes() -> GridMap:
	var library := MeshLibrary.new()
	for item in 2:
		var shape := BoxShape3D.new()
		shape.size = Vector3(2, 2 - item, 2)
		library.create_item(item)
		library.set_item_shapes(item, [shape, Transform3D(Basis.IDENTITY, Vector3(0, item / 2.0, 0))])
	var map: GridMap = put(GridMap.new(), self, {"mesh_library": library})
	for x in 5:
		map.set_cell_item(Vector3i(x, 0, 0), 0)
	return map


## A grid like another, from a stored bake that has been through a file.
func reopened(grid: Node, stored: WendwayStoredBake, properties := {}) -> Node:
	ResourceSaver.save(stored, "user://rebaking.tres")
	properties.stored_bake = ResourceLoader.load("user://rebaking.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	properties.merge({"bodies": grid.bodies, "source_path": grid.source_path, "sources": grid.sources})
	return put(ClassDB.instantiate(grid.get_class()), grid.get_parent(), properties)


func test_features_keep_their_ids_and_breakables_through_a_bake() -> void:
	for method: String in ["bake", "bake_in_background"]:
		var grid := put(WendwayGrid2D.new(), corridor())
		var fence: int = grid.forbid_connection(Vector2i(1, 0), Vector2i(2, 0))
		var crate := put(WendwayBlocker2D.new(), grid, {"position": at(3, 0)})
		var crate_id: int = crate.get_feature_id()
		var lift: int = grid.add_helper_edge(at(0, 0), at(5, 0), 2)
		grid.set_breakable(fence, 3)
		grid.set_breakable(crate_id, 4)
		var route: WendwayRoute2D = grid.create_route()
		check(grid.call(method))
		near(grid.shortest_time(at(0, 0), at(5, 0)), 2)
		check(not route.find(at(0, 0), at(2, 0)))
		check(crate.get_feature_id() == crate_id)
		near(grid.get_breakable(fence).seconds, 3)
		near(grid.get_breakable(crate_id).seconds, 4)
		check(grid.remove_feature(fence))
		check(grid.remove_feature(lift))
		check(route.find(at(0, 0), at(2, 0)))


func test_a_bake_drops_the_features_from_code_if_it_is_asked_to() -> void:
	var grid := put(WendwayGrid2D.new(), corridor())
	grid.forbid_connection(Vector2i(1, 0), Vector2i(2, 0))
	put(WendwayBlocker2D.new(), grid, {"position": at(4, 0)})
	check(grid.bake(false))
	check(grid.is_reachable(at(0, 0), at(3, 0)))
	check(not grid.is_reachable(at(0, 0), at(5, 0)))


func test_an_update_that_has_to_bake_all_keeps_features() -> void:
	var map := cubes()
	var grid := put(WendwayGrid3D.new(), map)
	var fence: int = grid.forbid_connection(Vector3i(0, 1, 0), Vector3i(1, 1, 0))
	map.set_cell_item(Vector3i(3, 0, 0), 1)
	check(grid.update_cell(Vector3i(3, 0, 0)))
	check(not grid.is_reachable(Vector3(1, 2, 1), Vector3(9, 2, 1)))
	check(grid.remove_feature(fence))
	check(grid.is_reachable(Vector3(1, 2, 1), Vector3(9, 2, 1)))


func test_new_cells_keep_agents_timers_and_features() -> void:
	for method: String in ["bake", "bake_in_background"]:
		var world := yard()
		var grid := fitted(world)
		var lift: int = grid.add_helper_edge(WEST, EAST, 0.5)
		var swarm := put(WendwaySwarm3D.new(), grid)
		var agents: PackedInt64Array = swarm.add_agents([Vector3.ZERO])
		swarm.set_destinations(agents, [EAST])
		var member := put(WendwayAgent3D.new(), swarm, {"position": WEST})
		var timers := put(WendwayDeliveries3D.new(), grid, {"auto_step": false})
		var delivery: int = timers.start([WEST], Vector3.ZERO, [EAST]).id
		await frames(2)
		var member_id: int = member.get_agent_id()
		var time_left: float = timers.get_time_left(delivery)
		for side: float in [0.4, 0.2]:
			grid.body_cell_size = side
			check(grid.call(method))
			check(grid.is_reachable(WEST, EAST))
			await settled(grid)
		near(grid.position_of(Vector3i.RIGHT).x - grid.position_of(Vector3i.ZERO).x, 0.2)
		timers.step(0)
		check(absf(timers.get_time_left(delivery) - time_left) < 0.5)
		await frames(120)
		check(swarm.get_agent(agents[0]).position.distance_to(EAST) < 1)
		check(member.get_agent_id() == member_id)
		check(grid.shortest_time(WEST, EAST) < 1.5)
		check(grid.remove_feature(lift))
		world.free()


func test_a_tile_map_that_gains_a_body_or_is_switched_off_keeps_its_swarm() -> void:
	var layer := corridor()
	var grid := put(WendwayGrid2D.new(), layer)
	var swarm := put(WendwaySwarm2D.new(), grid)
	var agents: PackedInt64Array = swarm.add_agents([at(0, 0)])
	swarm.set_targets([at(5, 0)])
	grid.fit_to_scene()
	grid.bake()
	layer.remove_child(grid)
	await frames(2)
	layer.add_child(grid)
	await frames(120)
	check(swarm.get_agent(agents[0]).position.distance_to(at(5, 0)) < 6)


func test_an_edit_during_a_background_bake_holds() -> void:
	var grid := fitted(yard())
	for setting: Array in [["bounds", AABB(-Vector3.ONE * 9, Vector3.ONE * 18)], ["body_cell_size", 0.4]]:
		grid.set(setting[0], setting[1])
		grid.bake_in_background()
		grid.set_floor(Vector3i(3, 0, 3), 7)
		await settled(grid)
		near(grid.get_cost(Vector3i(3, 0, 3)), 7)


func test_a_stored_bake_is_taken_only_while_its_level_is_unchanged() -> void:
	var world := yard()
	var wall := box_3d(world, Vector3.ZERO, Vector3(1, 4, 9))
	var grid := fitted(world)
	var mark: Vector3i = grid.cell_at(WEST)
	grid.set_floor(mark, 7)
	var stored: WendwayStoredBake = grid.store_bake()
	near(reopened(grid, stored).get_cost(mark), 7)
	world.position = Vector3(32.3, 1, 0)
	near(reopened(grid, stored).get_cost(mark), 7)
	world.position = Vector3.ZERO
	wall.position.z = 4
	for auto_bake: int in [0, 2]:
		check(reopened(grid, stored, {"auto_bake": auto_bake}).is_reachable(WEST, EAST))
	check(not reopened(grid, stored, {"trusts_stored_bake": true}).is_reachable(WEST, EAST))
	var of_the_first_release := WendwayStoredBake.new()
	of_the_first_release.data = stored.data
	near(reopened(grid, of_the_first_release).get_cost(mark), 7)


func test_an_edited_tile_set_outdates_a_stored_bake_and_a_live_one() -> void:
	for has_a_body: bool in [false, true]:
		var layer := corridor()
		layer.set_cell(Vector2i(3, 0), 0, WALL)
		var grid := fitted(layer) if has_a_body else put(WendwayGrid2D.new(), layer)
		grid.auto_bake = 2
		grid.bake()
		var stored: WendwayStoredBake = grid.store_bake()
		check(not reopened(grid, stored).is_reachable(at(0, 0), at(5, 0)))
		layer.tile_set.get_source(0).get_tile_data(WALL, 0).remove_collision_polygon(0, 0)
		check(reopened(grid, stored).is_reachable(at(0, 0), at(5, 0)))
		await frames(20)
		await settled(grid)
		check(grid.is_reachable(at(0, 0), at(5, 0)))
		layer.free()


func test_an_edited_mesh_library_outdates_a_live_bake() -> void:
	var map := cubes()
	map.set_cell_item(Vector3i(2, 0, 0), 1)
	var grid := put(WendwayGrid3D.new(), map, {"auto_bake": 2})
	check(grid.is_reachable(Vector3(1, 2, 1), Vector3(9, 2, 1)))
	map.mesh_library.get_item_shapes(1)[0].size.y = 9
	await frames(20)
	await settled(grid)
	check(not grid.is_reachable(Vector3(1, 2, 1), Vector3(9, 2, 1)))


func test_timers_that_are_never_stepped_still_emit_their_signals() -> void:
	var timers := put(WendwayDeliveries2D.new(), level("..."), {"auto_step": false})
	var heard := []
	timers.delivered.connect(func(delivery: int, _seconds: float) -> void: heard.append(delivery))
	var delivery: int = timers.start([at(0, 0)], at(1, 0), [at(2, 0)]).id
	timers.report_pickup(delivery, at(1, 0))
	timers.report_drop(delivery, at(2, 0))
	await frames(2)
	check(heard == [delivery], heard)


func test_desire_paths_keep_their_traffic_in_new_cells() -> void:
	var grid := fitted(yard())
	var paths := put(WendwayDesirePaths3D.new(), grid, {"traffic_weight": 1})
	paths.record_traffic([EAST], 1)
	grid.body_cell_size = 0.4
	grid.bake()
	check(paths.get_wear().size() == 1)


func test_a_door_is_its_nodes_again_after_a_restore_or_a_rollback() -> void:
	for way: String in ["restore", "roll_back"]:
		for was_shut: bool in [true, false]:
			for door: Node in [WendwayBlocker2D.new(), WendwayFence2D.new()]:
				var grid := level("....")
				var is_open := grid.is_reachable.bind(at(0, 0), at(3, 0)) as Callable
				put(
					door,
					grid,
					{"position": at(2, 0) if door is WendwayBlocker2D else Vector2(32, 0), "end": Vector2(0, 16)}
				)
				door.visible = was_shut
				var snapshot := WendwaySnapshot.new()
				grid.take_snapshot(snapshot)
				var save := grid.save()
				var checksum := grid.checksum()
				for toggle in 3:
					door.visible = not door.visible
				check(grid.call(way, save if way == "restore" else snapshot))
				door.visible = was_shut
				await frames(2)
				check(grid.checksum() == checksum, [way, was_shut, door])
				for toggle in 2:
					door.visible = not door.visible
					check(is_open.call() != door.visible, [way, was_shut, door])
				door.visible = not was_shut
				grid.restore(save)
				await frames(2)
				check(is_open.call() == was_shut, "the node has the last word")
				grid.free()


func test_a_blocker_that_is_shown_and_then_moved_back_has_its_old_id() -> void:
	var grid := level("......")
	var crate := put(WendwayBlocker2D.new(), grid, {"position": at(1, 0)})
	var snapshot := WendwaySnapshot.new()
	grid.take_snapshot(snapshot)
	var checksum := grid.checksum()
	crate.position = at(4, 0)
	crate.hide()
	grid.roll_back(snapshot)
	crate.show()
	crate.position = at(1, 0)
	await frames(2)
	check(grid.checksum() == checksum)
