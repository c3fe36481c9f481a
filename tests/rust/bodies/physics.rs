//! A cylinder among boxes, worked out from their corners alone. It shares nothing with the library.

use std::f32::consts::FRAC_PI_8;

use wendway::{Body, Collider, Gait, Geometry, Role, Route, Scenery, Transform, Vec2, Vec3};

/// Overlaps less deep than this do not count.
const SKIN: f32 = 0.02;

const TICK: f32 = 1.0 / 960.0;

/// A box, turned about the vertical.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    /// The middle of its underside.
    foot: Vec3,
    size: Vec3,
    /// Where its own x axis points.
    along: Vec2,
    role: Role,
}

fn in_plan(position: Vec3) -> Vec2 {
    Vec2::new(position.x, position.z)
}

impl Solid {
    pub fn standing(foot: Vec3, size: Vec3) -> Self {
        Self { foot, size, along: Vec2::X, role: Role::Solid }
    }

    pub fn between([x0, x1]: [f32; 2], [y0, y1]: [f32; 2], [z0, z1]: [f32; 2]) -> Self {
        Self::standing(Vec3::new((x0 + x1) / 2.0, y0, (z0 + z1) / 2.0), Vec3::new(x1 - x0, y1 - y0, z1 - z0))
    }

    pub fn turned(self, yaw: f32) -> Self {
        Self { along: Vec2::from_angle(yaw), ..self }
    }

    /// Turned about the world's origin.
    pub fn swung(self, yaw: f32) -> Self {
        Self { foot: swung(self.foot.into(), yaw).into(), ..self.turned(yaw) }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn add_to(&self, scenery: &mut Scenery) {
        let [x_axis, z_axis] = [self.along, self.along.perp()].map(|axis| Vec3::new(axis.x, 0.0, axis.y));
        let transform = Transform { x_axis, y_axis: Vec3::Y, z_axis, origin: self.foot + Vec3::Y * self.size.y / 2.0 };
        scenery.add(Collider { transform, ..Collider::new(Geometry::Box(self.size)) }.with_role(self.role)).unwrap();
    }

    fn top(&self) -> f32 {
        self.foot.y + self.size.y
    }

    fn distance_in_plan(&self, point: Vec2) -> f32 {
        let offset = point - in_plan(self.foot);
        let own = Vec2::new(self.along.dot(offset), self.along.perp_dot(offset));
        (own.abs() - in_plan(self.size) / 2.0).max(Vec2::ZERO).length()
    }

    /// Whether it cuts into a body anywhere more than `knees` above its feet.
    fn hits(&self, body: &Body, feet: Vec3, knees: f32) -> bool {
        self.role == Role::Solid
            && self.distance_in_plan(in_plan(feet)) < body.radius - SKIN
            && self.top() > feet.y + knees + SKIN
            && self.foot.y < feet.y + body.height - SKIN
    }
}

pub fn swung([x, y, z]: [f32; 3], yaw: f32) -> [f32; 3] {
    let turned = Vec2::from_angle(yaw).rotate(Vec2::new(x, z));
    [turned.x, y, turned.y]
}

/// The highest top under a point that is no higher than `most`.
fn ground(solids: &[Solid], point: Vec2, reach: f32, most: f32) -> Option<f32> {
    let beneath = solids.iter().filter(|solid| solid.role != Role::Ladder && solid.top() <= most);
    beneath.filter(|solid| solid.distance_in_plan(point) <= reach).map(Solid::top).reduce(f32::max)
}

/// Follows a route from end to end, and says what went wrong.
pub fn travel(solids: &[Solid], body: &Body, route: &Route) -> Result<(), String> {
    for pair in route.points().windows(2) {
        let (from, to) = (pair[0].position, pair[1].position);
        match pair[1].gait {
            Gait::Walk => walk(solids, body, from, to),
            Gait::Jump | Gait::Drop => fly(solids, body, from, pair[1].launch, to),
            _ => Ok(()),
        }
        .map_err(|fault| format!("{:?} from {from} to {to} at {}: {fault}", pair[1].gait, pair[1].launch))?;
    }
    Ok(())
}

/// The ground within `most` above or below a height. A crack no wider than a foot is walked over.
fn footing(solids: &[Solid], point: Vec2, height: f32, most: f32) -> Option<f32> {
    let under = |point| ground(solids, point, SKIN, height + most).filter(|&top| top >= height - most);
    let astride = |turn| {
        let aside = Vec2::from_angle(turn as f32 * FRAC_PI_8) * 0.25;
        under(point + aside).and(under(point - aside)).map(|_| height)
    };
    under(point).or_else(|| (0..8).find_map(astride))
}

fn walk(solids: &[Solid], body: &Body, from: Vec3, to: Vec3) -> Result<(), String> {
    let (strides, step) = ((from.distance(to) / 0.05).ceil().max(1.0), body.step_height + SKIN);
    let mut height = from.y;
    for stride in 0..=strides as u32 {
        let at = from.lerp(to, stride as f32 / strides);
        let is_near = |solid: &Solid| solid.distance_in_plan(in_plan(at)) < body.radius + 0.3;
        let is_walked_through = |solid: &Solid| solid.role == Role::OneWay && solid.top() > from.y.max(to.y) + SKIN;
        let near: Vec<_> = solids.iter().copied().filter(is_near).collect();
        let trodden: Vec<_> = near.iter().copied().filter(|solid| !is_walked_through(solid)).collect();
        height = footing(&trodden, in_plan(at), height, step).ok_or_else(|| format!("no ground at {at}"))?;
        // Under its rim there may be the next tread too.
        if let Some(solid) = near.iter().find(|solid| solid.hits(body, at.with_y(height), 2.0 * step)) {
            return Err(format!("at {at} it hits {solid:?}"));
        }
        let rim = |turn| in_plan(at) + Vec2::from_angle(turn as f32 * FRAC_PI_8) * (body.radius - SKIN);
        if (0..16).any(|turn| footing(&near, rim(turn), height, 2.0 * step).is_none()) {
            return Err(format!("at {at} it overhangs a drop"));
        }
    }
    Ok(())
}

/// It keeps its level speed until it is at `to`. It glides over what it could step over at either end. On its way up
/// a jump may be held back by a wall.
fn fly(solids: &[Solid], body: &Body, from: Vec3, launch: Vec3, to: Vec3) -> Result<(), String> {
    let (speed, peak) = (in_plan(launch).length(), launch.y * launch.y / (2.0 * body.gravity));
    if speed > body.run_speed * 1.001
        || peak > body.jump_height * 1.001
        || from.y - to.y > body.drop_height.max(body.step_height) + SKIN
    {
        return Err("it is beyond the body".into());
    }
    let mut feet = from;
    let mut climb = launch.y;
    let mut has_landed = false;
    let is_footing = |solid: &Solid| {
        [from, to].iter().any(|end| {
            (solid.top() - end.y).abs() <= body.step_height + SKIN
                && solid.distance_in_plan(in_plan(*end)) < body.radius
        })
    };
    let hit_at = |feet: Vec3| {
        solids.iter().find(|solid| solid.hits(body, feet, if is_footing(solid) { body.step_height } else { 0.0 }))
    };
    let mut seconds_left = if speed == 0.0 { 0.0 } else { in_plan(to - from).length() / speed };
    loop {
        let is_over_the_end = seconds_left < TICK;
        if is_over_the_end && has_landed {
            break;
        }
        let is_held_back = climb > 0.0 && hit_at(feet + launch.with_y(0.0) * TICK).is_some();
        let travels = !is_over_the_end && !is_held_back;
        seconds_left -= if travels { TICK } else { 0.0 };
        let next = feet + if travels { launch } else { Vec3::ZERO }.with_y(climb - body.gravity * TICK / 2.0) * TICK;
        // It stays on an edge to the last, but does not land on one that it only grazes.
        let reach = body.radius - if has_landed { 0.004 } else { SKIN };
        let floor = ground(solids, in_plan(next), reach, feet.y + SKIN).filter(|&top| climb <= 0.0 && next.y <= top);
        has_landed = floor.is_some();
        (feet, climb) = floor.map_or((next, climb - body.gravity * TICK), |top| (next.with_y(top), 0.0));
        if let Some(solid) = hit_at(feet) {
            return Err(format!("at {feet} it hits {solid:?}"));
        }
        if feet.y < to.y - 1.0 - peak {
            return Err(format!("it falls past {feet}"));
        }
    }
    let is_there = in_plan(feet - to).length() < SKIN && (feet.y - to.y).abs() <= body.step_height + SKIN;
    if is_there { Ok(()) } else { Err(format!("it ends at {feet}")) }
}
