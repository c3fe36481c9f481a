//! The audit.

use libc::c_char;

use super::graph::WwGraph;
use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::status::{WwStatus, guard, invalid};
use super::values::{WwId, WwMover, WwVec3, read_mover};
use crate::{AuditOptions, Finding, FindingKind, Graph, GraphFinding};

/// Holds the findings of an audit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwAudit {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwAudit {
    type Object = Vec<(WwFinding, String)>;
    const NAME: &'static str = "audit";

    fn id(self) -> u64 {
        self.id
    }
}

/// A named place that should be reachable from every other.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPlace {
    /// Where it is.
    pub position: WwVec3,
    /// Leave it 0.
    pub reserved: u32,
    /// What messages call it: UTF-8, ending in a zero.
    pub name: *const c_char,
}

unsafe impl Plain for WwPlace {}

/// What an audit looks for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwAuditOptions {
    /// Set by `ww_audit_options_init`.
    pub size: u32,
    /// A helper edge is proposed for an island or a pit this near the mainland, up to 32 cells. Default 3.
    pub leap: f32,
    /// A helper edge or fence that snapped farther than this is reported. Default 0.5.
    pub far_snap: f32,
    /// Islands and pits with fewer floors than this are passed over. Default 1.
    pub least_floors: u32,
    /// sizeof(WwPlace).
    pub place_stride: u32,
    /// How many `places` there are.
    pub place_count: u32,
    /// Named places.
    pub places: *const WwPlace,
}

unsafe impl Plain for WwAuditOptions {}

/// Fills a `WwAuditOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_audit_options_init(options: *mut WwAuditOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwAuditOptions {
    fn default() -> Self {
        let AuditOptions { leap, far_snap, least_floors, .. } = AuditOptions::default();
        Self { size: 0, leap, far_snap, least_floors, place_stride: 0, place_count: 0, places: std::ptr::null() }
    }
}

/// Floors that cannot be reached from the mainland, the largest region.
pub const WW_FINDING_ISLAND: u32 = 0;
/// Floors that can be reached from the mainland, with no way back.
pub const WW_FINDING_PIT: u32 = 1;
/// An extra floor that cannot be reached from the mainland.
pub const WW_FINDING_STRANDED_FLOOR: u32 = 2;
/// An extra floor with no room to stand on.
pub const WW_FINDING_BURIED_FLOOR: u32 = 3;
/// A helper edge with an end that has no floor to stand on.
pub const WW_FINDING_DANGLING_HELPER_EDGE: u32 = 4;
/// A helper edge that is no quicker than walking.
pub const WW_FINDING_IDLE_HELPER_EDGE: u32 = 5;
/// A fence that stops no step.
pub const WW_FINDING_IDLE_FENCE: u32 = 6;
/// A helper edge or fence that had to move far to meet a floor.
pub const WW_FINDING_FAR_SNAP: u32 = 7;
/// A named place with no route to another, or no floor.
pub const WW_FINDING_CUT_OFF_PLACE: u32 = 8;
/// A graph's node, not an end, that can be left only the way that it was entered, or not at all.
pub const WW_FINDING_DEAD_END: u32 = 9;
/// A graph's node that no start leads to.
pub const WW_FINDING_UNREACHABLE_NODE: u32 = 10;
/// A graph's start with no route to an end.
pub const WW_FINDING_START_WITHOUT_END: u32 = 11;
/// A stair or ramp that just misses the limits of the mover's body.
pub const WW_FINDING_NEAR_MISS: u32 = 12;

/// One mistake in a level.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFinding {
    /// A `WW_FINDING_` value.
    pub kind: u32,
    /// Where to look.
    pub position: WwVec3,
    /// The feature at fault, or 0.
    pub feature: WwId,
    /// For an island, a pit or a stranded floor: how many floors are cut off.
    pub floor_count: u32,
    /// 1 if a two-way helper edge between the next two positions would join them to the mainland.
    pub has_proposal: u32,
    /// Its end on the cut-off floors.
    pub proposal_from: WwVec3,
    /// Its end on the mainland.
    pub proposal_to: WwVec3,
}

unsafe impl Plain for WwFinding {}

/// Makes an audit with no findings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_audit_create(out_audit: *mut WwAudit) -> WwStatus {
    guard(|| {
        let out_audit = unsafe { pointers::out(out_audit, "out_audit") }?;
        out_audit.write(WwAudit { id: WwAudit::register(Vec::new())? });
        Ok(())
    })
}

/// Frees an audit.
#[unsafe(no_mangle)]
pub extern "C" fn ww_audit_destroy(audit: WwAudit) -> WwStatus {
    guard(|| audit.destroy())
}

/// Looks for what would silently spoil a level, in place of the audit's last findings. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_audit_run(
    audit: WwAudit,
    grid: WwGrid,
    options: *const WwAuditOptions,
    mover: *const WwMover,
) -> WwStatus {
    guard(|| {
        let WwAuditOptions { leap, far_snap, least_floors, place_stride, place_count, places, .. } =
            unsafe { pointers::options_or_default(options, "options") }?;
        let place = |place: WwPlace| Ok((unsafe { pointers::text(place.name, "name") }?, place.position.into()));
        let places = unsafe { pointers::records(places, place_stride, place_count, "places", place) }?;
        let options =
            AuditOptions { mover: unsafe { read_mover(mover) }?, places: &places, leap, far_snap, least_floors };
        let convert = |finding: Finding| (WwFinding::from(&finding), finding.message);
        audit.write(|findings| {
            grid.read(|grid| Ok(grid.audit(&options)?))
                .map(|found| *findings = found.into_iter().map(convert).collect())
        })
    })
}

/// As `ww_audit_run`, for a graph. Each finding's `feature` is the node at fault.
#[unsafe(no_mangle)]
pub extern "C" fn ww_audit_run_on_graph(audit: WwAudit, graph: WwGraph) -> WwStatus {
    let convert = |graph: &Graph, GraphFinding { kind, node, message }| {
        let (kind, position) = (WW_FINDING_DEAD_END + kind as u32, graph.position(node).into());
        (WwFinding { kind, position, feature: node.0, ..WwFinding::default() }, message)
    };
    let run = |graph: &Graph| Ok(graph.audit().into_iter().map(|finding| convert(graph, finding)).collect());
    guard(|| audit.write(|findings| graph.read(run).map(|found| *findings = found)))
}

/// Lists the findings: features by id, then islands and pits, largest first, then near misses, then places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_audit_list_findings(
    audit: WwAudit,
    out_findings: *mut WwFinding,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_findings, stride, capacity, out_count, "out_findings") }?;
        audit.read(|findings| list.fill(findings.iter().map(|(finding, _)| *finding)))
    })
}

impl From<&Finding> for WwFinding {
    fn from(finding: &Finding) -> Self {
        let [proposal_from, proposal_to] =
            finding.proposal.map(|edge| [edge.from.into(), edge.to.into()]).unwrap_or_default();
        Self {
            kind: if finding.kind == FindingKind::NearMiss { WW_FINDING_NEAR_MISS } else { finding.kind as u32 },
            position: finding.position.into(),
            feature: finding.feature.map_or(0, |id| id.0),
            floor_count: finding.floors as u32,
            has_proposal: finding.proposal.is_some().into(),
            proposal_from,
            proposal_to,
        }
    }
}

/// Copies out the sentence that tells a designer what to do about a finding: UTF-8, ending in a zero.
/// `*out_count` is its length in bytes with that zero. A null `out_text` asks for the length alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_audit_get_message(
    audit: WwAudit,
    index: u32,
    out_text: *mut c_char,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::text_out(out_text, capacity, out_count) }?;
        audit.read(|findings| {
            let unknown = || invalid(format_args!("index is {index}, but the audit has {} findings", findings.len()));
            list.fill_text(&findings.get(index as usize).ok_or_else(unknown)?.1)
        })
    })
}
