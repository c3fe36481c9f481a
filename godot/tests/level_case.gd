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


func bends(grid: Node, from: Variant, to: Variant) -> int:
	return grid.find_route(from, to, false, true).size() - 2


## Unlike awaiting `baked`, it leaves the grid free to be freed.
func settled(grid: Node) -> void:
	while grid.is_baking():
		await frames(1)
