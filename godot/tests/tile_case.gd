extends "res://tests/case.gd"
## A tile set for the suites that paint levels.

const GROUND := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const MUD := Vector2i(2, 0)


func tile_layer(shape := TileSet.TILE_SHAPE_SQUARE, size := Vector2i(16, 16)) -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.tile_shape = shape
	tiles.tile_size = size
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "cost")
	tiles.set_custom_data_layer_type(0, TYPE_FLOAT)
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_RGB8))
	tiles.add_source(source, 0)
	for tile: Vector2i in [GROUND, WALL, MUD]:
		source.create_tile(tile)
	source.get_tile_data(WALL, 0).add_collision_polygon(0)
	source.get_tile_data(WALL, 0).set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(0, 8)])
	source.get_tile_data(MUD, 0).set_custom_data("cost", 3.0)
	return put(TileMapLayer.new(), self, {"tile_set": tiles, "name": "Tiles"})
