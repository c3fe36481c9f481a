@tool
extends "res://tests/case.gd"
## Opened in the editor: lays out a level, and saves pictures of the editor to the folder in WENDWAY_PICTURES.


func _ready() -> void:
	await frames(20)
	DisplayServer.window_set_size(Vector2i(1500, 860))
	await in_3d()
	await in_2d()
	get_tree().quit()


func add(node: Node, parent: Node, name_of_node: String, properties := {}) -> Node:
	node.name = name_of_node
	put(node, parent, properties).owner = self
	return node


func select(node: Node, screen: String) -> void:
	EditorInterface.set_main_screen_editor(screen)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames(10)


func save(file: String) -> void:
	await frames(20)
	RenderingServer.force_draw()
	get_tree().root.get_texture().get_image().save_png(OS.get_environment("WENDWAY_PICTURES").path_join(file))


func in_3d() -> void:
	var world := add(Node3D.new(), self, "Level")
	var blocks := {
		"Ground": [Vector3(0, -0.5, 0), Vector3(16, 1, 10)],
		"Terrace": [Vector3(4, 1, -3), Vector3(6, 2, 4)],
		"Ramp": [Vector3(-1.4, 0.9, -3.5), Vector3(5.2, 0.2, 3)],
		"Crate": [Vector3(4, 0.5, 2), Vector3(2.4, 1, 2.4)],
		"Island": [Vector3(10.3, 3.3, -2.5), Vector3(5, 1, 5)],
	}
	for block: String in blocks:
		add(CSGBox3D.new(), world, block, {"position": blocks[block][0], "size": blocks[block][1]})
	world.get_node("Ramp").rotation.z = 0.39
	var grid := add(WendwayGrid3D.new(), world, "Grid")
	await frames(2)
	grid.fit_to_scene()
	grid.bodies[0].jump_height = 1.2
	grid.bounds = AABB(Vector3(-9, -1, -6), Vector3(25, 5, 12))
	add(WendwayFence3D.new(), grid, "Fence", {"position": Vector3(-4, 0, 5), "end": Vector3(0, 0, -5)})
	add(WendwayBlocker3D.new(), grid, "Blocker", {"position": Vector3(-1, 0.5, 2)})
	add(WendwayDeliveries3D.new(), grid, "Deliveries")
	add(WendwaySwarm3D.new(), grid, "Swarm")
	while grid.get_findings().is_empty():
		await frames(1)
	await select(grid, "3D")
	var list: Tree = EditorInterface.get_inspector().find_children("*", "Tree", true, false)[0]
	list.get_root().get_first_child().select(0)
	await frames(5)
	EditorInterface.get_editor_viewport_3d().get_camera_3d().look_at_from_position(Vector3(5, 12, 15), Vector3(4, 0, 0))
	await save("godot-editor-3d.png")
	world.free()


func in_2d() -> void:
	var graph := add(WendwayGraph2D.new(), self, "Graph")
	var places: Array[Vector2] = [Vector2(60, 250), Vector2(300, 90), Vector2(320, 400), Vector2(600, 240)]
	for index in places.size():
		add(WendwayWaypoint2D.new(), graph, "ABCD"[index], {"position": places[index], "flags": int(index == 0)})
	var links := {"A": [^"../B", ^"../C"], "B": [^"../D"], "C": [^"../D", ^"../B"], "D": [^"../A"]}
	for from: String in links:
		graph.get_node(from).next = Array(links[from], TYPE_NODE_PATH, "", null)
	graph.get_node("A").weights = [3, 1]
	await select(graph.get_node("A"), "2D")
	await save("godot-editor-2d.png")
