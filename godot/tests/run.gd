extends SceneTree
## Runs every test_ method of the suites, each below a fresh node. An argument picks those whose names hold it.

const SUITES: Array[String] = [
	"grid_2d",
	"grid_3d",
	"bodies",
	"sources",
	"fitting",
	"following",
	"agents_that_fit",
	"inspector",
	"rebaking",
	"characters",
	"motor",
	"agreement",
	"systems",
	"lifetimes",
	"real_levels",
	"real_trips",
	"every_method"
]


func _initialize() -> void:
	var passed := 0
	var failed := 0
	var wanted := "".join(OS.get_cmdline_user_args())
	await process_frame
	for suite: String in SUITES:
		var script: GDScript = load("res://tests/%s.gd" % suite)
		for method in script.get_script_method_list():
			if method.name.begins_with("test_") and ("%s.%s" % [suite, method.name]).match("*%s*" % wanted):
				var case: Node = script.new()
				root.add_child(case)
				await case.call(method.name)
				passed += int(case.checks > 0)
				failed += int(case.has_failed or case.checks == 0 and not case.is_skipped)
				case.free()
	print("%d ran, %d failed" % [passed, failed])
	quit(int(failed > 0 or passed == 0))
