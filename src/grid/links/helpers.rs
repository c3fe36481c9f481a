//! The helper edges that one class can use, by id, by place and by how much they beat walking.

use std::collections::{BTreeMap, BTreeSet};

use crate::Seconds;
use crate::grid::{Cost, FeatureId, Node, Pace, Tile};

/// A helper edge's price, ready to be turned into a cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LinkPrice {
    Cost(Cost),
    Time(Seconds),
}

/// A helper edge that this class can use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HelperLink {
    pub id: FeatureId,
    pub from: Node,
    pub to: Node,
    pub two_way: bool,
    pub(super) price: LinkPrice,
    /// The cost of walking between its ends over open, plain ground.
    pub(super) span: Cost,
    /// Where its ends are.
    pub(super) tiles: [Tile; 2],
}

impl HelperLink {
    pub fn cost(&self, pace: Pace) -> Cost {
        match self.price {
            LinkPrice::Cost(cost) => cost,
            LinkPrice::Time(time) => pace.cost(time),
        }
    }

    /// Its span over its cost.
    pub fn gain(&self, pace: Pace) -> f64 {
        self.span as f64 / self.cost(pace) as f64
    }

    /// Which list it is ranked in, and the span that it covers for a unit of its price, as bits that sort.
    fn ranking(&self) -> (usize, u64) {
        let (list, price) = match self.price {
            LinkPrice::Cost(cost) => (0, cost as f64),
            LinkPrice::Time(time) => (1, time.0.max(f64::MIN_POSITIVE)),
        };
        (list, (self.span as f64 / price).to_bits())
    }
}

#[derive(Default)]
pub(crate) struct HelperLinks {
    by_id: BTreeMap<FeatureId, HelperLink>,
    /// Those priced by cost, and those priced by time. Within each list the order holds for any pace.
    by_gain: [BTreeSet<(u64, FeatureId)>; 2],
    by_tile: BTreeSet<(Tile, FeatureId)>,
}

impl HelperLinks {
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn get(&self, id: FeatureId) -> Option<&HelperLink> {
        self.by_id.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &HelperLink> {
        self.by_id.values()
    }

    /// Those with an end in `tile`.
    pub fn in_tile(&self, tile: Tile) -> impl Iterator<Item = &HelperLink> {
        self.by_tile.range((tile, FeatureId(0))..=(tile, FeatureId(u64::MAX))).map(|(_, id)| &self.by_id[id])
    }

    /// Two lists that have every link between them, each by falling gain: its span over its cost.
    pub fn by_gain(&self, pace: Pace) -> [impl Iterator<Item = (f64, &HelperLink)>; 2] {
        [(0, 1.0), (1, pace.time(1).0)].map(|(list, price_of_a_cost)| {
            let gain = move |&(bits, id): &(u64, FeatureId)| (f64::from_bits(bits) * price_of_a_cost, &self.by_id[&id]);
            self.by_gain[list].iter().rev().map(gain)
        })
    }

    pub(super) fn insert(&mut self, link: HelperLink) {
        let (list, gain) = link.ranking();
        self.by_gain[list].insert((gain, link.id));
        self.by_tile.extend(link.tiles.map(|tile| (tile, link.id)));
        self.by_id.insert(link.id, link);
    }

    pub(super) fn remove(&mut self, id: FeatureId) -> Option<HelperLink> {
        let link = self.by_id.remove(&id)?;
        let (list, gain) = link.ranking();
        self.by_gain[list].remove(&(gain, id));
        for tile in link.tiles {
            self.by_tile.remove(&(tile, id));
        }
        Some(link)
    }

    pub fn bytes(&self) -> usize {
        self.len() * (size_of::<HelperLink>() + 3 * size_of::<(u64, FeatureId)>())
    }
}
