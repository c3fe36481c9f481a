//! A turn, in which every pawn takes a step: priority inheritance with backtracking (Okumura et al., 2022).
//!
//! The most urgent chooses first. A pawn that wants another's cell has that one choose next, and tries its
//! next best if that cannot move. Invariant: a cell has one claim at most, and a pawn that gives up claims its own cells.

use std::cmp::Reverse;
use std::sync::Arc;

use rand::RngExt;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::board::{Board, Cells, cells_under};
use super::distances::{Distance, Distances, Terms, UNREACHABLE, coarse, steps_in};
use super::{PawnId, Pawns, require_cells};
use crate::arena::slot_of;
use crate::dice::dice;
use crate::grid::NavGraph;
use crate::level::{Class, Node, Pace};
use crate::links::{Flow, Links, Travel};
use crate::memory::{TryGrow, TryRoom, try_collect, try_filled};
use crate::space::Rect;
use crate::{Cell, Grid, Result};

/// A longer line of pawns is not pushed.
const LONGEST_PUSH: u32 = 128;

/// In one turn of so many, a pawn breaks ties by luck alone.
const HEEDLESS: u32 = 8;

/// A pawn that can move in this turn.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub id: PawnId,
    /// Its places among the turn's classes, and among the distances.
    pub class: usize,
    search: usize,
    pub pace: Pace,
    pub node: Node,
    pub distance: Distance,
    urgency: u32,
    /// Where it goes, once it has chosen.
    pub next: Option<Node>,
    /// Whether it still waits for those that it pushes.
    is_pushing: bool,
}

/// A floor that a pawn might go to, after all by which it ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    is_no_nearer: bool,
    whole_way: Distance,
    hindered: u8,
    is_taken: bool,
    luck: u16,
    node: Node,
}

/// How a pawn comes to choose.
#[derive(Clone, Copy, Default)]
struct Push {
    by: Option<PawnId>,
    depth: u32,
    /// Whether a pawn of several cells takes part, which may yet fail after the others have moved.
    is_wide: bool,
}

pub(super) struct Turn<'a> {
    pub grid: &'a Grid,
    pub board: &'a Board,
    classes: &'a [(Class, Arc<NavGraph>)],
    distances: &'a mut Distances,
    has_standing_pawns: bool,
    number: u64,
    /// By the slots of the pawns.
    pieces: Vec<Option<Piece>>,
    pub claims: FxHashMap<Cell, PawnId>,
    /// The ground of each pawn of several cells.
    pub wide: Vec<Rect>,
}

impl Pawns {
    /// Moves every pawn that has a goal by one step at most, and says how many have moved. No two end on one cell, or pass
    /// through each other. One that is on its goal steps aside for the others, whatever their team, and comes back.
    pub fn take_turn(&mut self, grid: &Grid) -> Result<usize> {
        let mut changes = self.plan_stages(grid)?;
        self.exchange_stages(&mut changes);
        self.move_all(grid).inspect_err(|_| self.exchange_stages(&mut changes))
    }

    fn move_all(&mut self, grid: &Grid) -> Result<usize> {
        self.distances.catch_up(grid)?;
        let mut classes: Vec<(Class, Arc<NavGraph>)> = Vec::new();
        for (_, pawn) in self.board.pawns.iter() {
            let class = require_cells(grid, &pawn.options.mover)?;
            if classes.iter().all(|known| known.0 != class) {
                classes.try_push((class, grid.nav_graph(class)?))?;
            }
        }
        let mut turn = Turn {
            grid,
            board: &self.board,
            classes: &classes,
            distances: &mut self.distances,
            has_standing_pawns: self.board.pawns.iter().any(|(_, pawn)| pawn.goal.is_none()),
            number: self.turns,
            pieces: try_filled(self.board.pawns.slot_count(), None)?,
            claims: FxHashMap::default(),
            wide: try_collect(self.board.pawns.iter().filter(|(_, it)| it.cells.len() > 1).map(|(_, it)| it.rect()))?,
        };
        turn.play()?;
        let moved = |piece: &Piece| {
            let (links, next) = (turn.links_of(piece), piece.next.filter(|&next| next != piece.node)?);
            Some((piece.id, links.cell(next), cells_under(grid, links, next)))
        };
        let moves = try_collect(turn.pieces.iter().flatten().filter_map(moved))?;
        let pieces = turn.pieces;
        self.board.make_room(moves.iter().map(|step| step.2.len()).sum())?;
        let count = moves.len();
        moves.iter().for_each(|step| self.board.lift(step.0));
        moves.into_iter().for_each(|(id, cell, cells)| self.board.put(id, cell, cells));
        for piece in pieces.into_iter().flatten() {
            let pawn = self.board.at_mut(piece.id);
            pawn.urgency = if pawn.goal == Some(pawn.cell) { 0 } else { piece.urgency.saturating_add(1) };
        }
        self.turns += 1;
        Ok(count)
    }
}

impl<'a> Turn<'a> {
    pub fn links_of(&self, piece: &Piece) -> &'a Links {
        &self.classes[piece.class].1.links
    }

    /// `None` for a pawn that stays where it is whatever happens.
    pub fn piece(&self, id: PawnId) -> Option<Piece> {
        self.pieces[slot_of(id.0)]
    }

    fn piece_mut(&mut self, id: PawnId) -> &mut Piece {
        self.pieces[slot_of(id.0)].as_mut().expect("only pieces choose")
    }

    /// From a floor to a piece's goal.
    #[inline]
    pub fn distance(&mut self, piece: &Piece, node: Node) -> Result<Distance> {
        self.distances.from(piece.search, node, &self.terms_of(piece))
    }

    #[inline]
    fn terms_of(&self, piece: &Piece) -> Terms<'a> {
        let standing = self.has_standing_pawns.then_some(self.board);
        Terms { grid: self.grid, links: self.links_of(piece), pace: piece.pace, standing }
    }

    fn play(&mut self) -> Result<()> {
        let board = self.board;
        self.claims.make_room(board.pawns.iter().map(|(_, pawn)| 2 * pawn.cells.len()).sum())?;
        for (id, pawn) in board.pawns.iter() {
            self.pieces[slot_of(id)] = self.piece_for(PawnId(id))?;
            if self.pieces[slot_of(id)].is_none() {
                self.claim(&pawn.cells, PawnId(id));
            }
        }
        let rank = |piece: &Piece| (!piece.urgency, piece.id);
        let mut order = try_collect(self.pieces.iter().flatten().map(rank))?;
        order.sort_unstable();
        for (.., id) in order {
            if self.piece_mut(id).next.is_none() {
                self.choose(id, Push::default())?;
            }
        }
        Ok(())
    }

    fn piece_for(&mut self, id: PawnId) -> Result<Option<Piece>> {
        let (grid, pawn) = (self.grid, self.board.at(id));
        let (mover, own_class) = (pawn.options.mover, grid.class_of(&pawn.options.mover)?);
        let class = self.classes.iter().position(|known| known.0 == own_class).expect("every class is listed");
        let links = &self.classes[class].1.links;
        let Some(node) = pawn.goal.and_then(|_| grid.node_in(links, pawn.cell)) else { return Ok(None) };
        let pace = links.rules.pace(mover.speed);
        let key = |end: Cell| (own_class, mover.speed.0.to_bits(), end);
        let end =
            pawn.stages.waypoints.last().copied().or_else(|| pawn.end_of_its_trip(grid, links)).unwrap_or(pawn.cell);
        let mut search = self.distances.place_of(key(end), pace)?;
        // A search for a floor that is cut off would cover all the ground that is not.
        let position = |node: Node| grid.frame().to_world(links.point(node));
        let is_reachable = |end: Node| grid.is_reachable(position(node), position(end), &mover);
        if self.distances.known(search, node).is_none() && !grid.node_in(links, end).map_or(Ok(false), is_reachable)? {
            // It waits where it is, but makes way.
            search = self.distances.place_of(key(pawn.cell), pace)?;
        }
        let piece = Piece { id, class, search, pace, node, distance: 0, urgency: 0, next: None, is_pushing: false };
        let distance = self.distance(&piece, node)?;
        let urgency = if pawn.urgency == 0 || distance == 0 { steps_in(distance) } else { pawn.urgency };
        Ok((distance < UNREACHABLE).then_some(Piece { distance, urgency, ..piece }))
    }

    fn claim(&mut self, cells: &Cells, id: PawnId) {
        self.claims.extend(cells.iter().map(|&cell| (cell, id)));
    }

    fn are_unclaimed(&self, cells: &Cells) -> bool {
        cells.iter().all(|cell| !self.claims.contains_key(cell))
    }

    /// Says whether it has found a place that is not claimed. If not, it takes cells back from the one that pushes it.
    fn choose(&mut self, id: PawnId, push: Push) -> Result<bool> {
        let (piece, pawn) = (*self.piece_mut(id), self.board.at(id));
        let stays_on_its_goal = piece.distance == 0 && push.by.is_none();
        if let Some(node) = if piece.distance > 0 && push.by.is_none() { self.step_alone(&piece)? } else { None }
            && self.try_for(&piece, node, push)?
        {
            return Ok(true);
        }
        let mut choices = if stays_on_its_goal { SmallVec::new() } else { self.choices_of(&piece)? };
        // Those who crowd round one goal would else push each other off it for ever.
        if push.by.is_some_and(|pusher| self.board.at(pusher).goal == pawn.goal) {
            choices.retain(|choice| !choice.is_no_nearer);
        }
        let round = if push.by.is_none() && !choices.is_empty() { self.step_round(&piece)? } else { None };
        let best = choices.first().filter(|_| round.is_none());
        let follower = best.map_or(Ok(None), |best| self.one_to_back_out_for(&piece, best.node))?;
        if follower.is_some() {
            choices.sort_by_key(|choice| Reverse((choice.is_no_nearer, choice.whole_way)));
        } else if round.is_some() {
            choices.sort_by_key(|choice| Some(choice.node) != round);
        }
        for (rank, choice) in choices.into_iter().enumerate() {
            if self.try_for(&piece, choice.node, push)? {
                if let Some(follower) = follower.filter(|_| rank == 0 && choice.node != piece.node) {
                    self.draw_after(&piece, follower);
                }
                return Ok(true);
            }
        }
        let aside = push.by.filter(|_| push.is_wide).and_then(|pusher| self.step_aside(&piece, pusher));
        self.claim(
            &aside.map_or_else(|| pawn.cells.clone(), |node| cells_under(self.grid, self.links_of(&piece), node)),
            id,
        );
        self.piece_mut(id).next = aside.or(Some(piece.node));
        Ok(false)
    }

    /// A step on a quickest way, for a piece with nobody beside it. It has no need to rank the others.
    fn step_alone(&mut self, piece: &Piece) -> Result<Option<Node>> {
        let links = self.links_of(piece);
        let mut onward = SmallVec::<[(Node, Distance); 8]>::new();
        links.each_link(piece.node, Travel::at(Flow::Forward, piece.pace), |link| {
            onward.push((link.to, coarse(link.cost)))
        });
        if !self.wide.is_empty() || onward.iter().any(|way| self.board.owner_of(links.cell(way.0)).is_some()) {
            return Ok(None);
        }
        let first = ((self.number + slot_of(piece.id.0) as u64) % onward.len().max(1) as u64) as usize;
        onward.rotate_left(first);
        let terms = self.terms_of(piece);
        for (node, step) in onward.into_iter().filter(|&(_, step)| step <= piece.distance) {
            if self.distances.is_within(piece.search, node, piece.distance - step, &terms)? {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn draw_after(&mut self, piece: &Piece, follower: PawnId) {
        let cells = &self.board.at(piece.id).cells;
        if self.piece_mut(follower).next.is_none() && self.are_unclaimed(cells) && !self.crosses(follower, cells[0]) {
            self.claim(cells, follower);
            self.piece_mut(follower).next = Some(piece.node);
        }
    }

    /// Best first. Its own floor comes before all others that are no nearer.
    fn choices_of(&mut self, piece: &Piece) -> Result<SmallVec<[Choice; 9]>> {
        let links = self.links_of(piece);
        let mut onward = SmallVec::<[(Node, Distance, Option<PawnId>); 8]>::new();
        links.each_link(piece.node, Travel::at(Flow::Forward, piece.pace), |link| {
            onward.push((link.to, coarse(link.cost), self.board.owner_of(links.cell(link.to))));
        });
        let is_its_peer = |other: &Piece| other.class == piece.class && other.id != piece.id;
        let neighbours = onward.iter().filter_map(|way| self.piece(way.2?)).filter(is_its_peer);
        let neighbours: SmallVec<[Piece; 8]> = neighbours.collect();
        let mut dice = dice(0, piece.id.0, self.number);
        // Any fixed order of ties can lead a few pawns in a circle.
        let is_heedful = !dice.random_ratio(1, HEEDLESS);
        let stay = Choice { is_no_nearer: true, whole_way: 0, hindered: 0, is_taken: false, luck: 0, node: piece.node };
        let mut choices = SmallVec::from_slice(&[stay]);
        for (node, step, owner) in onward {
            let distance = self.distance(piece, node)?;
            // Of two floors that are as good, it takes the one that is less in its neighbours' way.
            let mut hindered = 0;
            for other in neighbours.iter().filter(|other| is_heedful && other.node != node) {
                hindered += u8::from(self.distance(other, node)? < self.distance(other, piece.node)?);
            }
            choices.extend((distance < UNREACHABLE).then(|| Choice {
                is_no_nearer: distance >= piece.distance,
                whole_way: distance + step,
                hindered,
                is_taken: is_heedful && owner.is_some_and(|owner| owner != piece.id),
                luck: dice.random(),
                node,
            }));
        }
        choices.sort_by_key(|choice| Choice { node: Node(0), ..*choice });
        Ok(choices)
    }

    /// Claims a floor, and has those who are on it make way. Says whether it still has the claim after that.
    fn try_for(&mut self, piece: &Piece, node: Node, push: Push) -> Result<bool> {
        let id = piece.id;
        let cells = cells_under(self.grid, self.links_of(piece), node);
        let push = Push { by: Some(id), depth: push.depth + 1, is_wide: push.is_wide || cells.len() > 1 };
        let others = cells.iter().filter_map(|&cell| self.board.owner_of(cell)).filter(|&other| other != id);
        let others: SmallVec<[PawnId; 1]> = others.collect();
        let is_in_the_way = |&other: &PawnId| {
            self.piece(other).is_none_or(|other| other.is_pushing && push.is_wide || self.comes_onto(&other, id))
        };
        if !self.are_unclaimed(&cells) || others.iter().any(is_in_the_way) || self.crosses(id, cells[0]) {
            return Ok(false);
        }
        self.claim(&cells, id);
        *self.piece_mut(id) = Piece { next: Some(node), is_pushing: true, ..*piece };
        let mut has_room = true;
        for other in others {
            if has_room && self.piece_mut(other).next.is_none() {
                has_room = push.depth < LONGEST_PUSH && self.choose(other, push)?;
            }
        }
        self.piece_mut(id).is_pushing = false;
        if has_room && cells.iter().all(|cell| self.claims.get(cell) == Some(&id)) {
            return Ok(true);
        }
        for cell in cells {
            if self.claims.get(&cell) == Some(&id) {
                self.claims.remove(&cell);
            }
        }
        self.piece_mut(id).next = None;
        Ok(false)
    }

    /// Whether a piece has chosen a cell that a pawn is on.
    fn comes_onto(&self, piece: &Piece, id: PawnId) -> bool {
        let is_the_pawns = |&cell: &Cell| self.board.owner_of(cell) == Some(id);
        piece.next.is_some_and(|next| cells_under(self.grid, self.links_of(piece), next).iter().any(is_the_pawns))
    }

    /// Whether a diagonal step would cross another's, between the same four squares.
    pub fn crosses(&self, id: PawnId, to: Cell) -> bool {
        let pawn = self.board.at(id);
        let from = pawn.cell;
        let is_diagonal = (to.x - from.x).abs() == 1 && (to.z - from.z).abs() == 1;
        if !is_diagonal || pawn.cells.len() > 1 || self.grid.options().hexagons.is_some() {
            return false;
        }
        let corners = [Cell { x: to.x, ..from }, Cell { z: to.z, ..from }];
        (0..2).any(|first| {
            let other = self.board.owner_of(corners[first]);
            other.is_some() && self.claims.get(&corners[1 - first]).copied() == other
        })
    }
}
