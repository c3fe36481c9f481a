//! A straight run across plain ground, which goes on until it meets a floor where a route might turn. It reads a whole
//! line of a sheet's [`stops`](Links::stops) at a time.

use super::label::Label;
use crate::grid::{Dir, Links, Node, line_and_place};

/// Where a run from `node` stops and after how many steps, unless it meets a dead end. Its first step must exist.
/// It also stops at `target`, and reports each further sheet that it looks at.
#[inline(always)]
pub(super) fn run(
    links: &Links,
    node: Node,
    dir: Dir,
    target: Node,
    mut look_at: impl FnMut(usize),
) -> Option<(Node, u32)> {
    let (line, start) = line_and_place(node.slot(), dir);
    let (target_line, target_place) = line_and_place(target.slot(), dir);
    let target_sheet = if line == target_line { target.sheet() } else { usize::MAX };
    let (mut sheet, mut ahead, mut passed) = (node.sheet(), 0xfffe << start & 0xffff, 0);
    loop {
        let mut bits = links.stops(sheet)[dir as usize & 3][usize::from(line & 15)];
        if sheet == target_sheet {
            bits = bits & !(0x1_0000 << target_place) | 1 << target_place;
        }
        bits |= u32::from(passed > Label::LONGEST_RUN - 32);
        if bits & ahead != 0 {
            let place = (bits & ahead).trailing_zeros();
            let along = if dir as u8 & 1 == 0 { place as u8 } else { 15 - place as u8 };
            let slot = if dir.dz() == 0 { line << 4 | along } else { along << 4 | line };
            let is_dead_end = bits >> 16 >> place & 1 != 0;
            return (!is_dead_end).then(|| (Node::new(sheet as u32, slot), passed + place - u32::from(start)));
        }
        (sheet, ahead, passed) = (links.sheet_beside(sheet, dir), 0xffff, passed + 16);
        look_at(sheet);
    }
}
