//! The nearest wall, from lot to lot of the atlas.

use glam::{DVec2, DVec3, Vec3};
use smallvec::SmallVec;

use super::{Hit, Scout};
use crate::limits::MAX_LENGTH;
use crate::search::atlas::LotId;
use crate::search::{Halt, Place, lot_under};
use crate::space::{Column, Dir};
use crate::{Budget, Result, check};

impl Scout<'_> {
    /// In cells. From nearer than this, the way to a wall's nearest point says little of which way the wall faces.
    fn least_telling_distance(&self) -> f64 {
        if self.links().body.is_some() { 4.0 } else { 0.01 }
    }

    /// The nearest place within a range at which the mover would meet a wall, a fence or the edge of the ground.
    pub fn nearest_wall(&self, position: Vec3, range: f32) -> Result<Option<Hit>> {
        // Distances are compared by their squares.
        let (mut range, cell) = (f64::from(check::within("range", range, 0.0..=MAX_LENGTH)?).powi(2), self.cell());
        let start = self.stand("position", position)?;
        let mut reader = self.reader()?;
        let mut budget = Budget::UNLIMITED;
        let nearest_on = |[a, b]: [DVec2; 2]| {
            let at = start.at.max(a.min(b)).min(a.max(b));
            (((at - start.at) * cell).length_squared(), at)
        };
        let first = lot_under(&mut reader, start, &mut budget)?.expect("an unlimited budget finishes");
        let mut lots = SmallVec::<[(f64, LotId); 32]>::from_slice(&[(0.0, first)]);
        let mut done = 0;
        let mut best = None;
        while let Some(next) =
            (done..lots.len()).min_by_key(|&next| lots[next].0.to_bits()).filter(|&next| lots[next].0 <= range)
        {
            lots.swap(done, next);
            let (lot, id) = (lots[done].1.lot, lots[done].1);
            done += 1;
            reader.make_ready(id.district, &mut budget)?;
            let district = &reader.atlas.districts()[id.district as usize];
            for wall in district.walls(lot) {
                let (distance, at) = nearest_on(district.ends_of_wall(wall));
                if distance <= range && !(self.grid.level.is_side_view && wall.side.dz() != 0) {
                    range = distance;
                    best = Some((id, wall.side, at));
                }
            }
            for portal in district.portals(lot) {
                let (distance, beyond) = (nearest_on(district.ends(portal)).0, portal.to);
                if distance <= range && lots.iter().all(|known| known.1 != beyond) {
                    lots.push((distance, beyond));
                }
            }
        }
        Ok(best.map(|(lot, side, at): (LotId, Dir, DVec2)| {
            let node = reader.atlas.floor_by(reader.level, reader.links, lot, Column::holding(at + 0.5));
            let (place, away) = (Place::fitted(reader.links, node, at), start.at - at);
            let halt = Halt { place, normal: -side.vector().as_dvec2() };
            let is_far = away.length() > self.least_telling_distance();
            let mut hit = self.hit(start, if is_far { halt } else { Halt { normal: self.true_normal(halt), ..halt } });
            if is_far {
                hit.normal = self.grid.frame().vector_to_world(DVec3::new(away.x, 0.0, away.y)).normalize();
            }
            hit
        }))
    }
}
