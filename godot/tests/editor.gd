@tool
extends Node
## Opened in the editor: there every class must run, and mistakes must be warnings on the node at fault.


func _ready() -> void:
	var grid := WendwayGrid2D.new()
	# Clear of the features below, which find it by themselves.
	grid.position = Vector2(160, 160)
	add_child(grid)
	grid.load_text("....")
	var idle := WendwayHelperEdge2D.new()
	idle.position = Vector2(8, 8)
	idle.price = 99
	grid.add_child(idle)
	for name_of_class in ClassDB.get_inheriters_from_class(&"Node"):
		if name_of_class.begins_with("Wendway"):
			add_child(ClassDB.instantiate(name_of_class))
			grid.add_child(ClassDB.instantiate(name_of_class) if name_of_class.ends_with("Paths2D") else Node.new())
	for frame in 60:
		await get_tree().process_frame
	var drawing := grid.get_children(true).filter(func(child: Node) -> bool: return child is MeshInstance2D)
	print("the editor says: ", idle.get_problems(), " and draws ", drawing.size())
