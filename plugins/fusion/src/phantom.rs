//! A fault to test a team against: a robot that always reports a ball which is not there.

use rand::RngExt;
use robosoccer_core::{Believed, Random};
use robosoccer_model::{PitchSpec, Xy};

/// Seconds for which the false ball stays in one place.
const STAY: f32 = 10.0;

#[derive(Clone, Debug)]
pub struct Phantom {
    random: Random,
    ball: Believed,
    left: f32,
}

impl Phantom {
    pub fn new(random: Random) -> Self {
        Self { random, ball: Believed { spread: 0.03, reliability: 1.0, ..Believed::default() }, left: 0.0 }
    }

    /// The report, which is as sure of itself as any can be.
    pub fn after(&mut self, seconds: f32, pitch: &PitchSpec) -> Believed {
        self.left -= seconds;
        if self.left < 0.0 {
            let [x, y] = [pitch.length, pitch.width].map(|size| size * self.random.random_range(-0.5..0.5));
            (self.ball.position, self.left) = (Xy::new(x, y), STAY);
        }
        self.ball
    }
}
