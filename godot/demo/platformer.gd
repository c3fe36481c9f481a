extends Node2D
## A character who jumps, drops and climbs to wherever you click.

const SOLIDS: Array[Rect2] = [
	Rect2(0, 500, 380, 44), Rect2(480, 500, 480, 44), Rect2(620, 420, 120, 80), Rect2(60, 170, 240, 24)
]
const ONE_WAY: Array[Rect2] = [Rect2(780, 340, 160, 8), Rect2(560, 260, 150, 8), Rect2(350, 200, 140, 8)]

var hero := CharacterBody2D.new()
var agent := WendwayAgent2D.new()


func _ready() -> void:
	for rect in SOLIDS + ONE_WAY:
		add_box(StaticBody2D.new(), rect, Color.SLATE_GRAY).one_way_collision = rect in ONE_WAY
	var ladder := Area2D.new()
	ladder.add_to_group("ladders")
	add_box(ladder, Rect2(880, 340, 20, 160), Color.BURLYWOOD.darkened(0.3))
	add_box(hero, Rect2(-9, -36, 18, 36), Color.GOLD)
	hero.position = Vector2(240, 500)

	var grid := WendwayGrid2D.new()
	add_child(grid)
	grid.fit_to_scene()
	grid.side_view = true
	grid.ladder_group = "ladders"
	grid.debug_draw = true
	grid.bodies[0].jump_height = 100
	grid.bodies[0].drop_height = 400
	grid.bodies[0].climb_speed = 150
	grid.bake()

	agent.speed = 200
	agent.debug_draw = true
	hero.add_child(agent)
	agent.set_destination(Vector2(100, 170))
	var caption := Label.new()
	caption.text = "Click: send the character there."
	caption.position = Vector2(12, 8)
	add_child(caption)


func _physics_process(delta: float) -> void:
	if not hero.is_on_floor():
		hero.velocity += hero.get_gravity() * delta
	hero.velocity = agent.steer(hero.velocity)
	hero.move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		agent.set_destination(get_global_mouse_position())


func add_box(body: CollisionObject2D, rect: Rect2, colour: Color) -> CollisionShape2D:
	var collider := CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = rect.size
	collider.position = rect.get_center()
	var paint := ColorRect.new()
	paint.position = rect.position
	paint.size = rect.size
	paint.color = colour
	paint.mouse_filter = Control.MOUSE_FILTER_IGNORE
	body.add_child(collider)
	body.add_child(paint)
	add_child(body)
	return collider
