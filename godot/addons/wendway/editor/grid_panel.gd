@tool
extends VBoxContainer
## A grid's buttons, the progress of its bake, and the audit's findings.

signal finding_chosen(finding: Dictionary)

const MOST_LISTED := 200

var grid: Node
var undo: EditorUndoRedoManager
var progress := ProgressBar.new()
var status := Label.new()
var list := Tree.new()
var mend := Button.new()


func _init(shown: Node, history: EditorUndoRedoManager) -> void:
	grid = shown
	undo = history
	var row := HBoxContainer.new()
	add_button(row, "Bake", "Bakes what has changed, in the background.", bake)
	add_button(row, "Fit Bounds", "Sets the bounds to the level as it is baked now.", fit_bounds)
	add_button(row, "Edit Body", "Writes what the grid has measured into its properties, to be changed.", write_down)
	status.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	list.hide_root = true
	list.hide_folding = true
	list.scroll_horizontal_enabled = false
	list.custom_minimum_size.y = 170 * EditorInterface.get_editor_scale()
	list.item_selected.connect(choose)
	list.allow_reselect = true
	mend.text = "Add the Proposed Helper Edge"
	mend.pressed.connect(add_proposed_edge)
	for control: Control in [row, progress, status, list, mend]:
		add_child(control)
	grid.baked.connect(show_findings)
	grid.inspected.connect(show_findings)
	show_findings()


func _process(_delta: float) -> void:
	progress.visible = is_instance_valid(grid) and grid.is_baking()
	if progress.visible:
		progress.value = 100 * grid.get_bake_progress()


func add_button(row: Control, text: String, tip: String, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(action)
	row.add_child(button)


func bake() -> void:
	grid.bake_in_background()
	if grid.stored_bake:
		EditorInterface.mark_scene_as_unsaved()


func fit_bounds() -> void:
	var bounds: Variant = grid.get_level_bounds()
	undo.create_action("Fit the Bounds of %s" % grid.name)
	undo.add_do_property(grid, "bounds", bounds.grow(bounds.size.length() / 50))
	undo.add_undo_property(grid, "bounds", grid.bounds)
	undo.commit_action()


func write_down() -> void:
	var properties: Array[String] = ["source_path", "sources", "side_view", "bodies"]
	undo.create_action("Edit the Body of %s" % grid.name)
	for property in properties:
		undo.add_undo_property(grid, property, grid.get(property))
	grid.fit_to_scene()
	for property in properties:
		undo.add_do_property(grid, property, grid.get(property))
	undo.commit_action(false)


func show_findings() -> void:
	var findings: Array[Dictionary] = grid.get_findings()
	list.clear()
	var root := list.create_item()
	for finding: Dictionary in findings.slice(0, MOST_LISTED):
		var item := list.create_item(root)
		item.set_text(0, finding.message)
		item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
		item.set_metadata(0, finding)
	list.visible = not findings.is_empty()
	mend.visible = false
	status.text = grid.get_bake_problem()
	if status.text.is_empty():
		status.text = "Findings of the audit: %d" % findings.size()


func choose() -> void:
	var finding: Dictionary = list.get_selected().get_metadata(0)
	mend.visible = finding.has("from")
	finding_chosen.emit(finding)


func add_proposed_edge() -> void:
	var finding: Dictionary = list.get_selected().get_metadata(0)
	var edge: Node = ClassDB.instantiate("WendwayHelperEdge3D" if grid is Node3D else "WendwayHelperEdge2D")
	edge.name = "HelperEdge"
	edge.position = grid.to_local(finding.from)
	edge.end = grid.to_local(finding.to) - edge.position
	edge.two_way = finding.two_way
	undo.create_action("Add a Helper Edge", UndoRedo.MERGE_DISABLE, grid)
	undo.add_do_method(grid, "add_child", edge, true)
	undo.add_do_property(edge, "owner", EditorInterface.get_edited_scene_root())
	undo.add_do_reference(edge)
	undo.add_undo_method(grid, "remove_child", edge)
	undo.commit_action()
	mend.visible = false
