extends VBoxContainer


func _ready() -> void:
	for demo: String in ["character", "platformer", "delivery", "swarm", "orders", "desire", "walkers", "convoy"]:
		var button := Button.new()
		button.text = demo.capitalize()
		button.pressed.connect(get_tree().change_scene_to_file.bind("res://%s.tscn" % demo))
		add_child(button)
