@tool
extends Node
## Opened in the editor: adds a grid to the town as a user would, moves its props, and reports the longest frames.

var last := 0
var longest := 0


func _ready() -> void:
	await pause(60)
	var town: Node = load(OS.get_environment("WENDWAY_DATA").path_join("godot/town_3d.tscn")).instantiate()
	add_child(town)
	await pause(60)
	print("| In the editor, on town_3d | Seconds until it is drawn | Longest frame, ms |\n|---|--:|--:|")
	var grid := WendwayGrid3D.new()
	grid.stored_bake = WendwayStoredBake.new()
	add_child(grid)
	grid.owner = self
	await report("Adding a grid", grid)
	for prop: Node3D in [town.get_node("Lamps/Lamp"), town.find_children("*Tree*", "Node3D")[0]]:
		prop.position.x += 1.5
		await report("Moving %s" % prop.name, grid)
	town.position.y += 0.1
	await report("Moving the whole town", grid)
	print("\nIts stored bake takes %d kB." % (grid.stored_bake.data.size() / 1000.0))
	get_tree().quit()


func _process(_delta: float) -> void:
	longest = maxi(longest, Time.get_ticks_usec() - last)
	last = Time.get_ticks_usec()


func pause(frames: int) -> void:
	for frame in frames:
		await get_tree().process_frame


func report(title: String, grid: WendwayGrid3D) -> void:
	var start := Time.get_ticks_msec()
	longest = 0
	await grid.baked
	await grid.inspected
	var seconds := (Time.get_ticks_msec() - start) / 1000.0
	await pause(200)
	print("| %s | %.1f | %.0f |" % [title, seconds, longest / 1000.0])
