extends "res://tests/level_case.gd"
## What a designer sets in the inspector, with no script.


func shown(grid: Node) -> Array:
	var is_shown := func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_EDITOR != 0
	return grid.get_property_list().filter(is_shown).map(func(property: Dictionary) -> String: return property.name)


func test_a_grid_shows_only_what_counts_and_still_stores_the_rest() -> void:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3.ZERO, Vector3(9, 1, 9))
	var grid := put(WendwayGrid3D.new(), world)
	grid.bake()
	for property: String in ["cell_size", "jump_height", "drop_height", "diagonals", "hexagons"]:
		grid.mode = grid.MODE_AUTOMATIC
		check(property not in shown(grid), property)
		grid.mode = grid.MODE_SHAPES_IN_CELLS
		check(property in shown(grid), property)
	check("bodies" not in shown(grid))
	grid.mode = grid.MODE_SHAPES
	grid.jump_height = 7
	near(stored_copy(grid).jump_height, 7)


func stored_copy(node: Node) -> Node:
	var scene := PackedScene.new()
	scene.pack(node)
	return put(scene.instantiate(), self)


func test_a_blocker_or_a_fence_is_breakable() -> void:
	var grid := level(".....")
	var swarm := put(WendwaySwarm2D.new(), grid)
	var broken := []
	swarm.breaking.connect(func(_agent: int, feature: int) -> void: broken.append(feature))
	swarm.set_targets([at(4, 0)])
	for row: Array in [[WendwayBlocker2D.new(), at(2, 0)], [WendwayFence2D.new(), Vector2(32, 0)]]:
		var properties := {"position": row[1], "end": Vector2(0, 16), "break_seconds": 2, "spared_by_tags": 4}
		var door := put(row[0], grid, properties)
		var agents: PackedInt64Array = swarm.add_agents([at(0, 0)])
		await frames(60)
		check(broken.pop_back() == door.get_feature_id())
		check(grid.get_breakable(door.get_feature_id()) == {"seconds": 2.0, "spared_by_tags": 4})
		door.break_seconds = -1
		await frames(1)
		check(grid.get_breakable(door.get_feature_id()).is_empty())
		swarm.remove_agents(agents)
		door.free()


func test_a_swarm_and_an_agent_stop_at_the_reach_of_their_extents() -> void:
	var extent := WendwayExtent.new()
	extent.reach = 48
	var grid := level("..............\n".repeat(3))
	var target := put(Node2D.new(), self, {"position": at(12, 1)})
	var swarm := put(WendwaySwarm2D.new(), grid, {"target_path": target.get_path(), "target_extent": extent})
	swarm.add_agents([at(0, 1)])
	var archer := guard(put(WendwaySwarm2D.new(), grid), at(0, 1))
	archer.get_child(0).extent = extent
	archer.get_child(0).set_destination(target.position)
	await frames(240)
	for place: Vector2 in [swarm.get_positions()[0], archer.position]:
		check(absf(place.distance_to(target.position) - 48) < 8, place)


func guard(swarm: Node, place: Vector2) -> Node2D:
	var body := put(Node2D.new(), swarm, {"position": place})
	var agent := put(WendwayAgent2D.new(), body)
	agent.velocity_computed.connect(func(velocity: Vector2) -> void: body.position += velocity / 60)
	return body


func test_commands_in_the_scene_move_patrol_and_follow() -> void:
	var swarm := put(WendwaySwarm2D.new(), level("..............\n".repeat(9)))
	var command := func(kind: int, place: Vector2, whom: Node) -> Node:
		var paths: Array[NodePath] = [whom.get_path()]
		return put(WendwayCommand2D.new(), swarm, {"kind": kind, "position": place, "agent_paths": paths})
	var captain := guard(swarm, at(0, 0))
	var squire := guard(swarm, at(0, 2))
	var sentry := guard(swarm, at(0, 7))
	command.call(WendwayCommand2D.MOVE, at(12, 1), captain)
	command.call(WendwayCommand2D.FOLLOW, Vector2.ZERO, squire).leader_path = captain.get_path()
	put(Marker2D.new(), command.call(WendwayCommand2D.PATROL, at(2, 7), sentry), {"position": Vector2(96, 0)})
	var turns := 0
	for frame in 480:
		await frames(1)
		turns += int(sentry.position.distance_to(at(8 if turns % 2 == 0 else 2, 7)) < 12)
	check(captain.position.distance_to(at(12, 1)) < 4, captain.position)
	check(squire.position.distance_to(captain.position) < 40, squire.position)
	check(turns >= 3, turns)


func test_a_command_with_no_list_is_for_all_of_its_swarm() -> void:
	var grid := put(WendwayGrid3D.new(), self)
	grid.load_text("..........\n".repeat(5))
	var swarm := put(WendwaySwarm3D.new(), grid)
	var order := WendwayOrder3D.new()
	order.formation = order.LINE
	order.facing = Vector3.RIGHT
	put(WendwayCommand3D.new(), swarm, {"position": Vector3(8, 0, 2.5), "order": order})
	await frames(5)
	swarm.add_agents([Vector3(0.5, 0, 0.5), Vector3(1.5, 0, 0.5), Vector3(2.5, 0, 0.5)])
	await frames(240)
	for place: Vector3 in swarm.get_positions():
		check(absf(place.x - 8) < 0.3, place)


func test_a_target_whose_blocker_has_gone_is_a_point_again() -> void:
	var grid := level("........")
	var tower := put(WendwayBlocker2D.new(), grid, {"position": at(6, 0)})
	var extent := WendwayExtent.new()
	extent.shape = extent.BLOCKER
	extent.blocker = tower.get_feature_id()
	var swarm := put(WendwaySwarm2D.new(), grid, {"target_path": tower.get_path(), "target_extent": extent})
	swarm.add_agents([at(0, 0)])
	await frames(5)
	tower.hide()
	await frames(150)
	check(swarm.get_positions()[0].distance_to(at(6, 0)) < 8, swarm.get_positions())
