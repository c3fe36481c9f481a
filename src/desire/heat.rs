//! Works through the pairs of points in slices. One flood from each point serves all of its pairs, with a second, back
//! to it, where some links are one-way.
//!
//! Points are taken in order of cell, and each pair belongs to its lesser point, so the order in which the game added
//! them changes nothing.

use glam::Vec3Swizzles;
use smallvec::SmallVec;

use super::DesireOptions;
use super::points::{Kind, Point, PointId};
use super::trampler::Trampler;
use crate::arena::Arena;
use crate::grid::Upkeep;
use crate::level::{Cost, Node};
use crate::links::{Flow, Links, Mark, Travel};
use crate::memory::TryGrow;
use crate::search::Flood;
use crate::{Budget, Cell, Grid, Progress, Result, Route, RouteStyle, Seconds};

/// In world units.
const ROUNDING: f64 = 1e-9;

/// Two points that are joined by a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JoinedPair {
    /// The points, the one in the lesser cell first.
    pub points: [PointId; 2],
    /// The route's length, counting cost factors.
    pub length: f32,
    /// What it adds to each of its floors.
    pub value: f32,
}

struct Site {
    id: PointId,
    cell: Cell,
    doorsteps: SmallVec<[Node; 4]>,
    importance: f32,
    range: f64,
    reach: Cost,
}

#[derive(Default)]
pub(super) struct Heat {
    pub pairs: Vec<JoinedPair>,
    mark: Mark,
    /// Where linking the level for the first time goes on.
    next_sheet: usize,
    sites: Vec<Site>,
    /// The site whose pairs are being joined, and those in range of it that are still to do.
    current: usize,
    partners: Option<Vec<usize>>,
    floods: [Flood; 2],
    is_symmetric: bool,
    trampler: Trampler,
}

impl Heat {
    pub fn invalidate(&mut self) {
        self.mark = Mark::default();
    }

    pub fn value(&self, node: Node) -> f64 {
        self.trampler.value(node)
    }

    pub fn advance(
        &mut self,
        grid: &Grid,
        options: &DesireOptions,
        kinds: &[Kind],
        points: &Arena<Point>,
        mut budget: Budget,
    ) -> Result<Progress> {
        let Some(nav_graph) = grid.nav_graph_within(options.class(grid)?, Upkeep::Eager, &mut budget)? else {
            return Ok(Progress::Working);
        };
        let links = &nav_graph.links;
        if self.mark != links.journal.now() {
            if !links.link_from(&mut self.next_sheet, &mut budget)?.is_done() {
                return Ok(Progress::Working);
            }
            self.restart(grid, links, options, kinds, points)?;
        }
        while self.current < self.sites.len() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let Some(partners) = &mut self.partners else {
                self.begin_site(links, options, &mut budget);
                continue;
            };
            if partners.is_empty() {
                self.current += 1;
                self.partners = None;
            } else if self.floods[0].advance(links, &mut budget)?.is_done()
                && self.floods[1].advance(links, &mut budget)?.is_done()
                && let Some(partner) = partners.pop()
            {
                self.join(grid, links, options, partner, &mut budget)?;
            }
        }
        Ok(Progress::Done)
    }

    fn restart(
        &mut self,
        grid: &Grid,
        links: &Links,
        options: &DesireOptions,
        kinds: &[Kind],
        points: &Arena<Point>,
    ) -> Result<()> {
        let (pace, speed) = (links.rules.pace(options.mover.speed), f64::from(options.mover.speed.0));
        self.trampler.reset(links)?;
        self.sites.clear();
        self.sites.make_room(points.len())?;
        self.sites.extend(points.iter().map(|(id, point)| {
            let (kind, doorsteps) = (kinds[point.kind.0 as usize - 1], point.doorsteps(grid, links));
            let importance = point.importance.unwrap_or(kind.importance);
            let reach = pace.reach(Seconds(f64::from(kind.reach) / speed));
            Site { id: PointId(id), cell: point.cell, doorsteps, importance, range: kind.range.into(), reach }
        }));
        self.sites.sort_unstable_by_key(|site| {
            (site.cell, site.importance.to_bits(), site.range.to_bits(), site.reach, site.id)
        });
        self.pairs.clear();
        self.is_symmetric = links.is_symmetric();
        self.current = 0;
        self.partners = None;
        self.mark = links.journal.now();
        Ok(())
    }

    fn begin_site(&mut self, links: &Links, options: &DesireOptions, budget: &mut Budget) {
        let site = &self.sites[self.current];
        let middle = |site: &Site| site.cell.column().middle().extend(site.cell.y.into()).xzy();
        let is_near_in_x =
            |other: &&Site| f64::from(other.cell.x - site.cell.x) <= links.rules.columns_in(site.range) + 1.0;
        // Sites are sorted by x first, so those in range of this one come next.
        let near = self.sites[self.current + 1..].iter().take_while(is_near_in_x);
        let in_range = |&(_, other): &(usize, &Site)| {
            links.rules.distance_between(middle(site), middle(other)) <= site.range.min(other.range) + ROUNDING
        };
        let partners: Vec<usize> = (self.current + 1..)
            .zip(near.inspect(|_| budget.spend(1)))
            .filter(in_range)
            .map(|(index, _)| index)
            .collect();
        let reach = partners.iter().map(|&partner| self.sites[partner].reach).max().unwrap_or(0).min(site.reach);
        for (flood, flow) in self.floods.iter_mut().zip([Flow::Forward, Flow::Backward]) {
            let sources = site.doorsteps.iter().copied().filter(|_| flow == Flow::Forward || !self.is_symmetric);
            flood.start(links, sources, Travel::at(flow, links.rules.pace(options.mover.speed)), reach);
        }
        budget.spend(20);
        self.partners = Some(partners);
    }

    fn join(
        &mut self,
        grid: &Grid,
        links: &Links,
        options: &DesireOptions,
        partner: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let (site, other) = (&self.sites[self.current], &self.sites[partner]);
        let ways = self
            .floods
            .iter()
            .flat_map(|flood| other.doorsteps.iter().map(move |&node| (flood.cost(node), flood, node)));
        let quickest = ways.min_by_key(|&(cost, ..)| cost).filter(|&(cost, ..)| cost <= site.reach.min(other.reach));
        budget.spend(4);
        let Some((cost, flood, end)) = quickest else { return Ok(()) };
        let value = site.importance.midpoint(other.importance);
        let mut time = links.rules.pace(options.mover.speed).time(cost);
        let source = self.trampler.follow_flood(links, flood, end, [site.cell, other.cell])?;
        if options.any_angle {
            let is_outward = std::ptr::eq(flood, &self.floods[0]);
            let [start, goal] = if is_outward { [source, end] } else { [end, source] }.map(|node| links.cell(node));
            let follow = |route: &Route| self.trampler.follow_line(grid, links, route).map(|()| route.seconds());
            time = grid.with_corners(
                links.class,
                &options.mover,
                start,
                std::iter::once(goal),
                RouteStyle::AnyAngle,
                follow,
            )??;
        }
        self.pairs.try_push(JoinedPair {
            points: [site.id, other.id],
            length: time.0 as f32 * options.mover.speed.0,
            value,
        })?;
        budget.spend(8 * self.trampler.wear(links, value, options.fuzz));
        Ok(())
    }
}
