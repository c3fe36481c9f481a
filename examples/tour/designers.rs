//! The tour of the four designers' systems. `floors` are the mainland's, from one end of it to the other.

use std::path::Path;

use wendway::*;

use crate::picture::{Picture, blend};
use crate::{BLUE, GREY, Outcome, PICTURES, PURPLE, RED};

/// So many floors, spread unevenly over the mainland.
fn scattered(floors: &[Cell], count: usize) -> impl Iterator<Item = Cell> {
    (1..=count).map(|number| floors[((number as f64 * 0.618_034).fract() * floors.len() as f64) as usize])
}

pub fn delivery(grid: &Grid, floors: &[Cell]) -> Outcome {
    let places: Vec<Vec3> = scattered(floors, 7).map(|cell| grid.position_of(cell)).collect();
    let (free, carrying) = (Mover::at(Speed::new(4.0)?), Mover::at(Speed::new(2.5)?));
    let couriers: Vec<Courier> = places[..4].iter().map(|&position| Courier { position, free, carrying }).collect();
    let package = grid.position_of(floors[floors.len() - 1]);
    let destinations = [places[4], grid.position_of(floors[0])];
    let mut quote = Quote::default();
    Deliveries::new(DeliveryOptions::default())?.quote(
        grid,
        &Errand::new(&couriers, package, &destinations),
        &mut quote,
    )?;
    let [fetch, carry] = [&quote.fetch, &quote.carry].map(|leg| leg.seconds().get());
    println!("\nDelivery: courier {} fetches in {fetch:.1} s (blue) and carries in {carry:.1} s (red)", quote.courier);
    println!("  the timer is {:.1} s", quote.timer.get());

    let mut picture = Picture::of(grid);
    for (leg, colour) in [(&quote.fetch, BLUE), (&quote.carry, RED)] {
        leg.points().windows(2).for_each(|pair| picture.line(pair[0].position, pair[1].position, colour));
    }
    couriers.iter().for_each(|courier| picture.disc(courier.position, 0.5, BLUE));
    destinations.iter().for_each(|&destination| picture.disc(destination, 0.5, RED));
    picture.disc(package, 0.6, PURPLE);
    Ok(picture.save(Path::new(PICTURES), "delivery.png")?)
}

pub fn desire(grid: &Grid, floors: &[Cell]) -> Outcome {
    let mut desire = DesirePaths::new(grid, DesireOptions::default())?;
    // The built-in distances suit points some ten paces apart.
    let junctions = desire.add_junctions(grid)?.len();
    let scale = (floors.len() as f32 / (junctions + 10) as f32).sqrt().max(10.0) / 10.0;
    for id in [KindId::EXIT, KindId::MACHINE, KindId::JUNCTION, KindId::CHUTE] {
        let kind = desire.kind(id)?;
        desire.set_kind(id, Kind { range: kind.range * scale, reach: kind.reach * scale, ..kind })?;
    }
    let kinds = [KindId::MACHINE, KindId::MACHINE, KindId::CHUTE].into_iter().cycle();
    let mut points: Vec<Point> = scattered(floors, 8).zip(kinds).map(|(cell, kind)| Point::new(cell, kind)).collect();
    points.extend([floors[0], floors[floors.len() - 1]].map(|cell| Point::new(cell, KindId::EXIT)));
    desire.add_points(grid, &points)?;
    println!(
        "\nDesire paths: {} places and {junctions} junctions (blue) make {} pairs",
        points.len(),
        desire.pairs(grid)?.len()
    );

    let mut picture = Picture::of(grid);
    for wear in desire.wear(grid)? {
        picture.cell(grid.position_of(wear.cell), blend([238, 234, 224], [140, 60, 10], wear.normalised.powf(0.7)));
    }
    for (_, point) in desire.points() {
        picture.disc(grid.position_of(point.cell), 0.35, if point.kind == KindId::JUNCTION { BLUE } else { PURPLE });
    }
    Ok(picture.save(Path::new(PICTURES), "desire.png")?)
}

pub fn graph_systems(grid: &Grid, start: Vec3) -> Outcome {
    let mut graph = Graph::from_grid(grid, &Mover::default())?;
    println!("\nGraph: {} nodes and {} edges", graph.nodes().len(), graph.edges().len());
    let on_mainland =
        |(_, node): &(NodeId, &GraphNode)| grid.is_reachable(start, node.position, &Mover::default()) == Ok(true);
    let mut nodes: Vec<(NodeId, GraphNode)> =
        graph.nodes().filter(on_mainland).map(|(id, node)| (id, node.clone())).collect();
    if nodes.len() < 4 {
        println!("  the level has too few junctions for walkers or convoys");
        return Ok(());
    }
    nodes.sort_by(|a, b| a.1.position.x.total_cmp(&b.1.position.x));
    let (count, outer) = (nodes.len(), nodes.len().div_ceil(10));
    let width = nodes[count - 1].1.position.x - nodes[0].1.position.x;
    for (place, (id, node)) in nodes.into_iter().enumerate() {
        let flags = if place < outer {
            NodeFlags::START
        } else if place >= count - outer {
            NodeFlags::END
        } else {
            node.flags
        };
        graph.set_node(id, GraphNode { flags, ..node })?;
    }
    walkers(grid, &graph)?;
    convoy(grid, &graph, 1.6 * width.max(1.0))
}

fn ends(graph: &Graph, edge: EdgeId) -> Result<[Vec3; 2]> {
    let edge = graph.edge(edge)?;
    Ok([graph.node(edge.from)?.position, graph.node(edge.to)?.position])
}

fn walkers(grid: &Grid, graph: &Graph) -> Outcome {
    let mut walkers = Walkers::new(WalkerOptions::default())?;
    let mut flow = walkers.preview_flow(graph, &[], 30)?;
    walkers.spawn(graph, Spawn { speed: Some(Speed::new(4.0)?), ..Spawn::default() }, 100)?;
    walkers.step(graph, Seconds::new(20.0)?)?;
    println!(
        "\nWalkers: {} of 100 finished in 20 s; the darker an edge, the more take it",
        walkers.events().drain().len()
    );

    let mut picture = Picture::of(grid);
    flow.sort_by(|a, b| a.1.total_cmp(&b.1));
    for &(edge, share) in &flow {
        let [from, to] = ends(graph, edge)?;
        picture.line(from, to, blend([224, 214, 200], [150, 20, 20], (share / flow[flow.len() - 1].1).sqrt()));
    }
    walkers.walkers().for_each(|walker| picture.disc(walker.position, 0.25, BLUE));
    Ok(picture.save(Path::new(PICTURES), "waypoints.png")?)
}

fn convoy(grid: &Grid, graph: &Graph, length: f32) -> Outcome {
    let mut picture = Picture::of(grid);
    for (edge, _) in graph.edges() {
        ends(graph, edge).map(|[from, to]| picture.line(from, to, GREY))?;
    }
    println!("\nConvoys of about {length:.0}");
    for (strategy, colour, name) in
        [(Strategy::Wander, BLUE, "wander (blue)"), (Strategy::Crossing, RED, "crossing (red)")]
    {
        match ConvoyPlanner::default().plan(graph, &ConvoyRequest { strategy, ..ConvoyRequest::new(length, 1) }) {
            Ok(routes) => {
                let (route, score) = (&routes[0].route, routes[0].score);
                println!(
                    "  {name}: {:.0} long, centrality {:.2}, score {:.2}",
                    route.length(),
                    score.centrality,
                    score.total
                );
                route.stops().windows(2).for_each(|pair| picture.line(pair[0].position, pair[1].position, colour));
                picture.disc(route.sample(0.0)?.position, 0.6, colour);
            }
            Err(error) => println!("  {name}: {error}"),
        }
    }
    Ok(picture.save(Path::new(PICTURES), "convoy.png")?)
}
