extends Node3D
## Walk the courier to the parcel and carry it up the steps before the timer runs out.

const START := Vector3(1.5, 1, 8.5)
const PARCEL := Vector3(12.5, 1, 8.5)
const DESTINATION := Vector3(2.5, 4, 1.5)

var grid := WendwayGrid3D.new()
var timers := WendwayDeliveries3D.new()
var caption := Label.new()
var courier: Node3D
var parcel: Node3D
var delivery := 0
var outcome := "Walk with the arrow keys."


func _ready() -> void:
	var map := terraces()
	add_child(map)
	courier = marker(Color.DODGER_BLUE, START)
	parcel = marker(Color.GOLD, PARCEL)
	grid.places = [courier.get_path(), parcel.get_path(), marker(Color.LIME_GREEN, DESTINATION).get_path()]
	grid.debug_draw = true
	map.add_child(grid)
	grid.add_child(timers)
	timers.delivered.connect(func(_id: int, seconds: float) -> void: begin("Delivered with %.1f s to spare." % seconds))
	timers.expired.connect(func(_id: int) -> void: begin("Too late."))
	begin(outcome)

	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	for child: Node in [camera, sun, caption]:
		add_child(child)
	camera.look_at_from_position(Vector3(7.5, 10, 13.5), Vector3(7, 1, 6))
	sun.rotation_degrees = Vector3(-55, 25, 0)


func _physics_process(delta: float) -> void:
	var is_carried := timers.is_carried(delivery)
	var keys := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	var ahead := (
		courier.position
		+ Vector3(keys.x, 0, keys.y) * delta * (timers.carrying_speed if is_carried else timers.free_speed)
	)
	for lift: int in [0, 1, -1]:
		if grid.get_cost(grid.cell_at(ahead + Vector3.UP * (lift + 0.5))) > 0:
			courier.position = ahead + Vector3.UP * lift
	caption.text = " %s %.1f s left" % [outcome, timers.get_time_left(delivery)]
	if is_carried:
		parcel.position = courier.position + Vector3.UP * 0.4
		if courier.position.distance_to(DESTINATION) < 0.7:
			timers.report_drop(delivery, courier.position)
			timers.step(0)
	elif courier.position.distance_to(PARCEL) < 0.7:
		timers.report_pickup(delivery, courier.position)


func begin(message: String) -> void:
	outcome = message
	courier.position = START
	parcel.position = PARCEL
	delivery = timers.start([START], PARCEL, [DESTINATION]).id


func terraces() -> GridMap:
	var map := GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_mesh(0, cube(Color.DIM_GRAY, 1))
	map.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	for z in 10:
		for x in 14:
			var height := clampi(12 - x, 0, 3) if z < 4 else 2 * int(x == 7 and z > 5)
			for y in height + 1:
				map.set_cell_item(Vector3i(x, y, z), 0)
	return map


func cube(colour: Color, side: float) -> BoxMesh:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = colour
	var mesh := BoxMesh.new()
	mesh.size = Vector3.ONE * side
	mesh.material = paint
	return mesh


func marker(colour: Color, place: Vector3) -> Node3D:
	var body := MeshInstance3D.new()
	body.mesh = cube(colour, 0.7)
	body.position = place
	add_child(body)
	return body
