//! The eight directions between columns. Searches and swarms know them only through what is here.

use glam::Vec2;

/// A direction from one column to a neighbour. The order is the tie-break between equally quick routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Dir {
    East,
    West,
    South,
    North,
    SouthEast,
    NorthWest,
    SouthWest,
    NorthEast,
}

impl Dir {
    pub const COUNT: usize = 8;
    pub const ALL: [Dir; Dir::COUNT] =
        [Dir::East, Dir::West, Dir::South, Dir::North, Dir::SouthEast, Dir::NorthWest, Dir::SouthWest, Dir::NorthEast];
    pub const STRAIGHT: [Dir; 4] = [Dir::East, Dir::West, Dir::South, Dir::North];

    /// The straight direction along x, or along z, that goes up or down that axis.
    #[inline]
    pub fn along(axis: usize, is_rising: bool) -> Dir {
        [[Dir::West, Dir::East], [Dir::North, Dir::South]][axis][usize::from(is_rising)]
    }

    #[inline]
    pub fn dx(self) -> i32 {
        const DX: &[i8; 8] = &[1, -1, 0, 0, 1, -1, -1, 1];
        DX[self as usize].into()
    }

    #[inline]
    pub fn dz(self) -> i32 {
        const DZ: &[i8; 8] = &[0, 0, 1, -1, 1, -1, 1, -1];
        DZ[self as usize].into()
    }

    /// A step, in cells.
    #[inline]
    pub fn vector(self) -> Vec2 {
        Vec2::new(self.dx() as f32, self.dz() as f32)
    }

    /// What a step adds to a slot, wrapping, while it stays within its tile.
    #[inline]
    pub fn slot_stride(self) -> u8 {
        (self.dz() * 16 + self.dx()) as u8
    }

    /// How many steps from `slot` stay within its tile.
    #[inline]
    pub fn steps_within_tile(self, slot: u8) -> u32 {
        let along = |sign: i32, place: u8| [place, 15, 15 - place][(sign + 1) as usize];
        along(self.dx(), slot & 15).min(along(self.dz(), slot >> 4)).into()
    }

    #[inline]
    pub fn from_offset(dx: i32, dz: i32) -> Option<Dir> {
        const ROWS: &[[Option<Dir>; 3]; 3] = &[
            [Some(Dir::NorthWest), Some(Dir::North), Some(Dir::NorthEast)],
            [Some(Dir::West), None, Some(Dir::East)],
            [Some(Dir::SouthWest), Some(Dir::South), Some(Dir::SouthEast)],
        ];
        *ROWS.get(dz.wrapping_add(1) as usize)?.get(dx.wrapping_add(1) as usize)?
    }

    /// The diagonal between two straight directions that are square to each other.
    #[inline]
    pub fn between([a, b]: [Dir; 2]) -> Dir {
        let diagonals = [[Dir::NorthWest, Dir::SouthWest], [Dir::NorthEast, Dir::SouthEast]];
        diagonals[usize::from(a.dx() + b.dx() > 0)][usize::from(a.dz() + b.dz() > 0)]
    }

    pub fn opposite(self) -> Dir {
        Dir::ALL[self as usize ^ 1]
    }

    /// For a straight direction, the one a quarter turn on from +x toward +z.
    #[inline]
    pub fn turned(self) -> Dir {
        [Dir::South, Dir::North, Dir::West, Dir::East][self as usize & 3]
    }

    pub fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// The two straight directions that make up a diagonal.
    pub fn parts(self) -> [Dir; 2] {
        [Dir::along(0, self.dx() > 0), Dir::along(1, self.dz() > 0)]
    }

    /// After a step this way, the neighbours that were not neighbours before it.
    #[inline]
    pub fn beyond(self) -> Dirs {
        const BEYOND: [u8; 8] = [0x91, 0x62, 0x54, 0xa8, 0xd5, 0xea, 0x76, 0xb9];
        Dirs(BEYOND[self as usize])
    }

    /// The two directions in which a sweep along this one sends out runs.
    #[inline(always)]
    pub fn sides(self) -> [Dir; 2] {
        if self.is_diagonal() { self.parts() } else { [Dir::East, Dir::West] }
    }

    /// Calls `act` with this direction as a constant, so that each gets code of its own.
    #[inline(always)]
    pub fn specialise(self, mut act: impl FnMut(Dir)) {
        match self {
            Dir::East => act(Dir::East),
            Dir::West => act(Dir::West),
            Dir::South => act(Dir::South),
            Dir::North => act(Dir::North),
            Dir::SouthEast => act(Dir::SouthEast),
            Dir::NorthWest => act(Dir::NorthWest),
            Dir::SouthWest => act(Dir::SouthWest),
            Dir::NorthEast => act(Dir::NorthEast),
        }
    }

    /// As [`specialise`](Self::specialise), for each straight direction in turn.
    #[inline(always)]
    pub fn each_straight(mut act: impl FnMut(Dir)) {
        act(Dir::East);
        act(Dir::West);
        act(Dir::South);
        act(Dir::North);
    }

    /// The same for one of each two opposite directions.
    #[inline(always)]
    pub fn each_onward(mut act: impl FnMut(Dir)) {
        act(Dir::East);
        act(Dir::South);
        act(Dir::SouthEast);
        act(Dir::SouthWest);
    }

    /// The same for all eight.
    #[inline(always)]
    pub fn each(mut act: impl FnMut(Dir)) {
        act(Dir::East);
        act(Dir::West);
        act(Dir::South);
        act(Dir::North);
        act(Dir::SouthEast);
        act(Dir::NorthWest);
        act(Dir::SouthWest);
        act(Dir::NorthEast);
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dirs(pub u8);

impl Dirs {
    pub const NONE: Dirs = Dirs(0);
    pub const ALL: Dirs = Dirs(0xff);

    /// The sides of a cell, as (+x, +z) and (-x, -z), with the corners between them.
    #[inline]
    pub const fn of_sides([east, south]: [bool; 2], [west, north]: [bool; 2]) -> Dirs {
        let straight = east as u8 | (west as u8) << 1 | (south as u8) << 2 | (north as u8) << 3;
        let diagonal = (south & east) as u8
            | ((north & west) as u8) << 1
            | ((south & west) as u8) << 2
            | ((north & east) as u8) << 3;
        Dirs(straight | diagonal << 4)
    }

    pub fn only(dir: Dir) -> Dirs {
        Dirs(1 << dir as u8)
    }

    /// The steps from a slot that stay on its tile.
    #[inline(always)]
    pub fn within_tile(slot: u8) -> Dirs {
        let leaving = |is_at_edge: bool, dir: Dir| if is_at_edge { dir.beyond().0 } else { 0 };
        let (x, z) = (slot & 15, slot >> 4);
        let across = leaving(x == 15, Dir::East) | leaving(x == 0, Dir::West);
        Dirs(!(across | leaving(z == 15, Dir::South) | leaving(z == 0, Dir::North)))
    }

    pub fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 != 0
    }

    pub fn has_all(self, other: Dirs) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline]
    pub fn without(self, other: Dirs) -> Dirs {
        Dirs(self.0 & !other.0)
    }

    /// Whether one of the straight directions has neither of the diagonals beside it, as in a passage one cell wide.
    #[inline(always)]
    pub fn has_narrow_way(self) -> bool {
        const TABLE: [bool; 256] = {
            use Dir::*;
            let fans = [
                [East, NorthEast, SouthEast],
                [West, NorthWest, SouthWest],
                [South, SouthWest, SouthEast],
                [North, NorthWest, NorthEast],
            ];
            let mut table = [false; 256];
            let mut case = 0;
            while case < 4 * 256 {
                let set = case / 4;
                let [middle, left, right] = fans[case % 4];
                let fan = 1 << middle as u8 | 1 << left as u8 | 1 << right as u8;
                table[set] |= set & fan == 1 << middle as u8;
                case += 1;
            }
            table
        };
        TABLE[usize::from(self.0)]
    }

    pub fn add(&mut self, dir: Dir) {
        self.0 |= 1 << dir as u8;
    }
}

impl Iterator for Dirs {
    type Item = Dir;

    fn next(&mut self) -> Option<Dir> {
        if self.0 == 0 {
            return None;
        }
        let dir = Dir::ALL[self.0.trailing_zeros() as usize & 7];
        self.0 &= self.0 - 1;
        Some(dir)
    }
}

impl FromIterator<Dir> for Dirs {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        Dirs(dirs.into_iter().fold(0, |set, dir| set | 1 << dir as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_beyond_a_step_is_two_cells_from_where_it_began() {
        for step in Dir::ALL {
            let is_far = |next: &Dir| (step.dx() + next.dx()).abs().max((step.dz() + next.dz()).abs()) == 2;
            assert_eq!(step.beyond(), Dir::ALL.into_iter().filter(is_far).collect());
        }
    }
}
