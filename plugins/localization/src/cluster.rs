//! One pose out of many guesses.

use std::f32::consts::PI;

use robosoccer_core::{Guess, Map, PoseEstimate};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy, wrap_angle};

/// Guesses are of one cluster within this many metres and this many radians.
const NEAR: f32 = 0.5;

/// What a robot can say with no guess at all: that it is somewhere on the map.
pub fn anywhere(map: &Map) -> PoseEstimate {
    let [low, high] = map.bounds;
    let ground_to_pitch = Pose2::new((low + high) / 2.0, 0.0);
    PoseEstimate { ground_to_pitch, spread: low.distance(high) / 24f32.sqrt(), heading_spread: PI / 3f32.sqrt() }
}

/// The mean of the guesses near one of the `seeds`, whichever has the most weight near it.
/// Its spread takes in every guess, so that a rival cluster shows as doubt.
pub fn cluster(guesses: &[Guess], seeds: impl IntoIterator<Item = Pose2<Ground, Pitch>>) -> Option<PoseEstimate> {
    let means = seeds.into_iter().filter_map(|seed| mean_near(guesses, seed));
    let (pose, _) = means.max_by(|one, other| one.1.total_cmp(&other.1))?;
    let (mut variance, mut heading_variance) = (0.0, 0.0);
    for Guess { estimate, weight } in guesses {
        let (gap, turn) = offset(pose, estimate.ground_to_pitch);
        variance += weight * (estimate.spread.powi(2) + gap.dot(gap) / 2.0);
        heading_variance += weight * (estimate.heading_spread.powi(2) + turn.powi(2));
    }
    Some(PoseEstimate { ground_to_pitch: pose, spread: variance.sqrt(), heading_spread: heading_variance.sqrt() })
}

fn mean_near(guesses: &[Guess], seed: Pose2<Ground, Pitch>) -> Option<(Pose2<Ground, Pitch>, f32)> {
    let (mut gaps, mut turns, mut total) = (Xy::ZERO, 0.0, 0.0);
    for &Guess { estimate, weight } in guesses {
        if let Some((gap, turn)) = near_offset(seed, estimate.ground_to_pitch) {
            (gaps, turns, total) = (gaps + gap * weight, turns + turn * weight, total + weight);
        }
    }
    total
        .is_normal()
        .then(|| (Pose2::new(seed.position + gaps / total, wrap_angle(seed.heading + turns / total)), total))
}

/// The way and the turn from one pose to another, if they are of one cluster.
pub fn near_offset(from: Pose2<Ground, Pitch>, to: Pose2<Ground, Pitch>) -> Option<(Xy<Pitch>, f32)> {
    Some(offset(from, to)).filter(|(gap, turn)| gap.dot(*gap) < NEAR * NEAR && turn.abs() < NEAR)
}

fn offset(from: Pose2<Ground, Pitch>, to: Pose2<Ground, Pitch>) -> (Xy<Pitch>, f32) {
    (to.position - from.position, wrap_angle(to.heading - from.heading))
}
