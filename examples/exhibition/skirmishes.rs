//! Scenes with mixed armies, as a strategy game would stage them.

use wendway::*;

pub struct Skirmish {
    pub name: &'static str,
    pub seconds: f64,
    pub cast: fn() -> Result<Battle>,
    /// What the game does after one second.
    pub cue: fn(&mut Battle) -> Result<()>,
}

pub struct Battle {
    pub grid: Grid,
    pub swarm: Swarm,
}

const SOLDIER: f32 = 0.3;

pub const SKIRMISHES: [Skirmish; 11] = [
    Skirmish { name: "heap", seconds: 15.0, cast: heap, cue: |_| Ok(()) },
    Skirmish { name: "bend", seconds: 15.0, cast: bend, cue: |_| Ok(()) },
    Skirmish { name: "giant", seconds: 15.0, cast: giant, cue: |_| Ok(()) },
    Skirmish { name: "held-line", seconds: 12.0, cast: held_line, cue: |_| Ok(()) },
    Skirmish { name: "tanks", seconds: 15.0, cast: tanks, cue: |_| Ok(()) },
    Skirmish { name: "crossing", seconds: 12.0, cast: crossing, cue: |_| Ok(()) },
    Skirmish { name: "blast", seconds: 3.0, cast: yard, cue: blast },
    Skirmish { name: "built-over", seconds: 6.0, cast: yard, cue: build_over },
    Skirmish { name: "form-up", seconds: 25.0, cast: form_up, cue: |_| Ok(()) },
    Skirmish { name: "change-sides", seconds: 20.0, cast: change_sides, cue: |_| Ok(()) },
    Skirmish { name: "siege", seconds: 20.0, cast: siege, cue: |_| Ok(()) },
];

/// An agent's own value is its radius.
pub fn radius(agent: &AgentView) -> f32 {
    f32::from_bits(agent.user_data as u32)
}

fn at(x: u8, z: u8) -> Vec3 {
    Vec3::new(f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5)
}

impl Battle {
    fn on(width: u8, depth: u8, is_open: impl Fn(u8, u8) -> bool) -> Result<Self> {
        let row = |z| (0..width).map(|x| if is_open(x, z) { '.' } else { '#' }).collect::<String>();
        let grid = Grid::from_text(&(0..depth).map(row).collect::<Vec<_>>().join("\n"))?;
        Ok(Self { grid, swarm: Swarm::new(SwarmOptions::default())? })
    }

    /// A new group, in so many files and ranks from a corner.
    fn muster(&mut self, radius: f32, corner: Vec3, [files, ranks]: [u8; 2], targets: &[Vec3]) -> Result<Vec<AgentId>> {
        let size = (2.0 * radius).ceil();
        let mover = Mover { shape: MoverShape::Square(size as u32), ..GroupOptions::default().mover };
        let group = self.swarm.add_group(&self.grid, GroupOptions { mover, ..GroupOptions::default() })?;
        self.swarm.set_targets(&self.grid, group, targets)?;
        let offsets = (0..files).flat_map(|x| (0..ranks).map(move |z| Vec3::new(x.into(), 0.0, z.into())));
        let places: Vec<Vec3> = offsets.map(|offset| corner + offset * size).collect();
        let options =
            AgentOptions { radius: Some(radius), user_data: radius.to_bits().into(), ..AgentOptions::new(group) };
        self.swarm.add_agents(&self.grid, &options, &places)
    }

    /// Sixty units of three sizes, in the west.
    fn muster_army(&mut self) -> Result<Vec<AgentId>> {
        let small = self.muster(SOLDIER, at(1, 10), [5, 8], &[])?;
        Ok([small, self.muster(0.7, at(7, 7), [2, 7], &[])?, self.muster(1.2, at(12, 11), [2, 3], &[])?].concat())
    }

    /// Steps, and plays the game's part in a siege: whatever an agent stops before falls.
    pub fn step(&mut self, time: Seconds) -> Result<()> {
        self.swarm.step(&self.grid, time)?;
        let named = self.swarm.events().drain().find_map(|event| event.breakable);
        named.map_or(Ok(()), |breakable| self.grid.remove(breakable))
    }
}

fn heap() -> Result<Battle> {
    let (mut battle, flag) = (Battle::on(40, 28, |_, _| true)?, [at(26, 14)]);
    battle.muster(SOLDIER, at(1, 1), [6, 7], &flag)?;
    battle.muster(0.45, at(1, 20), [5, 6], &flag)?;
    battle.muster(0.8, at(2, 11), [3, 3], &flag)?;
    let scouts = battle.muster(0.2, at(10, 1), [6, 4], &[])?;
    battle.swarm.set_destinations(&battle.grid, &scouts, &flag.repeat(scouts.len()))?;
    Ok(battle)
}

fn bend() -> Result<Battle> {
    let mut battle = Battle::on(40, 36, |x, z| z < 6 || x >= 34 || z > 26)?;
    battle.muster(SOLDIER, at(0, 0), [30, 6], &[at(4, 31)])?;
    Ok(battle)
}

fn giant() -> Result<Battle> {
    let mut battle = Battle::on(48, 12, |_, _| true)?;
    battle.muster(SOLDIER, at(14, 0), [14, 12], &[])?;
    battle.muster(1.8, at(4, 6), [1, 1], &[at(43, 6)])?;
    Ok(battle)
}

fn held_line() -> Result<Battle> {
    let mut battle = Battle::on(36, 22, |_, _| true)?;
    battle.muster(SOLDIER, at(1, 7), [5, 8], &[at(31, 11)])?;
    let line = battle.muster(0.45, at(17, 5), [1, 12], &[at(0, 11)])?;
    battle.swarm.set_holding(&line, true)?;
    Ok(battle)
}

/// One is parked in the soldiers' way, and two turn about and drive through them.
fn tanks() -> Result<Battle> {
    let mut battle = Battle::on(44, 14, |_, _| true)?;
    battle.muster(SOLDIER, at(1, 3), [8, 8], &[at(39, 7)])?;
    let parked = battle.muster(0.9, at(16, 7), [1, 1], &[])?;
    let driving = battle.muster(0.9, at(36, 5), [1, 2], &[at(3, 7)])?;
    let tank = Handling { acceleration: Some(2.0), ..Handling::default().with_mass(20.0) }.with_turn_rate(1.2);
    battle.swarm.set_handling(&[parked, driving].concat(), tank)?;
    Ok(battle)
}

fn crossing() -> Result<Battle> {
    let mut battle = Battle::on(48, 14, |_, _| true)?;
    battle.muster(SOLDIER, at(2, 2), [8, 10], &[at(43, 7)])?;
    battle.muster(0.4, at(38, 3), [8, 8], &[at(4, 7)])?;
    Ok(battle)
}

/// A crowd that stands to the west of a wall.
fn yard() -> Result<Battle> {
    let mut battle = Battle::on(28, 20, |x, _| x != 18)?;
    battle.muster(0.4, at(8, 5), [10, 10], &[])?;
    Ok(battle)
}

fn blast(Battle { grid, swarm }: &mut Battle) -> Result<()> {
    let center = Vec3::new(14.0, 0.0, 10.0);
    let hit = swarm.agents(grid).filter(|agent| agent.position.distance(center) < 3.0);
    let (ids, impulses): (Vec<_>, Vec<_>) =
        hit.map(|agent| (agent.id, (agent.position - center).normalize() * 30.0)).unzip();
    swarm.add_impulses(grid, &ids, &impulses)
}

fn build_over(battle: &mut Battle) -> Result<()> {
    let hall = Shape::Box { center: Vec3::new(15.0, 0.0, 10.0), size: Vec3::new(6.0, 1.0, 6.0), yaw: 0.0 };
    battle.grid.add(Area::blocker(hall)).map(drop)
}

fn form_up() -> Result<Battle> {
    let mut battle = Battle::on(56, 30, |x, z| (x != 22 || (12..17).contains(&z)) && !(x / 2 == 22 && z / 2 == 5))?;
    let army = battle.muster_army()?;
    battle.swarm.order_move(&battle.grid, &army, at(42, 14), &OrderOptions::default().with_facing(Vec3::X))?;
    Ok(battle)
}

fn change_sides() -> Result<Battle> {
    let mut battle = Battle::on(60, 28, |_, _| true)?;
    let (west, east) = (battle.muster_army()?, battle.muster(0.4, at(48, 9), [8, 10], &[])?);
    battle.swarm.order_move(&battle.grid, &west, at(49, 14), &OrderOptions::default())?;
    battle.swarm.order_move(&battle.grid, &east, at(9, 14), &OrderOptions::default())?;
    Ok(battle)
}

/// The near wall takes three times as long to break as the far one.
fn siege() -> Result<Battle> {
    let mut battle = Battle::on(44, 24, |x, z| !((18..36).contains(&x) && [5, 18].contains(&z)))?;
    for (x, thickness) in [(19.5, 3.0), (35.5, 1.0)] {
        let wall =
            battle.grid.add(Area::blocker(Shape::cuboid(Vec3::new(x, 0.0, 12.0), Vec3::new(thickness, 1.0, 12.0))))?;
        battle.grid.set_breakable(wall, Some(Breakable::new(Seconds::new(10.0 * f64::from(thickness))?)))?;
    }
    let army = battle.muster(SOLDIER, at(2, 9), [5, 6], &[])?;
    battle.swarm.order_move(&battle.grid, &army, at(27, 12), &OrderOptions::default())?;
    Ok(battle)
}
