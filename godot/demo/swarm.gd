extends "res://town.gd"

const TECHNIQUES: Array[String] = [
	"Direct chase", "Sidestep", "Field", "Traffic", "Crowd weight", "Uncrowd", "Right of way"
]

var swarm := WendwaySwarm2D.new()
var target := Polygon2D.new()


func _ready() -> void:
	caption.text = "Left click: move the target. Right click: build a wall."
	target.polygon = [Vector2(0, -9), Vector2(9, 0), Vector2(0, 9), Vector2(-9, 0)]
	target.color = Color.GOLD
	target.position = Vector2(660, 230)
	var dart := ArrayMesh.new()
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array([Vector2(6, 0), Vector2(-4, 4), Vector2(-4, -4)])
	dart.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var darts := MultiMeshInstance2D.new()
	darts.multimesh = MultiMesh.new()
	darts.multimesh.mesh = dart
	darts.modulate = Color.SALMON
	add_child(darts)
	add_child(target)

	swarm.target_path = target.get_path()
	swarm.multimesh_path = darts.get_path()
	swarm.debug_draw = true
	grid.add_child(swarm)
	swarm.add_agents(grid.get_floors().slice(0, 600))
	add_switches()


func clicked(place: Vector2) -> void:
	target.position = place


func add_switches() -> void:
	var row := HBoxContainer.new()
	row.position = caption.position + Vector2(0, 26)
	add_child(row)
	for bit in TECHNIQUES.size():
		var switch := CheckBox.new()
		switch.text = TECHNIQUES[bit]
		switch.button_pressed = true
		switch.toggled.connect(func(_is_on: bool) -> void: swarm.techniques ^= 1 << bit)
		row.add_child(switch)
