extends SceneTree
## What it costs a frame to follow a level of 30,000 shapes, while it is still and as it changes.

const SIDE := 174
const COUNT := 30000

var world: Node
var grid: Node
var change: Callable


func _initialize() -> void:
	await process_frame
	print("| Level | Not following, ms | Still, ms | Slowest frame, 1 change | 1,000 changes | Frames to wait |")
	print("|---|--:|--:|--:|--:|--:|")
	await measure("A body for each box", boxes.bind(1))
	await measure("One body with all the boxes", boxes.bind(COUNT))
	await measure("A GridMap", grid_map)
	await measure("Tiles under a body", tiles.bind(WendwayGrid2D.MODE_SHAPES))
	await measure("Tiles that are the cells", tiles.bind(WendwayGrid2D.MODE_TILES))
	quit()


func measure(title: String, build: Callable) -> void:
	build.call()
	grid.auto_bake = 0
	world.add_child(grid)
	root.add_child(world)
	grid.prepare()
	var off := await mean_frame()
	grid.auto_bake = 2
	await mean_frame()
	var still := await mean_frame()
	var slowest := 0.0
	var longest_wait := 0
	for number in 5:
		var frames := await frames_until_followed([(2 * number + 1) * 2900 + 1])
		slowest = maxf(slowest, frames.max())
		longest_wait = maxi(longest_wait, frames.size())
	var of_many: float = (await frames_until_followed(range(0, COUNT, 30))).max()
	print("| %s | %.2f | %.2f | %.1f | %.1f | %d |" % [title, off, still, slowest, of_many, longest_wait])
	world.free()


## Takes away the shapes with these numbers, and gives the time of each frame until the grid has lost their floors.
func frames_until_followed(numbers: Array) -> Array[float]:
	var cells := numbers.map(change).map(grid.cell_at)
	var has_a_floor := func(cell: Variant) -> bool: return grid.get_cost(cell) > 0
	var times: Array[float] = [0.0]
	if not cells.all(has_a_floor):
		push_error("a shape had no floor")
	# The engine's own work on the change is done by the end of this frame.
	await process_frame
	while cells.any(has_a_floor):
		times.append(await frame())
		if times.size() > 20000:
			push_error("a change was missed")
			break
	return times


func frame() -> float:
	# A background bake gets the time that a game would leave it.
	OS.delay_msec(2 if grid.is_baking() else 0)
	var start := Time.get_ticks_usec()
	await process_frame
	return (Time.get_ticks_usec() - start) / 1e3


func mean_frame() -> float:
	var sum := 0.0
	for number in 600:
		sum += await frame()
	return sum / 600


func place_of(number: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(number % SIDE, number / SIDE)


func boxes(in_a_body: int) -> void:
	world = Node3D.new()
	grid = WendwayGrid3D.new()
	var box := BoxShape3D.new()
	var shapes: Array[CollisionShape3D] = []
	for number in COUNT:
		if number % in_a_body == 0:
			world.add_child(StaticBody3D.new())
		var shape := CollisionShape3D.new()
		shape.shape = box
		shape.position = Vector3(place_of(number).x, -0.5, place_of(number).y)
		world.get_child(-1).add_child(shape)
		shapes.append(shape)
	change = func(number: int) -> Vector3:
		var shape := shapes[number]
		shape.position.y -= 5
		return Vector3(shape.position.x, 0.01, shape.position.z)


func grid_map() -> void:
	world = Node3D.new()
	grid = WendwayGrid3D.new()
	var map := GridMap.new()
	map.cell_size = Vector3.ONE
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	world.add_child(map)
	for number in COUNT:
		map.set_cell_item(Vector3i(place_of(number).x, -1, place_of(number).y), 0)
	change = func(number: int) -> Vector3:
		var place := place_of(number)
		map.set_cell_item(Vector3i(place.x, -1, place.y), GridMap.INVALID_CELL_ITEM)
		return Vector3(place.x + 0.5, 0.01, place.y + 0.5)


func tiles(mode: int) -> void:
	world = Node2D.new()
	grid = WendwayGrid2D.new()
	grid.mode = mode
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGB8))
	atlas.create_tile(Vector2i.ZERO)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_source(atlas, 0)
	world.add_child(layer)
	for number in COUNT:
		layer.set_cell(place_of(number), 0, Vector2i.ZERO)
	change = func(number: int) -> Vector2:
		layer.erase_cell(place_of(number))
		return layer.map_to_local(place_of(number))
