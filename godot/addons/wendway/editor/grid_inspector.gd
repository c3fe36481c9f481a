@tool
extends EditorInspectorPlugin
## Puts a panel at the top of a grid's properties.

signal finding_chosen(finding: Dictionary)

const GridPanel := preload("grid_panel.gd")

var undo: EditorUndoRedoManager


static func is_a_grid(object: Object) -> bool:
	return object.is_class("WendwayGrid2D") or object.is_class("WendwayGrid3D")


func _can_handle(object: Object) -> bool:
	return is_a_grid(object)


func _parse_begin(object: Object) -> void:
	var panel := GridPanel.new(object, undo)
	panel.finding_chosen.connect(finding_chosen.emit)
	add_custom_control(panel)
