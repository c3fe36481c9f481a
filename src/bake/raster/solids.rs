//! Pairs a column's hits into solids. Going down, a face that looks up enters a solid and one that looks down leaves it.
//! A face without a partner, as of a terrain or a one-sided platform, is a solid with no thickness.

use std::cmp::Reverse;

use super::face::{Face, Shell, Winding};
use super::probe::Hit;
use crate::Result;
use crate::level::{FloorAttributes, GROUND, Marks, Span, Surface};
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Height};

/// Faces nearer to each other than this touch.
pub(super) const TOUCHING: Height = CELL_HEIGHT / 16;

#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub bottom: Height,
    pub top: Height,
    /// What its top is made of, however steep that is.
    pub surface: Option<Surface>,
    pub is_walkable: bool,
    pub attributes: FloorAttributes,
    /// `None` if its top and bottom do not hang together.
    pub shell: Option<Shell>,
}

impl Solid {
    #[inline(always)]
    fn between(top: &Hit, bottom: &Hit, faces: &[Face]) -> Self {
        let face = &faces[top.face as usize];
        let shell = face.finish.shell;
        Self {
            bottom: bottom.height,
            top: top.height,
            surface: face.finish.surface.filter(|_| top.faces_up),
            is_walkable: face.is_walkable(),
            attributes: face.finish.attributes,
            shell: (shell == faces[bottom.face as usize].finish.shell).then_some(shell),
        }
    }

    #[inline]
    pub fn span(&self) -> Span {
        let surface = self.surface.filter(|_| self.is_walkable);
        Span { bottom: self.bottom, top: self.top, surface, owner: GROUND, attributes: self.attributes }
    }
}

/// Of two surfaces at one height the walkable one counts, then the dearer, so that a patch of mud laid on a floor does.
fn precedence(is_walkable: bool, surface: Option<Surface>, attributes: FloorAttributes) -> impl Ord {
    (is_walkable, surface.map(|surface| (surface.cost.0.to_bits(), surface.tags)), Reverse(attributes))
}

/// Gives the solids of each of `count` columns. They may overlap.
pub(super) fn pair_up(mut hits: Lists<Hit>, count: usize, faces: &[Face]) -> Result<Lists<Solid>> {
    let mut pairing = Pairing { faces, tops: Vec::new(), solids: Vec::new() };
    let mut solids = Lists::with_room(count, hits.items().len())?;
    for column in 0..count {
        match hits.get_mut(column) {
            [] => solids.push(&[])?,
            [hit] if hit.faces_up => solids.push(&[Solid::between(hit, hit, faces)])?,
            hits => solids.push(pairing.pair(hits)?)?,
        }
    }
    Ok(solids)
}

struct Pairing<'a> {
    faces: &'a [Face],
    /// The hits that have entered a solid and not left it yet.
    tops: Vec<usize>,
    solids: Vec<Solid>,
}

impl Pairing<'_> {
    fn pair(&mut self, hits: &mut [Hit]) -> Result<&[Solid]> {
        self.solids.clear();
        self.solids.make_room(hits.len())?;
        self.tops.make_room(hits.len())?;
        if hits.len() > 1 {
            let tie = |hit: &Hit| {
                let face = &self.faces[hit.face as usize];
                (hit.faces_up, precedence(face.is_walkable(), face.finish.surface, face.finish.attributes), hit.on_rim)
            };
            hits.sort_unstable_by(|a, b| b.height.cmp(&a.height).then_with(|| tie(b).cmp(&tie(a))));
        }
        if hits.iter().all(|hit| hit.faces_up) {
            hits.iter().for_each(|hit| self.add(hit, hit));
        } else {
            // A box that is sunk into the ground closes with its own top, not with the ground.
            self.sweep(hits, true);
            self.sweep(hits, false);
        }
        Ok(&self.solids)
    }

    fn sweep(&mut self, hits: &mut [Hit], keeps_to_shells: bool) {
        let faces = self.faces;
        let finish = |hit: &Hit| faces[hit.face as usize].finish;
        for index in 0..hits.len() {
            let hit = hits[index];
            if hit.is_paired {
                continue;
            }
            let is_kin = |other: &Hit| !keeps_to_shells || finish(other).shell == finish(&hit).shell;
            let touches = |other: &&Hit| (other.height - hit.height).abs() <= TOUCHING;
            let mut just_above = hits[..index].iter().rev().take_while(touches);
            if hit.on_rim && just_above.any(|other| other.on_rim && other.faces_up == hit.faces_up && is_kin(other)) {
                continue;
            }
            let partner = if finish(&hit).winding == Winding::TwoSided {
                Some(index)
            } else if hit.faces_up {
                self.tops.push(index);
                None
            } else {
                let is_bare = || !hits[index + 1..].iter().take_while(touches).any(|other| other.faces_up);
                self.take_partner(hits, &hit, is_kin).or_else(|| (!keeps_to_shells && is_bare()).then_some(index))
            };
            if let Some(top) = partner {
                self.add(&hits[top], &hit);
                hits[top].is_paired = true;
                hits[index].is_paired = true;
            }
        }
        while let Some(top) = self.tops.pop() {
            if !keeps_to_shells {
                self.add(&hits[top], &hits[top]);
            }
        }
    }

    /// The nearest top above, except that a crate's bottom belongs to the crate and not to the floor that it stands on.
    fn take_partner(&mut self, hits: &[Hit], bottom: &Hit, is_kin: impl Fn(&Hit) -> bool) -> Option<usize> {
        let nearest = |least_rise: Height| {
            self.tops.iter().rposition(|&top| hits[top].height - bottom.height >= least_rise && is_kin(&hits[top]))
        };
        let place = nearest(TOUCHING + 1).or_else(|| nearest(0))?;
        Some(self.tops.remove(place))
    }

    #[inline]
    fn add(&mut self, top: &Hit, bottom: &Hit) {
        self.solids.push(Solid::between(top, bottom, self.faces));
    }
}

/// Joins the solids of a column that overlap, and leaves them highest first. Each keeps the surface of its highest part.
pub(super) fn merge(solids: &mut Lists<Solid>) {
    solids.shorten_each(|_, column| {
        if let [solid] = column
            && !solid.attributes.is_one_way()
        {
            return 1;
        }
        let tie = |solid: &Solid| precedence(solid.is_walkable, solid.surface, solid.attributes);
        column.sort_unstable_by(|a, b| b.top.cmp(&a.top).then_with(|| tie(b).cmp(&tie(a))));
        let mut kept = 0;
        for index in 0..column.len() {
            let mut solid = column[index];
            // Whoever passes through a one-way platform meets only its top.
            solid.bottom = if solid.attributes.is_one_way() { solid.top } else { solid.bottom };
            match column[..kept].last_mut() {
                Some(upper) if solid.top >= upper.bottom - TOUCHING => {
                    upper.bottom = upper.bottom.min(solid.bottom);
                    upper.attributes.marks &= solid.attributes.marks | !Marks::ONE_WAY;
                }
                _ => {
                    column[kept] = solid;
                    kept += 1;
                }
            }
        }
        kept
    });
}
