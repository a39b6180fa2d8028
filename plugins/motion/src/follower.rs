//! Walks along a path, and keeps its place on it by its legs and its gyro.

use robosoccer_core::{Path, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Pose2, Xy, wrap_angle};

use crate::situation::Situation;

/// It heads for the next point once it is this near one, in metres.
const PASSING: f32 = 0.1;
/// It has arrived within these many metres and radians.
const ARRIVED: (f32, f32) = (0.04, 0.1);
/// It turns from the way that it goes to its final facing between these distances from the end, in metres.
const TURNING: (f32, f32) = (0.55, 0.3);
/// The share of its speed that it keeps while it turns round.
const CREEPING: f32 = 0.2;
/// Speed for each metre, and turn for each radian, that is still to go.
const WALK_GAIN: f32 = 3.0;
const TURN_GAIN: f32 = 4.0;

#[derive(Clone, Debug)]
pub struct Follower {
    path: Path,
    next: usize,
    /// Where the robot is now, in its frame of when the path was set.
    moved: Pose2<Ground, Ground>,
}

impl Follower {
    /// Goes on with `last` if it is on this same path.
    pub fn on(path: Path, last: Option<Self>, now: &Situation) -> Self {
        match last.filter(|last| last.path == path) {
            Some(last) => {
                // The legs miss some of every turn, which the gyro does not.
                let turned = (now.readings.tilt * now.readings.spin).z * now.seconds;
                Self { moved: last.moved * Pose2::new(now.step.position, turned), ..last }
            }
            None => Self { path, next: 0, moved: Pose2::default() },
        }
    }

    /// The walk for this tick, or none at the path's end. `lead` is the point of the robot that follows the path.
    pub fn walk(&mut self, lead: Xy<Ground>, now: &Situation) -> Option<Walk> {
        let (points, here) = (self.path.points(), self.moved * lead);
        while self.next + 1 < points.len() && points[self.next].distance(here) < PASSING {
            self.next += 1;
        }
        let way = self.moved.inverse().turn(points[self.next] - here);
        let rest: f32 = points[self.next..].array_windows().map(|&[from, to]| from.distance(to)).sum();
        let to_go = way.length() + rest;
        let at_end = self.path.facing.map_or(0.0, |facing| wrap_angle(facing - self.moved.heading));
        if to_go < ARRIVED.0 && at_end.abs() < ARRIVED.1 {
            return None;
        }
        let ending = ((TURNING.0 - to_go) / (TURNING.0 - TURNING.1)).clamp(0.0, 1.0);
        let facing = wrap_angle(way.angle() + wrap_angle(at_end - way.angle()) * ending);
        let (top, power) = (now.gait.top_speed, self.path.power.clamp(0.0, 1.0));
        // Walking sideways would take up the legs, and leave little for the turn.
        let squareness = facing.cos().max(0.0).powi(2).max(CREEPING);
        Some(Walk {
            velocity: way.direction() * (WALK_GAIN * to_go).min(top.forward * power * squareness),
            turn: (TURN_GAIN * facing).clamp(-top.turn, top.turn),
        })
    }
}
