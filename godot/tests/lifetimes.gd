extends "res://tests/case.gd"


func test_nodes_are_freed_in_any_order() -> void:
	var random := RandomNumberGenerator.new()
	for seed_number in 12:
		random.seed = seed_number
		var grid := level("....")
		var near_grid := {"grid_path": grid.get_path()}
		var swarm: WendwaySwarm2D = put(WendwaySwarm2D.new(), self, near_grid)
		var timers: WendwayDeliveries2D = put(WendwayDeliveries2D.new(), self, near_grid)
		var agent: Node = put(WendwayAgent2D.new(), self, {"swarm_path": swarm.get_path(), "position": at(0, 0)})
		var nodes: Array[Node] = [
			grid, swarm, timers, agent, put(WendwayBlocker2D.new(), self, near_grid.merged({"position": at(3, 0)}))
		]
		var route := grid.create_route()
		timers.start([at(0, 0)], at(1, 0), [at(2, 0)])
		await frames(2)
		check(swarm.get_agent_count() == 1)
		while not nodes.is_empty():
			nodes.pop_at(random.randi_range(0, nodes.size() - 1)).free()
		expect_error("has been destroyed")
		check(not route.find(at(0, 0), at(1, 0)))


func test_a_swarm_that_loses_its_grid_says_so_once() -> void:
	var grid := level("..")
	var swarm: WendwaySwarm2D = put(WendwaySwarm2D.new(), self, {"name": "Horde", "grid_path": grid.get_path()})
	check(swarm.add_agents([at(0, 0)]).size() == 1)
	grid.free()
	expect_error("Horde: it needs a WendwayGrid2D")
	await frames(10)


func test_every_demo_plays_and_is_loaded_again() -> void:
	for demo: String in ["menu", "chase", "delivery", "swarm", "orders", "desire", "walkers", "convoy"]:
		get_tree().change_scene_to_file("res://%s.tscn" % demo)
		await frames(40)
		var first := get_tree().current_scene.get_instance_id()
		get_tree().reload_current_scene()
		await frames(10)
		check(not is_instance_id_valid(first) and get_tree().current_scene != null, demo)
	get_tree().unload_current_scene()


func test_worker_threads_query_while_the_grid_is_edited() -> void:
	var grid := level(".....\n.###.\n.....")
	var routes := [grid.create_route(), grid.create_route(), grid.create_route()]
	var wrong := [0, 0, 0]
	var query := func(worker: int) -> void:
		for trip in 3000:
			routes[worker].find(at(0, 0), at(4, 0))
			wrong[worker] += int(routes[worker].get_seconds() not in [4.0, 8.0])
	var task := WorkerThreadPool.add_group_task(query, 3)
	while not WorkerThreadPool.is_group_task_completed(task):
		grid.set_floor(Vector2i(2, 0), randi() % 2)
	WorkerThreadPool.wait_for_group_task_completion(task)
	check(wrong == [0, 0, 0], wrong)


func test_every_class_is_named_by_a_test() -> void:
	var source := ""
	for file in DirAccess.get_files_at("res://tests"):
		source += FileAccess.get_file_as_string("res://tests/" + file)
	for name_of_class in ClassDB.get_class_list():
		if name_of_class.begins_with("Wendway"):
			check(
				name_of_class in source or name_of_class == "WendwayField2D" and "create_field" in source, name_of_class
			)
