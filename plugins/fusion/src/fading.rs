//! What becomes of a belief while its thing is unseen, and of a sighting when it is put on the map.

use robosoccer_core::{Believed, PoseEstimate};
use robosoccer_model::BallSpec;

/// Seconds in which an unseen thing's reliability falls to a third, about.
const BALL_MEMORY: f32 = 1.5;
const ROBOT_MEMORY: f32 = 2.0;
/// How fast an unseen thing's spread grows, in m/√s.
const BALL_WANDER: f32 = 0.15;
const ROBOT_WANDER: f32 = 0.2;
/// A sighting loses half its reliability if doubt about the robot's own pose moves it by this many metres.
const POSE_DOUBT: f32 = 0.4;

/// A ball after it has rolled on unseen.
pub fn rolled(ball: Believed, spec: &BallSpec, seconds: f32) -> Believed {
    let (travel, velocity) = spec.roll(ball.velocity, seconds);
    Believed { position: ball.position + travel, velocity, ..faded(ball, seconds, BALL_MEMORY, BALL_WANDER) }
}

/// A robot after it has gone unseen.
pub fn wandered(robot: Believed, seconds: f32) -> Believed {
    faded(robot, seconds, ROBOT_MEMORY, ROBOT_WANDER)
}

fn faded(thing: Believed, seconds: f32, memory: f32, wander: f32) -> Believed {
    Believed {
        spread: (thing.spread.powi(2) + wander.powi(2) * seconds).sqrt(),
        reliability: thing.reliability * (-seconds / memory).exp(),
        age: thing.age + seconds,
        ..thing
    }
}

/// A sighting, discounted by how well the robot that made it knows its own pose.
pub fn discounted(thing: Believed, pose: &PoseEstimate) -> Believed {
    let doubt = pose.spread_at(thing.position.distance(pose.ground_to_pitch.position));
    Believed {
        spread: (thing.spread.powi(2) + doubt.powi(2)).sqrt(),
        reliability: thing.reliability / (1.0 + (doubt / POSE_DOUBT).powi(2)),
        ..thing
    }
}
