//! Runs every system on an embedded level, or on the `.map` given, prints what it found and writes pictures.

mod designers;
mod picture;

use std::path::Path;
use std::process::ExitCode;

use picture::{Colour, Picture, blend};
use wendway::*;

type Outcome<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PICTURES: &str = "target/tour";
const RED: Colour = [214, 62, 50];
const BLUE: Colour = [40, 100, 200];
const PURPLE: Colour = [150, 70, 190];
const GREY: Colour = [170, 170, 170];

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1);
    let path = path.as_ref().map(Path::new);
    let Err(error) = tour(path) else { return ExitCode::SUCCESS };
    eprintln!("{}: {error}", path.unwrap_or(Path::new("tour")).display());
    ExitCode::FAILURE
}

fn tour(path: Option<&Path>) -> Outcome {
    let text = path.map_or(Ok(include_bytes!("level.txt").to_vec()), std::fs::read)?;
    let mut grid = Grid::from_text(decode_text(&text)?)?;
    std::fs::create_dir_all(PICTURES)?;
    grid.prepare(&Mover::default(), Budget::UNLIMITED)?;
    println!("The level has {} floors.", grid.stats().floors);

    let islands = audit(&grid)?;
    let start = farthest_from(&grid, mainland(&grid, &islands)?)?;
    let goal = farthest_from(&grid, start)?;
    routes(&mut grid, start, goal)?;
    field(&grid, goal)?;
    swarm(&grid, start, goal)?;
    let floors: Vec<Cell> = by_time(&grid, goal)?.iter().map(|floor| floor.cell).collect();
    designers::delivery(&grid, &floors)?;
    designers::desire(&grid, &floors)?;
    designers::graph_systems(&grid, start)
}

/// Gives a position on each island.
fn audit(grid: &Grid) -> Outcome<Vec<Vec3>> {
    let findings = grid.audit(&AuditOptions::default())?;
    println!("\nAudit: {} found", findings.len());
    findings.iter().take(5).for_each(|finding| println!("  {}", finding.message));
    Ok(findings.iter().map(|finding| finding.position).collect())
}

fn mainland(grid: &Grid, islands: &[Vec3]) -> Outcome<Vec3> {
    let mut cut_off = Field::default();
    let mut floors = grid.floors(&Mover::default())?.into_iter().map(|cell| grid.position_of(cell));
    if !islands.is_empty() {
        cut_off.start(grid, &FieldQuery { places: islands, ..FieldQuery::default() })?;
    }
    Ok(floors
        .find(|&floor| islands.is_empty() || cut_off.time_at(grid, floor).is_err())
        .ok_or("the map has no floor")?)
}

/// Every floor from which `place` can be reached, soonest first.
fn by_time(grid: &Grid, place: Vec3) -> Result<Vec<Reached>> {
    let mut field = Field::default();
    field.start(grid, &FieldQuery { places: &[place], ..FieldQuery::default() })?;
    let mut floors = field.reached(grid)?.to_vec();
    floors.sort_by(|a, b| a.seconds.get().total_cmp(&b.seconds.get()));
    Ok(floors)
}

fn farthest_from(grid: &Grid, place: Vec3) -> Result<Vec3> {
    Ok(by_time(grid, place)?.last().map_or(place, |floor| grid.position_of(floor.cell)))
}

fn routes(grid: &mut Grid, start: Vec3, goal: Vec3) -> Outcome {
    let on_foot = grid.route(start, goal, &Mover::default())?;
    let (points, seconds) = (on_foot.points(), on_foot.seconds().get());
    println!("\nRoutes from {} to {}\n  on foot: {seconds:.2} s (grey)", grid.cell_at(start)?, grid.cell_at(goal)?);

    let price = Price::Seconds(Seconds::new((seconds / 5.0).round())?);
    let lift = HelperEdge::two_way(points[points.len() / 4].position, points[points.len() * 3 / 4].position, price);
    let mut features = vec![grid.add(lift)?];
    let mut picture = Picture::of(grid);
    points.windows(2).for_each(|pair| picture.line(pair[0].position, pair[1].position, GREY));
    for (speed, colour, name) in [(4.0, RED, "red"), (1.0, BLUE, "blue")] {
        let mut route = Route::default();
        let query = RouteQuery::new(Ends::Between(start, goal), Mover::at(Speed::new(speed)?));
        grid.find_route(&RouteQuery { style: RouteStyle::Straightened, ..query }, &mut route)?;
        let choice = if route.points().iter().any(|point| point.helper_edge.is_some()) { "takes it" } else { "walks" };
        println!(
            "  with a lift (purple), straightened, at speed {speed}: {choice}, {:.2} s ({name})",
            route.seconds().get()
        );
        for pair in route.points().windows(2) {
            picture.line(
                pair[0].position,
                pair[1].position,
                if pair[1].helper_edge.is_some() { PURPLE } else { colour },
            );
        }
    }

    if let Some(step) =
        points.windows(2).find(|pair| pair[0].cell.x == pair[1].cell.x || pair[0].cell.z == pair[1].cell.z)
    {
        let fence = Fence::between(step[0].cell, step[1].cell);
        let is_open = grid.preview(&[Edit::Add(fence.into())], &[[start, goal]], &Mover::default())?[0];
        println!(
            "  a fence after {} would {}",
            step[0].cell,
            if is_open { "leave a way round" } else { "cut the goal off" }
        );
        features.push(grid.add(fence)?);
        if let RouteState::BrokenAt(point) = grid.check_route(&on_foot, 0)? {
            println!("  once it is built, the first route is broken at its point {point}");
        }
    }
    features.into_iter().try_for_each(|id| grid.remove(id))?;
    Ok(picture.save(Path::new(PICTURES), "routes.png")?)
}

fn field(grid: &Grid, goal: Vec3) -> Outcome {
    let (floors, mut picture) = (by_time(grid, goal)?, Picture::of(grid));
    let longest = floors.last().map_or(0.0, |floor| floor.seconds.get());
    println!("\nField: {} floors lead to the goal, the farthest in {longest:.2} s", floors.len());
    for floor in floors {
        let band = (floor.seconds.get() / longest.max(1.0) * 16.0).floor() as f32;
        picture.cell(grid.position_of(floor.cell), blend([255, 226, 130], [70, 80, 170], band / 16.0));
    }
    picture.disc(goal, 0.5, RED);
    Ok(picture.save(Path::new(PICTURES), "field.png")?)
}

fn swarm(grid: &Grid, start: Vec3, goal: Vec3) -> Outcome {
    let mut swarm = Swarm::new(SwarmOptions::default())?;
    let group = swarm.add_group(grid, GroupOptions::default())?;
    let camp: Vec<Vec3> =
        by_time(grid, start)?.iter().step_by(2).take(150).map(|floor| grid.position_of(floor.cell)).collect();
    swarm.add_agents(grid, &AgentOptions::new(group), &camp)?;
    swarm.set_targets(grid, group, &[goal])?;

    let walk = grid.shortest_time(start, goal, &GroupOptions::default().mover)?.get();
    let mut picture = Picture::of(grid);
    let mut snapshot = Vec::new();
    let mut frames = 0;
    while swarm.agent_count() > 0 && f64::from(frames) / 60.0 < 2.0 * walk + 240.0 {
        swarm.step(grid, Seconds::new(1.0 / 60.0)?)?;
        frames += 1;
        let agents: Vec<AgentView> = swarm.agents(grid).collect();
        agents.iter().for_each(|agent| picture.disc(agent.position, 0.0, [200, 190, 176]));
        let arrived: Vec<AgentId> =
            agents.iter().filter(|agent| agent.state == AgentState::Arrived).map(|agent| agent.id).collect();
        swarm.remove_agents(&arrived)?;
        if f64::from(frames) / 60.0 <= walk / 2.0 {
            snapshot = agents;
        }
    }
    println!(
        "\nSwarm: {} of {} agents arrived in {:.1} s",
        camp.len() - swarm.agent_count(),
        camp.len(),
        f64::from(frames) / 60.0
    );
    snapshot.iter().for_each(|agent| {
        picture.disc(agent.position, 0.3, if agent.state == AgentState::Blocked { RED } else { BLUE })
    });
    picture.disc(goal, 0.5, PURPLE);
    Ok(picture.save(Path::new(PICTURES), "swarm.png")?)
}
