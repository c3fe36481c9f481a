//! Extreme values give an answer or an error, never a panic, and a refused edit changes nothing.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

struct Wild(Pcg64Mcg);

impl Wild {
    fn number(&mut self) -> f32 {
        let extremes =
            [0.0, -1.0, 1e-38, 0.001, 0.0001, 99_999.0, -99_999.5, 1e6, 1e7, 3e38, -3e38, f32::NAN, f32::INFINITY];
        if self.0.random_bool(0.85) { self.0.random_range(0.1..5.0) } else { *extremes.choose(&mut self.0).unwrap() }
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), if self.0.random() { 0.0 } else { self.number() }, self.number())
    }

    fn cell(&mut self) -> Cell {
        let [x, y, z] = self.vector().to_array().map(|coordinate| coordinate as i32);
        Cell::new(x, y, z)
    }

    fn mover(&mut self) -> Mover {
        Mover {
            shape: MoverShape::Square(*[1, 1, 1, 2, 16].choose(&mut self.0).unwrap()),
            ..Mover::at(Speed::new(self.number()).unwrap_or(Speed::ONE))
        }
    }

    /// Shapes stay narrow, as a wide one is merely slow.
    fn edit(&mut self) -> Result<Edit> {
        let shape =
            Shape::Box { center: self.vector(), size: Vec3::new(2.0, self.number(), 0.001), yaw: self.number() };
        Ok(match self.0.random_range(0..7) {
            0 => Edit::SetFloor { cell: self.cell(), lift: 1.0, surface: Surface::costing(self.number().min(1e4))? },
            1 => Edit::SetBlock(self.cell(), Some(Surface::PLAIN)),
            2 => Edit::RemoveBlock(self.cell()),
            3 => Edit::Add(
                HelperEdge::two_way(self.vector(), self.vector(), Price::Seconds(Seconds::new(self.number().into())?))
                    .into(),
            ),
            4 => Edit::Add(Fence::new(FencePlace::Along(self.vector(), self.vector())).into()),
            5 => Edit::Add(ExtraFloor::new(shape).into()),
            _ => Edit::Add(Area::blocker(shape).into()),
        })
    }

    fn play(&mut self, grid: &mut Grid, swarm: &mut Swarm, group: GroupId) -> Result<()> {
        let from = self.vector();
        let to = self.vector();
        let mover = self.mover();
        let before = grid.checksum();

        match self.0.random_range(0..10) {
            0 | 1 => {
                grid.apply(&[self.edit()?, self.edit()?]).map(drop).inspect_err(|_| assert_eq!(grid.checksum(), before))
            }
            2 => {
                let vertices = [(); 6]
                    .map(|()| self.vector().clamp(Vec3::new(-9.0, f32::MIN, -9.0), Vec3::new(9.0, f32::MAX, 9.0)));
                let options = BakeOptions {
                    kerb_height: self.number(),
                    region: self.0.random::<bool>().then_some([Vec3::ZERO, vertices[0]]),
                    ..BakeOptions::default()
                };
                grid.bake(&Mesh { vertices: &vertices, ..Mesh::default() }, &options)
                    .inspect_err(|_| assert_eq!(grid.checksum(), before))
            }
            3 => grid
                .prepare(&mover, Budget::new(5000))
                .and(grid.preview(&[self.edit()?], &[[from, to]], &mover))
                .map(drop),
            4 => grid.find_route(
                &RouteQuery {
                    closest: true,
                    style: RouteStyle::Straightened,
                    ..RouteQuery::new(Ends::Between(from, to), mover)
                },
                &mut Route::default(),
            ),
            5 => grid
                .line_of_sight(from, to, &mover)
                .and(grid.audit(&AuditOptions { mover, leap: self.number(), ..AuditOptions::default() }))
                .map(drop),
            6 => {
                let options = AgentOptions {
                    radius: Some(self.number() / 10.0),
                    speed: Some(mover.speed),
                    ..AgentOptions::new(group)
                };
                swarm.add_agents(grid, &options, &[from, from]).and(swarm.set_targets(grid, group, &[to]))
            }
            7 => {
                let mut desire = DesirePaths::new(grid, DesireOptions { mover, ..DesireOptions::default() })?;
                desire.add_junctions(grid).and(Graph::from_grid(grid, &mover))?;
                desire.add_points(grid, &[self.cell(), self.cell()].map(|cell| Point::new(cell, KindId::EXIT)))?;
                desire.wear(grid).map(drop)
            }
            _ => {
                swarm.step(grid, Seconds::new(self.number().into())?)?;
                assert!(swarm.agents(grid).all(|agent| agent.position.is_finite() && agent.velocity.is_finite()));
                Ok(())
            }
        }
    }
}

#[test]
fn extreme_values_never_panic() {
    let (mut answered, mut refused) = (0, 0);
    for seed in 0..300 {
        let mut wild = Wild(Pcg64Mcg::seed_from_u64(seed));
        let [jump_height, drop_height, headroom, snap_height, snap_sideways] = [(); 5].map(|()| wild.number());
        let cell_size = *[Vec3::ONE, Vec3::new(1.0, 0.01, 1.0), Vec3::new(1.0, 100.0, 30.0), Vec3::splat(1e7)]
            .choose(&mut wild.0)
            .unwrap();
        let options = GridOptions {
            cell_size,
            jump_height,
            drop_height,
            headroom,
            snap_height,
            snap_sideways,
            ..GridOptions::default()
        };
        let Ok(mut grid) = Grid::new(options) else { continue };
        grid.load_text(&open(6, 6), Cell::default(), &Legend::default()).unwrap();
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        for _ in 0..80 {
            *if wild.play(&mut grid, &mut swarm, group).is_ok() { &mut answered } else { &mut refused } += 1;
        }
    }
    assert!(answered > 2000, "{answered} answered and {refused} refused");
    assert!(refused > 2000, "{answered} answered and {refused} refused");
}
