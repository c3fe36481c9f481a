extends "res://tests/tile_case.gd"
## Grids with bodies, and real physics bodies that follow their routes.


func jumper(unit: float) -> WendwayBody:
	var body := WendwayBody.new()
	body.jump_height = 1.5
	body.drop_height = 4
	for length: String in ["radius", "height", "step_height", "jump_height", "drop_height", "run_speed", "gravity"]:
		body.set(length, body.get(length) * unit)
	return body


func add_box(parent: Node, least: Vector3, size: Vector3) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	put(CollisionShape3D.new(), put(StaticBody3D.new(), parent, {"position": least + size / 2}), {"shape": shape})


func test_a_character_makes_the_jumps_that_its_agent_tells_it_to() -> void:
	var world: Node3D = put(Node3D.new(), self)
	for platform: Vector3 in [Vector3(0, -1, 0), Vector3(6, 0, 1), Vector3(12, -3, 0)]:
		add_box(world, platform, Vector3(4, 1, 4))
	var grid: WendwayGrid3D = put(WendwayGrid3D.new(), world, {"source_path": ^".."})
	grid.bodies.append(jumper(1))
	grid.bake()
	var character: CharacterBody3D = put(CharacterBody3D.new(), put(WendwaySwarm3D.new(), grid))
	var shape := CylinderShape3D.new()
	shape.radius = 0.4
	shape.height = 1.8
	character.position = Vector3(1, 0, 1)
	put(CollisionShape3D.new(), character, {"shape": shape, "position": Vector3.UP * 0.9})
	var agent: WendwayAgent3D = put(WendwayAgent3D.new(), character)
	var launches: Array[Vector3] = []
	agent.leap_started.connect(func(launch: Vector3) -> void: character.velocity.y = launch.y)
	agent.leap_started.connect(func(launch: Vector3) -> void: launches.append(launch))
	agent.velocity_computed.connect(
		func(wanted: Vector3) -> void:
			character.velocity = Vector3(wanted.x, character.velocity.y - 9.8 / 60, wanted.z)
			character.move_and_slide()
	)
	agent.set_destination(Vector3(15, -2, 2))
	await frames(420)
	check(
		character.position.distance_to(Vector3(15, -2, 2)) < 1 and launches.size() == 2, [character.position, launches]
	)


func test_tiles_are_baked_by_their_polygons_from_above() -> void:
	var layer := tile_layer()
	for tile in 25:
		@warning_ignore("integer_division")
		layer.set_cell(Vector2i(tile % 5, tile / 5), 0, GROUND)
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer, {"mover": WendwayMover.new()})
	grid.mover.body = WendwayBody.new()
	grid.mover.body.radius = 2
	grid.mover.body.height = 8
	grid.bake()
	var stands_at := func(place: Vector2) -> bool: return Array(grid.get_floors()).has(place)
	# The wall is a triangle that points down, until it is flipped.
	for flip: int in [0, TileSetAtlasSource.TRANSFORM_FLIP_V]:
		layer.set_cell(Vector2i(2, 2), 0, WALL, flip)
		grid.update_cell(Vector2i(2, 2))
		check(stands_at.call(Vector2(33.5, 46.5)) == (flip == 0) and stands_at.call(Vector2(33.5, 33.5)) == (flip != 0))
		check(stands_at.call(Vector2(5.5, 5.5)), "the rest of the level stays")


func test_a_platformer_is_jumped_up_the_screen() -> void:
	var layer := tile_layer()
	var wall := (layer.tile_set.get_source(0) as TileSetAtlasSource).get_tile_data(WALL, 0)
	wall.set_collision_polygon_one_way(0, 0, true)
	for x in 6:
		layer.set_cell(Vector2i(x, 5), 0, WALL)
		layer.set_cell(Vector2i(x + 8, 4), 0, WALL)
	var bodies: Array[WendwayBody] = [jumper(16)]
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), layer, {"side_view": true, "bodies": bodies})
	var route := grid.create_route()
	check(route.find(Vector2(20, 80), Vector2(200, 64)))
	var launch := route.get_launches()[route.get_gaits().find(WendwayRoute2D.GAIT_JUMP)]
	near(launch.y, -16 * sqrt(2 * 9.8 * 1.5))
	near(route.get_points()[-1].y, 64)
	check(launch.x > 0)
	var stranger := WendwayMover.new()
	stranger.body = jumper(15)
	expect_error("not among those that its grid was baked for")
	check(not route.set_mover(stranger))
