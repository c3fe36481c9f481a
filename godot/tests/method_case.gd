extends "res://tests/case.gd"
## Calls methods by name, in 2D or in 3D, and notes which have been called.

var dimension := ""
var called := {}


## Calls a method and notes that. Lists become the packed arrays that it takes.
func ask(object: Object, name: String, arguments := []) -> Variant:
	called[[object.get_class(), name]] = true
	var method: Dictionary = object.get_method_list().filter(func(each): return each.name == name)[0]
	for place in arguments.size():
		if arguments[place] is Array and method.args[place].type == TYPE_ARRAY:
			if not arguments[place].any(func(each): return each is Resource):
				arguments[place] = Array(arguments[place], typeof(c(0, 0)), "", null)
		elif arguments[place] is Array:
			arguments[place] = type_convert(arguments[place], method.args[place].type)
	return object.callv(name, arguments)


func gives(object: Object, name: String, arguments: Array, expected: Variant) -> void:
	var found: Variant = ask(object, name, arguments)
	check(is_close(found, expected), "%s.%s gave %s, not %s" % [object.get_class(), name, found, expected])


func does(object: Object, name: String, arguments := []) -> void:
	gives(object, name, arguments, true)


func is_close(found: Variant, expected: Variant) -> bool:
	if expected is Array:
		var places := range(expected.size())
		return found.size() == places.size() and places.all(func(at): return is_close(found[at], expected[at]))
	if expected is float:
		return absf(found - expected) < 0.01
	if expected is Vector2 or expected is Vector3:
		return found.distance_to(expected) < 0.01
	return found == expected


func v(x: float, z: float) -> Variant:
	return Vector2(x, z) if dimension == "2D" else Vector3(x, 0, z)


func p(x: float, z := 0.0) -> Variant:
	return v(x + 0.5, z + 0.5)


func c(x: int, z: int) -> Variant:
	return Vector2i(x, z) if dimension == "2D" else Vector3i(x, 0, z)


func make(name: String) -> Object:
	return ClassDB.instantiate("Wendway" + name + dimension)


func grid_of(text: String) -> Node:
	var grid := put(make("Grid"), self, {"cell_size": Vector2.ONE if dimension == "2D" else Vector3.ONE})
	does(grid, "load_text", [text])
	return grid


func mover(speed: float, barred_tags := 0) -> WendwayMover:
	var made := WendwayMover.new()
	made.speed = speed
	made.barred_tags = barred_tags
	return made


## `change` must alter the object's checksum, and a snapshot and a save must each bring the old one back.
func rolls_back(object: Object, change: Callable) -> void:
	var sum: int = ask(object, "checksum")
	var bytes: PackedByteArray = ask(object, "save")
	var snapshot := WendwaySnapshot.new()
	does(object, "take_snapshot", [snapshot])
	change.call()
	check(object.checksum() != sum, object)
	does(object, "roll_back", [snapshot])
	gives(object, "checksum", [], sum)
	change.call()
	does(object, "restore", [bytes])
	gives(object, "checksum", [], sum)
