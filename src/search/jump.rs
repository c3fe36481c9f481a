//! A straight run across plain ground, which goes on until it meets a floor where a route might turn. It reads a whole
//! line of a sheet's stops at a time.

use super::label::Label;
use crate::level::Node;
use crate::links::{Links, line_and_place, slot_at};
use crate::space::Dir;

/// The floors in a line of a sheet.
const LINE: u32 = 16;
/// In a line's stops, the bits for where a run must stop. Those above them say which stops are dead ends.
const STOPS: u32 = (1 << LINE) - 1;

#[inline(always)]
fn stop_bit(place: u32) -> u32 {
    1 << place
}

#[inline(always)]
fn dead_end_bit(place: u32) -> u32 {
    1 << LINE << place
}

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
    let mut sheet = node.sheet();
    let mut ahead = STOPS << 1 << start & STOPS;
    let mut passed = 0;
    let mut patch = links.patch_of(sheet);
    loop {
        let mut bits = patch.stops_in_line(dir, line);
        if sheet == target_sheet {
            bits &= !dead_end_bit(target_place.into());
            bits |= stop_bit(target_place.into());
        }
        // A run that a label could not count stops at the start of this sheet.
        let is_too_long = passed > Label::LONGEST_RUN - 2 * LINE;
        bits |= u32::from(is_too_long);
        if bits & ahead != 0 {
            let place = (bits & ahead).trailing_zeros();
            let stop = Node::new(sheet as u32, slot_at(line, place as u8, dir));
            return (bits & dead_end_bit(place) == 0).then_some((stop, passed + place - u32::from(start)));
        }
        sheet = patch.sheet_beside(dir);
        ahead = STOPS;
        passed += LINE;
        look_at(sheet);
        // Most runs lead nowhere, so none links a tile: it stops there, and goes on if the search comes to that.
        let Some(next) = links.patch_at_hand(sheet) else {
            return Some((Node::new(sheet as u32, slot_at(line, 0, dir)), passed - u32::from(start)));
        };
        patch = next;
    }
}

/// How far a run that is at `first` gets within that sheet: the floors before its stop, and whether that is a dead end.
#[inline(always)]
pub(super) fn within_sheet(links: &Links, first: Node, dir: Dir) -> (u32, bool) {
    let (line, place) = line_and_place(first.slot(), dir);
    let bits = (links.patch_of(first.sheet()).stops_in_line(dir, line) | stop_bit(LINE - 1)) >> place;
    let floors = bits.trailing_zeros();
    (floors, bits & dead_end_bit(floors) != 0)
}
