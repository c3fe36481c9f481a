// Hexagons, pawns, sight, cover and rooms.

#include "check.h"

static WwGrid hexagons(void) {
    WwGridOptions options;
    WwGrid grid;
    OK(ww_grid_options_init(&options, sizeof options));
    options.hexagons = WW_HEXAGONS_ODD_ROWS;
    OK(ww_grid_create(&options, &grid));
    OK(ww_grid_load_text(grid, ".....\n.....\n.....", 17, NULL));
    return grid;
}

static void moves(WwPawns pawns) {
    WwMoveOptions rules;
    WwPawnOptions enemy;
    WwSightOptions sight;
    WwPawnStep steps[16];
    WwCell seen[16];
    WwId knight, orc, found;
    uint32_t count;
    OK(ww_move_options_init(&rules, sizeof rules));
    OK(ww_pawn_options_init(&enemy, sizeof enemy));
    OK(ww_sight_options_init(&sight, sizeof sight));
    OK(ww_pawns_add(pawns, cell(0, 1), NULL, NULL, &knight));
    OK(ww_pawns_add(pawns, cell(4, 0), NULL, NULL, &orc));
    OK(ww_pawns_place(pawns, orc, cell(2, 1)));
    EXPECT(ww_pawns_place(pawns, orc, cell(0, 1)) == WW_INVALID_ARGUMENT);
    enemy.team = enemy.blocks_sight = rules.zone_stops = 1;
    OK(ww_pawns_set_pawn(pawns, orc, &enemy, NULL));
    OK(ww_pawns_set_options(pawns, &rules));
    OK(ww_pawns_pawn_at(pawns, cell(2, 1), &found));
    OK(ww_pawns_list_range(pawns, knight, 9, steps, sizeof *steps, 16, &count));
    EXPECT(found == orc && count == 8 && steps[7].points == 2);
    OK(ww_pawns_list_route(pawns, knight, cell(2, 1), steps, sizeof *steps, 16, &count));
    EXPECT(count == 2 && steps[1].cell.x == 1);
    sight.cone = 0.1f;
    OK(ww_pawns_list_seen(pawns, cell(0, 1), &sight, seen, sizeof *seen, 16, &count));
    EXPECT(count == 3);
    OK(ww_pawns_remove(pawns, orc));
}

static void turns(WwGrid grid, WwPawns pawns, WwSnapshot snapshot) {
    WwPawn knight;
    WwPawns loaded;
    uint8_t bytes[512];
    uint32_t count, moved;
    uint64_t sums[3];
    OK(ww_pawns_list_pawns(pawns, &knight, sizeof knight, 1, &count));
    OK(ww_pawns_set_goal(pawns, knight.id, cell(4, 1)));
    OK(ww_pawns_take_snapshot(pawns, snapshot));
    OK(ww_pawns_save(pawns, bytes, sizeof bytes, &count));
    OK(ww_pawns_take_turn(pawns, &moved));
    OK(ww_pawns_clear_goal(pawns, knight.id));
    OK(ww_pawns_get_pawn(pawns, knight.id, &knight, sizeof knight));
    EXPECT(moved == 1 && knight.cell.x == 1 && !knight.has_goal);
    OK(ww_pawns_load(grid, bytes, count, &loaded));
    OK(ww_pawns_checksum(pawns, sums));
    OK(ww_pawns_roll_back(pawns, snapshot));
    OK(ww_pawns_checksum(pawns, sums + 1));
    OK(ww_pawns_restore(loaded, bytes, count));
    OK(ww_pawns_checksum(loaded, sums + 2));
    EXPECT(sums[0] != sums[1] && sums[1] == sums[2]);
    OK(ww_pawns_destroy(loaded));
}

static void cover(void) {
    WwGrid grid = level(".......\n...#...\n.......");
    WwVec3 start = at(6, 0), enemy = at(0, 1);
    WwField field;
    WwFieldQuery query;
    WwCoverOptions options;
    WwCover place;
    WwCell seen[21];
    uint32_t count, added, nearest;
    OK(ww_grid_list_seen(grid, cell(2, 1), NULL, seen, sizeof *seen, 21, &count));
    EXPECT(count == 14);
    OK(ww_field_create(grid, &field));
    OK(ww_field_query_init(&query, sizeof query));
    query.places = &start;
    query.place_count = 1;
    OK(ww_field_start(field, &query, NULL));
    OK(ww_cover_options_init(&options, sizeof options));
    options.most = 1;
    OK(ww_field_list_cover(field, &enemy, 1, NULL, 0, &options, &place, sizeof place, 1, &count));
    EXPECT(count == 1 && place.cell.x == 6 && place.cell.z == 1 && place.seconds == 1);
    OK(ww_field_add_place(field, enemy, 0, &added));
    OK(ww_field_remove_place(field, 0));
    OK(ww_field_place_at(field, start, &nearest));
    EXPECT(added == 1 && nearest == 1);
    OK(ww_field_destroy(field));
    OK(ww_grid_destroy(grid));
}

static void rooms(WwSnapshot snapshot) {
    WwGrid grid = level("......");
    WwRooms house, loaded;
    WwRoom room, all[2];
    WwRoomEvent event;
    uint8_t bytes[512];
    uint32_t count;
    uint64_t sums[2];
    OK(ww_rooms_create(grid, 0, &house));
    OK(ww_grid_forbid_connection(grid, cell(3, 0), cell(4, 0), 0, NULL));
    OK(ww_rooms_room_at(house, at(5, 0), &room, sizeof room));
    OK(ww_rooms_list_rooms(house, all, sizeof *all, 2, &count));
    EXPECT(count == 2 && room.floors == 2 && room.id == all[1].id);
    OK(ww_rooms_take_snapshot(house, snapshot));
    OK(ww_rooms_save(house, bytes, sizeof bytes, &count));
    OK(ww_rooms_load(grid, bytes, count, &loaded));
    OK(ww_rooms_restore(loaded, bytes, count));
    OK(ww_rooms_poll_events(house, &event, sizeof event, 1, &count, NULL));
    EXPECT(count == 1 && event.kind == WW_ROOM_SPLIT && event.other == room.id);
    OK(ww_rooms_roll_back(house, snapshot));
    OK(ww_rooms_checksum(house, sums));
    OK(ww_rooms_checksum(loaded, sums + 1));
    EXPECT(sums[0] == sums[1]);
    OK(ww_rooms_destroy(loaded));
    OK(ww_rooms_destroy(house));
    OK(ww_grid_destroy(grid));
}

int main(void) {
    WwGrid grid = hexagons();
    WwPawns pawns;
    WwSnapshot snapshot;
    OK(ww_snapshot_create(&snapshot));
    OK(ww_pawns_create(grid, NULL, &pawns));
    moves(pawns);
    turns(grid, pawns, snapshot);
    cover();
    rooms(snapshot);
    OK(ww_pawns_destroy(pawns));
    OK(ww_snapshot_destroy(snapshot));
    OK(ww_grid_destroy(grid));
    return 0;
}
