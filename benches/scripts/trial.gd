extends SceneTree
## Takes a trial's steps, and prints the report that `rivals/scripts.rs` reads. A subclass says how, for one of Godot's
## pathfinders, in `prepare`, `find`, `edit` and `price`.

var trial: Dictionary
var width: int
var costs: PackedFloat32Array


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	trial = JSON.parse_string(FileAccess.get_file_as_string(arguments[0]))
	width = trial.width
	costs = trial.costs
	var before := OS.get_static_memory_usage()
	var start := Time.get_ticks_usec()
	call("prepare", arguments[1])
	var preparing := Time.get_ticks_usec() - start
	var times: Array[int] = []
	var answers := []
	for step: Dictionary in trial.steps:
		start = Time.get_ticks_usec()
		var route: Variant = call("find", int(step.from), int(step.to)) if step.kind == "route" else call("edit", step)
		times.append(Time.get_ticks_usec() - start)
		answers.append(call("price", route) if route else null)
	print(JSON.stringify([preparing, OS.get_static_memory_usage() - before, times, answers]))
	quit()
