//! Finds the mistakes that would silently spoil a level.

mod features;
mod islands;
mod near_misses;

use glam::Vec3;

use crate::error::Point;
use crate::grid::Grid;
use crate::limits::MAX_LENGTH;
use crate::memory::TryGrow;
use crate::search::Lands;
use crate::{FeatureId, HelperEdge, Mover, Result, check};

/// What an audit looks for.
#[derive(Clone, Copy, Debug)]
pub struct AuditOptions<'a> {
    /// Whose level it is.
    pub mover: Mover,
    /// Named places, each of which should be reachable from every other.
    pub places: &'a [(&'a str, Vec3)],
    /// A helper edge is proposed for an island or a pit that lies this near the mainland, in world units; 0 for none.
    /// It is cut to 32 cells.
    pub leap: f32,
    /// A helper edge or fence that snapped farther than this, in world units, is reported.
    pub far_snap: f32,
    /// Islands and pits with fewer floors than this are passed over.
    pub least_floors: u32,
}

impl Default for AuditOptions<'_> {
    fn default() -> Self {
        Self { mover: Mover::default(), places: &[], leap: 3.0, far_snap: 0.5, least_floors: 1 }
    }
}

/// What kind of mistake a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// Floors that cannot be reached from the mainland, the largest region.
    Island,
    /// Floors that can be reached from the mainland, with no way back.
    Pit,
    /// An extra floor that cannot be reached from the mainland.
    StrandedFloor,
    /// An extra floor with no room to stand on.
    BuriedFloor,
    /// A helper edge with an end that has no floor to stand on.
    DanglingHelperEdge,
    /// A helper edge that is no quicker than walking.
    IdleHelperEdge,
    /// A fence that stops no step.
    IdleFence,
    /// A helper edge or fence that had to move far to meet a floor.
    FarSnap,
    /// A named place with no route to another, or no floor.
    CutOffPlace,
    /// A stair or ramp that just misses the limits of the mover's body.
    NearMiss,
}

/// One mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What kind it is.
    pub kind: FindingKind,
    /// Where to look.
    pub position: Vec3,
    /// The feature at fault, if one is.
    pub feature: Option<FeatureId>,
    /// For an island, a pit or a stranded floor: how many floors are cut off.
    pub floors: usize,
    /// A helper edge that would join them to the mainland.
    pub proposal: Option<HelperEdge>,
    /// What is wrong and what to do about it, for a designer.
    pub message: String,
}

impl Finding {
    fn new(kind: FindingKind, position: Vec3, feature: Option<FeatureId>, message: String) -> Self {
        Self { kind, position, feature, floors: 0, proposal: None, message }
    }
}

/// A world position, as a message gives it to a designer.
fn rounded(position: Vec3) -> Point {
    // Adding 0 takes the sign from a zero.
    Point((position * 100.0).round() / 100.0 + 0.0)
}

impl Grid {
    /// Lists what would silently spoil the level: features by id, islands and pits, largest first, near misses, then
    /// places.
    pub fn audit(&self, options: &AuditOptions) -> Result<Vec<Finding>> {
        check::within("leap", options.leap, 0.0..=MAX_LENGTH)?;
        check::within("far_snap", options.far_snap, 0.0..=MAX_LENGTH)?;
        for (index, &(_, position)) in options.places.iter().enumerate() {
            check::finite("position", position).map_err(|error| error.at("places", index))?;
        }
        let links = &self.whole_nav_graph(self.class_of(&options.mover)?)?.links;
        let lands = Lands::new(links)?;
        let mut findings = features::check(self, links, options)?;
        lands.report(self, links, options, &mut findings)?;
        near_misses::report(self, links, &lands, &mut findings)?;

        // Every place is held against one that lies on the mainland, if any does, so each mistake is named once.
        let class = links.class;
        let node = |position| self.locate("place", position, class).ok().and_then(|end| self.node_at(links, end));
        let rank =
            |&&(_, position): &&(&str, Vec3)| node(position).map_or(2, |node| u8::from(!lands.is_mainland(node)));
        let Some(&(hub, hub_position)) = options.places.iter().min_by_key(rank) else { return Ok(findings) };
        for &(name, position) in options.places {
            let has_route = |from, to| self.is_reachable(from, to, &options.mover);
            let message = match (node(position), node(hub_position)) {
                (Some(place), Some(hub)) if lands.are_joined(place, hub) => continue,
                (Some(_), _) if has_route(hub_position, position)? => {
                    format!(
                        "There is no route from \"{name}\" to \"{hub}\", only the other way. Add a way out of {}.",
                        rounded(position)
                    )
                }
                (Some(_), _) => format!(
                    "There is no route from \"{hub}\" to \"{name}\". Open a way to {}, or move it.",
                    rounded(position)
                ),
                (None, _) => {
                    format!("\"{name}\" at {} has no floor that the mover can stand on. Move it.", rounded(position))
                }
            };
            findings.try_push(Finding::new(FindingKind::CutOffPlace, position, None, message))?;
        }
        Ok(findings)
    }
}
