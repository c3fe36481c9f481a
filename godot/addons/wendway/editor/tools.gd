@tool
extends Node
## The addon's part of the editor. The extension starts it, and hands it the viewports' input and drawing.

const GridInspector := preload("grid_inspector.gd")
const Handles := preload("handles.gd")
const Links := preload("links.gd")
const View := preload("view.gd")
const MARK := Color.MAGENTA

var plugin: EditorPlugin
var inspector := GridInspector.new()
var handles: Handles
var links: Links
var edited: Node
## The finding that has been clicked in the audit's list.
var shown := {}
var eye := Transform3D.IDENTITY


func _init(host: EditorPlugin) -> void:
	plugin = host
	handles = Handles.new(host.get_undo_redo())
	links = Links.new(host.get_undo_redo())
	inspector.undo = host.get_undo_redo()
	inspector.finding_chosen.connect(show_finding)


func _enter_tree() -> void:
	plugin.add_inspector_plugin(inspector)


func _exit_tree() -> void:
	plugin.remove_inspector_plugin(inspector)


func _process(_delta: float) -> void:
	if is_instance_valid(edited) and edited.is_inside_tree():
		var now := EditorInterface.get_editor_viewport_3d().get_camera_3d().global_transform
		if handles.has_moved(edited) or links.has_changed(edited) or now != eye:
			plugin.update_overlays()
		eye = now


func edit(object: Object) -> void:
	edited = object as Node
	shown = {}
	plugin.update_overlays()


## Gives whether the event is spent. There is a camera only in 3D.
func take_input(event: InputEvent, camera: Camera3D) -> bool:
	if not is_in_view(camera != null):
		return false
	var view := View.new(camera)
	return handles.take_input(edited, event, view) or links.take_input(edited, event, view)


func draw_over(overlay: Control, is_3d: bool) -> void:
	if not is_in_view(is_3d):
		return
	var view := View.new(overlay.get_parent().find_children("*", "Camera3D", true, false)[0] if is_3d else null)
	links.draw(edited, overlay, view)
	handles.draw(edited, overlay, view)
	if shown and view.sees(shown.position):
		overlay.draw_arc(view.to_screen(shown.position), 18, 0, TAU, 32, MARK, 3, true)
	if shown.has("from") and view.sees(shown.from) and view.sees(shown.to):
		overlay.draw_dashed_line(view.to_screen(shown.from), view.to_screen(shown.to), MARK, 3, 6)


func is_in_view(is_3d: bool) -> bool:
	return is_instance_valid(edited) and edited.is_inside_tree() and (edited is Node3D) == is_3d


func show_finding(finding: Dictionary) -> void:
	shown = finding
	View.look_at_place(finding.position)
	plugin.update_overlays()
