extends Node2D
## An army of three sizes to select and order about, and a keep with a thin wall and a thick one.

const CELL := 16
const SIZE := Vector2i(60, 30)
const FORMATIONS: Array[String] = ["Block", "Heap", "Line", "As they stand"]

var grid := WendwayGrid2D.new()
var swarm := WendwaySwarm2D.new()
var order := WendwayOrder2D.new()
var radii := {}
var selected := PackedInt64Array()
## The breakable walls, by the ids of their features.
var walls := {}
var drag_start := Vector2.ZERO
var pointer := Vector2.ZERO
var is_selecting := false


func _ready() -> void:
	add_child(grid)
	grid.set_floors(Vector2i.ZERO, SIZE, [])
	for y in SIZE.y:
		for x in SIZE.x:
			if x == 22 and absi(y - 15) > 2 or x >= 44 and x < 56 and y in [8, 21]:
				grid.set_floor(Vector2i(x, y), 0)
	add_wall(Rect2(44, 9, 3, 12), 12.0)
	add_wall(Rect2(55, 9, 1, 12), 2.0)
	grid.add_child(swarm)
	swarm.breaking.connect(attack)
	muster(1, Vector2i(2, 10), Vector2i(5, 8))
	muster(2, Vector2i(9, 8), Vector2i(2, 7))
	muster(3, Vector2i(15, 11), Vector2i(2, 3))
	add_controls()
	selected = swarm.get_agents()
	swarm.order_move(selected, Vector2(33, 15) * CELL, order)


func _process(_delta: float) -> void:
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		pointer = make_input_local(event).position
	if event is not InputEventMouseButton or event.button_index not in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		return
	is_selecting = event.pressed and event.button_index == MOUSE_BUTTON_LEFT
	if event.pressed:
		drag_start = pointer
	elif event.button_index == MOUSE_BUTTON_LEFT:
		select(dragged_box())
	elif not selected.is_empty():
		command(event.shift_pressed, event.ctrl_pressed)


func _draw() -> void:
	for middle in grid.get_floors():
		draw_rect(Rect2(middle - Vector2.ONE * CELL / 2, Vector2.ONE * CELL), Color(0.3, 0.32, 0.36))
	for wall: WendwayBlocker2D in walls.values():
		draw_rect(Rect2(wall.position - wall.size / 2, wall.size), Color.PERU)
	for agent in swarm.get_agents():
		var view := swarm.get_agent(agent)
		draw_circle(view.position, radii[agent], Color.GOLD if agent in selected else Color.SALMON)
		draw_line(view.position, view.position + view.facing * radii[agent], Color.BLACK)
	if is_selecting:
		draw_rect(dragged_box(), Color.WHITE, false)


func dragged_box() -> Rect2:
	return Rect2(drag_start, pointer - drag_start).abs()


func select(box: Rect2) -> void:
	selected.clear()
	for agent in swarm.get_agents():
		if box.grow(radii[agent]).has_point(swarm.get_agent(agent).position):
			selected.append(agent)


func command(is_queued: bool, is_a_patrol: bool) -> void:
	order.is_queued = is_queued
	order.facing = pointer - drag_start if pointer.distance_to(drag_start) > CELL else Vector2.ZERO
	if is_a_patrol:
		swarm.order_patrol(selected, [drag_start], order)
	else:
		swarm.order_move(selected, drag_start, order)


## The swarm only says which wall an agent waits before. Breaking it is the game's part.
func attack(_agent: int, feature: int) -> void:
	await get_tree().create_timer(grid.get_breakable(feature).seconds).timeout
	if walls.has(feature):
		walls[feature].queue_free()
		walls.erase(feature)


func add_wall(cells: Rect2, seconds: float) -> void:
	var wall := WendwayBlocker2D.new()
	wall.position = cells.get_center() * CELL
	wall.size = cells.size * CELL
	grid.add_child(wall)
	grid.set_breakable(wall.get_feature_id(), seconds)
	walls[wall.get_feature_id()] = wall


func muster(width: int, corner: Vector2i, count: Vector2i) -> void:
	var behaviour := WendwayGroup.new()
	behaviour.mover = WendwayMover.new()
	behaviour.mover.size = width
	swarm.radius = 0.36 * width * CELL
	var places := PackedVector2Array()
	for place in count.x * count.y:
		var cell := corner + Vector2i(place % count.x, place / count.x) * width
		places.append((Vector2(cell) + Vector2.ONE / 2) * CELL)
	for agent in swarm.add_agents(places, swarm.add_group(behaviour)):
		radii[agent] = swarm.radius


func add_controls() -> void:
	var caption := Label.new()
	caption.text = "Left drag: select. Right click: order. Right drag: face that way. Shift: queue. Ctrl: patrol."
	caption.position = Vector2(8, SIZE.y * CELL + 2)
	add_child(caption)
	var row := HBoxContainer.new()
	row.position = caption.position + Vector2(0, 26)
	add_child(row)
	var formation := OptionButton.new()
	for label in FORMATIONS:
		formation.add_item(label)
	formation.item_selected.connect(func(index: int) -> void: order.formation = index)
	row.add_child(formation)
