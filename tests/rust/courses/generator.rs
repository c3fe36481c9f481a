//! Seeded courses. Each platform is built on to an earlier one, by a way that the body may or may not manage.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::{Body, Role, Vec2, Vec3};

use super::course::{Course, Ground};
use super::solid::{Solid, at_height};

const PLATFORMS: usize = 10;

/// Of a course of tiles or blocks, in cells.
const SIDE: i32 = 12;

pub fn generate(ground: Ground, seed: u64) -> Course {
    let mut rng = Pcg64Mcg::seed_from_u64(seed * 8 + ground as u64);
    let body = some_body(&mut rng, ground);
    let mut generator = Generator { rng, ground, body, solids: Vec::new() };
    if ground.is_of_cells() {
        generator.add_terraces()
    } else {
        generator.add_platforms()
    }
    Course { ground, body, solids: generator.solids }
}

fn some_body(rng: &mut Pcg64Mcg, ground: Ground) -> Body {
    let person = Body { drop_height: 3.0, climb_speed: 2.0, ..Body::default().with_jump_height(1.25) };
    let body = match rng.random_range(0..6) {
        0 | 1 => person,
        2 => Body { radius: 0.3, ..person },
        3 => Body { jump_height: 2.3, drop_height: 5.0, gravity: 25.0, run_speed: 7.0, ..person },
        4 => Body { radius: 0.25, height: 1.2, run_speed: 3.5, ..person },
        _ if ground.is_of_cells() => Body { radius: 0.45, ..person },
        _ => Body { jump_height: 0.0, ..person },
    };
    Body { drops_through: rng.random_bool(0.5), ..body }
}

struct Generator {
    rng: Pcg64Mcg,
    ground: Ground,
    body: Body,
    solids: Vec<Solid>,
}

/// What is built on to a platform. Its origin is on that platform's edge, and x leads away from there.
struct Annex {
    platform: Solid,
    others: Vec<Solid>,
}

impl Generator {
    fn any(&mut self, range: Range<f32>) -> f32 {
        self.rng.random_range(range)
    }

    /// Patches of ground at many heights. Among blocks there are also gaps, and slabs overhead.
    fn add_terraces(&mut self) {
        let is_of_blocks = self.ground == Ground::Blocks;
        let mut heights = [[(!is_of_blocks).then_some(0.0); SIDE as usize]; SIDE as usize];
        for _ in 0..22 {
            let [x, z] = [(); 2].map(|()| self.rng.random_range(0..SIDE as usize));
            let [width, depth] = [(); 2].map(|()| self.rng.random_range(1..5));
            let height = if is_of_blocks { self.any(0.0..5.0).floor() } else { (self.any(0.0..18.0)).floor() / 4.0 };
            for row in heights.iter_mut().skip(x).take(width) {
                row.iter_mut().skip(z).take(depth).for_each(|column| *column = Some(height));
            }
        }
        for (x, row) in (0..SIDE).zip(heights) {
            for (z, height) in (0..SIDE).zip(row) {
                let [x, z] = [x, z].map(|at| [at as f32, at as f32 + 1.0]);
                self.solids.extend(height.map(|top| Solid::between(x, [-1.0, top], z)));
            }
        }
        for _ in 0..if is_of_blocks { 5 } else { 0 } {
            let [x, z] = [(); 2].map(|()| self.any(0.0..SIDE as f32).floor());
            let [width, depth, y] = [1.0..4.0, 1.0..4.0, 2.0..7.0].map(|range| self.any(range).floor());
            self.solids.push(Solid::between([x, x + width], [y, y + 1.0], [z, z + depth]));
        }
    }

    fn add_platforms(&mut self) {
        let start = Vec3::new(self.any(0.0..1.0), self.any(0.0..1.0), 0.0);
        let mut platforms = vec![Solid::between([-2.5, 2.5], [-1.0, 0.0], [-2.5, 2.5]).placed(start, self.heading())];
        self.solids.push(platforms[0]);
        while platforms.len() < PLATFORMS {
            let parent = platforms[self.rng.random_range(platforms.len().saturating_sub(3)..platforms.len())];
            let (origin, heading) = self.edge_of(&parent);
            let Annex { platform, others } = self.annex();
            platforms.push(platform.placed(origin, heading));
            self.solids.extend(others.iter().chain([&platform]).map(|solid| solid.placed(origin, heading)));
        }
    }

    fn heading(&mut self) -> Vec2 {
        if self.ground == Ground::Turned { Vec2::from_angle(self.any(0.0..TAU)) } else { Vec2::X }
    }

    /// A point on it, and the way out.
    fn edge_of(&mut self, platform: &Solid) -> (Vec3, Vec2) {
        let is_side_view = self.ground == Ground::Side;
        let quarters = if is_side_view { 2.0 * self.any(0.0..2.0).floor() } else { self.any(0.0..4.0).floor() };
        let out = Vec2::from_angle(quarters * FRAC_PI_2).round();
        let aside = if is_side_view { 0.0 } else { self.any(-0.5..0.5) };
        let point = platform.point((out + out.perp() * aside) * platform.half);
        (at_height(point, platform.top), platform.along.rotate(out))
    }

    fn annex(&mut self) -> Annex {
        match self.rng.random_range(0..13) {
            0 | 1 => self.gap(),
            2 | 3 => self.stepping_stone(),
            4 => self.ledge(),
            5 => self.stairs(),
            6 => self.plank(),
            7 => self.parapet(),
            8 => self.roofed_gap(),
            9 => self.one_way_platform(),
            10 => self.ladder_on_a_wall(),
            11 => self.hatch(),
            _ => self.hanging_ladder(),
        }
    }

    /// One whose near edge is at `x`.
    fn platform(&mut self, x: f32, top: f32, sizes: Range<f32>) -> Solid {
        let [length, width, thickness] = [sizes.clone(), sizes, 0.2..2.0].map(|range| self.any(range));
        Solid::between([x, x + length], [top - thickness, top], [-width / 2.0, width / 2.0])
    }

    /// Turned on the spot and moved aside, where the ground allows.
    fn astray(&mut self, platform: Solid) -> Annex {
        let aside = if self.ground == Ground::Side { 0.0 } else { self.any(-2.5..2.5) };
        let platform = Solid { middle: platform.middle + Vec2::Y * aside, along: self.heading(), ..platform };
        Annex { platform, others: Vec::new() }
    }

    fn gap(&mut self) -> Annex {
        let [gap, rise] = [0.5..4.0, -2.5..1.5].map(|range| self.any(range));
        let platform = self.platform(gap, rise, 2.0..5.0);
        self.astray(platform)
    }

    fn stepping_stone(&mut self) -> Annex {
        let [gap, rise] = [0.5..3.2, -1.0..1.0].map(|range| self.any(range));
        let platform = self.platform(gap, rise, 2.9 * self.body.radius..4.0 * self.body.radius);
        self.astray(platform)
    }

    fn ledge(&mut self) -> Annex {
        let rise = self.any(-3.0..2.0);
        let platform = self.platform(0.0, rise, 1.2..4.0);
        Annex { platform: Solid { bottom: platform.bottom.min(-0.2), ..platform }, others: Vec::new() }
    }

    fn stairs(&mut self) -> Annex {
        let [riser, tread, half] = [0.12..0.25, 0.3..0.5, 0.7..1.2].map(|range| self.any(range));
        let riser = if self.rng.random_bool(0.5) { riser } else { -riser };
        let count = self.any(3.0..12.0).floor();
        let step = |number: i32| {
            let (x, top) = (number as f32 * tread, (number + 1) as f32 * riser);
            Solid::between([x, x + tread], [top - 0.5, top], [-half, half])
        };
        let others = (0..count as i32).map(step).collect();
        Annex { platform: self.platform(count * tread, (count + 1.0) * riser, 2.0..5.0), others }
    }

    fn plank(&mut self) -> Annex {
        let (length, half) = (self.any(3.0..7.0), self.body.radius * self.any(1.4..2.0));
        let plank = Solid::between([-0.3, length + 0.3], [0.0, 0.08], [-half, half]);
        Annex { platform: self.platform(length, 0.0, 2.0..5.0), others: vec![plank] }
    }

    fn parapet(&mut self) -> Annex {
        let [height, thickness, fall] = [0.5..1.1, 0.05..0.4, 0.0..2.0].map(|range| self.any(range));
        let wall = Solid::between([0.0, thickness], [-fall - 0.2, height], [-3.5, 3.5]);
        Annex { platform: self.platform(thickness, -fall, 1.5..4.0), others: vec![wall] }
    }

    fn roofed_gap(&mut self) -> Annex {
        let [gap, rise, room] = [0.4..2.0, -0.4..0.4, 0.15..0.9].map(|range| self.any(range));
        let roof = self.body.height + rise.max(0.0) + room;
        let roof = Solid::between([-1.5, gap + 1.5], [roof, roof + 0.3], [-3.0, 3.0]);
        Annex { platform: self.platform(gap, rise, 2.0..4.0), others: vec![roof] }
    }

    fn one_way_platform(&mut self) -> Annex {
        let [x, rise] = [-3.0..0.0, 0.8..2.6].map(|range| self.any(range));
        let platform = self.platform(x, rise, 2.0..4.0);
        Annex { platform: Solid { bottom: rise - 0.1, role: Role::OneWay, ..platform }, others: Vec::new() }
    }

    fn ladder_on_a_wall(&mut self) -> Annex {
        let rise = self.any(2.5..6.0);
        let foot = if self.rng.random_bool(0.5) { 0.0 } else { self.any(0.5..2.0) };
        let platform = Solid { bottom: -0.2, ..self.platform(0.0, rise, 2.0..4.0) };
        Annex { platform, others: vec![ladder(-0.05, [foot, rise])] }
    }

    /// A storey overhead. Its hatch is open, has a one-way lid, or is shut for good.
    fn hatch(&mut self) -> Annex {
        let (rise, half) = (self.any(2.6..4.0), self.body.radius * self.any(1.4..2.0));
        let (storey, hole) = ([rise - 0.3, rise], [-1.0 - half, -1.0 + half]);
        let mut others = vec![Solid::between([hole[0] - 1.5, hole[0]], storey, [-2.0, 2.0])];
        if self.ground != Ground::Side {
            others.extend([[-2.0, -half], [half, 2.0]].map(|z| Solid::between(hole, storey, z)));
        }
        let lid = Solid::between(hole, [rise - 0.1, rise], [-half, half]);
        others.extend([None, None, Some(lid.with_role(Role::OneWay)), Some(lid)][self.rng.random_range(0..4)]);
        others.push(ladder(if self.rng.random_bool(0.5) { -1.0 } else { hole[1] - 0.05 }, [0.0, rise]));
        Annex { platform: Solid::between([hole[1], hole[1] + 2.5], storey, [-2.0, 2.0]), others }
    }

    fn hanging_ladder(&mut self) -> Annex {
        let [before, after, foot, top] = [0.5..3.0, 0.5..3.0, -1.0..1.5, 3.0..6.0].map(|range| self.any(range));
        let rise = top + self.any(-1.0..0.8);
        Annex { platform: self.platform(before + after, rise, 2.0..4.0), others: vec![ladder(before, [foot, top])] }
    }
}

fn ladder(x: f32, heights: [f32; 2]) -> Solid {
    Solid::between([x - 0.05, x + 0.05], heights, [-0.3, 0.3]).with_role(Role::Ladder)
}
