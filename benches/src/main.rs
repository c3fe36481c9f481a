//! Measures Wendway against its peers: both in one run, on the same work, with the answers checked equal.
//!
//! Prints the tables that `docs/performance.md` draws on. Name sections to run only those. Set `MAPS` or `PEERS` to part
//! of a name to run only that map or peer. Set `SIDE` to a multiple of 20, from 120 up, for smaller towns in `worlds` and
//! `game`.

mod any_angle;
mod armies;
mod baking;
mod c_grid;
mod crowding;
mod edits;
mod excess;
mod fields;
mod game;
mod growth;
mod heap;
mod lasting;
mod live;
mod maps;
mod measure;
mod meshes;
mod navmesh;
mod peer;
mod races;
mod rivals;
mod routes;
mod scale;
mod scene;
mod scouting;
mod spikes;
mod swarm;
mod systems;
mod towns;
mod turns;
mod worlds;

const SECTIONS: &[(&str, fn())] = &[
    ("peers", rivals::all),
    ("live", live::routes),
    ("angles", any_angle::all),
    ("scouting", scouting::against_detour),
    ("flat", routes::flat),
    ("cluttered", routes::cluttered),
    ("weighted", routes::weighted),
    ("fields", fields::build_and_repair),
    ("edits", edits::edit_then_query),
    ("refusals", edits::refusals),
    ("blockers", edits::moving_blockers),
    ("previews", edits::previews),
    ("crowding", crowding::all),
    ("slices", fields::slices),
    ("spikes", spikes::queries),
    ("baking", baking::against_recast),
    ("worlds", worlds::against_recast),
    ("game", game::all),
    ("memory", scale::memory),
    ("systems", systems::all),
    ("crowds", swarm::against_detour),
    ("hordes", swarm::scaling),
    ("resting", swarm::resting),
    ("mixed", swarm::mixed),
    ("steps", swarm::spikes),
    ("armies", armies::all),
    ("hexagons", turns::routes_on_hexagons),
    ("sight", turns::sight),
    ("pawns", turns::pawns),
    ("streaming", lasting::streaming),
    ("rollback", lasting::rollback),
    ("timers", lasting::timers),
    ("traffic", lasting::many_blockers),
    ("graphs", lasting::large_graphs),
];

fn main() -> Result<(), String> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no section {unknown}; choose from {}", names.join(", ")));
    }
    for (name, run) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}");
        run();
    }
    Ok(())
}
