//! Loading a region in slices.

use super::*;

/// A region's save on its way into a grid, from its `create_region_job`. One thread at a time may use it.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayRegionJobND)]
pub struct RegionJobClass {
    job: Bound<ww::RegionJob>,
    base: Base<RefCounted>,
}

impl RegionJobClass {
    pub fn on(grid: &Arc<Shared<ww::Grid>>, bytes: &[u8], offset: ww::Cell) -> ww::Result<Gd<Self>> {
        let job = Bound::new(ww::RegionJob::new(bytes, offset)?, grid);
        Ok(Gd::from_init_fn(|base| Self { job, base }))
    }
}

#[godot_api]
impl RegionJobClass {
    /// Lays tiles for about so much work, and gives whether there is no more to do. After an error, `get_progress` stays
    /// below 1.
    #[func]
    fn advance(&mut self, work: i64) -> bool {
        let progress = self.job.advance(budget(work));
        self.or_report(progress).is_none_or(ww::Progress::is_done)
    }

    /// How far it has got, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.object.progress()
    }

    /// The new ids of the features that it has added so far.
    #[func]
    fn get_features(&self) -> PackedInt64Array {
        self.job.object.features().iter().map(|id| id.0 as i64).collect()
    }
}
