//! Seeded randomness: one stream for each robot and purpose, so that no draw disturbs another's.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::RobotId;

/// A generator that can be cloned, and so saved with its match.
pub type Random = Xoshiro256PlusPlus;

/// The stream that a robot uses for one purpose, in the match with this seed.
pub fn random_stream(seed: u64, robot: RobotId, purpose: &str) -> Random {
    let name = [robot.team as u8, robot.number].into_iter().chain(purpose.bytes());
    name.fold(Random::seed_from_u64(seed), |mut stream, byte| {
        Random::seed_from_u64(stream.next_u64() ^ u64::from(byte))
    })
}
