//! Jumps across plain ground: a run goes on until it meets a floor where a route might turn.
//!
//! Straight runs read a sheet's line of [`Stops`](crate::grid::Links::stops) at a time. A sweep advances one floor at
//! a time and sends a straight run to each side.

use super::label::Label;
use crate::grid::{Dir, Dirs, Links, Node, line_and_place};

/// A sweep pauses after this many steps, so that the estimate can drop one that leads away from the target.
const LONGEST_SWEEP: u32 = 24;

pub(super) struct Jumper<'a> {
    pub links: &'a Links,
    pub target: Node,
    /// Which sheets the search has looked at. An edit elsewhere cannot have misled it.
    pub seen: &'a mut [bool],
    pub work: usize,
}

impl Jumper<'_> {
    /// Where a jump from `node` stops and after how many steps, unless it meets a dead end. The first step must exist.
    #[inline]
    pub fn jump(&mut self, node: Node, dir: Dir) -> Option<(Node, u32)> {
        let natural = self.links.turns.natural(dir);
        if natural == Dirs::only(dir) { self.run(node, dir) } else { self.sweep(node, dir, natural) }
    }

    #[inline]
    fn run(&mut self, node: Node, dir: Dir) -> Option<(Node, u32)> {
        let (line, start) = line_and_place(node.slot(), dir);
        let (target_line, target_place) = line_and_place(self.target.slot(), dir);
        let target_sheet = if line == target_line { self.target.sheet() } else { usize::MAX };
        let (mut sheet, mut ahead, mut passed) = (node.sheet(), 0xfffe << start & 0xffff, 0);
        loop {
            let mut bits = self.links.stops(sheet)[dir as usize & 3][usize::from(line & 15)];
            self.seen[sheet] = true;
            if sheet == target_sheet {
                bits = bits & !(0x1_0000 << target_place) | 1 << target_place;
            }
            if passed > Label::LONGEST_RUN - 32 {
                bits |= 1;
            }
            if bits & ahead != 0 {
                let place = (bits & ahead).trailing_zeros();
                self.work += 1 + passed as usize / 64;
                let along = if dir as u8 & 1 == 0 { place as u8 } else { 15 - place as u8 };
                let slot = if dir.dz() == 0 { line << 4 | along } else { along << 4 | line };
                return (bits >> 16 >> place & 1 == 0)
                    .then(|| (Node::new(sheet as u32, slot), passed + place - u32::from(start)));
            }
            (sheet, ahead, passed) = (self.links.sheet_beside(sheet, dir), 0xffff, passed + 16);
        }
    }

    fn sweep(&mut self, mut node: Node, dir: Dir, natural: Dirs) -> Option<(Node, u32)> {
        for steps in 1..LONGEST_SWEEP {
            node = self.links.beside(node, dir);
            self.seen[node.sheet()] = true;
            let way = self.links.way(node);
            let onward = self.links.turns.onward(way.out, dir);
            let must_stop = node == self.target || !way.is_plain() || !natural.has_all(onward);
            if must_stop || onward.without(dir).any(|side| self.run(node, side).is_some()) {
                return Some((node, steps));
            }
            if !onward.has(dir) {
                return None;
            }
        }
        Some((self.links.beside(node, dir), LONGEST_SWEEP))
    }
}
