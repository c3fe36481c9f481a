//! Saving and loading a follower, and its snapshots.

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};

use super::anchors::{Anchors, PointAnchor};
use super::lookahead::Lookahead;
use super::{Basis, Ending, Follower};
use crate::character::{GAITS, MotorRecord};
use crate::grid::Cursor;
use crate::level::{
    CellRecord, MoverRecord, TransformRecord, load_amount, load_cell, load_transform, load_vector, save_cell,
    save_transform,
};
use crate::save::*;
use crate::{FeatureId, Gait, Grid, Result, Route, RoutePoint, Seconds, Snapshot, save};

const NAME: &str = "a follower";

// The numbers of these are part of the format.
const ENDINGS: [Ending; 3] = [Ending::Short, Ending::AtTheDestination, Ending::AtTheFrontier];

#[derive(Serialize, Deserialize)]
struct FollowerRecord {
    motor: MotorRecord,
    waited: Option<f64>,
    destination: Option<[f32; 3]>,
    route: RouteRecord,
    basis: Option<BasisRecord>,
    ending: u8,
    next: u64,
    has_crossed: bool,
    is_resting: bool,
    least_left: f64,
}

#[derive(Serialize, Deserialize)]
struct RouteRecord {
    mover: MoverRecord,
    is_partial: bool,
    is_any_angle: bool,
    points: Many<PointRecord>,
}

#[derive(Serialize, Deserialize)]
struct PointRecord {
    cell: CellRecord,
    position: [f32; 3],
    seconds: f64,
    helper_edge: Option<u64>,
    gait: u8,
    launch: [f32; 3],
    offset: [f32; 2],
}

/// The destination and the age.
type BasisRecord = ([f32; 3], f64);

/// Whether the grid is unedited since the route was found, and since it was checked. Revisions are no part of the game.
type FreshnessRecord = (bool, bool);

/// Places in grid space.
#[derive(Serialize, Deserialize)]
struct AnchorsRecord {
    transform: Option<TransformRecord>,
    destination: Option<[f64; 3]>,
    basis: Option<[f64; 3]>,
    /// The position and the launch of each of the route's points.
    points: Many<[[f64; 3]; 2]>,
}

impl Follower {
    /// All that affects what it does next, as bytes that are the same on every platform. The game saves the body itself.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        self.write(grid, Some(grid.checksum_of_cells()))
    }

    /// The follower that was saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        Self::read(grid, Some(grid.checksum_of_cells()), bytes)
    }

    /// A hash of its options, its route and how far it has got. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        Writer::for_checksum().section(b"FLWR").put(&FollowerRecord::of(self)).hash()
    }

    /// Notes how it is now, at a cost that follows the length of its route.
    pub fn take_snapshot(&self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        self.write(grid, None).map(|save| snapshot.put_save(NAME, grid.stamp(), save))
    }

    /// Puts it back as it was in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        *self = Self::read(grid, None, snapshot.save_of(NAME, "grid", grid.stamp())?)?;
        Ok(())
    }

    fn write(&self, grid: &Grid, owner: Owner) -> Result<Vec<u8>> {
        let cursor = grid.edits.now();
        let freshness = self.basis.map(|basis| (basis.found_at == cursor, basis.checked_at == cursor));
        let mut writer = Writer::owned(Kind::FOLLOWER, owner);
        writer.section(b"FLWR").put(&FollowerRecord::of(self));
        writer.put(&freshness.unwrap_or_default());
        writer.section(b"ANCH").put(&AnchorsRecord::of(&self.anchors));
        writer.finish()
    }

    fn read(grid: &Grid, owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::FOLLOWER, |reader| {
            reader.check_owner("grid", owner)?;
            let record: FollowerRecord = reader.section(b"FLWR")?.take()?;
            let mut follower = record.load()?;
            let (is_fresh, is_checked): FreshnessRecord = reader.take()?;
            if let Some(basis) = &mut follower.basis {
                let cursor_if = |has_heard| if has_heard { grid.edits.now() } else { Cursor::default() };
                basis.found_at = cursor_if(is_fresh);
                basis.checked_at = cursor_if(is_checked);
            }
            follower.anchors = reader.section(b"ANCH")?.take::<AnchorsRecord>()?.load(&follower)?;
            Ok(follower)
        })
    }
}

impl FollowerRecord {
    fn of(follower: &Follower) -> Self {
        Self {
            motor: MotorRecord::of(&follower.motor),
            waited: follower.lookahead.waited,
            destination: follower.destination.map(Into::into),
            route: RouteRecord::of(&follower.route),
            basis: follower.basis.map(|basis| (basis.destination.into(), basis.age)),
            ending: number_of(follower.ending, &ENDINGS),
            next: follower.next as u64,
            has_crossed: follower.has_crossed,
            is_resting: follower.is_resting,
            least_left: follower.least_left,
        }
    }

    fn load(self) -> Result<Follower> {
        let motor = self.motor.load()?;
        let route = self.route.load()?;
        sound(self.next < route.points.len().max(1) as u64, "its next point is not on its route")?;
        sound(self.least_left.is_finite(), "a distance is not finite")?;
        let next = self.next as usize;
        sound(motor.crossing.is_none() || next > 0, "it leaps or rides with no route")?;
        Ok(Follower {
            destination: self.destination.map(load_vector).transpose()?,
            route,
            basis: self.basis.map(load_basis).transpose()?,
            lookahead: Lookahead::after(self.waited.map(load_amount).transpose()?),
            ending: numbered(self.ending, &ENDINGS)?,
            next,
            has_crossed: self.has_crossed,
            is_resting: self.is_resting,
            least_left: self.least_left,
            motor,
            anchors: Anchors::default(),
        })
    }
}

fn load_basis((destination, age): BasisRecord) -> Result<Basis> {
    Ok(Basis {
        destination: load_vector(destination)?,
        found_at: Cursor::default(),
        checked_at: Cursor::default(),
        age: load_amount(age)?,
    })
}

impl AnchorsRecord {
    fn of(anchors: &Anchors) -> Self {
        Self {
            transform: anchors.transform.map(save_transform),
            destination: anchors.destination.map(Into::into),
            basis: anchors.basis.map(Into::into),
            points: anchors.points.iter().map(|point| [point.position.into(), point.launch.into()]).collect(),
        }
    }

    fn load(self, follower: &Follower) -> Result<Anchors> {
        let load_point = |[position, launch]: [_; 2]| {
            Ok(PointAnchor { position: load_place(position)?, launch: load_place(launch)? })
        };
        let points = self.points.load(load_point)?;
        sound(points.len() == follower.route.points.len(), "its route is not all on the grid")?;
        sound(self.destination.is_none() || follower.destination.is_some(), "it has half a destination")?;
        let is_finite = |transform: TransformRecord| transform.as_flattened().iter().all(|part| part.is_finite());
        sound(self.transform.is_none_or(is_finite), "a transform is not finite")?;
        Ok(Anchors {
            transform: self.transform.map(load_transform),
            destination: self.destination.map(load_place).transpose()?,
            basis: self.basis.map(load_place).transpose()?,
            points,
        })
    }
}

/// No transform puts a world position beyond this bound, or overflows on a place within it.
fn load_place(place: [f64; 3]) -> Result<DVec3> {
    sound(place.iter().all(|part| part.abs() <= 1e150), "a place is not finite")?;
    Ok(DVec3::from(place))
}

impl RouteRecord {
    fn of(route: &Route) -> Self {
        Self {
            mover: MoverRecord::of(route.mover),
            is_partial: route.is_partial,
            is_any_angle: route.is_any_angle,
            points: route.points.iter().map(PointRecord::of).collect(),
        }
    }

    fn load(self) -> Result<Route> {
        let points = self.points.load(PointRecord::load)?;
        sound(points.is_sorted_by_key(|point| point.seconds.0), "a route runs backward")?;
        sound(points.first().is_none_or(|first| first.gait == Gait::Walk), "a route starts in a leap or a ride")?;
        let Self { is_partial, is_any_angle, .. } = self;
        Ok(Route { points, mover: self.mover.load()?, is_partial, is_any_angle, ..Route::default() })
    }
}

impl PointRecord {
    fn of(point: &RoutePoint) -> Self {
        Self {
            cell: save_cell(point.cell),
            position: point.position.into(),
            seconds: point.seconds.0,
            helper_edge: point.helper_edge.map(|edge| edge.0),
            gait: number_of(point.gait, &GAITS),
            launch: point.launch.into(),
            offset: point.offset.into(),
        }
    }

    fn load(self) -> Result<RoutePoint> {
        let gait = numbered(self.gait, &GAITS)?;
        let helper_edge = self.helper_edge.map(FeatureId);
        let suits_its_gait = helper_edge.map_or(gait != Gait::Ride, |edge| gait == Gait::Ride && !edge.is_a_leap());
        sound(suits_its_gait, "a point is at odds with its helper edge")?;
        sound(self.offset.iter().all(|part| part.abs() <= 1.0), "a point lies off its floor")?;
        Ok(RoutePoint {
            cell: load_cell(self.cell)?,
            position: load_vector(self.position)?,
            seconds: Seconds(load_amount(self.seconds)?),
            helper_edge,
            gait,
            launch: load_vector(self.launch)?,
            offset: Vec2::from(self.offset),
        })
    }
}
