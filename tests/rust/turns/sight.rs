//! Fields of view.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn seen(grid: &Grid, sight: Sight) -> BTreeSet<Cell> {
    let mut cells = Vec::new();
    grid.field_of_view(&sight, &mut cells).unwrap();
    let set: BTreeSet<Cell> = cells.iter().copied().collect();
    assert_eq!((cells[0], cells.len()), (sight.eye, set.len()));
    set
}

#[test]
fn whoever_sees_is_seen_and_a_clear_line_is_never_hidden() {
    for (options, seed) in tilings().cycle().zip(0..24) {
        let grid = level_with(options, &scatter(&mut rng(seed), 20, "........#"));
        let view = |eye| (eye, seen(&grid, Sight::from(eye).within(11.0)));
        let views: BTreeMap<Cell, _> = floors_of(&grid).into_iter().map(view).collect();
        for (eye, view) in &views {
            assert!(view.iter().all(|cell| views.get(cell).is_none_or(|back| back.contains(eye))), "seed {seed}");
        }
        let (&eye, view) = views.iter().nth(views.len() / 2 + 5).unwrap();
        let from = grid.position_of(eye);
        for &cell in views.keys().filter(|&&cell| grid.position_of(cell).distance(from) < 9.0) {
            let point = |share: u8| from.lerp(grid.position_of(cell), f32::from(share) / 200.0);
            let is_floor = |point: Vec3| grid.floor(grid.cell_at(point).unwrap()).is_some();
            let is_clear = (0..200)
                .all(|share| [0.02, -0.02].iter().all(|&off| is_floor(point(share) + Vec3::new(off, 0.0, 0.7 * off))));
            assert!(!is_clear || view.contains(&cell), "seed {seed}: {cell:?} from {eye:?}");
        }
    }
}

/// From the definition: a floor is seen if the line to its middle passes no wall's place in any row before it.
#[test]
fn a_floor_is_seen_just_when_the_line_to_its_middle_is_lit() {
    for seed in 0..20 {
        let grid = level(&scatter(&mut rng(seed), 31, ".........#"));
        let floors = floors_of(&grid);
        let eye = floors[floors.len() / 2];
        let view = seen(&grid, Sight::from(eye));
        for cell in floors {
            let [dx, dz] = [cell.x - eye.x, cell.z - eye.z];
            let depth = dx.abs().max(dz.abs());
            let is_lit = |lean: f64| {
                let place = |offset: i32, row: i32| (f64::from(offset * row) / f64::from(depth) + lean).round() as i32;
                (1..depth).all(|row| grid.floor(Cell::flat(eye.x + place(dx, row), eye.z + place(dz, row))).is_some())
            };
            assert_eq!(view.contains(&cell), is_lit(1e-6) || is_lit(-1e-6), "seed {seed}: {cell:?} from {eye:?}");
        }
    }
}

#[test]
fn the_walls_of_a_room_are_seen_and_nothing_beyond() {
    for options in tilings() {
        let ring = |x: i32, z: i32| (x - 10).abs().max((z - 10).abs());
        let grid = level_with(options, &plan(21, 21, |x, z| ring(x, z) != 5));
        let view = seen(&grid, Sight::from(Cell::flat(10, 10)));
        assert!(view.iter().all(|cell| ring(cell.x, cell.z) <= 5));
        assert!(view.iter().filter(|cell| ring(cell.x, cell.z) == 5).count() >= 30, "{options:?}");
    }
}

#[test]
fn a_range_and_a_cone_bound_the_view() {
    for options in tilings() {
        let (grid, eye) = (level_with(options, &open(41, 41)), Cell::flat(20, 20));
        let all = seen(&grid, Sight::from(eye).within(5.0));
        assert_eq!(all.len(), if options.hexagons.is_some() { 91 } else { 81 });
        let facing = Vec3::new(1.0, 0.0, -2.0);
        let angle = |cell: &Cell| (grid.position_of(*cell) - grid.position_of(eye)).angle_between(facing);
        let expected = all.into_iter().filter(|cell| *cell == eye || angle(cell) < 0.7).collect();
        assert_eq!(seen(&grid, Sight { facing, cone: 1.4, ..Sight::from(eye).within(5.0) }), expected);
    }
}

#[test]
fn windows_smoke_and_pawns_part_sight_from_walking() {
    for options in tilings() {
        let mut grid = level_with(options, ".........");
        let [eye, between, far] = [0, 4, 8].map(|x| Cell::flat(x, 0));
        let sight = Sight { opaque: 2, ..Sight::from(eye) };
        let mut pawns = Pawns::default();
        let id = pawns.add(&grid, between, &PawnOptions::default()).unwrap();
        let is_seen = |grid: &Grid, pawns: &Pawns| {
            let mut cells = Vec::new();
            pawns.field_of_view(grid, &sight, &mut cells).unwrap();
            assert!(cells.contains(&between));
            cells.contains(&far)
        };
        assert!(is_seen(&grid, &pawns));
        pawns.set_options(&grid, id, &PawnOptions { blocks_sight: true, ..Default::default() }).unwrap();
        assert!(!is_seen(&grid, &pawns));
        pawns.remove(id).unwrap();

        let shape = slab(grid.position_of(between), 0.5, 0.5);
        let smoke = Area { effect: Effect::Cover(Surface { tags: 2, ..Surface::PLAIN }), ..Area::blocker(shape) };
        let window = Fence::between(between, Cell::flat(5, 0));
        for (feature, lets_see) in
            [(Feature::from(smoke), false), (window.into(), true), (Fence { tags: 2, ..window }.into(), false)]
        {
            let id = grid.add(feature).unwrap();
            assert_eq!(is_seen(&grid, &pawns), lets_see, "{feature:?}");
            grid.remove(id).unwrap();
        }
    }
}

#[test]
fn a_bad_sight_is_refused() {
    let (grid, sight) = (level("..."), Sight::from(Cell::flat(0, 0)));
    assert_refused(grid.field_of_view(&sight.within(1e9), &mut Vec::new()), "range");
    assert_refused(grid.field_of_view(&Sight { cone: 1.0, facing: Vec3::Y, ..sight }, &mut Vec::new()), "facing");
}
