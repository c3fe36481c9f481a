extends Node3D
## Thirty solid enemies chase a player over a ferry, a gap and a lift.

const GROUND: Array[AABB] = [
	AABB(Vector3(-21, -1, -6), Vector3(11, 1, 12)),
	AABB(Vector3(0, -1, -6), Vector3(7, 1, 12)),
	AABB(Vector3(9, -1, -6), Vector3(4, 1, 12)),
	AABB(Vector3(13, -1, -6), Vector3(5, 1, 3.5)),
	AABB(Vector3(13, -1, 2.5), Vector3(5, 1, 3.5)),
	AABB(Vector3(18, -1, -6), Vector3(8, 5, 12)),
]
const DECK := Vector3(5, 0.5, 5)
const RIDE := 2.5
const STAY := 4.0
const PLAYER_SPEED := 6.0
const PLAYER_JUMP := 5.5

var player := CharacterBody3D.new()
var enemies: Array[CharacterBody3D] = []
## Until a key is pressed, the player flees to the tower by itself.
var autopilot := WendwayAgent3D.new()
var is_played := false


func _ready() -> void:
	for bounds in GROUND:
		add_block(StaticBody3D.new(), bounds.get_center(), bounds.size, Color.GRAY)
	add_view()
	add_character(player, Vector3(-11.5, 0, 0), Color.GOLD)
	player.add_child(autopilot)

	var grid := WendwayGrid3D.new()
	add_child(grid)
	grid.fit_to_scene()
	grid.bodies[0].jump_height = 1.2
	grid.bodies[0].drop_height = 2
	grid.bake()
	add_vehicle([Vector3(-7.5, -0.25, 0), Vector3(-2.5, -0.25, 0)], [Vector3(-11, 0, 0), Vector3(1, 0, 0)])
	add_vehicle([Vector3(15.5, -0.25, 0), Vector3(15.5, 3.75, 0)], [Vector3(12, 0, 0), Vector3(19, 4, 0)])

	var swarm := WendwaySwarm3D.new()
	grid.add_child(swarm)
	swarm.target_path = player.get_path()
	for number in 30:
		var enemy := CharacterBody3D.new()
		add_character(enemy, Vector3(-20 + floori(number / 10.0), 0, number % 10 - 4.5), Color.INDIAN_RED)
		var agent := WendwayAgent3D.new()
		agent.name = "Agent"
		agent.swarm_path = swarm.get_path()
		enemy.add_child(agent)
		enemies.append(enemy)
	autopilot.speed = PLAYER_SPEED
	autopilot.set_destination(Vector3(24, 4, 0))


func _physics_process(delta: float) -> void:
	for body: CharacterBody3D in enemies + [player]:
		if not body.is_on_floor():
			body.velocity += body.get_gravity() * delta
	for enemy in enemies:
		enemy.velocity = enemy.get_node("Agent").steer(enemy.velocity)
		enemy.move_and_slide()
	move_player()


func move_player() -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * PLAYER_SPEED
	var jumps := Input.is_action_pressed("ui_accept") and player.is_on_floor()
	is_played = is_played or jumps or way != Vector2.ZERO
	if is_played:
		player.velocity = Vector3(way.x, PLAYER_JUMP if jumps else player.velocity.y, way.y)
	else:
		player.velocity = autopilot.steer(player.velocity)
	player.move_and_slide()
	if player.position.y < -10:
		player.position = Vector3(3, 2, 0)


## The body goes to and fro between its two docks. One node below it is all that the grid needs.
func add_vehicle(docks: Array[Vector3], stops: PackedVector3Array) -> void:
	var body := add_block(AnimatableBody3D.new(), docks[0], DECK, Color.STEEL_BLUE)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_loops()
	for dock: Vector3 in [docks[1], docks[0]]:
		tween.tween_property(body, "position", dock, RIDE).set_delay(STAY).set_trans(Tween.TRANS_SINE)
	var vehicle := WendwayVehicle3D.new()
	vehicle.stops = stops
	vehicle.seconds = RIDE
	vehicle.stay = STAY
	vehicle.period = 2 * (RIDE + STAY)
	body.add_child(vehicle)


func add_block(body: PhysicsBody3D, middle: Vector3, size: Vector3, colour: Color) -> PhysicsBody3D:
	var shape := BoxShape3D.new()
	var mesh := BoxMesh.new()
	shape.size = size
	mesh.size = size
	body.add_child(solid(shape, mesh, colour))
	body.position = middle
	add_child(body)
	return body


func add_character(body: CharacterBody3D, feet: Vector3, colour: Color) -> void:
	var shape := CapsuleShape3D.new()
	var mesh := CapsuleMesh.new()
	for form: Resource in [shape, mesh]:
		form.radius = 0.4
		form.height = 1.8
	var collider := solid(shape, mesh, colour)
	collider.position.y = 0.9
	body.add_child(collider)
	body.position = feet
	add_child(body)


func solid(shape: Shape3D, mesh: Mesh, colour: Color) -> CollisionShape3D:
	var collider := CollisionShape3D.new()
	var look := MeshInstance3D.new()
	collider.shape = shape
	look.mesh = mesh
	look.material_override = StandardMaterial3D.new()
	look.material_override.albedo_color = colour
	collider.add_child(look)
	return collider


func add_view() -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-1, 0.5, 0)
	sun.light_energy = 0.6
	var caption := Label.new()
	caption.text = "Arrows: run. Space: jump."
	caption.position = Vector2(12, 8)
	var camera := Camera3D.new()
	camera.fov = 50
	for node: Node in [sun, camera, caption]:
		add_child(node)
	camera.look_at_from_position(Vector3(2.5, 20, 27), Vector3(2.5, 1, 0))
