//! Storage for one value a slot of a 16 × 16 sheet.

use std::sync::Arc;

use crate::space::{Column, Rect, Tile};

/// A place for one floor: a sheet and a slot in it. Arrays over a whole grid are indexed by these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node(pub u32);

impl Node {
    pub fn new(sheet: u32, slot: u8) -> Self {
        Self(sheet << 8 | u32::from(slot))
    }

    pub fn sheet(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub fn slot(self) -> u8 {
        self.0 as u8
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Which slots of a sheet are in use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Slots(pub(super) [u64; 4]);

impl FromIterator<u8> for Slots {
    fn from_iter<I: IntoIterator<Item = u8>>(slots: I) -> Self {
        let mut set = Self::default();
        slots.into_iter().for_each(|slot| set.set(slot, true));
        set
    }
}

impl Slots {
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// Those of a rectangle that lies within one tile.
    pub fn of(part: Rect) -> Self {
        let (mut words, row) = ([0; 4], ((1 << part.width()) - 1) << (part.min.x & 15));
        (part.min.z..part.max.z + 1).for_each(|z| words[(z >> 2 & 3) as usize] |= row << ((z & 3) * 16));
        Self(words)
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn has(&self, slot: u8) -> bool {
        self.0[usize::from(slot >> 6)] >> (slot & 63) & 1 != 0
    }

    pub fn set(&mut self, slot: u8, used: bool) {
        let word = &mut self.0[usize::from(slot >> 6)];
        *word = *word & !(1 << (slot & 63)) | u64::from(used) << (slot & 63);
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }

    /// A bit for each of those in one row.
    #[inline]
    pub fn row(&self, z: i32) -> u16 {
        (self.0[(z >> 2 & 3) as usize] >> ((z & 3) * 16)) as u16
    }

    /// The least rectangle of a tile that holds them, if there are any.
    pub fn bounds(&self, tile: Tile) -> Option<Rect> {
        let across = (0..Tile::SIDE).fold(0_u16, |across, z| across | self.row(z));
        let down = (0..Tile::SIDE).fold(0_u16, |down, z| down | u16::from(self.row(z) != 0) << z);
        let corner = tile.column(0);
        (across != 0).then(|| Rect {
            min: corner.offset(across.trailing_zeros() as i32, down.trailing_zeros() as i32),
            max: corner.offset(across.ilog2() as i32, down.ilog2() as i32),
        })
    }

    /// The columns of those in one row of a rectangle that lies within the tile.
    #[inline]
    pub fn in_row(self, z: i32, part: Rect) -> impl Iterator<Item = Column> {
        let mut bits = u32::from(self.row(z)) >> (part.min.x & 15) & ((1 << part.width()) - 1);
        std::iter::from_fn(move || {
            let x = (bits != 0).then(|| part.min.x + bits.trailing_zeros() as i32)?;
            bits &= bits - 1;
            Some(Column { x, z })
        })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let Self(mut words) = self;
        let mut word = 0_usize;
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let place = words[word].trailing_zeros() as u8;
            words[word] &= words[word] - 1;
            Some((word as u8) << 6 | place)
        })
    }
}

/// Most sheets have one height and one cost throughout, so a layer takes no room until two of its values differ.
/// Copies share those until one is changed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer<T> {
    uniform: Option<T>,
    varied: Option<Arc<[T; Tile::SLOTS]>>,
}

impl<T: Copy + Default + PartialEq> Layer<T> {
    /// The value of every slot, unless two have ever differed.
    pub fn uniform(&self) -> Option<T> {
        self.uniform.filter(|_| self.varied.is_none())
    }

    /// A slot that was never set has an arbitrary value.
    #[inline]
    pub fn get(&self, slot: u8) -> T {
        match &self.varied {
            Some(values) => values[usize::from(slot)],
            None => self.uniform.unwrap_or_default(),
        }
    }

    /// Fills `values` from the slots that begin at `first`.
    #[inline(always)]
    pub fn copy_to(&self, first: usize, values: &mut [T]) {
        match &self.varied {
            Some(own) => values.copy_from_slice(&own[first..first + values.len()]),
            None => values.fill(self.uniform.unwrap_or_default()),
        }
    }

    /// Most calls change nothing, and a bulk edit makes several for each floor, so only a change is worth a call.
    #[inline(always)]
    pub fn set(&mut self, slot: u8, value: T) {
        if self.uniform.is_none() || self.get(slot) != value {
            self.change(slot, value);
        }
    }

    #[inline(never)]
    fn change(&mut self, slot: u8, value: T) {
        match self.uniform {
            None => self.uniform = Some(value),
            Some(uniform) => {
                let values = self.varied.get_or_insert_with(|| Arc::new([uniform; Tile::SLOTS]));
                Arc::make_mut(values)[usize::from(slot)] = value;
            }
        }
    }

    /// Gives up its own values for another's, if those are the same in every slot that `counts`.
    pub fn share(&mut self, other: Option<&Self>, counts: impl Fn(u8) -> bool) {
        if let Some((own, others)) = self.varied.as_mut().zip(other.and_then(|other| other.varied.as_ref()))
            && !Arc::ptr_eq(own, others)
            && (0..=u8::MAX).all(|slot| own[usize::from(slot)] == others[usize::from(slot)] || !counts(slot))
        {
            *own = others.clone();
        }
    }

    pub fn is_shared(&self) -> bool {
        self.varied.as_ref().is_some_and(|values| Arc::strong_count(values) > 1)
    }

    pub fn bytes(&self) -> usize {
        self.varied.as_deref().map_or(0, size_of_val)
    }
}
