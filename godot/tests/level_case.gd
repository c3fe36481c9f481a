extends "res://tests/tile_case.gd"
## Bodies and grids for the suites that bake scenes.


func box_3d(parent: Node, middle: Vector3, size: Vector3, body: Node = StaticBody3D.new()) -> Node:
	var shape := BoxShape3D.new()
	shape.size = size
	put(CollisionShape3D.new(), put(body, parent, {"position": middle}), {"shape": shape})
	return body


func box_2d(parent: Node, middle: Vector2, size: Vector2, body: Node = StaticBody2D.new()) -> Node:
	var shape := RectangleShape2D.new()
	shape.size = size
	put(CollisionShape2D.new(), put(body, parent, {"position": middle}), {"shape": shape})
	return body


func fitted(world: Node) -> Node:
	var grid := put(WendwayGrid3D.new() if world is Node3D else WendwayGrid2D.new(), world)
	grid.fit_to_scene()
	check(grid.bake(), grid.get_bake_problem())
	return grid


## A capsule, or in 2D a rectangle, whose origin is its middle.
func person(parent: Node, feet: Variant, width: float, height: float) -> Node:
	if feet is Vector2:
		return box_2d(parent, feet + Vector2.UP * height / 2, Vector2(width, height), CharacterBody2D.new())
	var shape := CapsuleShape3D.new()
	shape.height = height
	shape.radius = width / 2
	var body := put(CharacterBody3D.new(), parent, {"position": feet + Vector3.UP * height / 2})
	put(CollisionShape3D.new(), body, {"shape": shape})
	return body


func paint(layer: TileMapLayer, area: Rect2i, tile: Vector2i) -> void:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			layer.set_cell(Vector2i(x, y), 0, tile)


## Until a condition holds, for at most so many frames after any bake has ended.
func comes_true(grid: Node, condition: Callable, most_frames := 60) -> bool:
	for frame in most_frames:
		await frames(1)
		await settled(grid)
		if condition.call():
			return true
	return false


func bends(grid: Node, from: Variant, to: Variant) -> int:
	return grid.find_route(from, to, false, true).size() - 2


## Unlike awaiting `baked`, it leaves the grid free to be freed.
func settled(grid: Node) -> void:
	while grid.is_baking():
		await frames(1)
