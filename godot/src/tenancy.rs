//! How a system finds the grid that has replaced its own.

use std::cell::OnceCell;
use std::sync::Weak;

use wendway::{Grid, Result};

use crate::prelude::*;

/// A system's hold on one of a node's grids. It keeps no grid alive.
#[derive(Clone, Default)]
pub struct Tenancy(Rc<OnceCell<Succession>>);

struct Succession {
    /// An empty grid with the cells of the one that is gone.
    from: Grid,
    to: Weak<Shared<Grid>>,
    next: Tenancy,
}

impl Tenancy {
    /// Sends all who hold it to another grid, and gives the tenancy of that.
    pub fn end(&self, old: &Grid, to: &Arc<Shared<Grid>>) -> Result<Self> {
        let (mut from, next) = (Grid::new(*old.options())?, Self::default());
        from.set_transform(old.transform())?;
        self.0.get_or_init(|| Succession { from, to: Arc::downgrade(to), next: next.clone() });
        Ok(next)
    }

    /// Moves a system to the latest grid, if its own has been replaced.
    pub fn follow<T>(&mut self, system: &mut Bound<T>, move_to: fn(&mut T, &Grid, &Grid) -> Result<()>) -> Result<()> {
        let Some(first) = self.0.get() else { return Ok(()) };
        let last = std::iter::successors(Some(first), |succession| succession.next.0.get()).last().unwrap_or(first);
        if let Some(grid) = last.to.upgrade() {
            system.rebind(&grid, |system, grid| move_to(system, &first.from, grid))?;
        }
        *self = last.next.clone();
        Ok(())
    }
}
