//! How much memory the object behind a handle holds.

use super::handles::Handle;
use super::status::{Outcome, WW_INVALID_HANDLE, WwStatus, fail, guard};
use super::{pointers, *};
use crate::{ConvoyRoute, EdgeId, Graph, GraphEdge, GraphNode, Grid, Swarm, WalkerView};

/// About how many bytes an object holds, for a host with a garbage collector. `id` is that of a handle of any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_object_bytes(id: u64, out_bytes: *mut u64) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::out(out_bytes, "out_bytes") }?;
        out_bytes.write(bytes_of(id)? as u64);
        Ok(())
    })
}

fn bytes_of(id: u64) -> Outcome<usize> {
    let Some(kind) = super::handles::kind_of(id) else {
        return Err(fail(WW_INVALID_HANDLE, format_args!("the handle {id:#x} is zero or stale")));
    };
    match kind {
        WwGrid::NAME => weigh(WwGrid { id }, Grid::bytes),
        WwGraph::NAME => weigh(WwGraph { id }, graph_bytes),
        WwScenery::NAME => weigh(WwScenery { id }, crate::Scenery::bytes),
        WwBakeJob::NAME => weigh(WwBakeJob { id }, |job| job.object.bytes()),
        WwRegionJob::NAME => weigh(WwRegionJob { id }, |job| job.object.bytes()),
        WwRoute::NAME => weigh(WwRoute { id }, |route| route.object.bytes()),
        WwField::NAME => weigh(WwField { id }, |field| field.object.bytes()),
        WwSwarm::NAME => weigh(WwSwarm { id }, |swarm| Swarm::bytes(&swarm.object)),
        WwPawns::NAME => weigh(WwPawns { id }, |pawns| pawns.object.bytes()),
        WwRooms::NAME => weigh(WwRooms { id }, |rooms| rooms.object.bytes()),
        WwDeliveries::NAME => weigh(WwDeliveries { id }, |deliveries| deliveries.object.bytes()),
        WwDesire::NAME => weigh(WwDesire { id }, |paths| paths.object.bytes()),
        WwWalkers::NAME => weigh(WwWalkers { id }, |walkers| walkers.object.walkers().len() * size_of::<WalkerView>()),
        WwSnapshot::NAME => weigh(WwSnapshot { id }, |it| crate::Swarm::bytes_in(it).unwrap_or_else(|| it.bytes())),
        WwQuote::NAME => {
            weigh(WwQuote { id }, |quote| size_of_val(quote.fetch.points()) + size_of_val(quote.carry.points()))
        }
        WwFollower::NAME => weigh(WwFollower { id }, |follower| size_of_val(follower.object.route().points())),
        WwAudit::NAME => weigh(WwAudit { id }, |all| all.iter().map(|one| size_of_val(one) + one.1.len()).sum()),
        // The rest hold a few routes of a graph at most.
        _ => Ok(size_of::<ConvoyRoute>()),
    }
}

fn weigh<H: Handle>(handle: H, heap_bytes: impl FnOnce(&H::Object) -> usize) -> Outcome<usize> {
    handle.read(|object| Ok(size_of::<H::Object>() + heap_bytes(object)))
}

fn graph_bytes(graph: &Graph) -> usize {
    // Each edge is listed at both of its nodes.
    let edge = size_of::<GraphEdge>() + 2 * size_of::<EdgeId>();
    graph.nodes().len() * size_of::<GraphNode>() + graph.edges().len() * edge
}
