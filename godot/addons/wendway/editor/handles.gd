@tool
extends RefCounted
## Handles for the ends of helper edges and fences, the faces of boxes, and a grid's bounds.

const View := preload("view.gd")
const RADIUS := 6.0
const COLOUR := Color(1, 0.55, 0.1)


class Handle:
	var place: Variant
	## What it slides along, or null if it moves freely.
	var axis: Variant
	## From where it is dragged to, to the properties that the node then has.
	var settle: Callable

	func _init(at: Variant, along: Variant, properties_for: Callable) -> void:
		place = at
		axis = along
		settle = properties_for


var undo: EditorUndoRedoManager
var held: Handle
var before := {}
var last_places := []


func _init(history: EditorUndoRedoManager) -> void:
	undo = history


static func handles_of(node: Node) -> Array[Handle]:
	var found: Array[Handle] = []
	if "end" in node:
		var end: Variant = node.to_global(node.end)
		var move_end := func(to: Variant) -> Dictionary: return {"end": node.to_local(to)}
		var move_start := func(to: Variant) -> Dictionary:
			return {"global_position": to, "end": node.to_local(end + node.global_position - to)}
		found.assign([Handle.new(end, null, move_end), Handle.new(node.global_position, null, move_start)])
	for axis in 3 if node is Node3D else 2:
		for side: float in [-1, 1]:
			if "size" in node:
				found.append(face_of_box(node, axis, side))
			elif "bounds" in node and node.bounds.size:
				found.append(face_of_bounds(node.bounds, axis, side))
	return found


static func unit(like: Variant, axis: int) -> Variant:
	var vector: Variant = like * 0
	vector[axis] = 1
	return vector


## A box lies about its node, so the opposite face moves too.
static func face_of_box(node: Node, axis: int, side: float) -> Handle:
	var resize := func(to: Variant) -> Dictionary:
		var size: Variant = node.size
		size[axis] = maxf(2 * side * node.to_local(to)[axis], 0.01)
		return {"size": size}
	var along: Variant = unit(node.size, axis)
	var way: Variant = (node.to_global(along) - node.global_position).normalized()
	return Handle.new(node.to_global(along * node.size * side / 2), way, resize)


static func face_of_bounds(bounds: Variant, axis: int, side: float) -> Handle:
	var resize := func(to: Variant) -> Dictionary:
		var ends := [bounds.position, bounds.end]
		ends[int(side > 0)][axis] = to[axis]
		var resized: Variant = bounds
		resized.position = ends[0]
		resized.end = ends[1]
		return {"bounds": resized.abs()}
	var along: Variant = unit(bounds.size, axis)
	return Handle.new(bounds.get_center() + along * bounds.size * side / 2, along, resize)


func has_moved(node: Node) -> bool:
	var places := handles_of(node).map(func(handle: Handle) -> Variant: return handle.place)
	var differs := places != last_places
	last_places = places
	return differs


func draw(node: Node, overlay: Control, view: View) -> void:
	if "bounds" in node and node.bounds.size:
		draw_bounds(node.bounds, overlay, view)
	for handle in handles_of(node):
		if view.sees(handle.place):
			overlay.draw_circle(view.to_screen(handle.place), radius() + 1.5, Color.WHITE, true, -1, true)
			overlay.draw_circle(view.to_screen(handle.place), radius(), COLOUR, true, -1, true)


func draw_bounds(bounds: Variant, overlay: Control, view: View) -> void:
	var axes := 3 if bounds is AABB else 2
	for corner in 1 << axes:
		var from: Variant = bounds.position
		for axis in axes:
			from[axis] += bounds.size[axis] * (corner >> axis & 1)
		for axis in axes:
			var to: Variant = from + unit(from, axis) * bounds.size
			if corner >> axis & 1 == 0 and view.sees(from) and view.sees(to):
				overlay.draw_line(view.to_screen(from), view.to_screen(to), COLOUR, 1, true)


## Shift moves a 3D end up and down. The right button puts a held handle back.
func take_input(node: Node, event: InputEvent, view: View) -> bool:
	var button := event as InputEventMouseButton
	if held == null:
		return button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT and take(node, button, view)
	var motion := event as InputEventMouseMotion
	if motion:
		var is_lifted := held.axis == null and motion.shift_pressed and node is Node3D
		held.place = view.drag(held.place, Vector3.UP if is_lifted else held.axis, motion.position)
		assign(node, held.settle.call(held.place))
	elif button and button.button_index == MOUSE_BUTTON_RIGHT:
		assign(node, before)
		held = null
	elif button and button.button_index == MOUSE_BUTTON_LEFT:
		let_go(node)
	return event is InputEventMouse


func take(node: Node, button: InputEventMouseButton, view: View) -> bool:
	for handle in handles_of(node):
		if view.sees(handle.place) and view.to_screen(handle.place).distance_to(button.position) <= 2 * radius():
			held = handle
			before = {}
			for property: String in handle.settle.call(handle.place):
				before[property] = node.get(property)
			return true
	return false


func let_go(node: Node) -> void:
	held = null
	if before.keys().all(func(property: String) -> bool: return node.get(property) == before[property]):
		return
	undo.create_action("Move a Handle of %s" % node.name)
	for property: String in before:
		undo.add_do_property(node, property, node.get(property))
		undo.add_undo_property(node, property, before[property])
	undo.commit_action()


func assign(node: Node, properties: Dictionary) -> void:
	for property: String in properties:
		node.set(property, properties[property])


func radius() -> float:
	return RADIUS * EditorInterface.get_editor_scale()
