//! The quarters beyond the blocks on one side of the player's street. Each is loaded only while the player is abreast of it.

use super::*;

/// A quarter's side, in columns, and how many rows of them there are.
const SIDE: i32 = 160;
const ROWS: i32 = 3;

/// One is wanted while its middle is this near the player, along the street.
const ABREAST: f32 = 48.0;

/// That of the manual.
const BUDGET: Budget = Budget::new(20_000);

struct Quarter {
    corners: [Cell; 2],
    middle: f32,
    stored: Vec<u8>,
    is_loaded: bool,
}

impl Quarter {
    fn is_wanted(&self, player: Vec3) -> bool {
        (self.middle - player.x).abs() <= ABREAST
    }
}

pub struct Quarters {
    all: Vec<Quarter>,
    job: Option<RegionJob>,
    pub loads: usize,
}

impl Quarters {
    pub fn new(stage: &mut Stage) -> Result<Self> {
        let length = SIDE as f32 * stage.grid.options().cell_size.x;
        let across = (stage.town.side as f32 / length).ceil() as i32;
        let first_row = ((Stage::street(stage.town) + NEARBY) / length).ceil() as i32;
        let mut all = Vec::new();
        for z in first_row..across.min(first_row + ROWS) {
            for x in 0..across {
                let corners = [0, SIDE - 1].map(|within| Cell::flat(x * SIDE + within, z * SIDE + within));
                let stored = stage.grid.save_region(corners)?;
                let mut quarter = Quarter { corners, middle: (x as f32 + 0.5) * length, stored, is_loaded: true };
                if !quarter.is_wanted(stage.player()) {
                    stage.grid.clear_region(corners)?;
                    quarter.is_loaded = false;
                }
                all.push(quarter);
            }
        }
        Ok(Self { all, job: None, loads: 0 })
    }

    /// Does one thing in a frame: clears a quarter, reads one, or lays a slice of that.
    pub fn stream(&mut self, stage: &mut Stage) -> Result<()> {
        if let Some(job) = &mut self.job {
            if job.advance(&mut stage.grid, BUDGET)?.is_done() {
                self.job = None;
                self.loads += 1;
            }
            return Ok(());
        }
        let player = stage.player();
        let Some(quarter) = self.all.iter_mut().find(|quarter| quarter.is_loaded != quarter.is_wanted(player)) else {
            return Ok(());
        };
        quarter.is_loaded = !quarter.is_loaded;
        if quarter.is_loaded {
            self.job = Some(RegionJob::new(&quarter.stored, Cell::default())?);
            Ok(())
        } else {
            stage.grid.clear_region(quarter.corners)
        }
    }

    pub fn stored_megabytes(&self) -> f64 {
        self.all.iter().map(|quarter| quarter.stored.capacity()).sum::<usize>() as f64 / 1e6
    }
}
