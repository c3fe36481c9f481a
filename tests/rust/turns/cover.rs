//! Cover, and the places of a field.

use rand::seq::IndexedRandom;

use super::*;
use crate::swarm::ground::Ground;

#[test]
fn cover_is_hidden_or_in_shot_and_nearest_first() {
    for ground in Ground::ALL {
        let grid = ground.build(&plan(30, 20, |x, z| x != 15 || !(6..14).contains(&z))).unwrap();
        let (start, enemy) = (ground.place(at(14, 2)), [ground.place(at(4, 10))]);
        let mut field = Field::default();
        let mover = ground.group().unwrap().mover;
        let query =
            FieldQuery { outward: true, within: Some(seconds(2.0)), ..toward(std::slice::from_ref(&start), mover) };
        field.start(&grid, &query).unwrap();
        let eye = Vec3::Y * 0.5 * ground.scale();
        let is_seen = |place: &Cover| grid.is_visible(place.position + eye, enemy[0] + eye).unwrap();

        let hidden = field.cover(&grid, &CoverQuery { hidden_from: &enemy, ..Default::default() }).unwrap();
        assert!(hidden.len() == 16 && !hidden.iter().any(is_seen), "{ground:?}");
        assert!(hidden.is_sorted_by_key(|place| place.seconds) && hidden[0].seconds.get() < 1.2, "{ground:?}");

        let is_apart = |(n, one): (usize, &Cover)| {
            hidden[..n].iter().all(|other| other.position.distance(one.position) > 0.59 * ground.scale())
        };
        assert!(hidden.iter().enumerate().all(is_apart), "{ground:?}");

        let range = 9.0 * ground.scale();
        let shots = field.cover(&grid, &CoverQuery { targets: &enemy, range, ..Default::default() }).unwrap();
        assert!(!shots.is_empty() && shots.iter().all(is_seen), "{ground:?}");
        assert!(shots.iter().all(|place| place.position.distance(enemy[0]) <= range * 1.001));
        assert_refused(field.cover(&grid, &CoverQuery { targets: &[Vec3::NAN], ..Default::default() }), "targets");
    }
}

#[test]
fn no_cover_is_in_the_enemys_field_of_view() {
    for (options, seed) in tilings().zip(0..) {
        let grid = level_with(options, &scatter(&mut rng(seed), 24, "........#"));
        let [enemy, soldier] = [250, 300].map(|place| floors_of(&grid)[place]);
        let (mut field, mut seen) = (Field::default(), Vec::new());
        field.start(&grid, &toward(&[grid.position_of(soldier)], Mover::default())).unwrap();
        grid.field_of_view(&Sight::from(enemy), &mut seen).unwrap();
        let hidden =
            field.cover(&grid, &CoverQuery { hidden_from: &[grid.position_of(enemy)], most: 99, ..Default::default() });
        assert!(hidden.is_ok_and(|places| places.len() > 50 && places.iter().all(|place| !seen.contains(&place.cell))));
    }
}

#[test]
fn a_field_leads_to_the_nearest_of_places_that_come_and_go() {
    for (options, seed) in tilings().cycle().zip(0..16) {
        let rng = &mut rng(seed);
        let mut grid = level_with(options, &scatter(rng, 24, "....#"));
        let floors: Vec<Vec3> = floors_of(&grid).into_iter().map(|cell| grid.position_of(cell)).collect();
        let mut places = vec![Some((floors[0], 0.0))];
        let mut field = Field::default();
        field.start(&grid, &toward(&floors[..1], Mover::default())).unwrap();
        for _ in 0..30 {
            let index = rng.random_range(0..2 * places.len());
            if places.get_mut(index).and_then(Option::take).is_some() {
                field.remove_place(index).unwrap();
                assert_refused(field.remove_place(index), "no place");
            } else {
                let place = (*floors.choose(rng).unwrap(), f64::from(rng.random_range(0..3)));
                let index = field.add_place(&grid, place.0, seconds(place.1)).unwrap();
                places.resize(places.len().max(index + 1), None);
                assert_eq!(places[index].replace(place), None);
            }
            if rng.random_ratio(1, 4) {
                grid.add(Fence::new(FencePlace::At(*floors.choose(rng).unwrap()))).unwrap();
            }
            field.advance(&grid, Budget::new(rng.random_range(0..200))).unwrap();
            let count = rng.random_range(0..6);
            for &from in floors.sample(rng, count) {
                let time_to = |(place, wait): (Vec3, f64)| time(&grid, from, place).ok().map(|time| time.get() + wait);
                match places.iter().flatten().copied().filter_map(time_to).reduce(f64::min) {
                    Some(least) => {
                        assert_time(field.time_at(&grid, from), least);
                        assert!(is_close(
                            time_to(places[field.place_at(&grid, from).unwrap()].unwrap()).unwrap(),
                            least
                        ));
                    }
                    None => assert_no_route(field.place_at(&grid, from)),
                }
            }
        }
    }
}
