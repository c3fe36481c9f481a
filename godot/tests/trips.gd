extends "res://tests/case.gd"
## What the suites with physics bodies share: characters, and trips that many of them make at once.

const SPEED_3D := 4.0
const SPEED_2D := 200.0


class Runner:
	var body: Node
	var agent: Node
	var goal: Variant
	var has_gravity := true
	var frames := 0
	var is_done := false
	var lowest := INF
	var trail := []


func open(file: String) -> Node:
	var path := OS.get_environment("WENDWAY_DATA").path_join("godot/%s.tscn" % file)
	if not FileAccess.file_exists(path):
		is_skipped = true
		print("skipped: there is no " + path)
		return null
	return put(load(path).instantiate(), self)


## As the editor makes it.
func new_grid(scene: Node) -> Node:
	var grid := put(WendwayGrid3D.new() if scene is Node3D else WendwayGrid2D.new(), scene)
	grid.fit_to_scene()
	return grid


## From boxes, each its least corner and its size.
func world_of(boxes: Array[AABB]) -> WendwayGrid3D:
	var world := put(Node3D.new(), self)
	for box in boxes:
		var shape := BoxShape3D.new()
		shape.size = box.size
		put(CollisionShape3D.new(), put(StaticBody3D.new(), world, {"position": box.get_center()}), {"shape": shape})
	var grid := new_grid(world)
	grid.bake()
	return grid


## A capsule of a body's size with its feet at a place, which collides only with the level.
func character(body: WendwayBody, feet: Variant) -> Node:
	var is_3d := feet is Vector3
	var shape: Resource = CapsuleShape3D.new() if is_3d else CapsuleShape2D.new()
	shape.height = body.height
	shape.radius = body.radius
	var properties := {"position": feet, "collision_layer": 0, "collision_mask": 0xffff & ~8}
	properties.floor_max_angle = deg_to_rad(body.max_slope + 1)
	var made := put(CharacterBody3D.new() if is_3d else CharacterBody2D.new(), self, properties)
	var middle: Variant = made.up_direction * body.height / 2
	put(CollisionShape3D.new() if is_3d else CollisionShape2D.new(), made, {"shape": shape, "position": middle})
	return made


func runner(body: WendwayBody, from: Variant, to: Variant, agent: Node = null) -> Runner:
	var made := Runner.new()
	made.body = character(body, from)
	made.goal = to
	made.agent = agent if agent else (WendwayAgent3D.new() if to is Vector3 else WendwayAgent2D.new())
	made.body.add_child(made.agent)
	if agent:
		agent.target_position = to
	else:
		made.agent.speed = SPEED_3D if to is Vector3 else SPEED_2D
		made.agent.set_destination(to)
	return made


## The usual code of a character, with either kind of agent.
func drive(each: Runner) -> void:
	var body := each.body
	if each.has_gravity and not body.is_on_floor():
		body.velocity += body.get_gravity() / 60
	if each.agent.has_method("steer"):
		body.velocity = each.agent.steer(body.velocity)
	elif body is Node3D:
		var way: Vector3 = (each.agent.get_next_path_position() - body.position).slide(Vector3.UP)
		body.velocity = (way * 60).limit_length(SPEED_3D) + Vector3.UP * body.velocity.y
	else:
		body.velocity = ((each.agent.get_next_path_position() - body.position) * 60).limit_length(SPEED_2D)
	body.move_and_slide()


## Until each is within `near_enough` of its goal on the level, and less than `storey` above or below it.
func run(runners: Array, most_frames: int, near_enough: float, storey: float) -> void:
	for frame in most_frames:
		await get_tree().physics_frame
		var going := runners.filter(func(each: Runner) -> bool: return not each.is_done)
		for each: Runner in going:
			drive(each)
			each.frames += 1
			each.trail.append(each.body.position)
			each.lowest = minf(each.lowest, each.body.position.dot(each.body.up_direction))
			var left: Variant = each.goal - each.body.position
			var rise: float = left.dot(each.body.up_direction) if each.has_gravity else 0.0
			var has_landed: bool = each.body.is_on_floor() or not each.has_gravity
			each.is_done = (
				(left - each.body.up_direction * rise).length() <= near_enough and absf(rise) < storey and has_landed
			)
			if each.is_done:
				each.agent.set_physics_process(false)
		if going.is_empty():
			return


func failures(runners: Array) -> Array:
	var failed := runners.filter(func(each: Runner) -> bool: return not each.is_done)
	return failed.map(func(each: Runner) -> Array: return [each.trail[0], each.goal, each.body.position])
