//! Which floors lie edge to edge in the navmesh. All other links are taken by doors.

use crate::Result;
use crate::level::{Level, Node};
use crate::links::{Crossing, Flow, Links, Rim, Traits};
use crate::memory::TryGrow;
use crate::search::neighbour;
use crate::space::{Dir, Dirs, Rect};

/// The joins in and around one rectangle.
pub(super) struct Joins<'a> {
    pub level: &'a Level,
    pub links: &'a Links,
    /// The floors whose step to the east winds round a square without closing it, as on a tight spiral stair. Sorted.
    twisted: Vec<Node>,
    /// Whether a floor may have several steps in one direction. A square's may part where storeys do, and a body's never.
    has_forks: bool,
    /// Whether a floor with all four steps may yet lack a join.
    pub is_tangled: bool,
}

impl<'a> Joins<'a> {
    pub fn new(level: &'a Level, links: &'a Links, rect: Rect) -> Result<Self> {
        let mut joins = Self { level, links, twisted: Vec::new(), has_forks: false, is_tangled: false };
        let mut twisted = Vec::new();
        let sheets = || rect.grown(2).tiles().flat_map(|tile| level.terrain.sheets_of(tile));
        if !sheets().any(|&sheet| links.is_by_another_deck(Node::new(sheet, 0))) {
            return Ok(joins);
        }
        joins.has_forks = links.body.is_none();
        for part in rect.grown(2).by_tile() {
            let sheets = level.terrain.sheets_of(part.min.tile()).iter();
            for &sheet in sheets.filter(|&&sheet| links.is_by_another_deck(Node::new(sheet, 0))) {
                let crossers = links.floors_by_another_deck(sheet).iter().map(|slot| Node::new(sheet, slot));
                let floors = crossers.map(|floor| (floor, links.column(floor))).filter(|floor| part.contains(floor.1));
                let near = floors
                    .filter(|&(floor, _)| joins.winds_at(floor))
                    .flat_map(|(_, column)| Rect::of(column).grown(1).columns());
                twisted.try_extend(
                    near.flat_map(|column| links.nodes_in(level, column)).filter(|&floor| joins.is_twisted(floor)),
                )?;
            }
        }
        twisted.sort_unstable();
        twisted.dedup();
        joins.is_tangled = joins.has_forks || !twisted.is_empty();
        joins.twisted = twisted;
        Ok(joins)
    }

    /// Whether a floor at which decks meet lies on four steps round a square that do not close it.
    #[inline(never)]
    fn winds_at(&self, floor: Node) -> bool {
        let steps_round = |dirs: [Dir; 4]| {
            let mut here = Some(floor);
            let count = dirs
                .into_iter()
                .take_while(|&dir| {
                    here = here.and_then(|node| self.across(node, dir));
                    here.is_some()
                })
                .count();
            (here != Some(floor)).then_some(count)
        };
        let winds = |dir: Dir| {
            let (left, back, right) = (dir.turned(), dir.opposite(), dir.turned().opposite());
            steps_round([dir, left, back, right])
                .is_some_and(|onward| onward + steps_round([left, dir, right, back]).unwrap_or(0) >= 4)
        };
        Dir::STRAIGHT.into_iter().any(winds)
    }

    fn is_twisted(&self, west: Node) -> bool {
        let Some(east) = self.across(west, Dir::East) else { return false };
        let winds = |start: Node, second: Node, onward: Dir, aside: Dir| {
            let end = [aside, onward.opposite(), aside.opposite()]
                .into_iter()
                .try_fold(second, |node, dir| self.across(node, dir));
            end.is_some_and(|end| end != start)
        };
        [Dir::North, Dir::South]
            .into_iter()
            .any(|aside| winds(west, east, Dir::East, aside) || winds(east, west, Dir::West, aside))
    }

    #[inline]
    fn tight_rim(&self, node: Node) -> Option<&Rim> {
        self.links.way(node).traits.contains(Traits::TIGHT).then(|| self.links.rim(node)).flatten()
    }

    #[inline(always)]
    fn across(&self, node: Node, dir: Dir) -> Option<Node> {
        if self.has_forks {
            return neighbour(self.links, node, dir);
        }
        let is_a_squeeze = self.tight_rim(node).is_some_and(|rim| rim.crossings[dir as usize & 3].is_some());
        self.links.only_neighbour(node, dir).filter(|_| !is_a_squeeze)
    }

    /// The floor that is joined to this one in a straight direction.
    #[inline(always)]
    pub fn beside(&self, node: Node, dir: Dir) -> Option<Node> {
        let way = self.links.way(node);
        if self.is_tangled || way.traits.intersects(Traits::CROSSES | Traits::TIGHT) {
            return self.beside_by_the_rule(node, dir);
        }
        Dirs(way.out.0 & way.back.0).has(dir).then(|| self.links.beside(node, dir))
    }

    #[inline(never)]
    fn beside_by_the_rule(&self, node: Node, dir: Dir) -> Option<Node> {
        let next = self.across(node, dir)?;
        let is_twisted =
            || dir.dz() == 0 && self.twisted.binary_search(if dir == Dir::East { &node } else { &next }).is_ok();
        (self.twisted.is_empty() || !is_twisted()).then_some(next)
    }

    /// The floor that only a diagonal joins to this one.
    #[inline]
    pub fn through_a_gap(&self, node: Node, diagonal: Dir) -> Option<Node> {
        self.gaps_of(node).has(diagonal).then_some(())?;
        let [across, down] = diagonal.parts();
        let step = |node, dir| self.links.step_toward(node, dir, Flow::Forward);
        step(node, across).and_then(|side| step(side, down)).or_else(|| step(step(node, down)?, across))
    }

    #[inline]
    pub fn gaps_of(&self, node: Node) -> Dirs {
        self.tight_rim(node).map_or(Dirs::NONE, |rim| rim.diagonals)
    }

    /// Where the ground ends, in a direction in which no floor is joined.
    #[inline]
    pub fn crossing(&self, node: Node, dir: Dir) -> Crossing {
        let known = self.links.rim(node).map(|rim| rim.crossings[dir as usize & 3]);
        known.filter(|crossing| crossing.is_some()).unwrap_or_else(|| Crossing::square_to(dir, 0.0))
    }

    /// Whether the middle of a floor that the mover stands on lies in the navmesh.
    #[inline]
    pub fn holds(&self, node: Node) -> bool {
        self.tight_rim(node).is_none_or(|rim| !rim.is_squeezed)
    }
}
