//! Helper edges as links, and an index of them all by place and by how much they beat walking.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};

use super::Links;
use super::leaps::{Flight, Leap, Trajectory};
use crate::Seconds;
use crate::level::{
    Conveyance, Cost, Factors, FeatureId, Gait, HelperEdge, Level, Node, Pace, Price, round_cost, time_of_flight,
};
use crate::space::{Cell, Column, Frame, Tile};

/// A helper edge's price, ready to be turned into a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
enum LinkPrice {
    Cost(f64),
    Time(Seconds),
    /// No less than walking its span, so that a slow mover gains nothing by hopping, and searches can bound it.
    Leap(Seconds),
}

/// A helper edge or a leap, which a class may use wherever it can stand at both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HelperLink {
    pub id: FeatureId,
    pub from: Node,
    pub to: Node,
    pub two_way: bool,
    pub columns: [Column; 2],
    price: LinkPrice,
    factors: Factors,
    /// The cost of walking between its ends over open, plain ground.
    span: Cost,
    /// A launch has one too.
    pub leap: Option<Leap>,
}

/// A link counts at least this cost, and at least that of so many seconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct LeastCost {
    pub cost: f32,
    pub seconds: f32,
}

impl HelperLink {
    pub(super) fn of(links: &Links, level: &Level, id: FeatureId, edge: &HelperEdge, ends: [Cell; 2]) -> Option<Self> {
        let from = level.floor_in(ends[0])?;
        let to = level.floor_in(ends[1])?;
        let columns = ends.map(Cell::column);
        let mut leap = None;
        let price = match (edge.conveyance, edge.price) {
            (Conveyance::Launch { speed, gravity }, _) => {
                let time = time_of_flight(speed, gravity, level.world_height(to.height - from.height))?;
                let flight = Flight { launch: speed, gravity, ..Flight::straight(time.0 as f32) };
                let heights = [from.height, to.height];
                leap = Some(Leap { trajectory: Trajectory::Flight(flight), finder: columns[0], heights });
                LinkPrice::Time(time)
            }
            (Conveyance::Vehicle { floor, .. }, _) if !level.has_vehicle(floor) => return None,
            (Conveyance::Vehicle { timetable: Some(timetable), .. }, Price::Seconds(time)) => {
                LinkPrice::Time(Seconds(time.0 + timetable.expected_wait().0))
            }
            (_, Price::Seconds(time)) => LinkPrice::Time(time),
            (_, Price::WalkingFactor(factor)) => {
                let length = links.rules.length_between(ends[0].column(), ends[1].column(), to.height - from.height);
                LinkPrice::Cost(length * f64::from(factor.0))
            }
        };
        let factors = links.cost_table.factors(1.0, edge.tags);
        let span = links.rules.open_ground(1.0).between(columns[0], columns[1]);
        let is_usable = edge.enabled && edge.tags & links.class.barred == 0 && from.node != to.node;
        is_usable.then_some(Self {
            id,
            from: from.node,
            to: to.node,
            two_way: edge.two_way,
            columns,
            price,
            factors,
            span,
            leap,
        })
    }

    pub(super) fn leaping(links: &Links, gait: Gait, [from, to]: [Node; 2], leap: Leap) -> Self {
        let columns = [from, to].map(|end| links.column(end));
        Self {
            id: gait.leap_id().expect("it is a leap"),
            from,
            to,
            two_way: false,
            columns,
            price: LinkPrice::Leap(Seconds(leap.trajectory.seconds().into())),
            factors: Factors { time: 1.0, choice: 1.0 },
            span: links.rules.open_ground(1.0).between(columns[0], columns[1]),
            leap: Some(leap),
        }
    }

    /// The velocity that a jump or a drop starts with, in the world.
    pub fn launch(&self, frame: &Frame, cell_height: f64) -> Vec3 {
        let Some(leap) = self.leap else { return Vec3::ZERO };
        let back = self.columns[0].corner() - self.columns[1].corner();
        let launch = leap.trajectory.launch(DVec3::new(back.x, 0.0, back.y));
        frame.vector_to_world(launch.with_y(launch.y / cell_height))
    }

    pub fn far_end(&self, near_end: Node) -> Node {
        if near_end == self.from { self.to } else { self.from }
    }

    /// What it counts in the choice of a route.
    pub fn cost(&self, pace: Pace) -> Cost {
        self.cost_times(self.factors.choice, pace)
    }

    pub fn least_cost(&self) -> LeastCost {
        let (cost, seconds) = match self.price {
            LinkPrice::Cost(cost) => (cost, 0.0),
            LinkPrice::Time(time) => (0.0, time.0),
            LinkPrice::Leap(time) => (self.span as f64, time.0),
        };
        let share = self.factors.choice;
        LeastCost { cost: cost as f32 * share, seconds: seconds as f32 * share }
    }

    /// Its time, as a cost.
    pub fn timed_cost(&self, pace: Pace) -> Cost {
        self.cost_times(self.factors.time, pace)
    }

    fn cost_times(&self, factor: f32, pace: Pace) -> Cost {
        match self.price {
            LinkPrice::Cost(cost) => round_cost(cost * f64::from(factor)),
            LinkPrice::Time(time) => pace.cost(Seconds(time.0 * f64::from(factor))),
            LinkPrice::Leap(time) => pace.cost(time).max(self.span),
        }
    }

    /// Its span over its cost.
    pub fn gain(&self, pace: Pace) -> f64 {
        self.span as f64 / self.cost(pace) as f64
    }

    /// Which list it is ranked in, and the span that it covers for a unit of its price, as bits that sort.
    fn ranking(&self) -> (usize, u64) {
        let (list, price) = match self.price {
            LinkPrice::Cost(cost) => (0, cost),
            LinkPrice::Time(time) | LinkPrice::Leap(time) => (1, time.0),
        };
        (list, (self.span as f64 / price.max(f64::MIN_POSITIVE)).to_bits())
    }
}

/// Every helper edge that is switched on, as the plain class has it.
#[derive(Default)]
pub(crate) struct HelperIndex {
    by_id: BTreeMap<FeatureId, HelperLink>,
    /// Those priced by cost, and those priced by time. Within each list the order holds for any pace.
    by_gain: [BTreeSet<(u64, FeatureId)>; 2],
    by_tile: BTreeSet<(Tile, FeatureId)>,
}

impl HelperIndex {
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Those with an end in `tile`.
    pub fn in_tile(&self, tile: Tile) -> impl Iterator<Item = &HelperLink> {
        self.by_tile.range((tile, FeatureId(0))..=(tile, FeatureId(u64::MAX))).map(|(_, id)| &self.by_id[id])
    }

    /// Two lists that have every edge between them, each by falling gain: its span over its cost.
    pub fn by_gain(&self, pace: Pace) -> [impl Iterator<Item = (f64, FeatureId)>; 2] {
        [(0, 1.0), (1, pace.time(1).0)].map(|(list, price_of_a_cost)| {
            self.by_gain[list].iter().rev().map(move |&(bits, id)| (f64::from_bits(bits) * price_of_a_cost, id))
        })
    }

    pub fn find(&self, id: FeatureId) -> Option<&HelperLink> {
        self.by_id.get(&id)
    }

    pub fn get(&self, id: FeatureId) -> &HelperLink {
        &self.by_id[&id]
    }

    /// Hears what has become of the links at a floor. An edge that has moved may be heard of at its new start first.
    pub(super) fn replace(&mut self, start: Node, old: &[HelperLink], new: &[HelperLink]) {
        for link in old.iter().filter(|link| link.from == start && !new.contains(link)) {
            if self.by_id.get(&link.id) == Some(link) {
                self.remove(link.id);
            }
        }
        for &link in new.iter().filter(|link| link.from == start && !old.contains(link)) {
            self.remove(link.id);
            let (list, gain) = link.ranking();
            self.by_gain[list].insert((gain, link.id));
            self.by_tile.extend(link.columns.map(|column| (column.tile(), link.id)));
            self.by_id.insert(link.id, link);
        }
    }

    fn remove(&mut self, id: FeatureId) {
        let Some(link) = self.by_id.remove(&id) else { return };
        let (list, gain) = link.ranking();
        self.by_gain[list].remove(&(gain, id));
        for column in link.columns {
            self.by_tile.remove(&(column.tile(), id));
        }
    }

    pub fn bytes(&self) -> usize {
        self.by_id.len() * (size_of::<HelperLink>() + 3 * size_of::<(u64, FeatureId)>())
    }
}
