extends "res://tests/method_case.gd"
## Calls every method of every class, in 2D and in 3D, with values that no two arguments share. Cells are 1 wide.


func test_every_method_in_2d() -> void:
	await call_every_method("2D")


func test_every_method_in_3d() -> void:
	await call_every_method("3D")


func call_every_method(suffix: String) -> void:
	dimension = suffix
	for part: Callable in [building, edits, queries, routes, fields, costs, features, agents, handling, groups]:
		part.call()
	vehicles()
	bakes()
	scouts()
	regions()
	orders()
	extents()
	pawns()
	sight_and_cover()
	rooms()
	deliveries()
	desire()
	graphs()
	walkers()
	convoys()
	await characters()
	await lone_characters()
	await levels()
	for name: String in ClassDB.get_class_list():
		if name.begins_with("Wendway") and name.ends_with(dimension):
			var properties := ClassDB.class_get_property_list(name, true).map(func(each): return each.name)
			for method in ClassDB.class_get_method_list(name, true):
				var is_accessor: bool = method.name.trim_prefix("get_").trim_prefix("set_") in properties
				check(is_accessor or called.has([name, method.name]), "no call of %s.%s" % [name, method.name])


func building() -> void:
	var grid := grid_of(".")
	does(grid, "set_floors", [c(2, 3), Vector2i(2, 1), [4, 5], [0, 0], [0, 8]])
	does(grid, "set_floor", [c(4, 3), 6.0, 2])
	gives(grid, "get_cost", [c(3, 3)], 5.0)
	gives(grid, "get_floors", [], [p(0), p(2, 3), p(3, 3), p(4, 3)])
	grid.mover = mover(1, 8 | 2)
	gives(grid, "get_floors", [], [p(0), p(2, 3)])
	gives(grid, "cell_at", [p(7, 2)], c(7, 2))
	gives(grid, "position_of", [c(2, 3)], p(2, 3))
	gives(grid, "snap", [v(1.1, 0.25)], v(1, 0.25))
	check(ask(grid, "audit").size() == 1)
	rolls_back(grid, grid.set_floor.bind(c(9, 9)))
	grid.position = v(10, 0)
	ask(grid, "refresh")
	gives(grid, "position_of", [c(0, 0)], p(10))
	does(grid, "bake", [false])
	expect_error("no layer to read" if dimension == "2D" else "not a GridMap")
	gives(grid, "update_cell", [c(0, 0)], false)
	gives(grid, "get_floors", [], [])


func bakes() -> void:
	var is_2d := dimension == "2D"
	var body := WendwayBody.new()
	body.jump_height = 1
	var grid := put(make("Grid"), self, {"bodies": [body] as Array[WendwayBody], "body_cell_size": 0.25})
	var bake: Object = ask(grid, "create_bake")
	check(bake is WendwayBake2D if is_2d else bake is WendwayBake3D)
	var slab: Resource = RectangleShape2D.new() if is_2d else BoxShape3D.new()
	var place: Variant = Transform2D.IDENTITY if is_2d else Transform3D.IDENTITY
	var square := [v(4, -2), v(8, -2), v(8, 2), v(4, 2)]
	slab.size = v(4, 4)
	does(bake, "add_shape", [slab, place, bake.FLOOR, 2.0, 4])
	if is_2d:
		does(bake, "add_polygon", [square, place, bake.FLOOR, 3.0, 4])
	else:
		var mesh := NavigationMesh.new()
		mesh.vertices = square.map(func(corner: Vector3) -> Vector3: return corner + Vector3.BACK * 5)
		mesh.add_polygon([0, 1, 2, 3])
		does(bake, "add_navigation_mesh", [mesh, place, 3.0, 4])
		does(bake, "add_shape", [slab, place.translated(v(6, 0))])
	gives(bake, "advance", [10], false)
	check(ask(bake, "get_progress") < 1 and grid.get_floors().is_empty())
	expect_error("the bake has begun")
	gives(bake, "add_shape", [slab, place], false)
	does(bake, "finish")
	gives(grid, "get_cost", [c(1, 1)], 2.0)
	gives(grid, "get_cost", [c(20, 1 if is_2d else 20)], 3.0)
	var route: Object = grid.create_route()
	var field: Object = grid.create_field()
	check(route.find(v(0, 0), v(6, 0)) and field.start([v(6, 0)]))
	var landing: int = ask(route, "get_gaits").find(route.GAIT_JUMP)
	var move: Dictionary = ask(field, "next_move", [route.get_points()[landing - 1]])
	check(landing > 0 and move.gait == route.GAIT_JUMP and move.launch.x > 2)
	check(ask(route, "get_launches")[landing].x > 2)


func regions() -> void:
	var grid := grid_of("..#..")
	grid.add_helper_edge(p(1), p(3), 4)
	var swarm := swarm_on(grid)
	swarm.add_agents([p(0)])
	var bytes: PackedByteArray = ask(grid, "save_region", [c(0, 0), c(4, 0)])
	does(grid, "clear_region", [c(0, 0), c(1, 0)])
	check(ask(grid, "is_loaded", [p(2)]) and not grid.is_loaded(p(1)))
	swarm.step(0.1)
	check(swarm.get_states()[0] == swarm.UNLOADED and ask(swarm, "get_setback_count") == 0)
	does(grid, "load_region", [bytes, c(0, 7)])
	gives(grid, "shortest_time", [p(0, 7), p(4, 7)], 6.0)
	var job: Object = ask(grid, "create_region_job", [bytes, c(40, 0)])
	check(job is WendwayRegionJob2D if dimension == "2D" else job is WendwayRegionJob3D)
	gives(job, "get_progress", [], 0.0)
	does(job, "advance", [-1])
	does(grid, "remove_feature", [ask(job, "get_features")[0]])
	check(grid.is_reachable(p(40), p(41)) and not grid.is_reachable(p(40), p(44)))


func edits() -> void:
	var grid := grid_of("...#.")
	var lift: int = ask(grid, "add_helper_edge", [p(2), p(4), 7.0, false])
	ask(grid, "forbid_connection", [c(1, 0), c(0, 0), true])
	gives(grid, "shortest_times", [[p(0), p(4), p(4), p(2), p(1), p(0)]], [9.0, -1.0, -1.0])
	does(grid, "remove_feature", [lift])
	var list := make("Edits")
	ask(list, "add_helper_edge", [p(4), p(2), 5.0, false])
	ask(list, "forbid_connection", [c(1, 0), c(2, 0), true])
	ask(list, "set_floor", [c(5, 0), 3.0, 4])
	gives(grid, "preview", [list, [p(4), p(1), p(1), p(2), p(2), p(4)]], [true, false, false])
	lift = ask(grid, "apply", [list])[0]
	gives(grid, "shortest_time", [p(5), p(1)], 8.0)
	ask(list, "clear")
	ask(list, "remove_feature", [lift])
	ask(list, "set_block", [c(8, 0), 2.0, 4])
	ask(list, "set_block", [c(9, 0)])
	ask(list, "remove_block", [c(9, 0)])
	gives(grid, "apply", [list], [lift, 0, 0, 0])
	check(grid.get_floors().size() == 6)
	grid.mover = mover(1, 4)
	check(grid.get_floors().size() == 4)


func queries() -> void:
	var grid := grid_of(".....")
	grid.forbid_connection(c(2, 0), c(1, 0), true)
	gives(grid, "prepare", [0], false)
	does(grid, "prepare")
	gives(grid, "shortest_time", [p(0), p(4)], 4.0)
	gives(grid, "find_route", [p(0), p(3), true], [p(0), p(3)])
	gives(grid, "nearest_goal", [p(2), [p(1), p(4)]], 1)
	gives(grid, "nearest_start", [[p(2), p(0), p(4)], p(1)], 1)
	does(grid, "is_reachable", [p(0), p(4)])
	does(grid, "line_of_sight", [p(0), p(4)])
	check(not grid.is_reachable(p(4), p(0)) and not grid.line_of_sight(p(4), p(0)))


func routes() -> void:
	var grid := grid_of("..#.#.")
	var lift: int = grid.add_helper_edge(p(1), p(3), 4)
	var route: Object = ask(grid, "create_route")
	does(route, "set_mover", [mover(2)])
	does(route, "find", [p(0), p(3)])
	gives(route, "get_points", [], [p(0), p(1), p(3)])
	gives(route, "get_cells", [], [c(0, 0), c(1, 0), c(3, 0)])
	gives(route, "get_times", [], [0.0, 0.5, 4.5])
	gives(route, "get_helper_edges", [], [0, 0, lift])
	route.closest = true
	does(route, "start", [p(1), p(5)])
	gives(route, "advance", [-1], route.FOUND)
	gives(route, "get_seconds", [], 4.0)
	does(route, "is_partial")
	grid.remove_feature(lift)
	gives(route, "stands", [0], false)
	does(route, "stands", [1])
	route.reach = route.REACH_BESIDE
	does(route, "find", [p(0), p(2)])
	gives(route, "is_partial", [], false)
	gives(route, "get_points", [], [p(0), p(1)])


func fields() -> void:
	var grid := grid_of(".....")
	grid.forbid_connection(c(2, 0), c(1, 0), true)
	var field: Object = ask(grid, "create_field")
	does(field, "set_mover", [mover(2)])
	does(field, "start", [[p(1)], true, 1.0])
	gives(field, "advance", [0], false)
	gives(field, "time_at", [p(3)], 1.0)
	gives(field, "times_at", [[p(0), p(4)]], [0.5, -1.0])
	gives(field, "get_reached", [], [p(0), p(1), p(2), p(3)])
	field.start([p(4)])
	gives(field, "next_step", [p(1)], p(2))
	field.reach = field.REACH_WITHIN
	field.reach_range = 2
	field.start_times = [7]
	field.start([p(4)])
	gives(field, "time_at", [p(1)], 7.5)


func costs() -> void:
	var grid := grid_of("...")
	grid.set_floor(c(1, 0), 1, 4)
	var cost := WendwayTagCost.new()
	cost.key_tags = 2
	cost.ground_tags = 4
	cost.factor = 3
	cost.dislike = 5
	grid.tag_costs.append(cost)
	grid.mover = mover(1)
	grid.mover.key_tags = 2
	grid.refresh()
	gives(grid, "shortest_time", [p(0), p(2)], 4.0)


func features() -> void:
	var grid := grid_of(".....")
	var size: Variant = Vector2.ONE if dimension == "2D" else Vector3(1, 0, 1)
	var kinds := {
		"HelperEdge": [{"position": p(0), "end": v(4, 0), "price": 1.5}, 1.5],
		"Fence": [{"position": v(2, 0), "end": v(0, 1)}, -1.0],
		"Floor": [{"position": p(2), "size": size, "cost": 2}, 5.0],
		"Blocker": [{"position": p(2), "size": size}, -1.0],
		"CostArea": [{"position": p(2), "size": size, "cost": 4}, 7.0],
	}
	for kind: String in kinds:
		var feature := put(make(kind), grid, kinds[kind][0])
		check(ask(feature, "get_feature_id") > 0, kind)
		gives(feature, "get_problems", [], [])
		gives(grid, "shortest_time", [p(0), p(4)], kinds[kind][1])
		feature.hide()
		ask(feature, "refresh")
		gives(grid, "shortest_time", [p(0), p(4)], 4.0)


func vehicles() -> void:
	var grid := grid_of("..______..")
	var is_2d := dimension == "2D"
	var body := put(AnimatableBody2D.new() if is_2d else AnimatableBody3D.new(), grid, {"position": p(2)})
	var shape: Resource = RectangleShape2D.new() if is_2d else BoxShape3D.new()
	shape.size = Vector2.ONE if is_2d else Vector3(1, 0.1, 1)
	put(CollisionShape2D.new() if is_2d else CollisionShape3D.new(), body, {"shape": shape})
	var vehicle := put(make("Vehicle"), body, {"stops": [p(1), p(8)], "seconds": 3, "period": 10, "stay": 2})
	ask(vehicle, "refresh")
	check(ask(vehicle, "get_feature_id") > 0)
	gives(vehicle, "get_problems", [], [])
	gives(grid, "shortest_time", [p(1), p(8)], 6.2)
	body.free()


func swarm_on(grid: Node) -> Node:
	return put(make("Swarm"), grid, {"auto_step": false, "radius": 0.3, "speed": 4})


func agents() -> void:
	var swarm := swarm_on(grid_of("..........\n..........\n.........."))
	var ids: PackedInt64Array = ask(swarm, "add_agents", [[p(0), p(0, 1), p(0, 2), p(9)]])
	does(swarm, "remove_agents", [[ids[3]]])
	gives(swarm, "get_agent_count", [], 3)
	gives(swarm, "get_agents", [], [ids[0], ids[1], ids[2]])
	does(swarm, "set_speeds", [[ids[0]], [2]])
	does(swarm, "set_user_data", [[ids[0]], [77]])
	does(swarm, "set_paused", [[ids[1]], true])
	does(swarm, "set_driven", [[ids[2]], true])
	does(swarm, "set_positions", [[ids[2]], [p(1, 2)]])
	does(swarm, "set_destinations", [[ids[0], ids[2]], [p(9), p(9, 2)]])
	for step in 60:
		ask(swarm, "step", [1.0 / 60])
	gives(swarm, "get_velocities", [], [v(2, 0), v(0, 0), v(4, 0)])
	gives(swarm, "get_states", [], [swarm.MOVING, swarm.PAUSED, swarm.MOVING])
	check(ask(swarm, "get_positions")[2] == p(1, 2) and ask(swarm, "get_facings")[0].x > 0.99)
	check(ask(swarm, "get_agent", [ids[0]]).user_data == 77)
	gives(swarm, "get_agents_near", [p(1, 2), 1.5], [ids[2], ids[1]])
	does(swarm, "clear_destinations", [[ids[0]]])
	does(swarm, "set_discs", [[p(2.3)], [1]])
	rolls_back(swarm, swarm.step.bind(1))
	swarm.step(1)
	check(swarm.get_states()[0] == swarm.IDLE and swarm.get_positions()[0].distance_to(p(2.3)) > 1.25)


func handling() -> void:
	var swarm := swarm_on(grid_of("..........\n..........\n.........."))
	var ids: PackedInt64Array = swarm.add_agents([p(0), p(0, 2)])
	var heard := []
	swarm.target_reached.connect(func(agent: int, target: int) -> void: heard.append([agent, target]))
	var tank := WendwayHandling.new()
	tank.mass = 8
	tank.team = 3
	tank.stop_distance = 2
	does(swarm, "set_handling", [[ids[0]], tank])
	var copy: WendwayHandling = ask(swarm, "get_handling", [ids[0]])
	check([copy.acceleration, copy.mass, copy.team, copy.stop_distance] == [0.0, 8.0, 3, 2.0])
	does(swarm, "set_team_rules", [3, 5, 0])
	check(ask(swarm, "get_team_rules", [3]) == {"pushes": 5, "squeezes_through": 0})
	does(swarm, "set_holding", [[ids[1]], true])
	does(swarm, "add_impulses", [ids, [v(32, 0), v(32, 0)]])
	swarm.step(3)
	check(absf(swarm.get_positions()[0].x - p(1).x) < 0.1 and swarm.get_positions()[1] == p(0, 2))
	swarm.set_targets([p(9, 2), p(9)])
	swarm.step(0.1)
	gives(swarm, "get_route_ahead", [ids[0]], [p(9)])
	var progress: Dictionary = ask(swarm, "get_progress", [ids[0]])
	check(progress.target == 1 and progress.next_corner == p(9) and absf(progress.seconds_left - 1.35) < 0.1, progress)
	swarm.step(3)
	check(heard == [[ids[0], 1]] and swarm.get_progress(ids[0]).arrival == swarm.ARRIVAL_AT_GOAL, heard)
	check(swarm.get_states()[1] == swarm.HOLDING)


func orders() -> void:
	var grid := grid_of("......#...\n..........\n......#...")
	var gate: int = grid.forbid_connection(c(6, 1), c(7, 1))
	does(grid, "set_breakable", [gate, 2.5, 4])
	check(ask(grid, "get_breakable", [gate]) == {"seconds": 2.5, "spared_by_tags": 4})
	var swarm := swarm_on(grid)
	var ids: PackedInt64Array = swarm.add_agents([p(0), p(0, 2)])
	var heard := []
	for name: String in ["breaking", "order_done", "order_failed"]:
		swarm.connect(name, func(agent: int, subject: int) -> void: heard.append([name, agent, subject]))
	var other_swarm := swarm_on(grid)
	var scouts: PackedInt64Array = other_swarm.add_agents([p(2)])
	var command := put(make("Command"), other_swarm, {"position": p(4), "auto_give": false})
	check(ask(command, "give", [Array(scouts)]) == other_swarm.get_order(scouts[0]).order)
	var how: Resource = WendwayOrder2D.new() if dimension == "2D" else WendwayOrder3D.new()
	how.formation = how.SLOTS
	how.slots = [v(0, 1)]
	how.facing = v(1, 0)
	var order: int = ask(swarm, "order_move", [[ids[0]], p(8, 1), how])
	gives(swarm, "get_states", [], [swarm.PLANNING, swarm.IDLE])
	swarm.step(3)
	check(swarm.get_states()[0] == swarm.BREAKING and swarm.get_progress(ids[0]).breakable == gate)
	grid.remove_feature(gate)
	swarm.step(3)
	swarm.step(0.1)
	var found: Dictionary = ask(swarm, "get_order", [ids[0]])
	check(found.order == order and found.slot == p(9, 1) and found.is_done and found.queued == 0, found)
	var escort: int = ask(swarm, "order_follow", [[ids[1]], ids[0], null])
	how.is_queued = true
	var patrol: int = ask(swarm, "order_patrol", [[ids[1]], [p(1), p(4, 2)], how])
	swarm.remove_agents([ids[0]])
	swarm.step(0.1)
	var expected := [["breaking", ids[0], gate], ["order_done", ids[0], order], ["order_failed", ids[1], escort]]
	check(heard == expected and swarm.get_order(ids[1]).order == patrol, heard)


func extents() -> void:
	var swarm := swarm_on(grid_of("..........\n..........\n.........."))
	var ids: PackedInt64Array = swarm.add_agents([p(0), p(0, 1), p(0, 2)])
	var tower := WendwayExtent.new()
	tower.shape = WendwayExtent.BOX
	tower.size = Vector2(2, 3)
	tower.reach = 2
	does(swarm, "set_sized_targets", [[p(9, 1)], [tower]])
	var archery := WendwayExtent.new()
	archery.reach = 5
	does(swarm, "set_sized_destinations", [[ids[0]], [p(9)], [archery]])
	var how: Resource = WendwayOrder2D.new() if dimension == "2D" else WendwayOrder3D.new()
	how.extent = archery
	swarm.order_move([ids[2]], p(8, 2), how)
	for step in 180:
		swarm.step(1.0 / 60)
	for row in 3:
		var gap: float = p(9).x - swarm.get_agent(ids[row]).position.x
		check(absf(gap - [5.2, 3.2, 6.2][row]) < 0.3, [row, gap])


func groups() -> void:
	var grid := grid_of("...#.")
	var lift: int = grid.add_helper_edge(p(2), p(4), 0.5)
	var swarm := swarm_on(grid)
	var behaviour := WendwayGroup.new()
	var group: int = ask(swarm, "add_group", [behaviour])
	var ids: PackedInt64Array = swarm.add_agents([p(0)])
	var heard := []
	swarm.ride_ended.connect(func(agent: int, edge: int) -> void: heard.append([agent, edge]))
	behaviour.game_ends_rides = true
	does(swarm, "set_group_behaviour", [group, behaviour])
	does(swarm, "move_to_group", [ids, group])
	does(swarm, "set_targets", [[p(4)], group])
	swarm.step(3)
	gives(swarm, "field_times", [[c(4, 0), c(3, 0)], group], [0.0, -1.0])
	check(swarm.get_states()[0] == swarm.RIDING)
	does(swarm, "end_rides", [ids])
	swarm.step(0.1)
	check(heard == [[ids[0], lift]], heard)
	does(swarm, "remove_group", [group])
	check(swarm.get_agent_count() == 0)


func characters() -> void:
	var swarm := swarm_on(grid_of("....."))
	swarm.auto_step = true
	var agent := put(make("Agent"), swarm, {"position": p(2), "radius": 0.3, "speed": 3})
	ask(agent, "set_destination", [p(0)])
	await frames(5)
	gives(agent, "get_velocity", [], v(-3, 0))
	gives(agent, "get_agent_id", [], swarm.get_agents()[0])
	does(swarm, "clear_speeds", [[agent.get_agent_id()]])
	ask(agent, "clear_destination")
	await frames(5)
	gives(agent, "get_state", [], swarm.IDLE)


func lone_characters() -> void:
	var grid := grid_of(".....")
	var agent := put(make("Agent"), grid, {"position": p(1), "speed": 3, "stop_distance": 0.5})
	agent.set_destination(p(4))
	gives(agent, "get_route", [], [p(1), p(4)])
	gives(agent, "get_route_index", [], 1)
	gives(agent, "get_next_position", [], p(4))
	gives(agent, "get_final_position", [], p(4))
	gives(agent, "get_distance_left", [], 3.0)
	does(agent, "is_destination_reachable")
	gives(agent, "is_at_destination", [], false)
	gives(agent, "is_finished", [], false)
	ask(agent, "end_ride")
	await frames(1)
	gives(agent, "steer", [v(0, 9)], v(3, 0))
	var snapshot := WendwaySnapshot.new()
	var checksum: int = ask(agent, "checksum")
	does(agent, "take_snapshot", [snapshot])
	for way_back: Array in [["restore", ask(agent, "save")], ["roll_back", snapshot]]:
		agent.set_destination(p(0))
		await frames(1)
		gives(agent, "get_velocity", [], v(-3, 0))
		does(agent, way_back[0], [way_back[1]])
		gives(agent, "checksum", [], checksum)
		gives(agent, "steer", [v(0, 9)], v(3, 0))


func levels() -> void:
	var grid := grid_of("....#..")
	gives(grid, "get_bake_problem", [], "")
	gives(grid, "get_trimmed_count", [], 0)
	check(ask(grid, "get_choices").mode == grid.MODE_FROM_CODE)
	gives(grid, "is_baking", [], false)
	gives(grid, "get_bake_progress", [], 1.0)
	check(ask(grid, "get_level_bounds").get_center().distance_to(p(3)) < 0.6)
	check(ask(grid, "get_findings")[0].to == p(3) and not ask(grid, "store_bake").data.is_empty())
	expect_error("it has no layer" if dimension == "2D" else "is not a GridMap")
	ask(grid, "cell_to_map", [c(0, 0)])
	expect_error("it has no layer" if dimension == "2D" else "is not a GridMap")
	ask(grid, "map_to_cell", [c(0, 0)])
	ask(grid, "fit_to_scene")
	does(grid, "bake_in_background")
	await grid.baked
	await frames(1)
	check(grid.bodies.size() == 1 and grid.get_floors().is_empty())


func deliveries() -> void:
	var grid := grid_of(".........")
	var lift: int = grid.add_helper_edge(p(8), p(0), 50)
	var timers := put(make("Deliveries"), grid, {"free_speed": 2, "carrying_speed": 1, "follows_edits": false})
	var errand := [[p(8), p(0)], p(2), [p(8), p(7), p(5)], 2.0]
	var quote: Dictionary = ask(timers, "quote", errand.duplicate())
	check([quote.courier, quote.destination, quote.timer] == [1, 2, 28.0], quote)
	check(timers.quote([p(0), p(50)], p(2), [p(5)]).passed_over == PackedInt32Array([1]))
	var id: int = ask(timers, "start", errand.duplicate()).id
	rolls_back(timers, timers.step.bind(1))
	ask(timers, "step", [3.0])
	does(timers, "report_position", [id, p(1)])
	does(timers, "report_pickup", [id, p(2)])
	does(timers, "is_carried", [id])
	grid.set_floor(c(3, 0), 4)
	does(timers, "requote", [id])
	gives(timers, "get_time_left", [id], 28.0 - 3 + 2 * 3)
	does(timers, "report_drop", [id, p(2)])
	gives(timers, "is_carried", [id], false)
	does(timers, "cancel", [id])
	does(timers, "report_trip", [true, p(8), p(4), 8.0])
	does(timers, "report_helper_edge", [lift, 30.0])
	gives(timers, "measured_speed", [true], 0.5)
	gives(timers, "measured_time", [lift], 30.0)


func desire() -> void:
	var paths := put(make("DesirePaths"), grid_of("......."), {"fuzz": 0, "traffic_weight": 1})
	var kind: int = ask(paths, "add_kind", [5.0, 2.5, 9.0])
	var ids: PackedInt64Array = ask(paths, "add_points", [[c(0, 0), c(2, 0)], kind])
	var far: PackedInt64Array = ask(paths, "stamp", [[c(0, 1)], kind, c(5, 0), 1, false])
	gives(paths, "advance", [0], false)
	gives(paths, "get_pairs", [], [ids[0], ids[1]])
	gives(paths, "get_wear", [false], [5.0, 5.0, 5.0])
	does(paths, "remove_point", [ids[0]])
	does(paths, "set_kind", [kind, 3.0, 4.5, 20.0])
	gives(paths, "get_pairs", [], [ids[1], far[0]])
	gives(paths, "get_worn_floors", [], [p(2), p(3), p(4), p(5), p(6)])
	does(paths, "record_traffic", [[p(0)], 8.0])
	rolls_back(paths, paths.fade.bind(1))
	does(paths, "fade", [600.0])
	near(paths.get_wear(false)[0], 4)
	check(ask(put(make("DesirePaths"), grid_of(crossroads())), "add_junctions").size() == 1)


func crossroads() -> String:
	var arm := ("#".repeat(12) + "." + "#".repeat(12) + "\n").repeat(12)
	return arm + ".".repeat(25) + "\n" + arm


## A start, a node between and an end, in a bend that is 7 long.
func bend() -> Node:
	var graph := put(make("Graph"), self)
	var ids := [[v(0, 0), 1], [v(3, 0), 4], [v(3, 4), 2]].map(func(point): return ask(graph, "add_point", point))
	graph.add_edge(ids[0], ids[1])
	graph.add_edge(ids[1], ids[2])
	return graph


func graphs() -> void:
	var graph := bend()
	var ids: PackedInt64Array = ask(graph, "get_points")
	var short: int = ask(graph, "add_edge", [ids[0], ids[2], 9.0, 6.0])
	gives(graph, "find_edge", [ids[0], ids[2]], short)
	gives(ask(graph, "shortest_route", [ids[0], ids[2]]), "get_length", [], 6.0)
	check(ask(graph, "get_links").any(func(link: Dictionary) -> bool: return link.weight == 9 and link.flow > 0.3))
	does(graph, "remove_edge", [short])
	does(graph, "set_up_axis", [v(0, -1)])
	gives(graph, "audit", [], [])
	does(graph, "set_point", [ids[2], v(5, 6), 0])
	gives(graph, "get_point_position", [ids[2]], v(5, 6))
	check(not graph.audit().is_empty())
	rolls_back(graph, func(): does(graph, "remove_point", [ids[1]]))
	var more: PackedInt64Array = ask(graph, "add_points", [[v(7, 1), v(7, 3)], 2])
	var edges: PackedInt64Array = ask(graph, "add_edges", [[more[1], more[0]], 2.0])
	check(graph.find_edge(more[1], more[0]) == edges[0] and graph.get_point_position(more[1]) == v(7, 3))
	var waypoint := put(make("Waypoint"), graph, {"position": v(8, 9)})
	ask(graph, "refresh")
	gives(graph, "get_point_position", [ask(graph, "id_of", [waypoint])], v(8, 9))
	waypoint.free()
	does(graph, "derive_from", [grid_of(crossroads())])
	gives(graph, "get_point_position", [graph.get_points()[0]], p(12, 12))


func walkers() -> void:
	var graph := bend()
	var points: PackedInt64Array = graph.get_points()
	var edge: int = graph.find_edge(points[1], points[2])
	var flock := put(make("Walkers"), graph, {"speed": 1, "auto_step": false})
	var ids: PackedInt64Array = ask(flock, "spawn", [4, points[1]])
	does(graph, "set_edge_weight", [edge, 10.0])
	does(flock, "remove", [ids[3]])
	does(flock, "report_death", [ids[2]])
	gives(flock, "get_weight", [edge], 7.0)
	does(flock, "set_walker_speed", [ids[1], 0.0])
	ask(flock, "step", [2.0])
	gives(flock, "get_positions", [], [v(3, 2), v(3, 0)])
	gives(flock, "get_targets", [], [v(3, 4), v(3, 4)])
	rolls_back(flock, flock.step.bind(1))
	does(flock, "report_arrivals", [[ids[1]]])
	gives(flock, "get_walkers", [], [ids[0]])
	near(ask(flock, "preview_flow", [2])[edge], 0.5)


func convoys() -> void:
	var graph := bend()
	var points: PackedInt64Array = graph.get_points()
	var planner := put(make("Convoys"), graph, {"length": 7})
	var route: Object = ask(planner, "plan", [points[0], points[2], [points[1]]])[0]
	gives(route, "get_points", [], Array(points))
	gives(route, "get_positions", [], [v(0, 0), v(3, 0), v(3, 4)])
	gives(route, "sample", [5.0], v(3, 2))
	gives(route, "heading_at", [5.0], v(0, 1))
	near(ask(route, "get_score").length_error, 0)
	check(ask(route, "sample_rounded", [3.0, 1.0]).x < 2.9)
	gives(route, "rounded_heading_at", [3.0, 1.0], v(1, 1).normalized())
	check(ask(route, "get_concessions") & route.CONCESSION_LENGTH == 0)
	var job: Object = ask(planner, "start_plan", [points[0], points[2], [points[1]]])
	check(job is WendwayConvoyJob2D if dimension == "2D" else job is WendwayConvoyJob3D)
	gives(job, "advance", [0], false)
	does(job, "advance", [-1])
	gives(ask(job, "get_routes")[0], "get_points", [], Array(points))
	job = ask(planner, "start_plan_from", [v(1, 0), points[1], points[2]])
	check(job.advance(-1) and job.get_routes()[0].get_length() == 6)
	rolls_back(planner, func(): ask(planner, "remember", [route]))
	gives(ask(planner, "plan_from", [v(1, 0), points[1], points[2]])[0], "get_length", [], 6.0)


func scouts() -> void:
	var grid := grid_of("........#..\n".repeat(5))
	var scout: Object = ask(grid, "create_scout")
	check(scout is WendwayScout2D if dimension == "2D" else scout is WendwayScout3D)
	var past: Array = [p(0, 1), p(30, 3)]
	check(ask(grid, "find_route", [v(0.75, 0.5), v(7.25, 3), false, true])[-1] == v(7.25, 3))
	does(scout, "set_mover", [WendwayMover.new()])
	gives(scout, "nearest_point", [past[1]], p(10, 3))
	check(ask(scout, "nearest_points", [past])[1] == p(10, 3))
	gives(scout, "nearest_reachable_point", [past[1], past[0]], p(7, 3))
	check(ask(scout, "nearest_reachable_points", [past])[0] == p(7, 3))
	gives(scout, "ground_point", [v(2.25, 1)], v(2.25, 1))
	check(not ask(scout, "ground_points", [past])[1].is_finite())
	check(ask(scout, "cast_ray", past).normal == v(-1, 0) and ask(scout, "cast_rays", [past])[0].distance > 7)
	check(ask(scout, "slide", past).is_equal_approx(p(7, 3)))
	check(ask(scout, "slide_all", [past])[0].is_equal_approx(p(7, 3)))
	check(ask(scout, "nearest_wall", [p(6, 2), 1.5]).position.is_equal_approx(p(7, 2)))
	check(ask(scout, "nearest_walls", [[p(3, 2)], 1.5]) == [{}])
	check(ask(scout, "random_points", [7, 3]).size() == 3 and scout.random_points(7) != scout.random_points(8))
	check(ask(scout, "random_points_within", [p(3, 2), 1.0, 7, 2])[1].distance_to(p(3, 2)) <= 1)
	check(ask(scout, "random_points_reachable", [p(9, 2), 20.0, 7, 2])[1].x > 9)
	gives(scout, "is_visible", past, false)
	check(ask(scout, "are_visible", [[p(0, 0), p(7, 4)]])[0] == 1)


func pawns() -> void:
	var board := put(make("Pawns"), grid_of("......\n......"), {"zone_stops": true})
	check(board is WendwayPawns2D if dimension == "2D" else board is WendwayPawns3D)
	var knight: int = ask(board, "add", [c(0, 0), 1])
	var orc: int = ask(board, "add", [c(3, 0), 2])
	gives(board, "get_pawns", [], [knight, orc])
	gives(board, "pawn_at", [c(3, 0)], orc)
	var moves: Dictionary = ask(board, "get_range", [knight, 9.0])
	check(moves.size() == 6 and moves[c(2, 0)].points == 2 and moves[c(2, 0)].previous == c(1, 0), moves)
	check(ask(board, "get_route", [knight, c(3, 0)]).keys() == [c(0, 0), c(1, 0), c(2, 0)])
	does(board, "set_pawn", [orc, 3, false, true])
	check(board.get_range(knight, 9).size() == 11 and c(5, 0) not in ask(board, "get_seen", [c(0, 0)]))
	does(board, "set_goal", [knight, c(0, 1)])
	rolls_back(board, func(): gives(board, "take_turn", [], 1))
	does(board, "clear_goal", [knight])
	does(board, "place", [knight, c(1, 0)])
	gives(board, "get_pawn", [knight], {"cell": c(1, 0), "team": 1, "goal": null})
	var large := mover(1)
	large.size = 2
	does(board, "set_mover", [knight, large])
	check(board.pawn_at(c(2, 1)) == knight)
	does(board, "remove", [orc])
	var hexes := put(make("Grid"), self, {"hexagons": 1})
	hexes.load_text("...\n...\n...")
	var on_hexes := put(make("Pawns"), hexes)
	check(on_hexes.get_range(on_hexes.add(c(1, 1)), 1).size() == 7)


func sight_and_cover() -> void:
	var grid := grid_of(".......\n...#...\n.......")
	gives(grid, "get_seen", [c(3, 0), 2.0, 4, v(-1, 0), 10.0], [c(3, 0), c(2, 0), c(1, 0)])
	var field: Object = grid.create_field()
	field.start([p(6, 0)], true)
	gives(field, "find_cover", [[p(0, 1)], [p(4, 0)], 1.5, 1], [p(5, 1)])
	gives(field, "add_place", [p(0, 0), 1.0], 1)
	gives(field, "place_at", [p(2, 0)], 1)
	does(field, "remove_place", [1])
	gives(field, "place_at", [p(2, 0)], 0)


func rooms() -> void:
	var grid := grid_of("......")
	var house := put(make("Rooms"), grid, {"door_tags": 2})
	check(house is WendwayRooms2D if dimension == "2D" else house is WendwayRooms3D)
	var heard := []
	house.split.connect(func(room: int, other: int) -> void: heard.append_array([room, other]))
	house.joined.connect(func(room: int, other: int) -> void: heard.append_array([room, -other]))
	gives(house, "room_at", [p(1)], {"id": 1, "floors": 6, "area": 6.0, "is_enclosed": false})
	var snapshots := [WendwaySnapshot.new(), WendwaySnapshot.new()]
	var sum: int = ask(house, "checksum")
	grid.take_snapshot(snapshots[0])
	does(house, "take_snapshot", [snapshots[1]])
	grid.set_floor(c(4, 0), 1, 2)
	check(ask(house, "get_rooms").size() == 2 and house.room_at(p(4)).is_empty())
	does(house, "restore", [ask(house, "save")])
	grid.set_floor(c(4, 0))
	ask(house, "refresh")
	check(heard == [1, 2, 1, -2], heard)
	grid.roll_back(snapshots[0])
	does(house, "roll_back", [snapshots[1]])
	gives(house, "checksum", [], sum)
