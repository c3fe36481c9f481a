extends "res://tests/trips.gd"
## One agent node, with no swarm.

var heard: Array[String] = []


func listen(agent: Node) -> void:
	for event: Dictionary in ClassDB.class_get_signal_list(agent.get_class(), true):
		if event.name != "velocity_computed":
			var note := func() -> void: heard.append(event.name)
			agent.connect(event.name, note.unbind(event.args.size()) if event.args else note)


func tower() -> WendwayGrid3D:
	var grid := world_of([AABB(Vector3(0, -1, 0), Vector3(8, 1, 4)), AABB(Vector3(8, -1, 0), Vector3(4, 6, 4))])
	put(
		WendwayHelperEdge3D.new(),
		grid,
		{"position": Vector3(7, 0, 2), "end": Vector3(2, 5, 0), "price": 2, "two_way": true}
	)
	return grid


func test_it_tells_its_route_at_once_and_each_point_as_it_passes() -> void:
	var grid := world_of([AABB(Vector3(0, -1, 0), Vector3(10, 1, 10)), AABB(Vector3(4, 0, 0), Vector3(2, 2, 7))])
	var each := runner(grid.bodies[0], Vector3(1, 0, 1), Vector3(9, 0, 1))
	var agent: WendwayAgent3D = each.agent
	listen(agent)
	agent.debug_draw = true
	var route := agent.get_route()
	check(route == grid.find_route(Vector3(1, 0, 1), each.goal))
	check(agent.get_next_position() == route[1])
	check(agent.is_destination_reachable() and not agent.is_finished() and agent.get_distance_left() > 14)
	await run([each], 400, 0.01, 1)
	check(agent.is_at_destination() and agent.is_finished() and agent.get_child_count(true) == 1)
	check(heard[0] == "route_changed" and heard[-1] == "arrived" and heard.count("point_reached") >= 2, heard)
	agent.set_destination(Vector3(300, 0, 1))
	check(not agent.is_destination_reachable() and agent.get_final_position().x > 9.3)
	await run([each], 60, 0.001, 1)
	check(
		agent.is_finished() and not agent.is_at_destination() and heard.count("arrived") == 1 and "unreachable" in heard
	)


func test_a_scene_that_was_stored_with_an_option_of_the_past_opens() -> void:
	var file := FileAccess.open("res://stored.tscn", FileAccess.WRITE)
	file.store_line('[gd_scene format=3]\n[node name="Agent" type="WendwayAgent3D"]')
	file.store_line("hugs_corners = false\nstop_distance = 2.0")
	file.close()
	var agent: WendwayAgent3D = load("res://stored.tscn").instantiate()
	check(agent.stop_distance == 2)
	agent.free()
	DirAccess.remove_absolute("res://stored.tscn")


func test_the_usual_gravity_code_takes_a_lift_up_and_down() -> void:
	var grid := tower()
	var runners := [
		runner(grid.bodies[0], Vector3(1, 0, 2), Vector3(11, 5, 2)),
		runner(grid.bodies[0], Vector3(11, 5, 2), Vector3(1, 0, 2))
	]
	listen(runners[0].agent)
	await run(runners, 280, 0.2, 0.1)
	check(failures(runners).is_empty() and runners[0].frames > 220, [failures(runners), runners[0].frames])
	check(
		heard.filter(func(event: String) -> bool: return event.begins_with("ride")) == ["ride_started", "ride_ended"],
		heard
	)


func test_so_it_does_in_a_swarm() -> void:
	var grid := tower()
	var swarm := put(WendwaySwarm3D.new(), grid)
	var each := runner(grid.bodies[0], Vector3(1, 0, 2), Vector3(11, 5, 2))
	each.agent.swarm_path = swarm.get_path()
	listen(each.agent)
	await run([each], 400, 0.7, 0.1)
	check(
		each.is_done and "ride_started" in heard and "ride_ended" in heard and "route_changed" in heard,
		[failures([each]), heard]
	)


func test_a_platform_can_carry_it_instead() -> void:
	var grid := tower()
	var each := runner(grid.bodies[0], Vector3(1, 0, 2), Vector3(11, 5, 2))
	var platform := put(AnimatableBody3D.new(), self, {"position": Vector3(7.45, -0.51, 2)})
	put(CollisionShape3D.new(), platform, {"shape": BoxShape3D.new()})
	platform.get_child(0).shape.size = Vector3(1.5, 1, 1.5)
	each.agent.game_ends_rides = true
	var lift := func(_edge: int, to: Vector3) -> void:
		(
			create_tween()
			. set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			. tween_property(platform, "position:y", to.y - 0.49, 3)
			. finished
			. connect(each.agent.end_ride)
		)
	each.agent.ride_started.connect(lift)
	await run([each], 400, 0.2, 0.1)
	check(each.is_done and each.frames > 300, [failures([each]), each.frames])


func test_it_says_when_a_wall_that_was_not_baked_holds_it() -> void:
	var grid := world_of([AABB(Vector3(0, -1, 0), Vector3(10, 1, 2))])
	put(
		CollisionShape3D.new(),
		put(StaticBody3D.new(), self, {"position": Vector3(4, 0.5, 1)}),
		{"shape": BoxShape3D.new()}
	)
	var each := runner(grid.bodies[0], Vector3(1, 0, 1), Vector3(9, 0, 1))
	listen(each.agent)
	await run([each], 240, 0.2, 0.1)
	check(heard.count("stuck") == 1 and each.agent.get_state() == WendwaySwarm3D.BLOCKED, heard)


func test_the_characters_of_the_demos_get_where_they_are_sent() -> void:
	for demo: String in ["character", "platformer"]:
		var scene := put(load("res://%s.tscn" % demo).instantiate(), self)
		await frames(900)
		check(scene.agent.is_at_destination(), [demo, scene.hero.position])
		scene.free()


func test_an_agent_has_its_movers_speed_and_radius_unless_it_is_given_its_own() -> void:
	var grid := level("....................\n".repeat(9))
	var group := WendwayGroup.new()
	group.mover = WendwayMover.new()
	group.mover.size = 3
	for row: Array in [[0, 0, 0, 64], [40, 0, 0, 40], [40, 30, 0, 30], [40, 30, 20, 20]]:
		group.mover.speed = row[0]
		var swarm := put(WendwaySwarm2D.new(), grid, {"group": group, "speed": row[1]})
		swarm.set_targets([at(18, 4)])
		var agent := put(WendwayAgent2D.new(), swarm, {"position": at(1, 4), "speed": row[2] if row[2] else -1})
		await frames(4)
		near(agent.get_velocity().length(), row[3])
		agent.free()
		var pair: PackedInt64Array = swarm.add_agents([at(5, 4), at(5, 4) + Vector2.DOWN])
		await frames(240)
		var gap: float = swarm.get_agent(pair[0]).position.distance_to(swarm.get_agent(pair[1]).position)
		check(gap > 26, gap)
		swarm.free()
	var lone := put(WendwayAgent2D.new(), grid, {"position": at(1, 4), "mover": group.mover})
	lone.set_destination(at(18, 4))
	await frames(2)
	near(lone.get_velocity().length(), 40)
