//! The districts that a route has looked at, with a number for each of their lots.

use crate::Result;
use crate::memory::TryGrow;
use crate::search::atlas::{Atlas, LotId};

pub(super) const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Visits {
    /// For each district, where its numbers begin.
    firsts: Vec<u32>,
    districts: Vec<u32>,
    numbers: Vec<u32>,
    /// By the atlas's clock.
    began_at: u64,
    checked_at: u64,
}

impl Visits {
    pub fn clear(&mut self, atlas: &Atlas) {
        self.districts.drain(..).for_each(|district| self.firsts[district as usize] = NONE);
        self.numbers.clear();
        (self.began_at, self.checked_at) = (atlas.clock(), atlas.clock());
    }

    /// The number of a lot, which is [`NONE`] at first. Its district has been cut.
    #[inline]
    pub fn number_of(&mut self, atlas: &Atlas, lot: LotId) -> Result<&mut u32> {
        let first = match self.firsts.get(lot.district as usize) {
            Some(&first) if first != NONE => first,
            _ => self.enter(atlas, lot.district)?,
        };
        Ok(&mut self.numbers[first as usize + usize::from(lot.lot)])
    }

    fn enter(&mut self, atlas: &Atlas, district: u32) -> Result<u32> {
        let first = self.numbers.len();
        self.firsts.grow_to(atlas.districts().len(), NONE)?;
        self.numbers.grow_to(first + atlas.districts()[district as usize].lots.len(), NONE)?;
        self.districts.try_push(district)?;
        self.firsts[district as usize] = first as u32;
        Ok(first as u32)
    }

    /// Since it was last asked.
    pub fn has_missed_an_edit(&mut self, atlas: &Atlas) -> bool {
        std::mem::replace(&mut self.checked_at, atlas.clock()) != atlas.clock()
    }

    /// Whether any of them has changed since it was last asked that.
    pub fn is_spoilt(&mut self, atlas: &Atlas) -> bool {
        let since = std::mem::replace(&mut self.began_at, atlas.clock());
        let has_changed =
            |&district: &u32| atlas.districts().get(district as usize).is_none_or(|it| it.changed_at > since);
        self.districts.iter().any(has_changed)
    }

    pub fn bytes(&self) -> usize {
        self.firsts.bytes() + self.districts.bytes() + self.numbers.bytes()
    }
}
