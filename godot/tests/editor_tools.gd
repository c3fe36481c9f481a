@tool
extends "res://tests/case.gd"
## Opened in the editor: uses the addon's handles, links and panel through the events that a mouse would make.

const View := preload("res://addons/wendway/editor/view.gd")
const GridPanel := preload("res://addons/wendway/editor/grid_panel.gd")

var tools: Node
var history: UndoRedo


func _ready() -> void:
	await frames(5)
	tools = get_tree().root.find_children("*", "EditorPluginOfWendway", true, false)[0].get_child(0)
	var undo: EditorUndoRedoManager = tools.plugin.get_undo_redo()
	history = undo.get_history_undo_redo(undo.get_object_history_id(self))
	every_class_has_an_icon()
	handles_in_2d()
	handles_in_3d()
	waypoints_are_linked_by_a_click()
	await a_new_grid_bakes_is_stored_and_is_mended_from_its_audit()
	await a_stored_bake_is_filled_again_if_its_level_was_edited_elsewhere()
	print("the editor's tools: %d checks" % checks)
	get_tree().quit(int(has_failed))


## As the editor adds a node.
func add(node: Node, parent: Node, properties := {}) -> Node:
	put(node, parent, properties).owner = self
	return node


func press(place: Vector2, is_down: bool, camera: Camera3D = null) -> bool:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = place
	event.pressed = is_down
	return tools.take_input(event, camera)


## Drags from one point of the world to another, and holds the property to a value and to undo.
func drag(node: Node, ends: Array, property: String, expected: Variant, camera: Camera3D = null) -> void:
	var view := View.new(camera)
	var before: Variant = node.get(property)
	var motion := InputEventMouseMotion.new()
	motion.position = view.to_screen(ends[1])
	tools.edit(node)
	check(not press(view.to_screen(ends[0]) + Vector2(900, 900), true, camera))
	check(press(view.to_screen(ends[0]), true, camera) and tools.take_input(motion, camera), property)
	press(motion.position, false, camera)
	var found: Variant = node.get(property)
	var sizes := [found.size, expected.size] if property == "bounds" else [found, expected]
	check(sizes[0].distance_to(sizes[1]) < 0.01, [property, found])
	history.undo()
	check(node.get(property) == before, property)


func every_class_has_an_icon() -> void:
	var extension := ConfigFile.new()
	extension.load("res://addons/wendway/wendway.gdextension")
	for name_of_class in ClassDB.get_class_list():
		if name_of_class.begins_with("Wendway"):
			check(load(extension.get_value("icons", name_of_class)) is Texture2D, name_of_class)


func handles_in_2d() -> void:
	var grid := put(WendwayGrid2D.new(), self, {"bounds": Rect2(0, 0, 200, 100)})
	var edge := add(WendwayHelperEdge2D.new(), grid, {"position": Vector2(10, 10), "end": Vector2(90, 0)})
	drag(edge, [Vector2(100, 10), Vector2(120, 50)], "end", Vector2(110, 40))
	drag(edge, [Vector2(10, 10), Vector2(0, 0)], "end", Vector2(100, 10))
	check(edge.position == Vector2(10, 10))
	var box := add(WendwayBlocker2D.new(), grid, {"size": Vector2(80, 60), "rotation": PI / 2})
	drag(box, [Vector2(0, 40), Vector2(7, 70)], "size", Vector2(140, 60))
	grid.owner = self
	drag(grid, [Vector2(0, 50), Vector2(-30, 60)], "bounds", Rect2(-30, 0, 230, 100))
	grid.free()


func handles_in_3d() -> void:
	var camera := put(Camera3D.new(), put(SubViewport.new(), self))
	camera.look_at_from_position(Vector3(5, 8, 9), Vector3.ZERO)
	var fence := add(WendwayFence3D.new(), self, {"end": Vector3(3, 1, 0)})
	drag(fence, [Vector3(3, 1, 0), Vector3(2, 1, 2)], "end", Vector3(2, 1, 2), camera)
	var box := add(WendwayFloor3D.new(), self, {"size": Vector3.ONE * 4})
	drag(box, [Vector3(0, 2, 0), Vector3(0, 3, 0)], "size", Vector3(4, 6, 4), camera)
	fence.free()
	box.free()


func waypoints_are_linked_by_a_click() -> void:
	var graph := add(WendwayGraph2D.new(), self)
	var first := add(WendwayWaypoint2D.new(), graph)
	var second := add(WendwayWaypoint2D.new(), graph, {"position": Vector2(100, 0), "name": "Second"})
	var badge: Vector2 = View.new(null).to_screen(second.position) + tools.links.BADGE
	tools.edit(first)
	check(press(badge, true) and first.next == [^"../Second"], first.next)
	graph.refresh()
	check(graph.get_links().size() == 1)
	check(press(badge, true) and first.next.is_empty())
	history.undo()
	check(first.next.size() == 1)


func a_new_grid_bakes_is_stored_and_is_mended_from_its_audit() -> void:
	for x: float in [0, 8]:
		add(CSGBox3D.new(), self, {"size": Vector3(7.0 - x / 8, 1, 5), "position": Vector3(x, 0, 0)})
	var grid := add(WendwayGrid3D.new(), self, {"stored_bake": WendwayStoredBake.new()})
	while grid.get_findings().is_empty() or grid.stored_bake.data.size() < 500:
		await frames(1)
	check(grid.get_choices().bodies.size() == 1 and grid.get_choices().source == self, grid.chosen)
	var panel := put(GridPanel.new(grid, tools.plugin.get_undo_redo()), self)
	var item: TreeItem = panel.list.get_root().get_first_child()
	item.select(0)
	check("island" in item.get_text(0) and panel.mend.visible, item.get_text(0))
	panel.mend.pressed.emit()
	await grid.inspected
	check(grid.get_findings().is_empty() and grid.get_child(0).owner == self, grid.get_findings())
	history.undo()
	check(grid.get_child_count() == 0)
	panel.write_down()
	for jump_height: float in [1.5, 0, 1.5, 0]:
		grid.bodies[0].jump_height = jump_height
		while grid.get_findings().is_empty() != (jump_height > 0):
			await frames(1)
	history.undo()
	check(grid.bodies.is_empty())
	add(CollisionShape3D.new(), add(CharacterBody3D.new(), self, {}), {"shape": CapsuleShape3D.new()})
	while "height of 2.00" not in grid.chosen:
		await frames(1)


func a_stored_bake_is_filled_again_if_its_level_was_edited_elsewhere() -> void:
	var world := add(Node3D.new(), self)
	var slab := add(CSGBox3D.new(), world, {"size": Vector3(4, 1, 4)})
	var stored := WendwayStoredBake.new()
	var properties := {"stored_bake": stored, "source_path": ^"..", "sources": 16}
	for width: float in [4, 8]:
		slab.size.x = width
		await frames(2)
		var before := stored.checksum
		var grid := add(WendwayGrid3D.new(), world, properties)
		while stored.checksum == before:
			await frames(1)
		check(grid.get_level_bounds().size.x > width - 2, grid.get_level_bounds())
		grid.free()
