extends Node2D
## A level of rooms and doors for the 2D demos, with a caption. A right click builds or removes a wall.

const CELL := 16
const SIZE := Vector2i(60, 30)

var grid := WendwayGrid2D.new()
var caption := Label.new()


func _enter_tree() -> void:
	add_child(grid)
	grid.set_floors(Vector2i.ZERO, SIZE, [])
	for y in SIZE.y:
		for x in SIZE.x:
			if x % 12 == 11 and (y + x / 3) % 10 > 1 or y % 10 == 9 and x % 12 not in [4, 5]:
				grid.set_floor(Vector2i(x, y), 0)
	caption.position = Vector2(8, SIZE.y * CELL + 2)
	add_child(caption)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_RIGHT:
		var cell := grid.cell_at(get_global_mouse_position())
		grid.set_floor(cell, 0 if grid.get_cost(cell) > 0 else 1)
		queue_redraw()
	elif event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		clicked(get_global_mouse_position())


func _draw() -> void:
	for middle in grid.get_floors():
		draw_rect(Rect2(middle - Vector2.ONE * CELL / 2, Vector2.ONE * CELL), Color(0.3, 0.32, 0.36))


func clicked(_place: Vector2) -> void:
	pass
