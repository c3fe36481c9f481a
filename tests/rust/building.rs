//! Levels from text, arrays and blocks.

use rand::{RngExt, SeedableRng};
use wendway::*;

use crate::support::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n";

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let variants = [
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', "\r"),
        MAP.replace('\n', " \t\n\n"),
        MAP.replace(' ', "\t"),
        MAP.replace("height 2\nwidth 4", "width  4\nheight 2"),
        MAP.to_uppercase(),
        MAP.to_lowercase(),
        format!("\u{feff}\n{}", MAP.trim_end()),
        "..._\n###.".to_owned(),
    ];
    for variant in variants {
        assert_eq!(level(&variant).checksum(), level(MAP).checksum(), "{variant:?}");
    }
    assert_time(time(&level(".GSW\n@OT."), at(0, 0), at(3, 1)), 1.0 + 2.0 + 4.5 + 3.5);
}

#[test]
fn a_broken_map_is_refused_with_its_line_and_cause() {
    for (text, cause) in [
        (" \n".to_owned(), "the map is empty"),
        (MAP.replace("@OT.", "@OT"), "line 6: the row has 3 cells, but the map is 4 wide"),
        (MAP.replace("@OT.\n", ""), "line 5: the map ends after 1 of the 2 rows"),
        (MAP.to_owned() + "....", "line 7: the map has more rows than the 2"),
        (MAP.replace('S', "é"), "line 5: character 3 is 'é'"),
        (MAP.replace("4", "-4"), "line 3: the width is \"-4\""),
        (MAP.replace("height 2\n", ""), "does not give the map's height"),
        (MAP.replace("map\n", ""), "line 4: expected type, height, width or map"),
        (MAP.replace(['2', '4'], "4000000000"), "the limit is 67108864"),
        ("type octile\nheight 2".to_owned(), "ends before"),
    ] {
        assert_refused(Grid::from_text(&text), cause);
    }
}

#[test]
fn blocks_in_bulk_are_blocks_set_one_by_one() {
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(3);
    let surfaces = [None, Some(Surface::PLAIN), Some(Surface::PLAIN), Surface::costing(3.0).ok()];
    let mut block = |_| Block {
        cell: Cell::new(rng.random_range(-5..5), rng.random_range(-4..4), rng.random_range(-5..5)),
        surface: surfaces[rng.random_range(0..4)],
    };
    let blocks: Vec<Block> = (0..700).map(&mut block).collect();
    let [mut bulk, mut single] = [(); 2].map(|()| Grid::new(GridOptions::default()).unwrap());
    blocks.chunks(400).for_each(|blocks| bulk.add_blocks(blocks).unwrap());
    blocks.iter().for_each(|block| single.edit(Edit::SetBlock(block.cell, block.surface)).unwrap());
    assert_eq!(bulk.checksum(), single.checksum());
}

#[test]
fn memory_follows_the_floors_and_not_the_distance_between_them() {
    let mut grid = level(".");
    let far = Cell::new(-1_000_000, 100_000, 1_000_000);
    grid.edit(Edit::floor(far)).unwrap();
    grid.add(HelperEdge::one_way(at(0, 0), above(far), Price::Seconds(seconds(2.0)))).unwrap();
    assert_time(time(&grid, at(0, 0), above(far)), 2.0);
    let stats = grid.stats();
    assert!(stats.level_bytes + stats.index_bytes + stats.search_bytes < 50_000);
}

#[test]
fn a_column_takes_256_storeys_and_refuses_more() {
    let storeys: Vec<Edit> = (0..257).map(|y| Edit::floor(Cell::new(0, y, 0))).collect();
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    assert_refused(grid.apply(&storeys), "edits[256]: 257 storeys in one column is too many");
    assert_eq!(grid.bounds(), None);
    grid.apply(&storeys[..256]).unwrap();
    assert_eq!(grid.stats().floors, 256);
}

#[test]
fn a_change_too_large_to_follow_leaves_no_stale_index_or_field() {
    let walled = (".".repeat(150) + "#" + &".".repeat(149) + "\n").repeat(300);
    let (mut grid, mut field) = (level(&walled.replace('.', "W")), Field::default());
    field.start(&grid, &FieldQuery { places: &[at(0, 0)], ..FieldQuery::default() }).unwrap();
    assert_no_route(field.time_at(&grid, at(299, 0)));
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    grid.load_text(&open(300, 300), Cell::default(), &Legend::default()).unwrap();
    assert_time(time(&grid, at(0, 0), at(299, 0)), 299.0);
    assert_time(field.time_at(&grid, at(299, 0)), 299.0);
}
