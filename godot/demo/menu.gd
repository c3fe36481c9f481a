extends VBoxContainer

const DEMOS: Array[String] = [
	"character", "platformer", "chase", "delivery", "swarm", "orders", "skirmish", "desire", "walkers", "convoy"
]


func _ready() -> void:
	for demo in DEMOS:
		var button := Button.new()
		button.text = demo.capitalize()
		button.pressed.connect(get_tree().change_scene_to_file.bind("res://%s.tscn" % demo))
		add_child(button)
