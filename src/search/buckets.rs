//! A priority queue for floods, after Dial (1969): a ring of buckets, each as wide as the cheapest step.
//!
//! No floor in a bucket can improve another in it, so they need no sorting. Where a step is cheaper still, as through
//! a teleporter, the flood merely visits a floor twice. Costs beyond the ring wait in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::level::Cost;
use crate::memory::{Shortfall, TryGrow, TryRoom};
use crate::snapshot::Replica;

const RING: usize = 128;

pub(crate) struct Buckets {
    ring: Box<[Vec<u32>; RING]>,
    /// A bit for each bucket of the ring that holds something.
    filled: u128,
    far: BinaryHeap<Reverse<(u64, u32)>>,
    current: u64,
    /// How much of the current bucket has been handed out.
    taken: usize,
    shift: u32,
    /// An item that there is no room for is dropped.
    pub shortfall: Shortfall,
}

impl Default for Buckets {
    fn default() -> Self {
        let ring = Box::new(std::array::from_fn(|_| Vec::new()));
        Self {
            ring,
            filled: 0,
            far: BinaryHeap::new(),
            current: 0,
            taken: 0,
            shift: 0,
            shortfall: Shortfall::default(),
        }
    }
}

impl Buckets {
    /// Empties the queue, and makes each bucket at most `width` wide.
    pub fn reset(&mut self, width: Cost) {
        // The widest front may fall on any bucket next time, and a warm flood should not allocate.
        let widest = self.ring.iter().map(Vec::capacity).max().unwrap_or(0);
        for bucket in self.ring.iter_mut() {
            bucket.clear();
            bucket.try_reserve_exact(widest).ok();
        }
        self.far.clear();
        self.shortfall = Shortfall::default();
        self.filled = 0;
        self.current = 0;
        self.taken = 0;
        self.shift = width.ilog2();
    }

    /// `cost` may not be below that of the last item taken, unless the queue has run empty since.
    #[inline(always)]
    pub fn push(&mut self, cost: Cost, item: u32) {
        let bucket = cost >> self.shift;
        if bucket - self.current < RING as u64 {
            self.shortfall.push(&mut self.ring[bucket as usize % RING], item);
            self.filled |= 1 << (bucket as usize % RING);
        } else {
            self.push_far(bucket, item);
        }
    }

    #[inline(never)]
    fn push_far(&mut self, bucket: u64, item: u32) {
        if self.shortfall.allows(self.far.make_room(1)) {
            self.far.push(Reverse((bucket, item)));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(item) = self.pop_from_bucket() {
                return Some(item);
            }
            if !self.turn() {
                return None;
            }
        }
    }

    /// As [`pop`](Self::pop), but it does not [turn](Self::turn) to the next bucket.
    #[inline(always)]
    pub fn pop_from_bucket(&mut self) -> Option<u32> {
        let item = *self.ring[self.current as usize % RING].get(self.taken)?;
        self.taken += 1;
        Some(item)
    }

    /// The least cost that lies beyond the current bucket.
    pub fn end_of_bucket(&self) -> Cost {
        (self.current + 1) << self.shift
    }

    /// Whether an item whose cost has since fallen to `cost` was already handed out from an earlier bucket.
    #[inline]
    pub fn has_passed(&self, cost: Cost) -> bool {
        cost >> self.shift < self.current
    }

    /// Moves on to the next bucket that holds something, or back to the start if none does.
    pub fn turn(&mut self) -> bool {
        let place = self.current as usize % RING;
        self.ring[place].clear();
        self.filled &= !(1 << place);
        self.taken = 0;
        let near = (self.filled != 0)
            .then(|| self.current + u64::from(self.filled.rotate_right(place as u32).trailing_zeros()));
        let next = near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min();
        self.current = next.unwrap_or(0);
        while let Some(&Reverse((_, item))) = self.far.peek().filter(|far| far.0.0 == self.current) {
            self.far.pop();
            self.shortfall.push(&mut self.ring[self.current as usize % RING], item);
        }
        next.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.ring.iter().map(TryGrow::bytes).sum::<usize>() + self.far.capacity() * size_of::<(u64, u32)>()
    }
}

impl Replica for Buckets {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.filled = source.filled;
        self.current = source.current;
        self.taken = source.taken;
        self.shift = source.shift;
        self.shortfall = Shortfall::default();
        self.far.clear();
        self.far.make_room(source.far.len())?;
        self.far.extend(&source.far);
        self.ring.iter_mut().zip(&*source.ring).try_for_each(|(own, source)| own.copy_from(source))
    }
}
