//! Fields of view: the cells that are seen from one.

mod opacity;
mod shadows;

use std::f32::consts::TAU;

use glam::{DVec2, Vec3, Vec3Swizzles};

use self::opacity::Opacity;
use crate::error::ensure;
use crate::level::{Level, Side};
use crate::limits::MAX_RANGE_CELLS;
use crate::space::{CELL_HEIGHT, Column, Rect, Tiling};
use crate::{Cell, Grid, Result, Tags, check};

/// Who looks, how far and which way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// The cell that the eye is in. The view lies on its level, half a cell above its bottom.
    pub eye: Cell,
    /// In cells, from middle to middle: up to 256, which is the default. Where diagonals count as straight and on hexagons,
    /// it counts steps.
    pub range: f32,
    /// The middle of the cone, as a direction in the world.
    pub facing: Vec3,
    /// The cone's whole angle, in radians. By default it is a full turn.
    pub cone: f32,
    /// Ground and fences with any of these tags stop sight as walls do: smoke, or a shut door.
    pub opaque: Tags,
}

impl Sight {
    /// All round, and as far as can be.
    pub fn from(eye: Cell) -> Self {
        Self { eye, range: MAX_RANGE_CELLS as f32, facing: Vec3::X, cone: TAU, opaque: 0 }
    }

    /// Up to so many cells.
    pub fn within(self, range: f32) -> Self {
        Self { range, ..self }
    }

    fn check(&self) -> Result<()> {
        self.eye.checked("eye")?;
        check::within("range", self.range, 0.0..=MAX_RANGE_CELLS as f32)?;
        check::within("cone", self.cone, 0.0..=TAU + 1e-3)?;
        check::finite("facing", self.facing).map(drop)
    }

    /// Holds all that it could see.
    fn around(&self) -> Rect {
        Rect::of(self.eye.column()).grown(self.range as i32)
    }
}

impl Grid {
    /// Fills `seen` with the cells that an eye sees, its own first, and with the walls that stop it. Whoever sees a floor is
    /// seen from there.
    pub fn field_of_view(&self, sight: &Sight, seen: &mut Vec<Cell>) -> Result<()> {
        self.field_of_view_past(sight, std::iter::empty(), seen)
    }

    /// `screens` are more columns that stop sight.
    pub(crate) fn field_of_view_past(
        &self,
        sight: &Sight,
        mut screens: impl Iterator<Item = Column>,
        seen: &mut Vec<Cell>,
    ) -> Result<()> {
        sight.check()?;
        let facing = self.frame().vector_to_local(sight.facing).xz().try_normalize();
        let is_a_cone = sight.cone < TAU - 1e-3;
        ensure!(!is_a_cone || facing.is_some(), "facing is zero or upright, but a cone needs a direction");
        self.workspaces.lend(|opacity: &mut Opacity| {
            let mut window = opacity.around(self, sight)?;
            screens.try_for_each(|column| window.screen(column))?;
            shadows::cast(&mut window, self.rules(), sight, seen)
        })?;
        let level: &Level = &self.level;
        if let Some(facing) = facing.filter(|_| is_a_cone) {
            let least = libm::cos(f64::from(sight.cone) / 2.0) - 1e-6;
            let middle = |cell: Cell| level.rules.tiling().middle(cell.column()) * level.rules.cell_size.xz();
            let eye = middle(sight.eye);
            seen.retain(|&cell| (middle(cell) - eye).dot(facing) >= least * middle(cell).distance(eye));
        }
        if sight.opaque != 0 && sight.around().grown(1).tiles().any(|tile| level.fences.any_in(tile)) {
            seen.retain(|&cell| !is_fenced_off(level, sight, cell));
        }
        Ok(())
    }
}

fn is_fenced_off(level: &Level, sight: &Sight, cell: Cell) -> bool {
    let tiling = level.rules.tiling();
    let height = sight.eye.y * CELL_HEIGHT + CELL_HEIGHT / 2;
    let is_shut = |side: Side| {
        let mut panels = level.fences.on(side).iter();
        panels.any(|panel| panel.tags & sight.opaque != 0 && (panel.low..=panel.high).contains(&height))
    };
    let lines = Tiling::both_hands(tiling.middle(sight.eye.column()), tiling.middle(cell.column()));
    let is_fenced = |[from, to]: [DVec2; 2]| {
        tiling
            .passages(from, to)
            .any(|passage| passage.exit.is_some_and(|dir| is_shut(Side::crossed(passage.column, dir))))
    };
    let is_walled = |[from, to]: [DVec2; 2]| {
        let mut between = tiling.passages(from, to).skip(1).filter(|passage| passage.exit.is_some());
        between.any(|passage| level.is_opaque(passage.column, height, sight.opaque))
    };
    lines.into_iter().any(is_fenced) && lines.into_iter().all(|line| is_fenced(line) || is_walled(line))
}
