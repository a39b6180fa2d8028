//! One robot's run as a folder of CSV files: to write from a match, and to localize from.

mod follow;
mod read;
mod write;

pub use follow::{Fix, Trial};
pub use read::{Log, Truth};
pub use write::LogWriter;
pub(crate) use write::plugin;

const LANDMARKS: &str = "landmarks.csv";
const ODOMETRY: &str = "odometry.csv";
const SIGHTINGS: &str = "sightings.csv";
const TRUTH: &str = "truth.csv";
/// Holds the format's version. A log from elsewhere need not have it.
const ABOUT: &str = "log.toml";
