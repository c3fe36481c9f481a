//! The arc of a jump or a drop.

use glam::DVec3;

/// It keeps one speed over the ground for as long as it travels. It may run level before it falls, and after it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flight {
    pub seconds: f32,
    /// Upward, in world units a second.
    pub launch: f32,
    /// The seconds before it leaves the ground.
    pub run_up: f32,
    /// With 0, it goes in a straight line.
    pub gravity: f32,
    /// The seconds for which it goes straight up before it travels, as it must beside a wall.
    pub rising: f32,
    /// The seconds for which it comes straight down, once it is over its end.
    pub sinking: f32,
}

impl Flight {
    pub fn straight(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// The seconds for which it moves over the ground.
    pub fn travel_time(&self) -> f64 {
        (f64::from(self.seconds) - f64::from(self.rising) - f64::from(self.sinking)).max(1e-6)
    }

    /// How far above its start it gets by its launch.
    pub fn apex(&self) -> f64 {
        if self.gravity > 0.0 { f64::from(self.launch * self.launch / (2.0 * self.gravity)) } else { 0.0 }
    }

    /// The share of the way over the ground that is behind it after some seconds.
    pub fn share_after(&self, seconds: f64) -> f64 {
        ((seconds - f64::from(self.rising)) / self.travel_time()).clamp(0.0, 1.0)
    }

    /// How far above its start it is then, if it ends `rise` above that.
    pub fn height_after(&self, seconds: f64, rise: f64) -> f64 {
        let airborne = (seconds - f64::from(self.run_up)).max(0.0);
        let launch = f64::from(self.launch);
        let gravity = f64::from(self.gravity);
        if gravity == 0.0 {
            return rise * self.share_after(seconds);
        }
        let height = (launch - gravity * airborne / 2.0) * airborne;
        if gravity * airborne > launch { height.max(rise) } else { height }
    }

    /// How far from its start it is then, if it ends `span` from that.
    pub fn offset_after(&self, seconds: f64, span: DVec3) -> DVec3 {
        (span * self.share_after(seconds)).with_y(self.height_after(seconds, span.y))
    }

    pub fn velocity_after(&self, seconds: f64, span: DVec3) -> DVec3 {
        let is_sinking = self.sinking > 0.0 && self.share_after(seconds) == 1.0;
        let travels = seconds >= f64::from(self.rising) && !is_sinking;
        let velocity = if travels { span / self.travel_time() } else { DVec3::ZERO };
        if self.gravity == 0.0 {
            return velocity;
        }
        let climb = f64::from(self.launch) - f64::from(self.gravity) * (seconds - f64::from(self.run_up)).max(0.0);
        let has_landed = climb < 0.0 && self.height_after(seconds, span.y) == span.y;
        velocity.with_y(if has_landed { 0.0 } else { climb })
    }
}
