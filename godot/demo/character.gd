extends Node3D
## A character who walks, jumps and takes a lift to wherever you click.

const BLOCKS: Array[AABB] = [
	AABB(Vector3(-12, -1, -5), Vector3(11, 1, 10)),
	AABB(Vector3(1, -1, -5), Vector3(11, 1.6, 10)),
	AABB(Vector3(-8, 0, -1), Vector3(1, 2, 6)),
	AABB(Vector3(7, 0, -5), Vector3(5, 4.5, 5)),
]

var hero := CharacterBody3D.new()
var agent := WendwayAgent3D.new()
var camera := Camera3D.new()


func _ready() -> void:
	for bounds in BLOCKS:
		var block := CSGBox3D.new()
		block.size = bounds.size
		block.position = bounds.get_center()
		block.use_collision = true
		add_child(block)
	add_hero()
	add_view()

	var grid := WendwayGrid3D.new()
	add_child(grid)
	grid.fit_to_scene()
	grid.debug_draw = true
	grid.bodies[0].jump_height = 1.1
	grid.bodies[0].drop_height = 2.5
	grid.bake()
	var lift := WendwayHelperEdge3D.new()
	lift.position = Vector3(9.5, 0.6, 1)
	lift.end = Vector3(0, 3.9, -2)
	lift.price = 2
	lift.two_way = true
	grid.add_child(lift)

	agent.debug_draw = true
	hero.add_child(agent)
	agent.set_destination(Vector3(8, 4.5, -4))


func _physics_process(delta: float) -> void:
	if not hero.is_on_floor():
		hero.velocity += hero.get_gravity() * delta
	hero.velocity = agent.steer(hero.velocity)
	hero.move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed:
		var ray := PhysicsRayQueryParameters3D.create(camera.position, camera.project_position(click.position, 99))
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		if hit:
			agent.set_destination(hit.position)


func add_hero() -> void:
	var collider := CollisionShape3D.new()
	var look := MeshInstance3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.position.y = 1
	look.mesh = CapsuleMesh.new()
	look.material_override = StandardMaterial3D.new()
	look.material_override.albedo_color = Color.GOLD
	collider.add_child(look)
	hero.add_child(collider)
	hero.position = Vector3(-10.5, 0, 4)
	add_child(hero)


func add_view() -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-1, 0.5, 0)
	sun.light_energy = 0.6
	var caption := Label.new()
	caption.text = "Click: send the character there."
	caption.position = Vector2(12, 8)
	camera.fov = 50
	for node: Node in [sun, camera, caption]:
		add_child(node)
	camera.look_at_from_position(Vector3(0, 13, 16), Vector3(0, 1, 0))
