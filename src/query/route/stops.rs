//! A route as a search leaves it, and the points that a game gets from that.

use glam::{DVec3, Vec2, Vec3};

use super::RoutePoint;
use crate::level::{Cost, Gait, Node, Pace, round_cost};
use crate::links::{Flow, HelperLink, Links};
use crate::search::navmesh::Reader;
use crate::search::{Bend, Place, Run, Search, Tracer, timed_body_line};
use crate::space::Frame;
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
        let mut cell = links.cell(self.node);
        let mut point = links.point(self.node);
        let mut cost = self.cost;
        let (first, stride) = (points.len(), DVec3::new(dir.dx().into(), 0.0, dir.dz().into()));
        points.extend((0..usize::from(steps) + 1).map(move |_| {
            let (position, seconds) = (frame.to_world(point), pace.time(cost));
            let here = RoutePoint {
                cell,
                position,
                seconds,
                helper_edge: None,
                gait: Gait::Walk,
                launch: Vec3::ZERO,
                offset: Vec2::ZERO,
            };
            cell = Cell::new(cell.x + dir.dx(), cell.y, cell.z + dir.dz());
            point += stride;
            cost += step;
            here
        }));
        if let (Some(id), [.., before, here]) = (self.helper_edge, &mut points[..=first]) {
            note_link(links, frame, id, (before.cell, self.node), here);
        }
    }
}

/// Tells a point that it is reached by a helper edge or a leap.
pub(super) fn note_link(links: &Links, frame: &Frame, id: FeatureId, (from, to): (Cell, Node), point: &mut RoutePoint) {
    let leads_here = |link: &&HelperLink| link.id == id && link.to == to && links.cell(link.from) == from;
    let link = links.helper_links_of(to).find(leads_here);
    point.launch = link.map_or(Vec3::ZERO, |link| link.launch(frame, links.rules.cell_size.y));
    point.gait = Gait::by(Some(id));
    point.helper_edge = Some(id).filter(|id| !id.is_a_leap());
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

/// The same for a route at any angle, of whose line a bend may know. A square's ends may be nearer to a wall than a line goes.
pub(super) fn timed_line(
    reader: &Reader,
    nodes: [Node; 2],
    points: [&RoutePoint; 2],
    are_ends: [bool; 2],
    known: Option<&Bend>,
    pace: Pace,
) -> Option<Cost> {
    let links = reader.links;
    let by_link = || {
        links
            .link_between(nodes[0], nodes[1], points[1].link(), pace)
            .map(|link| links.timed_cost(nodes[0], link, pace))
    };
    if points[1].link().is_some() {
        return by_link();
    }
    let very = [0, 1].map(|end| points[end].place(links, nodes[end]));
    let over_even_ground = |[from, to]: [Place; 2]| {
        ((to.at - from.at) * links.rules.cell_costs()).length() * f64::from(links.time_factor(nodes[0]))
    };
    if known.is_some_and(|bend| bend.is_even) {
        return Some(round_cost(over_even_ground(very)));
    }
    let is_a_square = links.body.is_none();
    let fitted = [0, 1].map(|end| {
        if are_ends[end] && is_a_square { Place::fitted(links, nodes[end], very[end].at) } else { very[end] }
    });
    let line = match links.cost_table.has_dislikes() {
        true => reader.line_cost(fitted[0], fitted[1], Links::time_factor),
        false => known.and_then(|bend| bend.cost).or_else(|| reader.line_cost(fitted[0], fitted[1], Links::factor)),
    };
    // Where a bridge begins above a slope, a line takes only the nearest of the steps.
    line.map(|cost| round_cost(cost - over_even_ground(fitted) + over_even_ground(very))).or_else(by_link)
}
