//! How baked ground lies, and the rule by which a slope is no step.

use std::sync::LazyLock;

use bitflags::bitflags;

use super::Level;
use super::contour::STEP_GRACE;
use crate::space::{CELL_HEIGHT, Column, Height};

/// What a bake found out about the top of a span. Other ground has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FloorAttributes {
    pub marks: Marks,
    /// In half degrees.
    pub slope: u8,
    /// How far its edges are drawn in from the walls already, as a navmesh's are, in eighths of a cell.
    pub inset: u8,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(crate) struct Marks: u8 {
        /// Its contours are known.
        const BAKED = 1;
        /// It can be passed through from below.
        const ONE_WAY = 2;
        /// It comes of a navmesh, so nothing is known of the walls around it.
        const NAVMESH = 4;
    }
}

/// Ground is taken to rise at least this steeply between two probes, in half degrees, as stairs do with level treads.
const STAIRS: u8 = 120;

const STEEPEST: u8 = 170;

/// The rise over the run of a slope in half degrees.
#[inline]
pub(crate) fn grade_of(slope: u8) -> f64 {
    static GRADES: LazyLock<[f64; STEEPEST as usize + 1]> =
        LazyLock::new(|| std::array::from_fn(|slope| libm::tan((slope as f64 / 2.0).to_radians())));
    GRADES[usize::from(slope.min(STEEPEST))]
}

pub(crate) fn half_degrees(degrees: f64) -> u8 {
    (2.0 * degrees + 0.5) as u8
}

impl FloorAttributes {
    pub const NONE: Self = Self { marks: Marks::empty(), slope: 0, inset: 0 };

    #[inline]
    pub fn is_baked(self) -> bool {
        self.marks.contains(Marks::BAKED)
    }

    #[inline]
    pub fn is_one_way(self) -> bool {
        self.marks.contains(Marks::ONE_WAY)
    }

    pub fn to_bits(self) -> u32 {
        u32::from_le_bytes([self.marks.bits(), self.slope, self.inset, 0])
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        let [marks, slope, inset, spare] = bits.to_le_bytes();
        Marks::from_bits(marks).filter(|_| spare == 0).map(|marks| Self { marks, slope, inset })
    }
}

/// A floor, as the rule for steps needs it.
#[derive(Clone, Copy)]
pub(crate) struct StepEnd {
    pub column: Column,
    pub height: Height,
    pub ceiling: Height,
    pub attributes: FloorAttributes,
}

impl Level {
    /// The most that ground of this slope rises across one cell.
    #[inline]
    pub fn rise_across(&self, slope: u8) -> Height {
        (grade_of(slope) * self.rules.longer_side) as Height
    }

    /// The most that baked ground with no slope above this rises from one probe to the next, apart from a step.
    #[inline]
    pub fn smooth_rise(&self, slope: u8) -> Height {
        self.rise_across(slope.max(STAIRS))
    }

    /// Whether a mover one cell wide gets from one floor to a neighbour, fences aside. On baked ground only the brinks
    /// between them count as steps, and the rest of the rise is slope.
    #[inline]
    pub fn allows_step(&self, from: StepEnd, to: StepEnd) -> bool {
        let ceiling = from.ceiling.min(to.ceiling);
        self.rules.allows_step(from.height, to.height, ceiling)
            || from.attributes.is_baked() && to.attributes.is_baked() && self.is_a_slope(from, to, ceiling)
    }

    fn is_a_slope(&self, from: StepEnd, to: StepEnd, ceiling: Height) -> bool {
        let (low, high) = (from.height.min(to.height), from.height.max(to.height));
        let limit = if to.height > from.height { self.rules.jump } else { self.rules.drop };
        let slope = from.attributes.slope.max(to.attributes.slope);
        let cells = from.column.cells_to(to.column) as Height;
        let leeway = self.rise_across(slope) + CELL_HEIGHT / 16;
        high - low - limit <= self.smooth_rise(slope) * cells
            && ceiling >= high + self.rules.headroom
            && self.contours.deepest_brink([from.column, to.column], [low - leeway, high + leeway])
                <= limit + STEP_GRACE
    }
}
