//! The motor: what moves a character's body, whether that is alone or one of a swarm.
//!
//! Its owner says where to walk, and which link to take. The motor turns that into a velocity, from where the body really is.

mod crossing;
mod errand;
mod ferrying;
mod foothold;
mod moment;
mod motor;
mod options;
mod save;
mod state;
mod steering;
mod stepping;

pub(crate) use self::crossing::{Course, Crossing};
pub(crate) use self::errand::Errand;
pub(crate) use self::ferrying::Passage;
pub(crate) use self::moment::{Moment, level};
pub(crate) use self::motor::{BLOCKED_AFTER, Crossed, Motion, Motor, Outlook, PRECISION, TOUCH};
pub use self::options::FollowerOptions;
pub(crate) use self::save::{FOOTINGS, GAITS, MotorRecord, load_place};
pub use self::state::AgentState;
pub use self::steering::{FollowerEvents, Footing, Steering};
