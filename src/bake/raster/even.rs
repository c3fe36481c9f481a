//! The tiles of a chunk that lie wholly under one level plane or slab, far from any other face. All their columns have
//! the same span, so none of them is probed.

use smallvec::SmallVec;

use super::chunk::Chunk;
use super::columns::ColumnSet;
use super::face::{Face, Winding};
use super::probe::{each_row, level_of};
use super::solids::TOUCHING;
use super::soup::rect_of;
use crate::level::{GROUND, Span};
use crate::space::{Height, Rect};

/// A face bears on no column, and on no side of one, that is farther than this from its bounds.
const REACH: i32 = 2;

/// What has been found near a part of a tile.
struct Survey<'a> {
    part: Rect,
    /// A face that looks up and one that looks down, with their heights. All the others are like those.
    top: Option<(&'a Face, Height)>,
    bottom: Option<(&'a Face, Height)>,
    is_uneven: bool,
}

impl<'a> Survey<'a> {
    fn meet(&mut self, face: &'a Face) {
        let Some(height) = level_of(face).filter(|_| !face.is_steep) else {
            self.is_uneven = true;
            return;
        };
        let plane = if face.faces_up() { &mut self.top } else { &mut self.bottom };
        let kind = |face: &Face| (face.finish.surface, face.finish.attributes, face.finish.winding);
        let (first, first_height) = *plane.get_or_insert((face, height));
        self.is_uneven |= first_height != height || kind(first) != kind(face);
    }

    /// That of its columns, if the planes cover them all.
    fn span(&self) -> Option<Span> {
        let (face, top) = self.top.filter(|_| !self.is_uneven)?;
        let is_a_skin = |face: &Face| face.finish.winding != Winding::TwoSided && !face.finish.attributes.is_one_way();
        let bottom = match self.bottom {
            None => top,
            Some((underside, bottom)) if is_a_skin(face) && is_a_skin(underside) && top - bottom > TOUCHING => bottom,
            Some(_) => return None,
        };
        Some(Span { bottom, top, surface: face.finish.surface, owner: GROUND, attributes: face.finish.attributes })
    }
}

pub(super) struct EvenTiles {
    /// The span of each part of a tile in turn, if it is even.
    pub spans: SmallVec<[Option<Span>; 16]>,
    /// The columns that the others depend on.
    pub probed: ColumnSet,
}

impl EvenTiles {
    /// Of the columns `own`, which with their margin lie in `rect`.
    pub fn find(faces: &[Face], own: Rect, rect: Rect) -> Self {
        let parts = own.by_tile().filter(|_| own.area() > 0);
        let mut surveys: SmallVec<[Survey; 16]> =
            parts.map(|part| Survey { part, top: None, bottom: None, is_uneven: false }).collect();
        for face in faces {
            let near = rect_of(face.bounds()).grown(REACH);
            for survey in surveys.iter_mut().filter(|survey| !survey.is_uneven) {
                if survey.part.clipped(near).area() > 0 {
                    survey.meet(face);
                }
            }
        }

        let mut tops = ColumnSet::empty(rect);
        let mut bottoms = ColumnSet::empty(rect);
        if surveys.iter().any(|survey| survey.span().is_some()) {
            for face in faces.iter().filter(|face| level_of(face).is_some()) {
                let covered = if face.faces_up() { &mut tops } else { &mut bottoms };
                each_row(face, own).for_each(|(z, row)| covered.add_row(z, row));
            }
        }

        let mut even = Self { spans: SmallVec::new(), probed: ColumnSet::empty(rect) };
        for survey in &surveys {
            let is_covered = || tops.holds(survey.part) && (survey.bottom.is_none() || bottoms.holds(survey.part));
            let span = survey.span().filter(|_| is_covered());
            if span.is_none() {
                even.probed.add(survey.part.grown(Chunk::MARGIN));
            }
            even.spans.push(span);
        }
        even
    }
}
