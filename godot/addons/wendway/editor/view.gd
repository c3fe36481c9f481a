@tool
extends RefCounted
## Between the world and the 2D or 3D viewport of the editor. A point is a Vector2 or a Vector3.

var camera: Camera3D


func _init(in_3d: Camera3D) -> void:
	camera = in_3d


static func look_at_place(place: Variant) -> void:
	if place is Vector3:
		var eye := EditorInterface.get_editor_viewport_3d().get_camera_3d()
		eye.global_position = place + eye.global_basis.z * 10
		return
	var base := EditorInterface.get_editor_main_screen()
	for canvas in base.find_children("*", "CanvasItemEditor", false, false):
		if canvas.has_method("center_at"):
			canvas.call("center_at", place)


func sees(point: Variant) -> bool:
	return camera == null or not camera.is_position_behind(point)


func to_screen(point: Variant) -> Vector2:
	return camera.unproject_position(point) if camera else canvas_transform() * point


## Where the mouse takes a point, along an axis if there is one. With none, a 3D point stays at its height.
func drag(point: Variant, axis: Variant, mouse: Vector2) -> Variant:
	if camera == null:
		var aim := canvas_transform().affine_inverse() * mouse
		return aim if axis == null else point + (aim - point).project(axis)
	var eye := camera.project_ray_origin(mouse)
	var ray := camera.project_ray_normal(mouse)
	var normal: Vector3 = Vector3.UP if axis == null else axis.cross(ray).cross(axis).normalized()
	var hit: Variant = Plane(normal, point as Vector3).intersects_ray(eye, ray)
	if hit == null:
		return point
	return hit if axis == null else point + (hit - point).project(axis)


func canvas_transform() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform
