extends "res://tests/trips.gd"
## What an agent node does alike with a swarm and without.

const FLAT := AABB(Vector3(-15, -1, -5), Vector3(30, 1, 10))


## The same trip, for one that is alone and for one in a swarm. They pass through each other.
func pair(grid: Node, from: Vector3, to: Vector3) -> Array:
	var both := [runner(grid.bodies[0], from, to), runner(grid.bodies[0], from, to)]
	both[1].agent.swarm_path = put(WendwaySwarm3D.new(), grid).get_path()
	return both


func play(runners: Array, count: int) -> void:
	for frame in count:
		await get_tree().physics_frame
		runners.map(drive)


func count_of(event: Signal) -> Array:
	var times := []
	event.connect(func() -> void: times.append(true))
	return times


func jumpers_world(boxes: Array[AABB]) -> WendwayGrid3D:
	var grid := world_of(boxes)
	grid.bodies[0].jump_height = 1.2
	grid.bodies[0].drop_height = 2
	grid.bake()
	return grid


func test_a_flight_of_stairs_takes_little_longer_than_walking_it() -> void:
	for flight: Array in [[0.1, 0.3], [0.15, 0.3], [0.2, 0.25], [0.23, 0.6]]:
		var steps: Array[AABB] = [FLAT]
		for step in 12:
			steps.append(
				AABB(Vector3(flight[1] * step, 0, -5), Vector3(15 - flight[1] * step, flight[0] * (step + 1), 10))
			)
		var grid := world_of(steps)
		var ends := [Vector3(-1, 0, 0), Vector3(12 * flight[1] + 1, 12 * flight[0], 1)]
		var runners := pair(grid, ends[0], ends[1]) + pair(grid, ends[1], ends[0])
		await run(runners, 300, 0.15, 0.1)
		var walking: float = 60 * (ends[1] - ends[0]).slide(Vector3.UP).length() / SPEED_3D
		var times := runners.map(func(each: Runner) -> float: return snappedf(each.frames / walking, 0.01))
		print("stairs of %s take %s times as long as walking" % [flight, times])
		check(failures(runners).is_empty() and times.max() <= 1.3, [flight, times, failures(runners)])
		for each: Runner in runners:
			check(each.trail.all(func(at: Vector3) -> bool: return at.y < ends[1].y + 0.1), flight)
		for child in get_children():
			child.free()


func test_it_stops_at_the_same_place_and_says_so_once_for_each_call() -> void:
	var both := pair(world_of([FLAT]), Vector3(-3, 0, 0), Vector3(3, 0, 1))
	var heard := both.map(func(each: Runner) -> Array: return count_of(each.agent.arrived))
	for call in 3:
		await play(both, 130)
		for index in 2:
			check(heard[index].size() == call + 1, [index, heard])
			check(both[index].body.position.distance_to(Vector3(3, 0, 1)) < 0.12, both[index].body.position)
			both[index].agent.set_destination(Vector3(3, 0, 1))


func test_it_goes_near_a_goal_that_is_cut_off() -> void:
	var grid := world_of([FLAT, AABB(Vector3(18, -1, -5), Vector3(4, 1, 10))])
	var both := pair(grid, Vector3(10, 0, 0), Vector3(20, 0, 3))
	var refused := both.map(func(each: Runner) -> Array: return count_of(each.agent.unreachable))
	var arrived := both.map(func(each: Runner) -> Array: return count_of(each.agent.arrived))
	await play(both, 150)
	for index in 2:
		var agent: WendwayAgent3D = both[index].agent
		check(both[index].body.position.distance_to(Vector3(14.5, 0, 3)) < 0.4, both[index].body.position)
		check(refused[index].size() == 1 and arrived[index].is_empty(), [index, refused, arrived])
		check(
			(
				agent.get_state() == WendwaySwarm3D.NO_ROUTE
				and agent.is_finished()
				and not agent.is_destination_reachable()
			)
		)


func test_a_speed_of_0_stands_still_and_a_knock_is_left_alone() -> void:
	var both := pair(world_of([FLAT]), Vector3(-12, 0, 0), Vector3(12, 0, 0))
	await play(both, 30)
	for each: Runner in both:
		each.agent.speed = 0
	await play(both, 2)
	var before := both.map(func(each: Runner) -> Vector3: return each.body.position)
	await play(both, 30)
	for index in 2:
		check(both[index].body.position.distance_to(before[index]) < 0.001)
		both[index].agent.speed = 4
		both[index].body.velocity = Vector3(0, 4, 4)
	await play(both, 45)
	for each: Runner in both:
		check(each.body.position.z > 2.8, each.body.position)
	await run(both, 500, 0.15, 0.1)
	check(failures(both).is_empty(), failures(both))


func test_one_that_touches_a_solid_target_has_arrived() -> void:
	var grid := world_of([FLAT])
	var player := character(grid.bodies[0], Vector3(3, 0, 0))
	player.collision_layer = 1
	var both := pair(grid, Vector3(-3, 0, 0), player.position)
	var chaser := runner(grid.bodies[0], Vector3(8, 0, 1), Vector3.ZERO)
	chaser.agent.clear_destination()
	chaser.agent.swarm_path = put(WendwaySwarm3D.new(), grid, {"target_path": player.get_path()}).get_path()
	var all := both + [chaser]
	var arrived := all.map(func(each: Runner) -> Array: return count_of(each.agent.arrived))
	var stuck := all.map(func(each: Runner) -> Array: return count_of(each.agent.stuck))
	await play(all, 300)
	check(arrived == [[true], [true], [true]] and stuck == [[], [], []], [arrived, stuck])


func test_a_jump_survives_any_frame_that_is_skipped() -> void:
	var grid := jumpers_world(
		[AABB(Vector3(-5, -1, -2), Vector3(4, 1, 4)), AABB(Vector3(1.5, -1, -2), Vector3(4, 1.5, 4))]
	)
	var runners := []
	for skipped in 40:
		runners += pair(grid, Vector3(-2, 0, 0), Vector3(4, 0.5, 0))
	for frame in 150:
		await get_tree().physics_frame
		for index in runners.size():
			if floori(index / 2.0) != frame - 5:
				drive(runners[index])
	var lost := runners.filter(func(each: Runner) -> bool: return each.body.position.distance_to(each.goal) > 0.2)
	check(lost.is_empty(), lost.map(func(each: Runner) -> Array: return [runners.find(each), each.body.position]))


func test_solid_bodies_jump_in_turn_and_those_that_do_not_fit_wait() -> void:
	for side: float in [6.0, 2.4]:
		var island := AABB(Vector3(1, -1, -side / 2), Vector3(side, 1, side))
		var grid := jumpers_world([AABB(Vector3(-11, -1, -3), Vector3(10, 1, 6)), island])
		var swarm := put(WendwaySwarm3D.new(), grid)
		var all := []
		for number in 20:
			all.append(runner(grid.bodies[0], Vector3(-3 - floori(number / 4.0), 0, number % 4 - 1.5), Vector3.ZERO))
			all[-1].agent.clear_destination()
			all[-1].agent.swarm_path = swarm.get_path()
			all[-1].body.collision_layer = 2
		var counts := []
		for target: Vector3 in [island.get_center() + Vector3.UP / 2, Vector3(-7, 0, 0)]:
			swarm.set_targets([target])
			await play(all, 2400)
			counts.append(all.filter(func(each: Runner) -> bool: return each.body.position.x > 0).size())
		print("of 20, %s are on an island %s wide after the way there and back" % [counts, side])
		check(all.all(func(each: Runner) -> bool: return each.body.position.y > -0.1), side)
		check(counts[0] >= (20 if side > 5 else 3) and counts[1] == 0, [side, counts])
		for child in get_children():
			child.free()


func test_a_trampoline_throws_it_onto_a_roof() -> void:
	var grid := world_of([FLAT, AABB(Vector3(5, 0, -5), Vector3(10, 4, 10))])
	put(WendwayHelperEdge3D.new(), grid, {"position": Vector3(2, 0, 0), "end": Vector3(5, 4, 0), "launch_speed": 11})
	var both := pair(grid, Vector3(-2, 0, 0), Vector3(10, 4, 2))
	await run(both, 300, 0.15, 0.1)
	check(failures(both).is_empty(), failures(both))
	expect_error("rises by 0.82")
	put(WendwayHelperEdge3D.new(), grid, {"position": Vector3(2, 0, 2), "end": Vector3(5, 4, 0), "launch_speed": 4})


func test_restoring_a_swarm_gives_each_node_its_saved_self() -> void:
	var grid := world_of([FLAT])
	var swarm := put(WendwaySwarm3D.new(), grid)
	var goals := [Vector3(9, 0, -3), Vector3(-9, 0, 3)]
	var spawn := func(at: Vector3, goal: Vector3) -> Runner:
		var made := runner(grid.bodies[0], at, goal)
		made.agent.swarm_path = swarm.get_path()
		return made
	var old := goals.map(func(goal: Vector3) -> Runner: return spawn.call(goal * Vector3(0, 0, 1), goal))
	await play(old, 30)
	var save: PackedByteArray = swarm.save()
	var again := []
	for index: int in [1, 0]:
		again.append(spawn.call(old[index].body.position, goals[index]))
		again[-1].agent.clear_destination()
		old[index].body.free()
	await play(again, 2)
	check(swarm.restore(save))
	await run(again, 200, 0.15, 0.1)
	check(failures(again).is_empty() and swarm.get_agent_count() == 2, failures(again))


func test_thirty_enemies_follow_the_player_over_a_ferry_and_a_lift() -> void:
	var scene := put(load("res://chase.tscn").instantiate(), self)
	var on_the_tower := func(body: Node3D) -> bool: return body.position.x > 18 and body.position.y > 3.9
	var seconds := 0
	while seconds < 180 and not scene.enemies.all(on_the_tower):
		await frames(60)
		seconds += 1
	print("%d of 30 are on the tower after %d s" % [scene.enemies.filter(on_the_tower).size(), seconds])
	check(on_the_tower.call(scene.player), scene.player.position)
	check(scene.enemies.all(on_the_tower), scene.enemies.map(func(body: Node3D) -> Vector3: return body.position))
	var vehicle: WendwayVehicle3D = scene.find_children("*", "WendwayVehicle3D", true, false)[0]
	check(vehicle.get_feature_id() > 0 and vehicle.get_problems().is_empty())
	expect_error("period is 1.0 s")
	vehicle.period = 1
	vehicle.refresh()
	check(vehicle.get_problems().size() == 1)


func test_a_ferry_seen_from_above_carries_its_rider() -> void:
	var grid := level("..______..")
	var ferry := put(AnimatableBody2D.new(), grid, {"position": Vector2(112, 8), "sync_to_physics": false})
	var deck := RectangleShape2D.new()
	deck.size = Vector2(32, 16)
	put(CollisionShape2D.new(), ferry, {"shape": deck})
	put(WendwayVehicle2D.new(), ferry, {"stops": PackedVector2Array([at(1, 0), at(8, 0)])})
	var floating := {"position": at(0, 0), "motion_mode": CharacterBody2D.MOTION_MODE_FLOATING}
	var hero := put(CharacterBody2D.new(), self, floating)
	var agent := put(WendwayAgent2D.new(), hero, {"speed": 24})
	agent.set_destination(at(9, 0))
	var has_got_wet := false
	for frame in 700:
		await get_tree().physics_frame
		# It comes from the far side, stays, and goes back.
		ferry.position.x = clampf(absf(frame - 200) - 32, 48, 112)
		hero.velocity = agent.steer(hero.velocity)
		hero.move_and_slide()
		has_got_wet = has_got_wet or absf(hero.position.x - 80) < 48 and hero.position.distance_to(ferry.position) > 17
	check(agent.is_at_destination() and not has_got_wet, hero.position)
