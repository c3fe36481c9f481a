@tool
extends RefCounted
## Shows a graph's weights and flow, and links the selected waypoint to another by a click on that one's badge.

const View := preload("view.gd")
const BADGE := Vector2(0, -22)
const RADIUS := 9.0
const LINKED := Color(0.3, 0.9, 0.4)
const FLOW := Color(1, 0.6, 0.1)

var undo: EditorUndoRedoManager
var checksum := 0
var graph_links: Array[Dictionary] = []


func _init(history: EditorUndoRedoManager) -> void:
	undo = history


static func is_a_waypoint(node: Node) -> bool:
	return node.get_class().begins_with("WendwayWaypoint") or node.get_class().begins_with("WendwayConvoyNode")


static func graph_of(node: Node) -> Node:
	return node if node == null or node.get_class().begins_with("WendwayGraph") else graph_of(node.get_parent())


## The waypoints that a selected one could lead to.
static func others_of(node: Node) -> Array[Node]:
	if not is_a_waypoint(node) or graph_of(node) == null:
		return []
	var is_other := func(other: Node) -> bool: return other != node and is_a_waypoint(other)
	return graph_of(node).find_children("*", "", true, false).filter(is_other)


static func index_of_link(node: Node, other: Node) -> int:
	return node.next.map(node.get_node_or_null).find(other)


func has_changed(node: Node) -> bool:
	var graph := graph_of(node)
	var now: int = graph.checksum() if graph else 0
	if now == checksum:
		return false
	checksum = now
	graph_links.assign(graph.get_links() if graph else [])
	return true


func draw(node: Node, overlay: Control, view: View) -> void:
	has_changed(node)
	var font := overlay.get_theme_default_font()
	var most: float = graph_links.reduce(
		func(best: float, link: Dictionary) -> float: return maxf(best, link.flow), 1e-6
	)
	for link in graph_links:
		if view.sees(link.from) and view.sees(link.to):
			var from := view.to_screen(link.from)
			var to := view.to_screen(link.to)
			# The two directions of a link lie side by side.
			var aside := from.direction_to(to).orthogonal() * 5
			overlay.draw_line(from + aside, to + aside, Color(FLOW, 0.6), 1 + 6 * link.flow / most, true)
			var label := "×%s  %.0f %%" % [String.num(link.weight, 2), 100 * link.flow]
			var place := from.lerp(to, 0.35) + 3 * aside + Vector2(-30, 5)
			overlay.draw_string_outline(font, place, label, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, 4, Color.BLACK)
			overlay.draw_string(font, place, label, HORIZONTAL_ALIGNMENT_LEFT, -1, 13)
	for other in others_of(node):
		if view.sees(other.global_position):
			draw_badge(overlay, view.to_screen(other.global_position) + BADGE, index_of_link(node, other) >= 0)


func draw_badge(overlay: Control, middle: Vector2, is_linked: bool) -> void:
	overlay.draw_circle(middle, RADIUS, LINKED if is_linked else Color.WHITE, true, -1, true)
	overlay.draw_line(middle + Vector2(-5, 0), middle + Vector2(5, 0), Color.BLACK, 2)
	if not is_linked:
		overlay.draw_line(middle + Vector2(0, -5), middle + Vector2(0, 5), Color.BLACK, 2)


func take_input(node: Node, event: InputEvent, view: View) -> bool:
	var button := event as InputEventMouseButton
	if button == null or not button.pressed or button.button_index != MOUSE_BUTTON_LEFT:
		return false
	for other in others_of(node):
		var place: Variant = other.global_position
		if view.sees(place) and (view.to_screen(place) + BADGE).distance_to(button.position) <= RADIUS:
			toggle(node, other)
			return true
	return false


func toggle(node: Node, other: Node) -> void:
	var next: Array[NodePath] = node.next.duplicate()
	var weights: PackedFloat32Array = node.weights.duplicate()
	var index := index_of_link(node, other)
	if index < 0:
		next.append(node.get_path_to(other))
	else:
		next.remove_at(index)
		weights = weights.slice(0, index) + weights.slice(mini(index + 1, weights.size()))
	undo.create_action("%s %s" % ["Link to" if index < 0 else "Unlink from", other.name])
	undo.add_do_property(node, "next", next)
	undo.add_do_property(node, "weights", weights)
	undo.add_undo_property(node, "next", node.next)
	undo.add_undo_property(node, "weights", node.weights)
	undo.commit_action()
