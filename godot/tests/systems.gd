extends "res://tests/case.gd"


func test_a_swarm_chases_a_node_signals_and_fills_a_multimesh() -> void:
	var grid := level("...#...\n.......\n...#...")
	var target: Node2D = put(Node2D.new(), self, {"position": at(6, 1)})
	var instances: MultiMeshInstance2D = put(MultiMeshInstance2D.new(), self, {"multimesh": MultiMesh.new()})
	var paths := {"target_path": target.get_path(), "multimesh_path": instances.get_path(), "debug_draw": true}
	var swarm: WendwaySwarm2D = put(WendwaySwarm2D.new(), grid, paths)
	var ids := swarm.add_agents([at(0, 0), at(0, 2)])
	swarm.set_paused([ids[1]], true)
	swarm.set_user_data([ids[1]], [7])
	swarm.arrived.connect(func(agent: int) -> void: swarm.remove_agents([agent]))
	await frames(150)
	check(swarm.get_agents() == PackedInt64Array([ids[1]]) and swarm.get_states()[0] == WendwaySwarm2D.PAUSED)
	var drawn := instances.multimesh.buffer
	check(
		instances.multimesh.visible_instance_count == 1 and Vector2(drawn[3], drawn[7]) == at(0, 2) and drawn[10] == 7
	)


func test_groups_flee_and_a_swarm_rolls_back_on_threads() -> void:
	var grid := level("............")
	var swarm: WendwaySwarm2D = put(WendwaySwarm2D.new(), grid, {"auto_step": false})
	var timid := WendwayGroup.new()
	timid.flees = true
	var herd := swarm.add_group(timid)
	var deer := swarm.add_agents([at(2, 0)], herd)
	swarm.set_targets([at(0, 0)], herd)
	var saved := swarm.save()
	swarm.step(1)
	var sum := swarm.checksum()
	check(swarm.get_agent(deer[0]).position.x > 90 and swarm.get_agents_near(at(6, 0), 16) == deer)
	check(swarm.field_times([Vector2i(4, 0)], herd)[0] == 1 and swarm.restore(saved))
	swarm.thread_count = 2
	swarm.step(1)
	check(swarm.checksum() == sum)
	expect_error("there is no agent with id 5")
	check(not swarm.set_speeds([5], [1]))


func test_an_agent_feeds_move_and_slide() -> void:
	var grid := level(".#.\n...")
	var swarm: WendwaySwarm2D = put(WendwaySwarm2D.new(), grid)
	var body: CharacterBody2D = put(CharacterBody2D.new(), self, {"position": at(0, 0)})
	var agent: WendwayAgent2D = put(WendwayAgent2D.new(), body, {"swarm_path": swarm.get_path()})
	var arrivals := []
	agent.arrived.connect(func() -> void: arrivals.append(body.position))
	agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.velocity = velocity)
	agent.velocity_computed.connect(func(_velocity: Vector2) -> void: body.move_and_slide())
	agent.set_destination(at(2, 0))
	await frames(120)
	check(arrivals.size() == 1 and arrivals[0].distance_to(at(2, 0)) < 10, arrivals)
	body.free()
	check(swarm.get_agent_count() == 0)


func test_timers_run_follow_edits_and_are_saved() -> void:
	var grid := level(".....\n.###.\n.....")
	var settings := {"free_speed": 16, "carrying_speed": 8, "overtime_chance": 0}
	var timers: WendwayDeliveries2D = put(WendwayDeliveries2D.new(), grid, settings)
	var heard := []
	timers.requoted.connect(func(_id: int, seconds: float) -> void: heard.append(seconds))
	timers.delivered.connect(func(_id: int, _seconds: float) -> void: heard.append("delivered"))
	var quote := timers.start([at(0, 0)], at(1, 0), [at(4, 0)], 2)
	near(quote.timer, (1 + 6 + 10) * 2)
	grid.set_floor(Vector2i(2, 0), 0)
	await frames(60)
	check(timers.restore(timers.save()) and absf(timers.get_time_left(quote.id) - (34 + 24 - 1)) < 0.1)
	check(timers.report_pickup(quote.id, at(1, 0)) and timers.is_carried(quote.id))
	timers.report_drop(quote.id, at(4, 0))
	await frames(2)
	check(heard == [24.0, "delivered"] and timers.quote([at(0, 0)], at(2, 1), [at(4, 0)]).is_empty(), heard)


func test_desire_paths_follow_their_points() -> void:
	var grid := level(".......")
	var paths: WendwayDesirePaths2D = put(WendwayDesirePaths2D.new(), grid, {"fuzz": 0, "debug_draw": true})
	put(WendwayPointOfInterest2D.new(), grid, {"position": at(0, 0)})
	var far: WendwayPointOfInterest2D = put(
		WendwayPointOfInterest2D.new(), grid, {"position": at(6, 0), "importance": 2}
	)
	check(paths.get_wear(false) == PackedFloat32Array([3, 3, 3, 3, 3, 3, 3]) and paths.get_pairs().size() == 2)
	far.position = at(2, 0)
	await frames(16)
	check(paths.restore(paths.save()) and paths.get_worn_floors().size() == 3)


func test_a_prefab_is_stamped_mirrored_and_moved() -> void:
	var paths: WendwayDesirePaths2D = put(WendwayDesirePaths2D.new(), level("......."), {"fuzz": 0})
	check(paths.stamp([Vector2i(0, 0), Vector2i(1, 0)], 1, Vector2i(5, 0), 0, true).size() == 2)
	check(paths.get_worn_floors() == PackedVector2Array([at(4, 0), at(5, 0)]))


func test_walkers_and_convoys_travel_a_graph_of_nodes() -> void:
	var graph: WendwayGraph2D = put(WendwayGraph2D.new(), self, {"debug_draw": true})
	var ways: Array[NodePath] = [^"../North", ^"../South"]
	var start: Node = put(
		WendwayWaypoint2D.new(), graph, {"flags": 1, "next": ways, "weights": PackedFloat32Array([3, 1])}
	)
	for place: Array in [["North", -48], ["South", 48]]:
		var onward: Array[NodePath] = [^"../End"]
		put(WendwayConvoyNode2D.new(), graph, {"name": place[0], "position": Vector2(64, place[1]), "next": onward})
	put(WendwayWaypoint2D.new(), graph, {"name": "End", "position": Vector2(128, 0), "flags": 2})
	graph.refresh()
	var walkers: WendwayWalkers2D = put(WendwayWalkers2D.new(), graph, {"debug_draw": true})
	var north := graph.find_edge(graph.id_of(start), graph.id_of(graph.get_node("North")))
	near(walkers.preview_flow(1)[north], 0.75)
	var finished := []
	walkers.finished.connect(func(walker: int, _point: int) -> void: finished.append(walker))
	walkers.spawn(20)
	check(graph.audit().is_empty() and graph.restore(graph.save()) and walkers.restore(walkers.save()))
	graph.get_node("South").free()
	await frames(320)
	check(finished.size() == 20, finished.size())
	var convoys: WendwayConvoys2D = put(WendwayConvoys2D.new(), graph, {"length": 160})
	var best: WendwayGraphRoute2D = convoys.plan()[0]
	convoys.remember(best)
	check(best.sample(80) == Vector2(64, -48) and convoys.restore(convoys.save()))
	near(convoys.plan()[0].get_score().overlap, 1)
	check(convoys.plan()[0].get_concessions() & WendwayGraphRoute2D.CONCESSION_VARIETY != 0)
	near(best.get_score().climb, 0)
	check(graph.set_up_axis(Vector2.UP))
	near(convoys.plan()[0].get_score().climb, 0.3)


func test_the_orders_demo_selects_by_box_and_orders_a_siege_by_right_click() -> void:
	var demo: Node2D = put(load("res://orders.tscn").instantiate(), self)
	var drag := func(button: MouseButton, from: Vector2, to: Vector2) -> void:
		for place: Vector2 in [from, to]:
			var event := InputEventMouseButton.new()
			event.button_index = button
			event.pressed = place == from
			event.position = demo.get_global_transform_with_canvas() * place
			demo._unhandled_input(event)
	drag.call(MOUSE_BUTTON_LEFT, Vector2(110, 300), Vector2(20, 150))
	check(demo.selected.size() == 40 and demo.order is WendwayOrder2D, demo.selected.size())
	drag.call(MOUSE_BUTTON_RIGHT, Vector2(816, 240), Vector2(816, 200))
	await frames(2400)
	var inside := Rect2(47 * 16, 9 * 16, 8 * 16, 12 * 16)
	for agent: int in demo.selected:
		var view: Dictionary = demo.swarm.get_agent(agent)
		check(inside.has_point(view.position) and demo.swarm.get_order(agent).is_done, view)
	check(demo.walls.size() == 1 and demo.walls.values()[0].size.x == 48)


func test_a_bad_order_is_reported() -> void:
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), self)
	grid.load_text("....")
	var swarm: WendwaySwarm3D = put(WendwaySwarm3D.new(), grid)
	var order := WendwayOrder3D.new()
	order.formation = WendwayOrder3D.SLOTS
	expect_error("only 0 slots")
	check(swarm.order_move(swarm.add_agents([Vector3(0.5, 0, 0.5)]), Vector3(3, 0, 0.5), order) == 0)


func test_a_derived_graph_is_for_the_grids_mover() -> void:
	var arm := "#".repeat(12) + "." + "#".repeat(12) + "\n"
	var grid := level(arm.repeat(12) + ".".repeat(25) + "\n" + arm.repeat(12))
	var graph := put(WendwayGraph2D.new(), self)
	check(graph.derive_from(grid))
	check(not graph.get_points().is_empty())
	grid.mover.size = 2
	check(graph.derive_from(grid))
	check(graph.get_points().is_empty(), "no corridor is wide enough")


func test_a_route_goes_by_cells_if_it_is_asked_to() -> void:
	var route := level("....\n....").create_route()
	route.by_cells = true
	check(route.find(at(0, 0), at(3, 1)))
	check(route.get_points().size() == 4)
	route.any_angle = true
	expect_error("any_angle and by_cells are both set")
	check(not route.find(at(0, 0), at(3, 1)))
	route.by_cells = false
	check(route.find(at(0, 0), at(3, 1)))
	check(route.get_points().size() == 2)


func test_a_delivery_is_timed_by_cells_or_at_any_angle() -> void:
	var timers := put(WendwayDeliveries2D.new(), level("....\n...."), {"carrying_speed": 16, "by_cells": true})
	near(timers.quote([at(0, 0)], at(0, 0), [at(3, 1)]).carry_seconds, 2 + sqrt(2))
	timers.by_cells = false
	timers.any_angle = true
	near(timers.quote([at(0, 0)], at(0, 0), [at(3, 1)]).carry_seconds, sqrt(10))


func test_random_points_lie_on_islands_only_if_they_are_asked_to() -> void:
	var scout := level("....#..").create_scout()
	var is_on_the_island := func(point: Vector2) -> bool: return point.x > at(4, 0).x
	check(not Array(scout.random_points(7, 40)).any(is_on_the_island))
	check(Array(scout.random_points(7, 40, true)).any(is_on_the_island))


func test_a_scene_that_sets_a_property_which_is_gone_still_opens() -> void:
	var file := FileAccess.open("user://released.tscn", FileAccess.WRITE)
	file.store_line("[gd_scene format=3]")
	file.store_line('[node name="Level" type="WendwayGrid2D"]\nprepares_only_any_angle = true\nprepare_budget = 7')
	file.store_line(
		'[node name="Timers" type="WendwayDeliveries2D" parent="."]\nrequotes_per_step = 3\nany_angle = true'
	)
	file.close()
	var grid: Node = load("user://released.tscn").instantiate()
	check(grid.prepare_budget == 7)
	check(grid.get_node("Timers").requotes_per_step == 3)
	check(grid.get_node("Timers").any_angle)
	grid.free()
