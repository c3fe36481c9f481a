//! Packed sheets and tracings give back what plain arrays would.

use rand::RngExt;
use xxhash_rust::xxh3::xxh3_64;

use super::contour::{ABYSS, Contour, ContourKind};
use super::terrain::Terrain;
use super::{FloorAttributes, GridOptions, Level, Marks, Node, Sheet, Slots, Span, Surface, Tracing};
use crate::dice::{Dice, dice};
use crate::limits::MAX_ELEVATION;
use crate::save::{Kind, Writer, read};
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Tile};

const HIGHEST: Height = 2 * MAX_ELEVATION * CELL_HEIGHT;

fn one_of<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.random_range(0..choices.len())]
}

fn baked(slope: u8) -> FloorAttributes {
    FloorAttributes { marks: Marks::BAKED, slope, inset: 0 }
}

/// A few kinds of ground, from level to steep and from smooth to noise, some at the very limits of height.
fn random_spans(dice: &mut Dice) -> (Slots, [Span; Tile::SLOTS]) {
    let mut spans = [Span::ground(0, 0, None); Tile::SLOTS];
    for kind in 0..one_of(dice, &[1, 2, 3, 40]) {
        let base = one_of(dice, &[0, -77_777, 12_800, HIGHEST, -HIGHEST]);
        let [across, down] = [(); 2].map(|()| one_of(dice, &[0, 0, 37, -700, 8_000]));
        let [noise, thickness] = [(); 2].map(|()| one_of(dice, &[0, 0, 200, 8_000, HIGHEST]));
        let unit = one_of(dice, &[1, 128]);
        let slopes = one_of(dice, &[[0, 0], [0, 3], [20, 24], [0, 255]]);
        let surface = one_of(dice, &[None, Some(Surface::PLAIN), Some(Surface { tags: u32::MAX, ..Surface::PLAIN })]);
        let owner = one_of(dice, &[0, 0, 0, u64::MAX]);
        let marks = Marks::BAKED | one_of(dice, &[Marks::empty(), Marks::all()]);
        let first = if kind == 0 { 0 } else { dice.random_range(0..Tile::SLOTS) };
        for (slot, span) in spans.iter_mut().enumerate().skip(first) {
            let Column { x, z } = Column::of_slot(slot as u8);
            let top = (base + across * x + down * z + dice.random_range(0..=noise)).clamp(-HIGHEST, HIGHEST);
            let bottom = (top - dice.random_range(0..=thickness)).max(-HIGHEST);
            let attributes = FloorAttributes { marks, slope: dice.random_range(slopes[0]..=slopes[1]), inset: kind };
            *span = Span { bottom: bottom & -unit, top: top & -unit, surface, owner, attributes };
        }
    }
    let share = one_of(dice, &[1.0, 1.0, 0.7, 0.01]);
    ((0..=u8::MAX).filter(|_| dice.random_bool(share)).collect(), spans)
}

#[track_caller]
fn assert_holds(sheet: &Sheet, used: Slots, spans: &[Span; Tile::SLOTS]) {
    assert_eq!(sheet.used, used);
    for slot in 0..=u8::MAX {
        // An unused slot may be read as well.
        let span = sheet.span(slot);
        assert!(sheet.as_hillside().is_none_or(|hillside| hillside.span(slot) == span));
        if used.has(slot) {
            assert_eq!(span, spans[usize::from(slot)], "slot {slot}");
            assert!(sheet.reaches_into(span.top, span.bottom));
        }
    }
}

#[test]
fn a_sheet_keeps_its_spans_and_sums_through_packing_and_edits() {
    for seed in 0..600 {
        println!("seed {seed}");
        let dice = &mut dice(seed, 0, 0);
        let (mut used, mut spans) = random_spans(dice);
        let (_, others) = random_spans(dice);
        let mut terrain = Terrain::default();
        let number = terrain.sheet_for(Tile::default(), 0).unwrap();
        terrain.swap_sheet(number, Sheet::default().holding(used, &spans));
        for _ in 0..6 {
            assert_holds(terrain.sheet(number), used, &spans);
            assert_eq!(terrain.sums(), terrain.sheet(number).add_up());
            let slot = dice.random();
            let is_put = dice.random_bool(0.7);
            used.set(slot, is_put);
            if is_put {
                spans[usize::from(slot)] = others[usize::from(slot)];
                terrain.put(Node::new(number, slot), others[usize::from(slot)]);
            } else {
                terrain.remove(Node::new(number, slot));
            }
            if dice.random() {
                terrain.pack(Tile::default().rect());
            }
        }
    }
}

#[test]
fn even_ground_takes_no_room_and_a_smooth_hillside_under_a_byte_a_floor() {
    let bytes_of = |height: fn(f64, f64) -> f64| {
        let spans = std::array::from_fn(|slot| {
            let Column { x, z } = Column::of_slot(slot as u8);
            let top = (height(x.into(), z.into()) * 32.0) as Height * (CELL_HEIGHT / 32);
            Span { attributes: baked(30), ..Span::ground(top, top, Some(Surface::PLAIN)) }
        });
        Sheet::default().holding(Slots::ALL, &spans).heap_bytes()
    };
    assert_eq!(bytes_of(|_, _| 7.0), 0);
    assert!(bytes_of(|x, z| 0.5 * x - 0.2 * z + 0.002 * x * z) < Tile::SLOTS);
}

#[test]
fn a_tracing_gives_back_its_contours() {
    for seed in 0..200 {
        let dice = &mut dice(seed, 1, 0);
        let variety = one_of(dice, &[0, 3, HIGHEST]);
        let random_contour = |dice: &mut Dice| {
            let high = dice.random_range(-variety..=variety);
            let low = high - one_of(dice, &[0, 5_000, ABYSS]);
            let contour = Contour { kind: one_of(dice, &ContourKind::ALL), ends: dice.random(), low, high };
            (dice.random_range(0..256), contour)
        };
        let mut plain: Vec<_> = (0..one_of(dice, &[1, 2, 30, 900])).map(|_| random_contour(dice)).collect();
        let tracing = Tracing::new(&mut plain.clone()).unwrap().unwrap();
        plain.sort();
        let plain: Vec<_> = plain.into_iter().map(|(slot, contour)| (slot as u8, contour)).collect();

        assert_eq!(tracing.all().collect::<Vec<_>>(), plain);
        let by_slot = (0..=u8::MAX).flat_map(|slot| tracing.at(slot).map(move |contour| (slot, contour)));
        assert_eq!(by_slot.collect::<Vec<_>>(), plain);

        let part = Rect::of(Column::of_slot(dice.random())).union(Rect::of(Column::of_slot(dice.random())));
        let mut visited = Vec::new();
        tracing.each_in(part, |column, contour| visited.push((column.slot(), *contour)));
        let within = plain.iter().copied().filter(|&(slot, _)| part.contains(Column::of_slot(slot)));
        assert_eq!(visited, within.collect::<Vec<_>>());
    }
}

fn level_of(used: Slots, spans: &[Span; Tile::SLOTS]) -> Level {
    let mut level = Level::new(GridOptions::default()).unwrap();
    let number = level.terrain.sheet_for(Tile::default(), 0).unwrap();
    level.terrain.swap_sheet(number, Sheet::default().holding(used, spans));
    level
}

fn saved(level: &Level) -> Vec<u8> {
    let mut writer = Writer::new(Kind::GRID);
    level.save(&mut writer).unwrap();
    writer.finish().unwrap()
}

#[test]
fn a_sheet_is_saved_as_it_is_and_not_as_it_came_about() {
    for seed in 0..300 {
        println!("seed {seed}");
        let (used, spans) = random_spans(&mut dice(seed, 2, 0));
        let mut thinned = level_of(Slots::ALL, &spans);
        Slots::ALL.without(used).iter().for_each(|slot| thinned.terrain.remove(Node::new(0, slot)));
        let bytes = saved(&thinned);
        assert_eq!(bytes, saved(&level_of(used, &spans)));
        assert_holds(read(&bytes, Kind::GRID, Level::load).unwrap().terrain.sheet(0), used, &spans);
    }
}

#[test]
fn a_forged_sheet_is_refused_or_has_sound_spans() {
    let mut loaded_count = 0;
    for seed in 0..3000 {
        let dice = &mut dice(seed, 3, 0);
        let (used, spans) = random_spans(dice);
        let mut bytes = saved(&level_of(used, &spans));
        let end = bytes.len() - 8;
        let terrain = bytes.windows(4).position(|tag| tag == b"TERR").unwrap();
        let place = dice.random_range(terrain + 48..end.min(terrain + 130));
        let any = dice.random();
        bytes[place] = one_of(dice, &[0, 1, 9, 0x7f, 0xff, any]);
        let checksum = xxh3_64(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());

        let Ok(level) = read(&bytes, Kind::GRID, Level::load) else { continue };
        loaded_count += 1;
        let sheet = level.terrain.sheet(0);
        for slot in 0..=u8::MAX {
            let Span { bottom, top, .. } = sheet.span(slot);
            assert!(!sheet.used.has(slot) || [-HIGHEST, bottom, top, HIGHEST].is_sorted(), "seed {seed}");
        }
        assert_eq!(read(&saved(&level), Kind::GRID, Level::load).unwrap().terrain.sums(), level.terrain.sums());
    }
    assert!((300..2700).contains(&loaded_count), "{loaded_count}");
}
