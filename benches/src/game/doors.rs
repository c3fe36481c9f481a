//! A door across the side street of every block. Three times a second, one near the player opens or shuts.

use super::*;

const EVERY: usize = 20;

/// The blocker of each block's door, while that is shut.
pub struct Doors(Vec<Option<FeatureId>>);

impl Doors {
    /// Half of them start shut.
    pub fn new(stage: &mut Stage) -> Result<Self> {
        let mut doors = Self(vec![None; stage.blocks.len()]);
        for block in 0..stage.blocks.len() {
            if stage.dice.random() {
                doors.toggle(block, stage)?;
            }
        }
        Ok(doors)
    }

    pub fn swing(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.frame % EVERY == EVERY - 1 { self.toggle(stage.pick_nearby(), stage) } else { Ok(()) }
    }

    fn toggle(&mut self, block: usize, stage: &mut Stage) -> Result<()> {
        if let Some(blocker) = self.0[block].take() {
            return stage.grid.remove(blocker);
        }
        let crossroads = stage.blocks[block].crossroads;
        let sill = stage.town.on_the_ground(Vec2::new(crossroads.x, crossroads.z + 10.0));
        let door = Shape::cuboid(sill + Vec3::Y * 0.75, Vec3::new(2.5, 2.5, 0.3));
        self.0[block] = Some(stage.grid.add(Area::blocker(door))?);
        Ok(())
    }
}
