extends Node2D
## A network of roads for the graph demos, with starts on the left, ends on the right, and a caption.

const COLUMNS := 9
const ROWS := 5

var graph := WendwayGraph2D.new()
var caption := Label.new()


func _enter_tree() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 4
	for index in COLUMNS * ROWS:
		var place := Vector2i(index % COLUMNS, index / COLUMNS)
		var crossing := WendwayConvoyNode2D.new()
		crossing.name = str(index)
		crossing.position = Vector2(60, 50) + Vector2(place) * 105 + Vector2.from_angle(random.randf() * TAU) * 25
		crossing.flags = 1 if place.x == 0 else 2 if place.x == COLUMNS - 1 else 4
		var next: Array[NodePath] = []
		if place.x > 0:
			next.append(NodePath("../%d" % (index - 1)))
		if place.y > 0 and random.randf() < 0.7:
			next.append(NodePath("../%d" % (index - COLUMNS)))
		crossing.next = next
		graph.add_child(crossing)
	graph.debug_draw = true
	add_child(graph)
	caption.position = Vector2(8, 514)
	add_child(caption)


func _process(_delta: float) -> void:
	queue_redraw()


func is_click(event: InputEvent) -> bool:
	return event is InputEventMouseButton and event.pressed
