//! The nodes that a designer places below a grid.

use wendway::{ExtraFloor, Feature, Fence, FencePlace, Shape, Vec3};

/// A box in world space: its middle, and the ways from there to three of its faces.
pub type Bounds = (Vec3, [Vec3; 3]);

/// The upright box that these bounds come to, along the world's axes.
pub fn shape_of((center, [x, y, z]): Bounds) -> Shape {
    Shape::Box { center, size: 2.0 * Vec3::new(x.length(), y.length(), z.length()), yaw: libm::atan2f(-x.z, x.x) }
}

pub fn from_bounds(bounds @ (center, [x, y, z]): Bounds, is_fence: bool) -> Feature {
    let (foot, along) = (center - y, if x.length() > z.length() { x } else { z });
    if is_fence {
        Fence::new(FencePlace::Along(foot - along, foot + along)).into()
    } else {
        ExtraFloor::new(shape_of(bounds)).into()
    }
}

/// Shapes are given along the world's axes, and the grid wants them along its own.
pub fn turned_with(grid: &wendway::Grid, mut feature: Feature) -> Feature {
    let axis = grid.transform().x_axis;
    if let Feature::ExtraFloor(ExtraFloor { shape: Shape::Box { yaw, .. }, .. })
    | Feature::Area(wendway::Area { shape: Shape::Box { yaw, .. }, .. }) = &mut feature
    {
        *yaw -= libm::atan2f(-axis.z, axis.x);
    }
    feature
}

macro_rules! feature_class {
    ($(#[doc = $doc:tt])* $name:ident: $base:ident, $virtuals:ident { $($fields:tt)* }) => {
        $(#[doc = $doc])*
        /// It follows its transform, and leaves the grid while it is hidden.
        #[derive(GodotClass)]
        #[class(init, tool, base=$base)]
        pub struct $name {
            $($fields)*
            /// Its tags, which a mover may be barred from or, at a fence, hold as keys.
            #[export(flags_3d_navigation)]
            tags: u32,
            /// The grid, if that is not above it in the tree.
            #[export]
            grid_path: NodePath,
            attachment: Attachment,
            problems: Vec<String>,
            overlay: Overlay,
            base: Base<$base>,
        }

        #[godot_api]
        impl $virtuals for $name {
            fn ready(&mut self) {
                self.refresh();
            }

            fn process(&mut self, _delta: f64) {
                self.refresh();
            }

            fn exit_tree(&mut self) {
                self.attachment.remove();
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                warnings(&self.problems)
            }
        }

        #[godot_api]
        impl $name {
            /// Updates the grid now, as it does by itself in every frame.
            #[func]
            fn refresh(&mut self) {
                if !self.base().is_inside_tree() || !self.base().is_visible_in_tree() {
                    return self.attachment.remove();
                }
                let (mut lines, mut is_drawn) = (Lines::default(), is_editor());
                let feature = self.describe(&mut lines);
                let grid = related::<GridClass>(&self.base(), &self.grid_path);
                let mut problems: Vec<String> = grid.as_ref().err().iter().map(ToString::to_string).collect();
                if let Ok(mut grid) = grid {
                    let mut grid = grid.bind_mut();
                    grid.host().into_iter().for_each(|host| _ = self.attachment.put(&host, feature.clone()));
                    let own = grid.findings.iter().filter(|finding| is_editor() && finding.feature.is_some() && finding.feature == self.attachment.id);
                    problems.extend(self.attachment.failure.iter().map(ToString::to_string).chain(own.map(|finding| finding.message.clone())));
                    is_drawn |= grid.debug_draw;
                }
                if problems != self.problems {
                    problems.iter().filter(|_| !is_editor()).for_each(|problem| _ = self.or_report(mistake::<()>(problem)));
                    self.problems = problems;
                    self.base_mut().update_configuration_warnings();
                }
                let node = self.to_gd().upcast();
                draw(&mut self.overlay, node, if is_drawn { lines } else { Lines::default() });
            }

            /// Its id on the grid, or 0 while it is not on one.
            #[func]
            fn get_feature_id(&self) -> i64 {
                self.attachment.id.map_or(0, |id| id.0 as i64)
            }

            /// Why it is not on the grid, and in the editor what the audit has found about it.
            #[func]
            fn get_problems(&self) -> PackedStringArray {
                warnings(&self.problems)
            }
        }
    };
}

macro_rules! feature_classes {
    ($edge:ident, $fence:ident, $floor:ident, $blocker:ident, $area:ident: $base:ident, $virtuals:ident) => {
        feature_class! {
            /// A lift, ladder, trampoline or teleporter from here to its end.
            $edge: $base, $virtuals {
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
            }
        }

        impl $edge {
            fn describe(&self, lines: &mut Lines) -> ww::Result<ww::Feature> {
                let [from, to] = [Point::ZERO, self.end].map(|end| inward(self.base().to_global(end)));
                lines.arrow(from, to, overlay::HELPER_EDGE);
                let price = match self.price_unit {
                    0 => ww::Price::Seconds(Seconds::new(self.price)?),
                    _ => ww::Price::WalkingFactor(ww::CostFactor::new(self.price as f32)?),
                };
                let Self { two_way, enabled, tags, capacity, .. } = *self;
                Ok(ww::HelperEdge { from, to, price, two_way, enabled, tags, capacity, user_data: 0 }.into())
            }
        }

        feature_class! {
            /// A fence, railing or closed door from here to its end, along the nearest sides of cells.
            $fence: $base, $virtuals {
                /// Where it ends, relative to this node.
                #[export]
                #[init(val = Point::RIGHT * UNIT)]
                end: Point,
                /// Whether it stops steps in one direction only: toward +x when it runs toward +z, or +y in 2D.
                #[export]
                one_way: bool,
            }
        }

        impl $fence {
            fn describe(&self, lines: &mut Lines) -> ww::Result<ww::Feature> {
                let [from, to] = [Point::ZERO, self.end].map(|end| inward(self.base().to_global(end)));
                lines.line(from, to, overlay::OBSTACLE);
                Ok(ww::Fence {
                    place: ww::FencePlace::Along(from, to),
                    one_way: self.one_way,
                    tags: self.tags,
                    user_data: 0,
                }
                .into())
            }
        }

        feature_class! {
            /// A box whose top can be walked on: scaffolding, a bridge or a platform.
            $floor: $base, $virtuals {
                /// Its size, about this node.
                #[export]
                #[init(val = Point::ONE * UNIT)]
                size: Point,
                /// How many times longer than plain ground it takes to cross.
                #[export]
                #[init(val = 1.0)]
                cost: f32,
            }
        }

        impl $floor {
            fn describe(&self, lines: &mut Lines) -> ww::Result<ww::Feature> {
                let bounds @ (middle, [x, y, z]) = box_around(&self.base(), self.size);
                lines.rectangle(middle + y, [x, z], overlay::FLOOR);
                let surface = ww::Surface { cost: ww::CostFactor::new(self.cost)?, tags: self.tags };
                Ok(ww::ExtraFloor { shape: crate::features::shape_of(bounds), surface, user_data: 0 }.into())
            }
        }

        feature_class! {
            /// A box or circle in which nobody can stand: a crate or a tower.
            $blocker: $base, $virtuals {
                /// Its size, about this node.
                #[export]
                #[init(val = Point::ONE * UNIT)]
                size: Point,
                /// Whether it is the circle within that.
                #[export]
                is_round: bool,
            }
        }

        impl $blocker {
            fn describe(&self, lines: &mut Lines) -> ww::Result<ww::Feature> {
                let bounds = box_around(&self.base(), self.size);
                Ok(crate::features::area(bounds, self.is_round, ww::Effect::Block, lines))
            }
        }

        feature_class! {
            /// A box or circle that is slower or quicker to cross: mud, fire or a road.
            $area: $base, $virtuals {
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
            }
        }

        impl $area {
            fn describe(&self, lines: &mut Lines) -> ww::Result<ww::Feature> {
                let cover = ww::Effect::Cover(ww::Surface { cost: ww::CostFactor::new(self.cost)?, tags: self.tags });
                Ok(crate::features::area(box_around(&self.base(), self.size), self.is_round, cover, lines))
            }
        }
    };
}

pub fn area(
    bounds @ (center, [x, y, z]): Bounds,
    is_round: bool,
    effect: wendway::Effect,
    lines: &mut crate::overlay::Lines,
) -> Feature {
    let colour = if effect == wendway::Effect::Block { crate::overlay::OBSTACLE } else { crate::overlay::HELPER_EDGE };
    [-y, y].into_iter().for_each(|lift| lines.rectangle(center + lift, [x, z], colour));
    let round = Shape::Cylinder { center, radius: x.length().min(z.length()), height: 2.0 * y.length() };
    wendway::Area { shape: if is_round { round } else { shape_of(bounds) }, effect, user_data: 0 }.into()
}
