extends Node2D
## A skirmish on hexagons, with fog. Blue moves one pawn, and then all of red takes a step.

const SIZE := Vector2i(25, 14)
const CELL := 37.0
const POINTS := 4.0
const SIGHT := 7.0
const BLUE := 0
const RED := 1

var grid := WendwayGrid2D.new()
var pawns := WendwayPawns2D.new()
var chosen := 0
var moves := {}
var seen := {}
var explored := {}


func _ready() -> void:
	grid.hexagons = 1
	grid.cell_size = Vector2.ONE * CELL
	grid.position = Vector2(8, 8)
	add_child(grid)
	grid.add_child(pawns)
	pawns.zone_stops = true
	pawns.pays_for_cell_entered = true
	lay_ground()
	for row: int in [3, 6, 10]:
		chosen = pawns.add(Vector2i(5, row), BLUE)
		pawns.add(Vector2i(9 + row, 13 - row), RED)
	var caption := Label.new()
	caption.text = "Click a blue pawn, and then a lit cell to move it or a red neighbour to take that. Woods cost 2."
	caption.position = Vector2(8, 482)
	add_child(caption)
	look_round()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		clicked(grid.cell_at(get_global_mouse_position()))


func _draw() -> void:
	for cell: Vector2i in explored:
		var colours: Array[Color] = [Color(0.2, 0.2, 0.24), Color(0.62, 0.6, 0.45), Color(0.3, 0.5, 0.3)]
		var colour := colours[int(grid.get_cost(cell))]
		var is_a_move: bool = cell in moves and moves[cell].can_stop
		colour = colour.lerp(Color.LIGHT_SKY_BLUE, 0.4) if is_a_move else colour
		draw_colored_polygon(corners_of(cell), colour if cell in seen else colour.darkened(0.55))
	for id in pawns.get_pawns():
		var pawn := pawns.get_pawn(id)
		if pawn.cell in seen:
			draw_circle(grid.position_of(pawn.cell), 14 if id == chosen else 12, Color.WHITE)
			draw_circle(grid.position_of(pawn.cell), 11, Color.ROYAL_BLUE if pawn.team == BLUE else Color.CRIMSON)


func lay_ground() -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.35
	for y in SIZE.y:
		for x in SIZE.x:
			var is_rock := noise.get_noise_2d(x, y) > 0.35 and x != 5 and x + y != 22
			grid.set_floor(Vector2i(x, y), 0 if is_rock else 2 if noise.get_noise_2d(x, y) < -0.25 else 1)


func corners_of(cell: Vector2i) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for corner in 6:
		corners.append(grid.position_of(cell) + Vector2.UP.rotated(corner * TAU / 6) * CELL * 0.56)
	return corners


func clicked(cell: Vector2i) -> void:
	var other := pawns.pawn_at(cell)
	if other != 0 and pawns.get_pawn(other).team == BLUE:
		chosen = other
	elif other != 0 and pawns.get_route(chosen, cell).size() == 1:
		pawns.remove(other)
		move_red()
	elif cell in moves and moves[cell].can_stop:
		pawns.place(chosen, cell)
		move_red()
	look_round()


func move_red() -> void:
	for id in pawns.get_pawns():
		if pawns.get_pawn(id).team == RED:
			pawns.set_goal(id, pawns.get_pawn(chosen).cell)
	pawns.take_turn()


func look_round() -> void:
	moves = pawns.get_range(chosen, POINTS)
	seen.clear()
	for id in pawns.get_pawns():
		if pawns.get_pawn(id).team == BLUE:
			for cell in pawns.get_seen(pawns.get_pawn(id).cell, SIGHT):
				seen[cell] = true
	explored.merge(seen)
	queue_redraw()
