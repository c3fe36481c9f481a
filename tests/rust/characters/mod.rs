//! What the motor does alike for a lone follower and for a character in a swarm, on every kind of ground.

mod errands;
mod vehicles;

use wendway::*;

use crate::support::*;

const FRAME: f32 = 1.0 / 60.0;
const SPEED: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Tiles,
    Blocks,
    Baked,
    Turned,
    Side,
}

/// Two quays, 8 long and 6 wide. The first ends at x = 8, and the second starts at x = 18, `rise` higher.
struct Quays {
    kind: Kind,
    grid: Grid,
}

impl Quays {
    fn all(rise: i32) -> [Self; 5] {
        [Kind::Tiles, Kind::Blocks, Kind::Baked, Kind::Turned, Kind::Side].map(|kind| Self::new(kind, rise))
    }

    fn new(kind: Kind, rise: i32) -> Self {
        let grid = match kind {
            Kind::Tiles | Kind::Blocks => Grid::new(GridOptions::default()),
            _ => Grid::for_bodies(&[Body::default()], Layout::default().with_side_view(kind == Kind::Side)),
        };
        let (mut quays, mut scenery) = (Self { kind, grid: grid.unwrap() }, Scenery::new());
        for (first, y) in [(0, 0), (18, rise)] {
            for cell in (0..48).map(|place| Cell::new(first + place % 8, y, place / 8 - 3)) {
                match kind {
                    Kind::Tiles => quays.grid.edit(Edit::floor(cell)).unwrap(),
                    Kind::Blocks => {
                        quays.grid.edit(Edit::SetBlock(Cell { y: y - 1, ..cell }, Some(Surface::PLAIN))).unwrap()
                    }
                    _ => {}
                }
            }
            let [x_axis, z_axis] = [quays.at(1.0, 0.0, 0.0), quays.at(0.0, 0.0, 1.0)];
            let origin = quays.at(first as f32 + 4.0, y as f32 - 0.5, 0.0);
            let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis: z_axis.normalize_or(Vec3::Z), origin };
            scenery.add(Collider { transform, ..Collider::new(Geometry::Box(Vec3::new(8.0, 1.0, 6.0))) }).unwrap();
        }
        if !matches!(kind, Kind::Tiles | Kind::Blocks) {
            quays.grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        }
        quays
    }

    fn yaw(&self) -> f32 {
        if self.kind == Kind::Turned { 0.6 } else { 0.0 }
    }

    fn at(&self, x: f32, y: f32, z: f32) -> Vec3 {
        Vec3::new(x, y, if self.kind == Kind::Side { 0.0 } else { z }).rotate_y(self.yaw())
    }

    /// A box 4 wide, with its top at this height.
    fn deck(&self, x: f32, top: f32, length: f32) -> Shape {
        Shape::Box { center: self.at(x, top - 0.25, 0.0), size: Vec3::new(length, 0.5, 4.0), yaw: self.yaw() }
    }
}

/// A weightless body that goes where it is told.
struct Walker {
    brain: Brain,
    feet: Vec3,
    heard: Vec<FollowerEvents>,
}

enum Brain {
    Alone(Box<Follower>),
    InASwarm(Box<Swarm>, AgentId),
}

fn usual() -> FollowerOptions {
    FollowerOptions { mover: mover(SPEED), ..FollowerOptions::default() }
}

impl Walker {
    fn both(grid: &Grid, feet: Vec3) -> [Self; 2] {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(grid, GroupOptions { mover: mover(SPEED), ..GroupOptions::default() }).unwrap();
        let id = swarm.add_agents(grid, &AgentOptions::new(group), &[feet]).unwrap()[0];
        swarm.set_follower_options(grid, &[id], usual()).unwrap();
        let brains = [Brain::Alone(Follower::new(usual()).unwrap().into()), Brain::InASwarm(swarm.into(), id)];
        brains.map(|brain| Self { brain, feet, heard: Vec::new() })
    }

    fn name(&self, quays: &Quays) -> String {
        let company = if matches!(self.brain, Brain::Alone(_)) { "alone" } else { "in a swarm" };
        format!("{:?}, {company}, at {}", quays.kind, self.feet)
    }

    fn send(&mut self, grid: &Grid, destination: Vec3) {
        match &mut self.brain {
            Brain::Alone(follower) => follower.set_destination(destination).unwrap(),
            Brain::InASwarm(swarm, id) => swarm.set_destinations(grid, &[*id], &[destination]).unwrap(),
        }
    }

    fn set_options(&mut self, grid: &Grid, options: FollowerOptions) -> Result<()> {
        match &mut self.brain {
            Brain::Alone(follower) => follower.set_options(options),
            Brain::InASwarm(swarm, id) => swarm.set_follower_options(grid, &[*id], options),
        }
    }

    fn ask(&mut self, grid: &Grid, footing: Footing) -> Steering {
        let steering = match &mut self.brain {
            Brain::Alone(follower) => follower.step(grid, self.feet, footing, seconds(FRAME.into())).unwrap(),
            Brain::InASwarm(swarm, id) => {
                swarm.set_positions(grid, &[*id], &[self.feet]).unwrap();
                swarm.set_footings(&[*id], &[footing]).unwrap();
                swarm.step(grid, seconds(FRAME.into())).unwrap();
                swarm.take_steering(grid, *id).unwrap()
            }
        };
        self.heard.extend(steering.events);
        steering
    }

    fn step(&mut self, grid: &Grid) -> Steering {
        let steering = self.ask(grid, Footing::Weightless);
        self.feet += steering.velocity * FRAME;
        steering
    }

    fn walk(&mut self, grid: &Grid, frames: usize) -> Steering {
        (0..frames).map(|_| self.step(grid)).last().unwrap()
    }

    fn count(&self, event: FollowerEvents) -> usize {
        self.heard.iter().filter(|&&heard| heard == event).count()
    }

    fn save_and_load(&mut self, grid: &Grid) {
        match &mut self.brain {
            Brain::Alone(follower) => **follower = Follower::load(grid, &follower.save(grid).unwrap()).unwrap(),
            Brain::InASwarm(swarm, _) => **swarm = Swarm::load(grid, &swarm.save(grid).unwrap()).unwrap(),
        }
    }
}

/// How many of a swarm's weightless characters arrive within so many seconds.
fn arrivals(grid: &Grid, starts: &[Vec3], goals: &[Vec3], limit: f32) -> usize {
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(grid, GroupOptions::default()).unwrap();
    let ids = swarm.add_agents(grid, &AgentOptions::new(group), starts).unwrap();
    swarm.set_follower_options(grid, &ids, usual()).unwrap();
    swarm.set_destinations(grid, &ids, goals).unwrap();
    let mut feet = starts.to_vec();
    let mut arrivals = 0;
    for _ in 0..(limit / FRAME) as u32 {
        swarm.set_positions(grid, &ids, &feet).unwrap();
        swarm.step(grid, seconds(FRAME.into())).unwrap();
        for (&id, feet) in ids.iter().zip(&mut feet) {
            let steering = swarm.take_steering(grid, id).unwrap();
            *feet += steering.velocity * FRAME;
            arrivals += usize::from(steering.events.contains(FollowerEvents::ARRIVED));
        }
    }
    arrivals
}
