//! The node that makes a moving body a lift or a ferry.

use super::features::Presence;
use super::*;
use crate::shapes::Wish;

/// Makes the moving body above it a lift or a ferry between some stops. Characters wait at a stop, board when the body is
/// there, ride and step off. The game moves the body as it likes, and has it stay at each stop for a moment.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayVehicleND)]
pub struct VehicleClass {
    /// Where characters wait: places on the ground beside where the body stops, in the space that the body moves in.
    #[export]
    stops: Points,
    /// How long it takes from one stop to the next.
    #[export]
    #[init(val = 3.0)]
    seconds: f64,
    /// The seconds from one of its calls at a stop to the next, or 0 if it has no timetable. The mean wait counts in routes
    /// and quotes.
    #[export]
    period: f64,
    /// The seconds that it stays at a stop, if it has a timetable.
    #[export]
    stay: f64,
    /// How many of a swarm's agents it takes between two stops, or 0 for as many as fit.
    #[export]
    capacity: u32,
    /// Its tags, which a mover may be barred from.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// The body's box in the body's own space, which is measured once.
    deck: Option<(Point, [Point; 3])>,
    floor: Presence,
    edges: Vec<Presence>,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for VehicleClass {
    fn physics_process(&mut self, _delta: f64) {
        self.refresh();
    }

    fn exit_tree(&mut self) {
        self.withdraw();
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_problems()
    }
}

#[godot_api]
impl VehicleClass {
    /// Updates the grid now, as it does by itself in every physics frame.
    #[func]
    fn refresh(&mut self) {
        let node: Gd<Spatial> = self.to_gd().upcast();
        if !node.is_inside_tree() || !node.is_visible_in_tree() {
            return self.withdraw();
        }
        let (grid, floor) = (grid_for(&node, &self.grid_path), self.describe_floor());
        // Its edges need the id of its floor.
        if let Ok(mut grid) = grid.clone() {
            drop(grid.bind_mut().host());
        }
        let mut has_news = self.floor.follow(&node, grid.clone(), floor, Lines::default());
        let edges = self.floor.id().map(|floor| self.describe_edges(floor)).unwrap_or_default();
        self.edges.iter_mut().skip(edges.len()).for_each(Presence::withdraw);
        self.edges.resize_with(edges.len(), Presence::default);
        for (presence, (edge, lines)) in self.edges.iter_mut().zip(edges) {
            has_news |= presence.follow(&node, grid.clone(), edge, lines);
        }
        if has_news {
            self.base_mut().update_configuration_warnings();
        }
    }

    /// Its id on the grid, or 0 while it is not on one.
    #[func]
    fn get_feature_id(&self) -> i64 {
        self.floor.id().map_or(0, |id| id.0 as i64)
    }

    /// Why it, or a way between two of its stops, is not on the grid.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        warnings(std::iter::once(&self.floor).chain(&self.edges).flat_map(Presence::problems))
    }
}

impl VehicleClass {
    fn withdraw(&mut self) {
        self.edges.iter_mut().chain([&mut self.floor]).for_each(Presence::withdraw);
        self.deck = None;
    }

    fn body(&self) -> ww::Result<Gd<Spatial>> {
        let parent = self.base().get_parent().and_then(|parent| parent.try_cast().ok());
        parent.map_or_else(|| mistake("it belongs below the body that moves"), Ok)
    }

    fn describe_floor(&mut self) -> ww::Result<Wish> {
        if self.stops.len() < 2 {
            return mistake("it needs at least two stops");
        }
        let body = self.body()?;
        let (middle, tips) = match self.deck.filter(|_| !is_editor()) {
            Some(deck) => deck,
            None => {
                let (middle, axes) = bounds_of(&body)?;
                let in_the_body = |position| body.to_local(outward(position));
                *self.deck.insert((in_the_body(middle), axes.map(|axis| in_the_body(middle + axis))))
            }
        };
        let in_the_world = |point| inward(body.to_global(point));
        let middle = in_the_world(middle);
        Ok(Wish::Vehicle((middle, tips.map(|tip| in_the_world(tip) - middle))))
    }

    /// One for each pair of stops.
    fn describe_edges(&self, floor: ww::FeatureId) -> Vec<(ww::Result<Wish>, Lines)> {
        let space = self.body().ok().and_then(|body| body.get_parent()?.try_cast::<Spatial>().ok());
        let stop =
            |index: usize| inward(space.as_ref().map_or(self.stops[index], |it| it.to_global(self.stops[index])));
        let describe = |(first, second): (usize, usize)| {
            let mut lines = Lines::default();
            lines.line(stop(first), stop(second), overlay::HELPER_EDGE);
            let edge = || {
                let price = ww::Price::Seconds(Seconds::new(self.seconds * (second - first) as f64)?);
                let conveyance = ww::Conveyance::from_parts(Some(floor), [self.period, self.stay], [0.0; 2])?;
                let edge = ww::HelperEdge::two_way(stop(first), stop(second), price);
                Ok(Wish::Ready(ww::HelperEdge { conveyance, capacity: self.capacity, tags: self.tags, ..edge }.into()))
            };
            (edge(), lines)
        };
        (0..self.stops.len()).flat_map(|second| (0..second).map(move |first| (first, second))).map(describe).collect()
    }
}
