//! Sorting a storey's parts by cost, so that each lot has only one.
//!
//! A part costs what its dearest corner does, so a line within a cheap lot is wholly cheap.

use smallvec::SmallVec;

use super::SIDE;
use super::carve::{Parts, ones};
use super::storeys::{Storey, square_of};
use crate::grid::{Dir, Level, Links, Rect};
use crate::memory::TryGrow;
use crate::search::mate;

/// A district with more cost factors than this is mottled, and all its lots count as of the first.
const MOST_TONES: usize = 6;

#[derive(Default)]
pub(super) struct Tones {
    factors: SmallVec<[f32; MOST_TONES + 1]>,
    tones: Vec<(f32, Parts)>,
}

impl Tones {
    pub fn are_too_many(&self) -> bool {
        self.factors.len() > MOST_TONES
    }

    pub fn are_several(&self) -> bool {
        self.factors.len() > 1
    }

    pub fn survey(&mut self, level: &Level, links: &Links, rect: Rect) {
        let sheets = rect.tiles().flat_map(|tile| level.terrain.sheets_of(tile)).map(|&sheet| sheet as usize);
        self.factors.clear();
        for sheet in sheets.filter(|&sheet| links.floor_count_of(sheet) > 0) {
            let [least, most] = links.factors_of(sheet);
            let others = (least < most).then(|| links.floors_of(sheet).map(|node| links.factor(node)));
            for factor in others.into_iter().flatten().chain([least]) {
                if self.are_too_many() {
                    return;
                }
                self.factors.extend((!self.factors.contains(&factor)).then_some(factor));
            }
        }
    }

    /// The parts of each cost factor, the cheapest first.
    pub fn sort(&mut self, links: &Links, storey: &Storey) -> &mut [(f32, Parts)] {
        self.tones.clear();
        self.tones.push((self.factors[0], storey.parts));
        let is_sorted = self.are_too_many() || !self.are_several() && storey.is_even;
        for z in (0..SIDE as u8).filter(|_| !is_sorted) {
            let varied = if self.are_several() { u64::MAX } else { storey.rim[usize::from(z)] };
            for x in ones((storey.floors[usize::from(z)] & varied).into()) {
                let node = storey.node([x, z]);
                let mates = [mate(links, node, Dir::East), mate(links, node, Dir::South)];
                let own = links.factor(node);
                let [east, south] = mates.map(|mate| mate.map_or(own, |mate| links.factor(mate).max(own)));
                let square = square_of(links, mates).map_or(own, |far| links.factor(far).max(east).max(south));
                for (factor, [dx, dz]) in [(own, [0, 0]), (east, [1, 0]), (south, [0, 1]), (square, [1, 1])] {
                    if factor != self.factors[0] {
                        self.shade(factor, 2 * x + dx, usize::from(2 * z + dz));
                    }
                }
            }
        }
        self.tones.sort_unstable_by_key(|tone| tone.0.to_bits());
        &mut self.tones
    }

    /// Moves a part, if there is one, out of the first tone.
    fn shade(&mut self, factor: f32, x: u8, z: usize) {
        let bit = self.tones[0].1[z] & 1 << x;
        let place = self.tones.iter().position(|other| other.0 == factor).unwrap_or_else(|| {
            self.tones.push((factor, [0; _]));
            self.tones.len() - 1
        });
        self.tones[0].1[z] &= !bit;
        self.tones[place].1[z] |= bit;
    }

    pub fn bytes(&self) -> usize {
        self.tones.bytes()
    }
}
