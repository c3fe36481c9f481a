extends "res://tests/level_case.gd"
## An agent with no settings finds its character and its level.


## Gives whether it arrives.
func walk(body: Node, agent: Node, goal: Variant, has_gravity := true) -> bool:
	agent.set_destination(goal)
	for frame in 900:
		await get_tree().physics_frame
		if has_gravity and not body.is_on_floor():
			body.velocity += body.get_gravity() / 60
		body.velocity = agent.steer(body.velocity)
		body.move_and_slide()
		if frame > 2 and agent.get_state() != WendwaySwarm3D.IDLE and agent.is_at_destination():
			return true
	return false


## A wall at x = 0, with a door 1.3 wide at z = 0 and one 4 wide at one end.
func room(wide_door_z := 8.0) -> Node3D:
	var world := put(Node3D.new(), self)
	box_3d(world, Vector3(0, -0.5, 0), Vector3(16, 1, 20))
	box_3d(world, Vector3(0, 2, signf(wide_door_z) * 3.325), Vector3(0.4, 4, 5.35))
	box_3d(world, Vector3(0, 2, signf(wide_door_z) * -5.325), Vector3(0.4, 4, 9.35))
	put(WendwayGrid3D.new(), world)
	return world


func test_it_finds_the_feet_wherever_it_sits() -> void:
	var world := room()
	var swarm := put(WendwaySwarm3D.new(), world)
	for in_a_swarm: bool in [false, true]:
		for holder: String in ["", "Node3D", "Node"]:
			var body := person(swarm if in_a_swarm else self, Vector3(-4, 0, 3), 0.8, 1.8)
			var parent := put(ClassDB.instantiate(holder), body) if holder else body
			var agent := put(WendwayAgent3D.new(), parent, {"position": Vector3(3, 5, -2)})
			check(await walk(body, agent, Vector3(4, 0, 3)), [in_a_swarm, holder, body.position])
			check(body.position.distance_to(Vector3(4, 0.9, 3)) < 0.2, body.position)
			body.free()


func test_it_finds_the_feet_from_the_side_and_the_middle_from_above() -> void:
	for side_view: bool in [true, false]:
		var world := put(Node2D.new(), self)
		box_2d(world, Vector2(0, 10), Vector2(400, 20))
		box_2d(world, Vector2(0, -15), Vector2(40, 30))
		var body := person(world, Vector2(-100, -1), 14, 14 if not side_view else 30)
		body.motion_mode = int(not side_view)
		body.get_child(0).position = Vector2(0, -9)
		var grid := put(WendwayGrid2D.new(), world)
		var agent := put(WendwayAgent2D.new(), body, {"position": Vector2(40, -90), "speed": 120})
		check(await walk(body, agent, Vector2(100, 0 if side_view else -16), side_view), body.position)
		check(grid.get_choices().side_view == side_view)
		check(body.position.distance_to(Vector2(100, -6 if side_view else -7)) < 3, body.position)
		world.free()


func test_a_character_that_comes_later_gets_a_body_of_its_size() -> void:
	var grid := room().get_child(-1)
	var save: PackedByteArray = grid.save()
	for width: float in [0.8, 2.0, 2.0]:
		var body := person(self, Vector3(-4, 0, 0), width, 2.2)
		var agent := put(WendwayAgent3D.new(), body)
		agent.set_destination(Vector3(4, 0, 0))
		check((agent.get_distance_left() > 12) == (width > 1.3), agent.get_distance_left())
		check(await walk(body, agent, Vector3(4, 0, 0)), [width, body.position])
		check(grid.restore(save))
		check(await walk(body, agent, Vector3(-4, 0, 0)), [width, body.position])
		body.free()
	check(grid.get_choices().bodies.size() == 2)


func test_on_tiles_a_wide_character_takes_the_wide_door() -> void:
	var layer := tile_layer()
	paint(layer, Rect2i(0, 0, 9, 9), GROUND)
	paint(layer, Rect2i(4, 0, 1, 6), WALL)
	layer.set_cell(Vector2i(4, 1), 0, GROUND)
	check(put(WendwayGrid2D.new(), self).get_choices().mode == WendwayGrid2D.MODE_TILES)
	for width: float in [14, 28]:
		var agent := put(WendwayAgent2D.new(), box_2d(self, at(1, 1), Vector2.ONE * width, CharacterBody2D.new()))
		agent.set_destination(at(7, 1))
		check(agent.is_destination_reachable())
		check((agent.get_distance_left() > 150) == (width > 16), agent.get_distance_left())


func test_in_a_swarm_its_radius_is_its_characters() -> void:
	for row: Array in [[4.0, 4.0], [14.0, 14.0], [40.0, 16.0]]:
		var swarm := put(WendwaySwarm2D.new(), level("......\n".repeat(5)))
		var pair := []
		for aside: float in [-0.5, 0.5]:
			var body := box_2d(swarm, at(3, 2) + Vector2(aside, 0), Vector2.ONE * row[0], CharacterBody2D.new())
			var move := func(velocity: Vector2) -> void: body.position += velocity / 60
			put(WendwayAgent2D.new(), body).velocity_computed.connect(move)
			pair.append(body)
		await frames(120)
		var gap: float = pair[0].position.distance_to(pair[1].position)
		check(absf(gap - row[1]) < 0.15 * row[1], [row, gap])


func test_it_follows_the_level_that_is_in_the_tree() -> void:
	for in_a_swarm: bool in [false, true]:
		var first := room(8)
		var party := put(WendwaySwarm3D.new() if in_a_swarm else Node3D.new(), self)
		var body := person(party, Vector3(-4, 0, 8), 0.8, 1.8)
		var agent := put(WendwayAgent3D.new(), body)
		check(await walk(body, agent, Vector3(4, 0, 8)))
		remove_child(first)
		await frames(3)
		var second := room(-8)
		check(await walk(body, agent, Vector3(-4, 0, 8)), [in_a_swarm, body.position])
		for node: Node in [first, second, party]:
			node.free()


func test_it_takes_the_grid_of_its_own_level() -> void:
	var far := room()
	far.position.x = 100
	var body := person(room(), Vector3(-4, 0, 8), 0.8, 1.8)
	check(await walk(body, put(WendwayAgent3D.new(), body), Vector3(4, 0, 8)))


## Two rooms of tiles, joined by a gap at the bottom.
func rooms_of_tiles(paints_the_floor := true) -> TileMapLayer:
	var layer := tile_layer()
	var wall: TileData = layer.tile_set.get_source(0).get_tile_data(WALL, 0)
	wall.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	paint(layer, Rect2i(0, 0, 14, 9), WALL)
	paint(layer, Rect2i(1, 1, 12, 7), GROUND if paints_the_floor else Vector2i(-1, -1))
	paint(layer, Rect2i(6, 1, 1, 4), WALL)
	return layer


func test_from_above_a_box_gets_round_corners() -> void:
	var layer := rooms_of_tiles()
	for size: Vector2 in [Vector2(10, 10), Vector2(10, 20), Vector2(24, 12), Vector2(26, 26)]:
		for motion_mode: int in 2:
			var body := box_2d(self, at(2, 2), size, CharacterBody2D.new())
			body.motion_mode = motion_mode
			var grid := put(WendwayGrid2D.new(), self)
			var agent := put(WendwayAgent2D.new(), body)
			for goal: Vector2 in [at(9, 2), at(4, 2)]:
				check(await walk(body, agent, goal, false), [size, motion_mode, body.position])
			body.free()
			grid.free()
	layer.free()


func test_a_character_that_fits_a_door_of_one_tile_gets_through_wherever_that_is() -> void:
	var layer := rooms_of_tiles()
	layer.position = Vector2(3, 5)
	box_2d(self, at(2, 2), Vector2(15, 15), CharacterBody2D.new())
	for door in range(1, 8):
		paint(layer, Rect2i(6, 1, 1, 7), WALL)
		layer.set_cell(Vector2i(6, door), 0, GROUND)
		check(put(WendwayGrid2D.new(), self).is_reachable(at(3, 3), at(9, 3)), door)


func test_how_a_character_moves_corrects_the_view() -> void:
	var layer := rooms_of_tiles(false)
	var grid := put(WendwayGrid2D.new(), self)
	var walker := person(self, Vector2(40, 125), 10, 10)
	check(grid.get_choices().side_view)
	check(await walk(walker, put(WendwayAgent2D.new(), walker), at(9, 1), false), walker.position)
	check(not grid.get_choices().side_view)
	walker.free()
	grid.free()
	grid = put(WendwayGrid2D.new(), self)
	check(grid.get_choices().mode == grid.MODE_TILES)
	var faller := person(self, at(2, 2), 10, 20)
	check(await walk(faller, put(WendwayAgent2D.new(), faller), at(10, 2)), faller.position)
	check(grid.get_choices().side_view)
	check(faller.is_on_floor())
	layer.free()


func test_a_small_character_that_comes_later_gets_finer_cells() -> void:
	var world := room()
	box_3d(world, Vector3(0, 2.6, 0), Vector3(0.4, 4, 2))
	person(world, Vector3(-6, 0, -6), 1, 2)
	await frames(2)
	var agent := put(WendwayAgent3D.new(), person(self, Vector3(-4, 0, 0), 0.3, 0.4))
	agent.set_destination(Vector3(4, 0, 0))
	near(agent.get_distance_left(), 8)


func test_a_character_that_grows_has_the_body_of_its_full_size() -> void:
	var grid := room().get_child(-1)
	var body := person(self, Vector3(-4, 0, 0), 2, 2.2)
	var agent := put(WendwayAgent3D.new(), body)
	for step in 30:
		body.scale = Vector3.ONE * lerpf(0.01, 1, step / 29.0)
		await frames(1)
	agent.set_destination(Vector3(4, 0, 0))
	check(agent.get_distance_left() > 12)
	check(grid.get_choices().bodies.size() == 1)


func test_agents_wait_for_a_first_bake_in_the_background() -> void:
	var grid := room().get_child(-1)
	grid.auto_bake = 2
	var heard := []
	for parent: Node in [put(WendwaySwarm3D.new(), self), self]:
		var body := person(parent, Vector3(-4, 0, 8), 0.8, 1.8)
		var agent := put(WendwayAgent3D.new(), body)
		agent.unreachable.connect(heard.append.bind(parent))
		check(await walk(body, agent, Vector3(4, 0, 8)))
		body.free()
		grid.get_parent().free()
		grid = room().get_child(-1)
		grid.auto_bake = 2
	check(heard.is_empty())


## It goes north, and the game changes its velocity as `drag` says.
func keeps_its_view(grid: Node, body: Node, drag: Callable) -> bool:
	var side_view: bool = grid.get_choices().side_view
	var agent := put(WendwayAgent2D.new(), body)
	agent.set_destination(at(2, 1))
	for frame in 40:
		await get_tree().physics_frame
		body.velocity = agent.steer(drag.call(body.velocity))
		body.move_and_slide()
	body.free()
	return grid.get_choices().side_view == side_view


func test_friction_a_bat_or_a_late_character_does_not_turn_the_view() -> void:
	var layer := rooms_of_tiles(false)
	var grid := put(WendwayGrid2D.new(), self)
	for drag: Callable in [func(way): return way * 0.9, func(way): return way + Vector2.DOWN * 10]:
		check(await keeps_its_view(grid, person(self, at(2, 4), 10, 10), drag))
	grid.free()
	grid = put(WendwayGrid2D.new(), self)
	var pawns := put(WendwayPawns2D.new(), grid)
	check(
		await keeps_its_view(
			grid, person(self, Vector2(40, 127), 10, 10), func(way): return way + Vector2(0, 980.0 / 60)
		)
	)
	pawns.free()
	grid.free()
	grid = put(WendwayGrid2D.new(), self)
	var hero := person(self, Vector2(160, 127), 10, 20)
	hero.velocity.y = 200
	await frames(1)
	hero.move_and_slide()
	check(grid.get_choices().side_view)
	check(await keeps_its_view(grid, person(self, at(2, 4), 10, 10), func(way): return way))
	layer.free()


func test_a_far_larger_character_that_comes_later_gets_coarser_cells() -> void:
	var world := room()
	person(world, Vector3(-6, 0, -6), 0.2, 1)
	await frames(2)
	var boss := put(WendwayAgent3D.new(), person(self, Vector3(-4, 0, 0), 2, 2.2))
	boss.set_destination(Vector3(4, 0, 0))
	check(boss.get_distance_left() > 12)
	check(boss.is_destination_reachable())


func test_a_grid_with_snapshots_gains_no_body() -> void:
	var grid := room().get_child(-1)
	var snapshot := WendwaySnapshot.new()
	grid.take_snapshot(snapshot)
	put(WendwayAgent3D.new(), person(self, Vector3(-4, 0, 0), 2, 2.2))
	await frames(2)
	check(grid.roll_back(snapshot))
