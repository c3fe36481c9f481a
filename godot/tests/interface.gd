extends SceneTree
## Prints what the addon offers to scripts and scenes, one fact a line, so that whatever is added is only more lines.


func _initialize() -> void:
	for name: String in ClassDB.get_class_list():
		if name.begins_with("Wendway"):
			describe_class(name)
	quit()


func fact(text: String) -> void:
	print("fact: " + text)


func type_of(value: Dictionary) -> String:
	var name: String = type_string(value.type) if value["class_name"].is_empty() else value["class_name"]
	return name + ("[%s]" % value.hint_string if value.hint == PROPERTY_HINT_ARRAY_TYPE else "")


func describe_class(name: String) -> void:
	fact("%s extends %s" % [name, ClassDB.get_parent_class(name)])
	for constant in ClassDB.class_get_integer_constant_list(name, true):
		fact("%s.%s = %d" % [name, constant, ClassDB.class_get_integer_constant(name, constant)])
	for event in ClassDB.class_get_signal_list(name, true):
		# A handler must take every argument, so a signal can gain none.
		fact("signal %s.%s(%s)" % [name, event.name, ", ".join(event.args.map(type_of))])
	for property in ClassDB.class_get_property_list(name, true):
		describe_property(name, property)
	for method in ClassDB.class_get_method_list(name, true):
		describe_method("%s.%s" % [name, method.name], method)


func describe_property(owner: String, property: Dictionary) -> void:
	var name := "%s.%s" % [owner, property.name]
	if property.usage & PROPERTY_USAGE_STORAGE == 0 or not ClassDB.can_instantiate(owner):
		fact("%s: %s" % [name, type_of(property)])
		return
	# A scene leaves out the values that equal the defaults, so those are part of every saved scene.
	var default: Variant = ClassDB.class_get_property_default_value(owner, property.name)
	fact("%s: %s = %s" % [name, type_of(property), var_to_str(default)])
	if property.hint in [PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS]:
		var choices: PackedStringArray = property.hint_string.split(",")
		for place in choices.size():
			fact("%s choice %d: %s" % [name, place, choices[place]])


func describe_method(name: String, method: Dictionary) -> void:
	var required: int = method.args.size() - method.default_args.size()
	var types: Array = method.args.map(type_of)
	fact("%s(%s) -> %s" % [name, ", ".join(types.slice(0, required)), type_of(method["return"])])
	for place in range(required, types.size()):
		var default := var_to_str(method.default_args[place - required])
		fact("%s argument %d: %s = %s" % [name, place, types[place], default])
