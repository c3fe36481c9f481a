//! The nodes that a designer places below a grid.

use super::*;
use crate::shapes::Wish;

/// What a node has put on its grid, and what is wrong with that.
#[derive(Default)]
pub struct Presence {
    attachment: Attachment,
    problems: Vec<String>,
    overlay: Overlay,
}

impl Presence {
    /// Brings the grid and the drawing up to date. Gives whether the problems have changed.
    pub fn follow(
        &mut self,
        node: &Gd<Spatial>,
        grid: ww::Result<Gd<GridClass>>,
        feature: ww::Result<Wish>,
        lines: Lines,
    ) -> bool {
        let (problems, is_drawn) = match grid {
            Ok(mut grid) => {
                let mut grid = grid.bind_mut();
                (self.attach(&mut grid, feature), is_editor() || grid.debug_draw)
            }
            Err(error) => (vec![error.to_string()], is_editor()),
        };
        draw(&mut self.overlay, node.clone().upcast(), if is_drawn { lines } else { Lines::default() });
        if problems == self.problems {
            return false;
        }
        for problem in problems.iter().filter(|_| !is_editor()) {
            report(|| node.clone().upcast(), mistake::<()>(problem));
        }
        self.problems = problems;
        true
    }

    pub fn id(&self) -> Option<ww::FeatureId> {
        self.attachment.id()
    }

    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    pub fn withdraw(&mut self) {
        self.attachment.remove();
    }

    /// Gives the problems.
    fn attach(&mut self, grid: &mut GridClass, feature: ww::Result<Wish>) -> Vec<String> {
        if !grid.baking.has_begun {
            self.attachment.wait_in(&mut grid.queue, feature);
            return Vec::new();
        }
        if let Ok(host) = grid.host() {
            self.attachment.put(&host, feature);
        }
        let id = self.attachment.id().filter(|_| is_editor());
        let findings = grid.findings.iter().filter(|finding| id.is_some() && finding.feature == id);
        let failure = self.attachment.failure().into_iter().map(|error| error.to_string());
        failure.chain(findings.map(|finding| finding.message.clone())).collect()
    }
}

/// A Rust class cannot extend another, so each of the five gets these methods, which hand on to [`Presence`].
macro_rules! feature_methods {
    ($class:ident) => {
        #[dimensional]
        #[godot_api]
        impl INodeND for $class {
            fn ready(&mut self) {
                let node = self.to_gd().upcast::<Node>();
                refresh_on_showing(&node, &node);
                // Its grid may be yet to enter the tree.
                if grid_for(&node, &self.grid_path).is_ok() {
                    self.refresh();
                }
            }

            fn process(&mut self, _delta: f64) {
                self.refresh();
            }

            fn exit_tree(&mut self) {
                self.presence.attachment.remove();
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                warnings(&self.presence.problems)
            }
        }

        impl $class {
            /// Has its grid's first bake made, if it is waiting for that.
            fn settle(&mut self) {
                let grid = grid_for(&self.base(), &self.grid_path);
                if let Some(mut grid) = grid.ok().filter(|grid| !grid.bind().baking.has_begun) {
                    drop(grid.bind_mut().host());
                    self.refresh();
                }
            }
        }

        #[godot_api]
        impl $class {
            /// Updates the grid now, as it does by itself in every frame.
            #[func]
            fn refresh(&mut self) {
                let node: Gd<Spatial> = self.to_gd().upcast();
                if !node.is_inside_tree() || !node.is_visible_in_tree() {
                    return self.presence.attachment.remove();
                }
                let mut lines = Lines::default();
                let feature = self.describe(&mut lines);
                if self.presence.follow(&node, grid_for(&node, &self.grid_path), feature, lines) {
                    self.base_mut().update_configuration_warnings();
                }
            }

            /// Its id on the grid, or 0 while it is not on one.
            #[func]
            fn get_feature_id(&mut self) -> i64 {
                self.settle();
                self.presence.attachment.id().map_or(0, |id| id.0 as i64)
            }

            /// Why it is not on the grid, and in the editor what the audit has found about it.
            #[func]
            fn get_problems(&mut self) -> PackedStringArray {
                self.settle();
                warnings(&self.presence.problems)
            }
        }
    };
}

/// A lift, ladder, trampoline or teleporter from here to its end.
/// It follows its transform, and leaves the grid while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayHelperEdgeND)]
pub struct HelperEdgeClass {
    /// Where it ends, relative to this node.
    #[export]
    #[init(val = Point::RIGHT * UNIT)]
    end: Point,
    /// Whether its price is a time, or a factor on the time that walking that far would take.
    #[export(enum = (Seconds, WalkingFactor))]
    price_unit: i32,
    /// What it takes to use.
    #[export]
    #[init(val = 1.0)]
    price: f64,
    /// For a trampoline or a catapult, the upward speed with which it throws a character to its end. The time of that flight
    /// then takes the place of its price. With 0 it is no launch.
    #[export]
    launch_speed: f32,
    /// Whether it also leads back.
    #[export]
    two_way: bool,
    /// An edge that is switched off keeps its id and is not used.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// How many of a swarm's agents can be on it at once, or 0 for any number.
    #[export]
    capacity: u32,
    /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    presence: Presence,
    base: Base<Spatial>,
}

feature_methods!(HelperEdgeClass);

impl HelperEdgeClass {
    fn describe(&self, lines: &mut Lines) -> ww::Result<Wish> {
        let [from, to] = [Point::ZERO, self.end].map(|end| inward(self.base().to_global(end)));
        lines.arrow(from, to, overlay::HELPER_EDGE);
        let price = match self.price_unit {
            0 => ww::Price::Seconds(Seconds::new(self.price)?),
            _ => ww::Price::WalkingFactor(ww::CostFactor::new(self.price as f32)?),
        };
        let Self { two_way, enabled, tags, capacity, .. } = *self;
        let conveyance = ww::Conveyance::from_parts(None, [0.0; 2], [self.launch_speed, project_gravity()])?;
        let edge = ww::HelperEdge { from, to, price, two_way, enabled, tags, capacity, user_data: 0, conveyance };
        Ok(Wish::Ready(edge.into()))
    }
}

/// A fence, railing or closed door from here to its end, along the nearest sides of cells.
/// It follows its transform, and leaves the grid while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayFenceND)]
pub struct FenceClass {
    /// Where it ends, relative to this node.
    #[export]
    #[init(val = Point::RIGHT * UNIT)]
    end: Point,
    /// Whether it stops steps in one direction only: toward +x when it runs toward +z, or +y in 2D.
    #[export]
    one_way: bool,
    /// How many seconds it takes a swarm's agents to break it, or -1 if they cannot. They weigh that against the way round.
    #[export]
    #[init(val = NO_TIME)]
    break_seconds: f64,
    /// Movers whose keys have any of these tags leave it standing.
    #[export(flags_3d_navigation)]
    spared_by_tags: u32,
    /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    presence: Presence,
    base: Base<Spatial>,
}

feature_methods!(FenceClass);

impl FenceClass {
    fn describe(&self, lines: &mut Lines) -> ww::Result<Wish> {
        let [from, to] = [Point::ZERO, self.end].map(|end| inward(self.base().to_global(end)));
        lines.line(from, to, overlay::OBSTACLE);
        let place = ww::FencePlace::Along(from, to);
        let fence = Wish::Ready(ww::Fence { place, one_way: self.one_way, tags: self.tags, user_data: 0 }.into());
        Ok(fence.with_breakable(crate::edits::breakable(self.break_seconds, self.spared_by_tags)?))
    }
}

/// A box whose top can be walked on: scaffolding, a bridge or a platform.
/// It follows its transform, and leaves the grid while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayFloorND)]
pub struct FloorClass {
    /// Its size, about this node.
    #[export]
    #[init(val = Point::ONE * UNIT)]
    size: Point,
    /// How many times longer than plain ground it takes to cross.
    #[export]
    #[init(val = 1.0)]
    cost: f32,
    /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    presence: Presence,
    base: Base<Spatial>,
}

feature_methods!(FloorClass);

impl FloorClass {
    fn describe(&self, lines: &mut Lines) -> ww::Result<Wish> {
        let bounds @ (middle, [x, y, z]) = box_around(&self.base(), self.size);
        lines.rectangle(middle + y, [x, z], overlay::FLOOR);
        let surface = ww::Surface { cost: ww::CostFactor::new(self.cost)?, tags: self.tags };
        Ok(Wish::Floor(bounds, surface))
    }
}

/// A box or circle in which nobody can stand: a crate or a tower.
/// It follows its transform, and leaves the grid while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayBlockerND)]
pub struct BlockerClass {
    /// Its size, about this node.
    #[export]
    #[init(val = Point::ONE * UNIT)]
    size: Point,
    /// Whether it is the circle within that.
    #[export]
    is_round: bool,
    /// How many seconds it takes a swarm's agents to break it, or -1 if they cannot. They weigh that against the way round.
    #[export]
    #[init(val = NO_TIME)]
    break_seconds: f64,
    /// Movers whose keys have any of these tags leave it standing.
    #[export(flags_3d_navigation)]
    spared_by_tags: u32,
    /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    presence: Presence,
    base: Base<Spatial>,
}

feature_methods!(BlockerClass);

impl BlockerClass {
    fn describe(&self, lines: &mut Lines) -> ww::Result<Wish> {
        let bounds = box_around(&self.base(), self.size);
        let blocker = Wish::area(bounds, self.is_round, ww::Effect::Block, lines);
        Ok(blocker.with_breakable(crate::edits::breakable(self.break_seconds, self.spared_by_tags)?))
    }
}

/// A box or circle that is slower or quicker to cross: mud, fire or a road.
/// It follows its transform, and leaves the grid while it is hidden.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayCostAreaND)]
pub struct CostAreaClass {
    /// Its size, about this node.
    #[export]
    #[init(val = Point::ONE * UNIT)]
    size: Point,
    /// Whether it is the circle within that.
    #[export]
    is_round: bool,
    /// What the cost factors of the floors in it are multiplied by.
    #[export]
    #[init(val = 3.0)]
    cost: f32,
    /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
    #[export(flags_3d_navigation)]
    tags: u32,
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    presence: Presence,
    base: Base<Spatial>,
}

feature_methods!(CostAreaClass);

impl CostAreaClass {
    fn describe(&self, lines: &mut Lines) -> ww::Result<Wish> {
        let cover = ww::Effect::Cover(ww::Surface { cost: ww::CostFactor::new(self.cost)?, tags: self.tags });
        Ok(Wish::area(box_around(&self.base(), self.size), self.is_round, cover, lines))
    }
}
