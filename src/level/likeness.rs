//! Making a level the same as another, by a change that touches only where they differ.

use super::Level;
use super::change::Change;
use super::sheet::Sheet;
use crate::Result;
use crate::memory::try_collect;
use crate::space::Rect;

impl Change<'_> {
    /// The other has the same rules. Its place, bodies and tag costs are the caller's to take on.
    pub fn become_like(&mut self, other: &Level) -> Result<()> {
        self.match_sheets(other)?;
        self.match_panels(other)?;
        self.match_features(other)?;
        let tiles = try_collect(self.level.contours.tiles().chain(other.contours.tiles()))?;
        for tile in tiles {
            if self.level.contours.of(tile).map(|it| it.sum) != other.contours.of(tile).map(|it| it.sum) {
                self.touch(tile.rect())?;
                self.set_tracing(tile, other.contours.share(tile))?;
            }
        }
        if self.level.coverage != other.coverage {
            for tile in try_collect(self.level.coverage.tiles().chain(other.coverage.tiles()))? {
                if self.set_coverage(tile, other.coverage.of(tile))? {
                    self.touch(tile.rect())?;
                }
            }
        }
        self.level.bounds = other.bounds;
        self.level.last_id = other.last_id;
        self.level.is_streamed = other.is_streamed;
        Ok(())
    }

    fn match_sheets(&mut self, other: &Level) -> Result<()> {
        for (tile, deck) in other.terrain.sheets_in_use().map(|sheet| other.terrain.sheet_place(sheet)) {
            self.level.terrain.sheet_for(tile, deck)?;
        }
        for number in 0..self.level.terrain.sheet_count() as u32 {
            let own = self.level.terrain.sheet(number);
            let blank = Sheet::at(own.tile, own.deck);
            let twin = other.terrain.sheet_on(own.tile, own.deck).filter(|_| !own.is_free);
            let twin = twin.map_or(&blank, |twin| other.terrain.sheet(twin));
            let columns = own.differences(twin).iter().map(|slot| Rect::of(own.tile.column(slot)));
            if let Some(rect) = columns.reduce(Rect::union) {
                self.touch(rect)?;
                self.set_sheet(number, twin)?;
            }
        }
        Ok(())
    }

    fn match_panels(&mut self, other: &Level) -> Result<()> {
        let sides = self.level.fences.panels().chain(other.fences.panels()).map(|panel| panel.side);
        let differs = |level: &Level, side| {
            let [own, theirs] = [level, other].map(|level| level.fences.on(side));
            let count = |panels: &[_], panel| panels.iter().filter(|&other| other == panel).count();
            own.len() != theirs.len() || own.iter().any(|panel| count(own, panel) != count(theirs, panel))
        };
        for side in try_collect(sides.filter(|&side| differs(self.level, side)))? {
            while let Some(&panel) = self.level.fences.on(side).last() {
                self.remove_panel(panel)?;
            }
            other.fences.on(side).iter().try_for_each(|&panel| self.add_panel(panel))?;
        }
        Ok(())
    }

    fn match_features(&mut self, other: &Level) -> Result<()> {
        for id in try_collect(self.level.features.keys().chain(other.features.keys()).copied())? {
            let (placed, breakable) = (other.features.get(&id), other.breakables.get(&id));
            if (self.level.features.get(&id), self.level.breakables.get(&id)) != (placed, breakable) {
                let old = self.level.features.get(&id).cloned();
                old.iter().chain(placed).try_for_each(|placed| self.touch_feature(placed))?;
                self.set_feature(id, placed.cloned())?;
                self.file_breakable(id, breakable.copied())?;
            }
        }
        Ok(())
    }
}
