//! How a grid reads its scene: what the scene suggests, and what comes of that with the grid's settings.

use wendway::Body;

use crate::prelude::*;

/// In the order of a grid's `mode`, after `Automatic`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    Tiles = 1,
    Shapes,
    ShapesInCells,
    #[default]
    FromCode,
}

impl Mode {
    /// `None` for `Automatic`.
    pub fn numbered(number: i32) -> ww::Result<Option<Self>> {
        let all = [None, Some(Self::Tiles), Some(Self::Shapes), Some(Self::ShapesInCells), Some(Self::FromCode)];
        all.get(number as usize).copied().map_or_else(|| mistake("mode must be from 0 to 4"), Ok)
    }
}

/// What a grid bakes, and how.
#[derive(Clone, Default, PartialEq)]
pub struct Fit {
    pub mode: Mode,
    /// The node at and below which the level lies.
    pub source: Option<InstanceId>,
    pub kinds: u32,
    /// The map that it lies on and moves with.
    pub anchor: Option<InstanceId>,
    /// Whether that is its parent, its child or its source. If not, it was found somewhere in the scene.
    pub is_by_its_map: bool,
    pub side_view: bool,
    /// Whether the empty cells among the tiles are floor.
    pub has_open_ground: bool,
    /// Whether only the tiles that have navigation polygons are.
    pub keeps_to_navigation: bool,
    /// Those that it has measured, as it was given none.
    pub bodies: Vec<Body>,
}

/// What a scene suggests. A game looks once for each level, so that its cells do not change as characters come and go.
#[derive(Clone, Default)]
pub struct Guess {
    /// The nodes that were the level.
    pub level: Vec<InstanceId>,
    /// Those that the grid's bodies should suit.
    pub builds: Vec<Build>,
    pub has_met_a_character: bool,
    /// For a scene with no character.
    pub usual_build: Build,
    pub side_view: bool,
    pub is_surely_from_the_side: bool,
    /// Whether the grid has pawns or rooms.
    pub goes_by_turns: bool,
    pub has_a_painted_floor: bool,
    pub has_navigable_tiles: bool,
    pub prefers_tiles: bool,
    pub has_open_ground: bool,
    /// Whether it has gaps between tiles of which none is solid, so that they may well be obstacles.
    pub may_be_obstacles: bool,
}

/// A character's size and abilities.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Build {
    pub radius: f32,
    pub height: f32,
    pub max_slope: Option<f32>,
    pub run_speed: Option<f32>,
    /// The upward speed of its jump.
    pub jump_speed: Option<f32>,
}

/// No length of a body is smaller.
const LEAST_LENGTH: f32 = 0.01;

impl Build {
    pub fn of_size(radius: f32, height: f32) -> Option<Self> {
        let is_sound = |length: f32| (LEAST_LENGTH..ww::limits::MAX_LENGTH / 100.0).contains(&length);
        (is_sound(radius) && is_sound(height)).then_some(Self { radius, height, ..Self::default() })
    }

    /// From the side it leaps too, as nobody gets anywhere in a platformer without.
    pub fn body(self, usual: Body, side_view: bool) -> Body {
        let jump_height = self.jump_speed.map_or(2.0 * self.height, |speed| speed * speed / (2.0 * usual.gravity));
        let jump_height = if side_view { jump_height.min(20.0 * self.height) } else { 0.0 };
        Body {
            radius: self.radius,
            height: self.height,
            step_height: step_height_of(self.radius, self.height),
            max_slope: self.max_slope.map_or(usual.max_slope, |slope| slope.round().clamp(0.0, 85.0)),
            run_speed: self.run_speed.unwrap_or(usual.run_speed).min(ww::limits::MAX_LENGTH),
            jump_height,
            drop_height: 3.0 * jump_height,
            ..usual
        }
    }

    pub fn fits_in(self, body: &Body) -> bool {
        self.radius <= 1.01 * body.radius && self.height <= 1.03 * body.height
    }

    /// Whether it fits in a body with little to spare.
    pub fn suits(self, body: &Body) -> bool {
        self.fits_in(body) && body.radius <= 1.25 * self.radius && body.height <= 1.5 * self.height
    }
}

pub fn step_height_of(radius: f32, height: f32) -> f32 {
    (0.6 * radius).min(height / 2.0)
}
