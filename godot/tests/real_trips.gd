extends "res://tests/trips.gd"
## Physics bodies on the levels of Godot's demo projects, with a new grid's settings, when WENDWAY_DATA has them.


## A hundred trips between the middles of polygons, all of which the engine's navigation joins.
func joined_trips(region: Node, server: Object) -> Array:
	var mesh: Resource = region.navigation_mesh if region is Node3D else region.navigation_polygon
	var middle_of := func(number: int) -> Variant:
		var corners: PackedInt32Array = mesh.get_polygon(number % mesh.get_polygon_count())
		return region.to_global((mesh.vertices[corners[0]] + mesh.vertices[corners[1]] + mesh.vertices[corners[2]]) / 3)
	var map: RID = region.get_navigation_map()
	# The server builds its map on another thread.
	while server.map_get_path(map, middle_of.call(0), middle_of.call(1), true).is_empty():
		await frames(1)
	var random := RandomNumberGenerator.new()
	random.seed = 21
	var trips := []
	while trips.size() < 100:
		var ends := [middle_of.call(random.randi()), middle_of.call(random.randi())]
		if ends[0] != ends[1] and server.map_get_path(map, ends[0], ends[1], true)[-1].distance_to(ends[1]) < 0.1:
			trips.append(ends)
	return trips


## A trip that is never done counts for as long as it was waited for.
func judge_race(title: String, ours: Array, theirs: Array, handicap := 1.0) -> void:
	var in_all := Vector2i.ZERO
	var where_both_did := Vector2i.ZERO
	for trip in ours.size():
		var times := Vector2i(ours[trip].frames, theirs[trip].frames)
		in_all += times
		where_both_did += times * int(ours[trip].is_done and theirs[trip].is_done)
	var done := Vector2i(100 - failures(ours).size(), 100 - failures(theirs).size())
	print(
		(
			"%s, ours and NavigationAgent's: %s trips done in %s frames; %s where both did"
			% [title, done, in_all, where_both_did]
		)
	)
	check(done.x >= 98, failures(ours))
	check(in_all.x <= handicap * in_all.y, in_all)


## Each gets a swarm of its own, as they pass through each other and share their goals.
func join_swarms(runners: Array, grid: Node) -> void:
	for each: Runner in runners:
		var group := WendwayGroup.new()
		group.mover = grid.mover
		var swarm := put(WendwaySwarm3D.new() if grid is Node3D else WendwaySwarm2D.new(), grid, {"group": group})
		each.agent.swarm_path = swarm.get_path()
	# An agent joins in its first frame, and has an answer after the swarm's next step.
	await frames(mini(runners.size(), 1))


func test_navigation_3d(in_swarms := false) -> void:
	var scene := open("navigation_3d")
	if not scene:
		return
	var region: NavigationRegion3D = scene.get_node("NavigationRegion3D")
	var grid := new_grid(scene)
	(region.get_node("LevelMesh") as MeshInstance3D).create_trimesh_collision()
	grid.bake()
	var ours := []
	var theirs := []
	await frames(2)
	for ends: Array in await joined_trips(region, NavigationServer3D):
		ours.append(runner(grid.bodies[0], ends[0], ends[1]))
		var agent := NavigationAgent3D.new()
		# The mesh floats above the ground, and the engine's agent measures in all three dimensions.
		agent.path_height_offset = 0.3
		agent.path_desired_distance = 0.3
		agent.target_desired_distance = 0.1
		theirs.append(runner(grid.bodies[0], ends[0], ends[1], agent))
	for each: Runner in ours + theirs:
		each.body.move_and_collide(Vector3.DOWN)
	await join_swarms(ours if in_swarms else [], grid)
	await run(ours + theirs, 1200, 0.3, 0.8)
	judge_race("navigation_3d", ours, theirs)
	var fallen := ours.filter(func(each: Runner) -> bool: return longest_fall(each) > 0.8)
	check(
		fallen.is_empty(),
		fallen.map(func(each: Runner) -> Array: return [each.trail[0], each.goal, longest_fall(each)])
	)


## How far it has sunk in a third of a second more than it has gone along.
func longest_fall(each: Runner) -> float:
	var longest := 0.0
	for frame in range(40, each.trail.size()):
		var moved: Vector3 = each.trail[frame] - each.trail[frame - 20]
		longest = maxf(longest, -moved.y - moved.slide(Vector3.UP).length())
	return longest if each.lowest > -1 else INF


func test_navigation_2d(in_swarms := false) -> void:
	var scene := open("navigation_2d")
	if not scene:
		return
	var region: NavigationRegion2D = scene.get_node("NavigationRegion2D")
	var grid := new_grid(scene)
	grid.bake()
	var ours := []
	var theirs := []
	for ends: Array in await joined_trips(region, NavigationServer2D):
		ours.append(runner(grid.bodies[0], ends[0], ends[1]))
		var agent := NavigationAgent2D.new()
		agent.path_desired_distance = 2
		agent.target_desired_distance = 2
		theirs.append(runner(grid.bodies[0], ends[0], ends[1], agent))
	for each: Runner in ours + theirs:
		each.has_gravity = false
		# From above, a character is where its shape is.
		each.body.get_child(0).position = Vector2.ZERO
	await join_swarms(ours if in_swarms else [], grid)
	await run(ours + theirs, 900, 4, 1)
	# A lone agent ties with the engine's here. A swarm's routes turn at the middles of cells.
	judge_race("navigation_2d", ours, theirs, 1.025 if in_swarms else 1.0)
	var farthest := 0.0
	for each: Runner in ours:
		for frame in range(0, each.trail.size(), 3):
			var on_the_mesh := NavigationServer2D.map_get_closest_point(region.get_navigation_map(), each.trail[frame])
			farthest = maxf(farthest, on_the_mesh.distance_to(each.trail[frame]))
	check(farthest <= region.navigation_polygon.agent_radius, farthest)


func jump_about(title: String, grid: Node, near_enough: float, in_swarms: bool) -> void:
	grid.bake()
	var places: Variant = grid.create_scout().random_points(21, 4000, true)
	var route: Object = grid.create_route()
	var runners := []
	var leaps := 0
	var longest := 0.0
	grid.mover = WendwayMover.new()
	grid.mover.speed = SPEED_3D if grid is Node3D else SPEED_2D
	route.set_mover(grid.mover)
	for index in range(0, places.size(), 2):
		if runners.size() < 100 and route.find(places[index], places[index + 1]):
			runners.append(runner(grid.bodies[0], places[index], places[index + 1]))
			leaps += route.get_gaits().count(route.GAIT_JUMP) + route.get_gaits().count(route.GAIT_DROP)
			longest = maxf(longest, route.get_seconds())
	await join_swarms(runners if in_swarms else [], grid)
	await run(runners, int(90 * longest) + 300, near_enough, grid.bodies[0].height / 2)
	print(
		(
			"%s: %d of %d trips done, with %d leaps"
			% [title, runners.size() - failures(runners).size(), runners.size(), leaps]
		)
	)
	check(runners.size() == 100 and leaps > 100 and failures(runners).size() <= 5, failures(runners))


func test_platformer_3d(in_swarms := false) -> void:
	var scene := open("platformer_3d")
	if scene:
		var grid := new_grid(scene)
		grid.bodies[0].jump_height = 2.5
		grid.bodies[0].drop_height = 8
		await jump_about("platformer_3d", grid, 0.4, in_swarms)


func test_side_view_2d(in_swarms := false) -> void:
	var scene := open("side_view_2d")
	if scene:
		var grid := new_grid(scene)
		grid.side_view = true
		grid.bodies[0].jump_height = 150
		grid.bodies[0].drop_height = 600
		await jump_about("side_view_2d", grid, 8, in_swarms)


func test_navigation_3d_in_a_swarm() -> void:
	await test_navigation_3d(true)


func test_navigation_2d_in_a_swarm() -> void:
	await test_navigation_2d(true)


func test_platformer_3d_in_a_swarm() -> void:
	await test_platformer_3d(true)


func test_side_view_2d_in_a_swarm() -> void:
	await test_side_view_2d(true)
