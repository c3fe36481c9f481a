//! Taut strings from one point, which share their beginnings. Those to the two ends of a portal make its funnel.

use glam::DVec2;

use crate::Result;
use crate::memory::TryGrow;

/// A corner of a string. One that is later on a string has a greater number.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub at: DVec2,
    /// Of the string up to here.
    pub length: f64,
    pub before: u32,
}

/// The turns at a portal's left and right end, and the last that their strings share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Funnel {
    pub ends: [u32; 2],
    apex: u32,
}

#[derive(Default)]
pub(crate) struct Strings {
    turns: Vec<Turn>,
    /// A cell's sides, of which the shorter is 1.
    scale: DVec2,
}

impl std::ops::Index<u32> for Strings {
    type Output = Turn;

    #[inline]
    fn index(&self, turn: u32) -> &Turn {
        &self.turns[turn as usize]
    }
}

impl Strings {
    /// Starts afresh, with room for so many portals. The default funnel then stands for the root.
    pub fn plant(&mut self, root: DVec2, scale: DVec2, portals: usize) -> Result<()> {
        self.scale = scale;
        self.turns.clear();
        self.turns.make_room(2 * portals + 1)?;
        self.turns.push(Turn { at: root, length: 0.0, before: 0 });
        Ok(())
    }

    pub fn make_room(&mut self, portals: usize) -> Result<()> {
        self.turns.make_room(2 * portals)
    }

    /// The last turn of the string to a point beyond a funnel's portal, and the side that it is on unless it is the apex.
    #[inline(always)]
    fn tangent(&self, funnel: Funnel, at: DVec2) -> (u32, Option<usize>) {
        for (hand, sign) in [(0, 1.0), (1, -1.0)] {
            let mut number = funnel.ends[hand];
            while number > funnel.apex {
                let turn = &self[number];
                if (turn.at - self[turn.before].at).perp_dot(at - turn.at) * sign > 0.0 {
                    return (number, Some(hand));
                }
                number = turn.before;
            }
        }
        (funnel.apex, None)
    }

    #[inline(always)]
    pub fn last_turn(&self, funnel: Funnel, at: DVec2) -> u32 {
        self.tangent(funnel, at).0
    }

    #[inline(always)]
    pub fn distance(&self, from: DVec2, to: DVec2) -> f64 {
        ((to - from) * self.scale).length()
    }

    #[inline(always)]
    pub fn length_by(&self, turn: u32, to: DVec2) -> f64 {
        self[turn].length + self.distance(self[turn].at, to)
    }

    #[inline(always)]
    pub fn length_to(&self, funnel: Funnel, at: DVec2) -> f64 {
        self.length_by(self.last_turn(funnel, at), at)
    }

    /// The funnel of the next portal, whose ends are given left first. There is room for it.
    #[inline(always)]
    pub fn extend(&mut self, funnel: Funnel, ends: [DVec2; 2]) -> Funnel {
        let mut onward = funnel;
        let mut tangents = [(funnel.ends[0], Some(0)), (funnel.ends[1], Some(1))];
        for (hand, at) in ends.into_iter().enumerate() {
            if at != self[funnel.ends[hand]].at {
                tangents[hand] = self.tangent(funnel, at);
                onward.ends[hand] = self.turns.len() as u32;
                let before = tangents[hand].0;
                self.turns.push(Turn { at, length: self.length_by(before, at), before });
            }
        }
        if tangents[0].1 == tangents[1].1 {
            onward.apex = tangents[0].0.min(tangents[1].0);
        }
        onward
    }

    /// The turns of a string from the last one back, without the root.
    pub fn back_from(&self, last: u32) -> impl Iterator<Item = &Turn> {
        std::iter::successors(Some(last), |&turn| Some(self[turn].before))
            .take_while(|&turn| turn > 0)
            .map(|turn| &self[turn])
    }

    pub fn bytes(&self) -> usize {
        self.turns.bytes()
    }
}
