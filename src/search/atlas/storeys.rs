//! Sorting a district's floors into storeys, which have at most one floor to a column.
//!
//! Where no step changes deck, the decks will do. Elsewhere each storey is flooded from the first floor that is left. Both
//! ways keep the same floors together, which is all that the lots depend on.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::carve::{Parts, ones};
use super::{Leaf, SIDE};
use crate::Result;
use crate::level::{Layer, Level, Node};
use crate::links::{Flow, Links, Traits};
use crate::memory::TryGrow;
use crate::search::{has_square, neighbour};
use crate::space::{Column, Dir, Rect};

const LAST: u8 = SIDE as u8 - 1;

/// A bit for each column.
type Rows = [u64; SIDE as usize];

const BORDER: Rows = {
    let mut rows = [1 | 1 << LAST; SIDE as usize];
    (rows[0], rows[LAST as usize]) = (u64::MAX, u64::MAX);
    rows
};

/// The storey of a floor that has none yet.
const UNSORTED: u16 = u16::MAX;

pub(super) struct Storey {
    pub number: u16,
    pub floors: Rows,
    /// The floors whose neighbours may be on another storey or in another district.
    pub rim: Rows,
    pub doors: Rows,
    pub has_doors: bool,
    pub is_even: bool,
    pub parts: Parts,
    nodes: [[Node; SIDE as usize]; SIDE as usize],
}

impl Storey {
    #[inline]
    pub fn node(&self, [x, z]: [u8; 2]) -> Node {
        self.nodes[usize::from(z)][usize::from(x)]
    }

    /// `None` too beyond the district.
    fn floor(&self, [x, z]: [u8; 2]) -> Option<Node> {
        (x <= LAST && z <= LAST && self.floors[usize::from(z)] >> x & 1 != 0).then(|| self.node([x, z]))
    }

    #[inline]
    fn put(&mut self, [x, z]: [u8; 2], node: Node) {
        self.floors[usize::from(z)] |= 1 << x;
        self.nodes[usize::from(z)][usize::from(x)] = node;
    }

    /// After a flood, the rim is also around every step that changes deck or leaves the storey.
    fn find_rim(&mut self, links: &Links) {
        self.rim = BORDER;
        for z in 0..=LAST {
            let is_odd = |&x: &u8| {
                let (node, way) = (self.node([x, z]), links.way(self.node([x, z])));
                let leaves =
                    |dir: Dir| way.out.has(dir) && self.floor(beside([x, z], dir)) != Some(links.beside(node, dir));
                way.traits.contains(Traits::CROSSES) || Dir::STRAIGHT.into_iter().any(leaves)
            };
            let odd = ones(self.floors[usize::from(z)].into()).filter(is_odd).fold(0, |odd: u64, x| odd | 1 << x);
            for row in &mut self.rim[z.saturating_sub(1).into()..=(z + 1).min(LAST).into()] {
                *row |= odd | odd << 1 | odd >> 1;
            }
        }
    }

    /// Works out its parts and its doors from its floors.
    fn lay_out(&mut self, links: &Links) {
        let [mut east, mut south, mut squares] = [[0_u64; SIDE as usize + 1]; 3];
        let mut first = None;
        // Among fences, such a mover may have a diagonal step but no way round by its sides.
        let is_a_wide_square = links.class.size > 1 && links.body.is_none();
        self.is_even = true;
        let mut meet = |node: Node, is_even: &mut bool| {
            let ground = (links.height(node), links.factor(node), links.time_factor(node));
            *is_even = *first.get_or_insert(ground) == ground;
        };
        for z in 0..SIDE as usize {
            self.doors[z] = 0;
            let mut open = 0_u64;
            for x in ones(self.floors[z].into()) {
                let node = self.nodes[z][usize::from(x)];
                let way = links.way(node);
                if way.is_open() {
                    // Its neighbours have the same ground as it has.
                    if self.is_even && (open << 1) >> x & 1 == 0 {
                        meet(node, &mut self.is_even);
                    }
                    open |= 1 << x;
                    continue;
                }
                let mut is_a_door = way.traits.contains(Traits::RIDES);
                if is_a_wide_square && !way.is_plain() || way.out != way.back || self.rim[z] >> x & 1 != 0 {
                    is_a_door |= links.exits(node).any(|dir| dir.is_diagonal() && !has_square(links, node, dir));
                }
                let (has_east, has_south);
                if self.rim[z] >> x & 1 == 0 {
                    [has_east, has_south] = [Dir::East, Dir::South].map(|dir| way.out.has(dir) & way.back.has(dir));
                    is_a_door |= way.out.without(way.back).0 & 15 != 0;
                } else {
                    let neighbours = Dir::STRAIGHT.map(|dir| neighbour(links, node, dir));
                    let far = square_of(links, [neighbours[Dir::East as usize], neighbours[Dir::South as usize]]);
                    [has_east, has_south] = [Dir::East, Dir::South].map(|dir| neighbours[dir as usize].is_some());
                    squares[z] |= u64::from(far.is_some()) << x;
                    let is_odd = |dir: Dir| {
                        links.steps_toward(node, dir, Flow::Forward).any(|to| Some(to) != neighbours[dir as usize])
                    };
                    is_a_door |= Dir::STRAIGHT.into_iter().any(is_odd);
                    for beyond in
                        [neighbours[Dir::East as usize], neighbours[Dir::South as usize], far].into_iter().flatten()
                    {
                        if self.is_even {
                            meet(beyond, &mut self.is_even);
                        }
                    }
                }
                if self.is_even {
                    meet(node, &mut self.is_even);
                }
                east[z] |= u64::from(has_east) << x;
                south[z] |= u64::from(has_south) << x;
                self.doors[z] |= u64::from(is_a_door) << x;
            }
            [east[z], south[z], squares[z]] = [east[z] | open, south[z] | open, squares[z] | open];
        }
        for z in 0..SIDE as usize {
            let squares = squares[z] | east[z] & south[z] & east[z + 1] & south[z] >> 1 & !self.rim[z];
            self.parts[2 * z] = spread(self.floors[z]) | spread(east[z]) << 1;
            self.parts[2 * z + 1] = spread(south[z]) | spread(squares) << 1;
        }
        self.has_doors = self.doors.iter().any(|&row| row != 0);
    }
}

#[inline]
fn beside([x, z]: [u8; 2], dir: Dir) -> [u8; 2] {
    [x.wrapping_add(dir.dx() as u8), z.wrapping_add(dir.dz() as u8)]
}

/// The far corner of the square that has these floors east and south of its near one.
#[inline]
pub(super) fn square_of(links: &Links, [east, south]: [Option<Node>; 2]) -> Option<Node> {
    neighbour(links, east?, Dir::South)
        .filter(|&far| south.and_then(|south| neighbour(links, south, Dir::East)) == Some(far))
}

/// Puts a zero after each bit.
fn spread(bits: u64) -> u128 {
    [32, 16, 8, 4, 2, 1]
        .into_iter()
        .fold(bits.into(), |bits: u128, step| (bits | bits << step) & (u128::MAX / ((1 << step) + 1)))
}

#[derive(Default)]
pub(super) struct Storeys {
    frontier: VecDeque<([u8; 2], Node)>,
    seeds: Vec<Node>,
}

impl Storeys {
    pub fn each(
        &mut self,
        level: &Level,
        links: &Links,
        rect: Rect,
        leaves: &mut [Leaf],
        mut visit: impl FnMut(&Storey) -> Result<()>,
    ) -> Result<()> {
        let sheets = rect.tiles().flat_map(|tile| level.terrain.sheets_of(tile)).map(|&sheet| sheet as usize);
        let mut sheets: SmallVec<[usize; 64]> = sheets.filter(|&sheet| links.floor_count_of(sheet) > 0).collect();
        let place_of = |node| {
            let Column { x, z } = links.column(node);
            [(x - rect.min.x) as u8, (z - rect.min.z) as u8]
        };
        let mut storey = Storey {
            number: 0,
            floors: [0; _],
            rim: BORDER,
            doors: [0; _],
            has_doors: false,
            is_even: false,
            parts: [0; _],
            nodes: [[Node(0); _]; _],
        };
        let mut finish = |storey: &mut Storey| {
            storey.lay_out(links);
            visit(storey)?;
            (storey.number, storey.floors) = (storey.number + 1, [0; _]);
            Ok(())
        };
        if !sheets.iter().any(|&sheet| links.is_by_another_deck(Node::new(sheet as u32, 0))) {
            let deck = |&sheet: &usize| level.terrain.sheet_place(sheet).1;
            sheets.sort_unstable_by_key(deck);
            return sheets.chunk_by(|a, b| deck(a) == deck(b)).try_for_each(|sheets| {
                for &sheet in sheets {
                    leaves[sheet].storeys = Layer::all(storey.number);
                    links.floors_of(sheet).for_each(|node| storey.put(place_of(node), node));
                }
                finish(&mut storey)
            });
        }
        sheets.iter().for_each(|&sheet| leaves[sheet].storeys = Layer::all(UNSORTED));
        for tile in rect.tiles() {
            let sheets = level.terrain.sheets_of(tile);
            for slot in 0..=u8::MAX {
                let is_unsorted = |node: &Node| leaves[node.sheet()].storeys.get(node.slot()) == UNSORTED;
                self.seeds.clear();
                let floors =
                    sheets.iter().map(|&sheet| Node::new(sheet, slot)).filter(|&node| links.way(node).stands());
                self.seeds.extend(floors.filter(is_unsorted));
                self.seeds.sort_unstable_by_key(|&node| links.height(node));
                for seed in 0..self.seeds.len() {
                    self.flood(links, &mut storey, (place_of(self.seeds[seed]), self.seeds[seed]), leaves);
                    storey.find_rim(links);
                    finish(&mut storey)?;
                }
            }
        }
        Ok(())
    }

    /// A floor joins only if each step between it and a column of the storey's joins it to the storey's own floor.
    fn flood(&mut self, links: &Links, storey: &mut Storey, seed: ([u8; 2], Node), leaves: &mut [Leaf]) {
        self.frontier.push_back(seed);
        while let Some((place, node)) = self.frontier.pop_front() {
            if storey.floor(place).is_some() || leaves[node.sheet()].storeys.get(node.slot()) != UNSORTED {
                continue;
            }
            let (known, mut agrees) = (self.frontier.len(), true);
            Dir::each_straight(
                #[inline(always)]
                |dir| {
                    let there = beside(place, dir);
                    match (storey.floor(there), neighbour(links, node, dir)) {
                        (Some(other), Some(own)) => agrees &= own == other,
                        (Some(other), None) => agrees &= neighbour(links, other, dir.opposite()).is_none(),
                        (None, Some(own)) if there[0] <= LAST && there[1] <= LAST => {
                            self.frontier.push_back((there, own))
                        }
                        (None, _) => {}
                    }
                },
            );
            if agrees {
                storey.put(place, node);
                leaves[node.sheet()].storeys.set(node.slot(), storey.number);
            } else {
                self.frontier.truncate(known);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.frontier.capacity() * size_of::<([u8; 2], Node)>() + self.seeds.bytes()
    }
}
