extends "res://roads.gd"

var convoys := WendwayConvoys2D.new()
var route: WendwayGraphRoute2D
var driven := 0.0


func _ready() -> void:
	convoys.length = 1500
	graph.add_child(convoys)
	set_out()


func _physics_process(delta: float) -> void:
	driven += 160 * delta
	if driven > route.get_length() + 100:
		set_out()


func _unhandled_input(event: InputEvent) -> void:
	if is_click(event):
		set_out()


func _draw() -> void:
	draw_polyline(route.get_positions(), Color.ORCHID, 5)
	for truck in 4:
		var distance := driven - 28 * truck
		draw_set_transform(route.sample(distance), route.heading_at(distance).angle())
		draw_rect(Rect2(-11, -6, 22, 12), Color.GOLD)


func set_out() -> void:
	convoys.seed += 1
	route = convoys.plan()[0]
	convoys.remember(route)
	driven = 0
	caption.text = (
		"Click for the next mission. This one is %d long, for %d wanted." % [route.get_length(), convoys.length]
	)
