//! One guess at the ball. A filter that suits a rolling ball is too restless to kick by, so it keeps two.

use robosoccer_core::BallEstimate;
use robosoccer_model::frame::Ground;
use robosoccer_model::{BallSpec, Pose2};

use super::kalman::{Kalman, Sighting};

/// How fast a ball that is first seen may be going, in m/s, if it slows by this many m/s². One that slows more is kicked harder.
const FIRST_SPEED: (f32, f32) = (0.8, 0.3);
/// How fast a rolling ball's velocity may wander, in m/s/√s.
const KNOCKS: f32 = 0.6;
/// The log-odds at which the ball is taken to roll, and the most that it keeps either way.
const ROLLING_ODDS: f32 = 3.0;
const ODDS_RANGE: std::ops::RangeInclusive<f32> = 0.0..=6.0;
/// False balls now and then fit a track, so it has its whole reliability only once this many sightings bear it out.
const PROVEN: f32 = 5.0;
/// A sighting bears a track out if it is within this many of its own spreads, and this many metres more.
const EXPECTED: (f32, f32) = (3.0, 0.1);

#[derive(Clone, Debug)]
pub struct Track {
    pub rolling: Kalman,
    still: Kalman,
    /// The recent evidence that it rolls.
    odds: f32,
    /// Its recent sightings, weighted by reliability.
    pub weight: f32,
    pub sightings: u32,
    /// Sightings in a row that were where it expected them.
    borne_out: u32,
    reliability: f32,
    /// Seconds since it was seen.
    pub age: f32,
    /// Seconds since then for which it should have been in plain view.
    pub missing: f32,
}

impl Track {
    pub fn new(sighting: Sighting, reliability: f32, ball: &BallSpec) -> Self {
        let rolling = Kalman::new(sighting, FIRST_SPEED.0 * (ball.rolling_deceleration / FIRST_SPEED.1).max(1.0));
        Self {
            rolling,
            still: rolling.stopped(),
            odds: 0.0,
            weight: reliability,
            sightings: 1,
            borne_out: 0,
            reliability,
            age: 0.0,
            missing: 0.0,
        }
    }

    pub fn predict(&mut self, ball: &BallSpec, old_to_new: Pose2<Ground, Ground>, seconds: f32) {
        self.rolling.predict(ball, old_to_new, seconds, KNOCKS);
        self.still.predict(ball, old_to_new, seconds, 0.0);
        self.age += seconds;
    }

    pub fn correct(&mut self, sighting: &Sighting, reliability: f32) {
        let reach = EXPECTED.0 * sighting.covariance.trace().sqrt() + EXPECTED.1;
        let is_expected = sighting.position.distance(self.rolling.position) < reach;
        self.borne_out = if is_expected { self.borne_out + 1 } else { 0 };
        let evidence = self.rolling.fit(sighting).1 - self.still.fit(sighting).1;
        self.odds = (self.odds + evidence).clamp(*ODDS_RANGE.start(), *ODDS_RANGE.end());
        self.rolling.correct(sighting);
        self.still.correct(sighting);
        if self.odds == *ODDS_RANGE.end() {
            self.still = self.rolling.stopped();
        }
        self.weight += reliability;
        self.sightings += 1;
        self.reliability = (self.reliability + reliability) / 2.0;
        (self.age, self.missing) = (0.0, 0.0);
    }

    pub fn estimate(&self) -> BallEstimate {
        let filter = if self.odds > ROLLING_ODDS { &self.rolling } else { &self.still };
        BallEstimate {
            position: filter.position,
            velocity: filter.velocity,
            spread: filter.spread(),
            reliability: self.reliability * (self.borne_out as f32 / PROVEN).min(1.0).powi(2),
            age: self.age,
        }
    }
}
