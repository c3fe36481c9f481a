//! A route as a search leaves it, and the points that a game gets from that.

use glam::{DVec3, Vec3};

use super::route::RoutePoint;
use crate::grid::{Cost, Flow, Frame, Gait, HelperLink, Links, Node, Pace};
use crate::search::{Run, Search, Tracer, timed_body_line};
use crate::{Cell, FeatureId};

/// A floor on a route, the cost from the start to it, and the helper edge or leap that led there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub node: Node,
    pub cost: Cost,
    pub helper_edge: Option<FeatureId>,
    /// The floors between it and the next stop.
    pub onward: Run,
}

impl Stop {
    /// Takes the next stop from a tracer, and says whether it is the last. Unless it may `glide`, every floor is a stop.
    #[inline]
    pub fn trace(tracer: &mut Tracer, links: &Links, search: &Search, flow: Flow, glide: bool) -> (Self, bool) {
        let later = (tracer.node, tracer.cost);
        let run = if glide { tracer.glide(search) } else { Run::NONE };
        let ((node, cost), onward) = match flow {
            Flow::Forward => ((tracer.node, tracer.cost), run),
            _ => (later, Run { dir: run.dir.opposite(), ..run }),
        };
        let via = tracer.step_back(links, search);
        (Self { node, cost, helper_edge: via.and_then(|via| via.helper()), onward }, via.is_none())
    }

    pub fn floor_count(&self) -> usize {
        1 + usize::from(self.onward.steps)
    }

    #[inline]
    pub fn write(&self, links: &Links, frame: &Frame, pace: Pace, points: &mut Vec<RoutePoint>) {
        let Run { dir, steps, step } = self.onward;
        let (mut cell, mut point, mut cost) = (links.cell(self.node), links.point(self.node), self.cost);
        let (first, stride) = (points.len(), DVec3::new(dir.dx().into(), 0.0, dir.dz().into()));
        points.extend((0..usize::from(steps) + 1).map(move |_| {
            let (position, seconds) = (frame.to_world(point), pace.time(cost));
            let here = RoutePoint { cell, position, seconds, helper_edge: None, gait: Gait::Walk, launch: Vec3::ZERO };
            (cell, point, cost) =
                (Cell::new(cell.x + dir.dx(), cell.y, cell.z + dir.dz()), point + stride, cost + step);
            here
        }));
        if let (Some(id), [.., before, here]) = (self.helper_edge, &mut points[..=first]) {
            let leads_here =
                |link: &&HelperLink| link.id == id && link.to == self.node && links.cell(link.from) == before.cell;
            let link = links.helper_links_of(self.node).find(leads_here);
            here.launch = link.map_or(Vec3::ZERO, |link| link.launch(frame, links.rules.cell_size.y));
            (here.gait, here.helper_edge) = (Gait::by(Some(id)), Some(id).filter(|id| !id.is_a_leap()));
        }
    }
}

/// A forward search is traced from the goal. A backward one is traced from the start, but counts from the goal.
pub(super) fn put_in_order(stops: &mut [Stop], flow: Flow) {
    if flow == Flow::Forward {
        return stops.reverse();
    }
    let (total, mut arrived_by) = (stops[0].cost, None);
    for stop in stops {
        stop.cost = total - stop.cost;
        std::mem::swap(&mut stop.helper_edge, &mut arrived_by);
    }
}

/// The time from one point of a route to the next, as a cost: by a step or a helper edge, or else in a straight line.
pub(crate) fn timed_stretch(
    links: &Links,
    [from, to]: [Node; 2],
    helper_edge: Option<FeatureId>,
    pace: Pace,
) -> Option<Cost> {
    let by_link = links.link_between(from, to, helper_edge, pace).map(|link| links.timed_cost(from, link, pace));
    by_link.or_else(|| timed_body_line(links, from, to).filter(|_| helper_edge.is_none()))
}
