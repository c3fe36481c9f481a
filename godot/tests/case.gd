@tool
extends Node
## What the suites share.

var checks := 0
var has_failed := false
var is_skipped := false


func check(holds: bool, what: Variant = "") -> void:
	checks += 1
	if not holds:
		has_failed = true
		push_error("check %d of a test in %s failed: %s" % [checks, get_script().resource_path, what])


func near(value: float, expected: float) -> void:
	check(absf(value - expected) < 0.01, "%f is not %f" % [value, expected])


## The runner fails unless an error with these words follows.
func expect_error(words: String) -> void:
	print("expecting: " + words)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame
	await get_tree().process_frame


func put(node: Node, parent: Node, properties := {}) -> Node:
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


## A grid of cells 16 wide, for a mover that crosses one a second.
func level(text: String) -> WendwayGrid2D:
	var mover := WendwayMover.new()
	mover.speed = 16
	var grid: WendwayGrid2D = put(WendwayGrid2D.new(), self, {"name": "Level", "mover": mover})
	grid.load_text(text)
	return grid


func at(x: float, y: float) -> Vector2:
	return Vector2(x + 0.5, y + 0.5) * 16
