//! Helper edges that take another time than their price, for one search.

use crate::level::{Cost, MAX_COST, Pace, round_cost};
use crate::links::{Link, Links, Via};
use crate::memory::TryGrow;
use crate::{FeatureId, Result, Seconds};

/// Times that count in place of helper edges' prices, by rising id.
pub(crate) type Timings = [(FeatureId, Seconds)];

/// By rising id, what each edge's cost is multiplied by. A dislike of it stays as it is.
#[derive(Default)]
pub(crate) struct Prices(Vec<(FeatureId, f64)>);

impl Prices {
    pub fn set(&mut self, links: &Links, timings: &Timings, pace: Pace) -> Result<()> {
        self.0.clear();
        self.0.try_extend(timings.iter().filter_map(|&(id, time)| {
            let start = links.helpers().find(id)?.from;
            let link = links.helper_links_of(start).find(|link| link.id == id)?;
            Some((id, pace.cost(time) as f64 / link.timed_cost(pace) as f64))
        }))
    }

    /// No edge has lost more than this share of its cost.
    pub fn rebate(&self) -> f32 {
        self.0.iter().map(|&(_, factor)| (1.0 - factor * (1.0 - 1e-3)) as f32).fold(0.0, f32::max)
    }

    #[inline]
    pub fn cost_of(&self, link: Link) -> Cost {
        let Via::Helper(id) = link.via else { return link.cost };
        match self.0.binary_search_by_key(&id, |price| price.0) {
            Ok(place) => round_cost(link.cost as f64 * self.0[place].1).clamp(1, MAX_COST),
            Err(_) => link.cost,
        }
    }
}
