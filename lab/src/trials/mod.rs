//! Things that robots are asked to do, and what is measured. Both the figures and the tuning use them.

pub mod beliefs;
pub mod fall;
pub mod kick;
#[cfg(feature = "people")]
pub mod person;
pub mod play;
pub mod sights;
pub mod tape;
pub mod teamwork;
pub mod tracking;
pub mod walk;
