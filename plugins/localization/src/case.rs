//! Tells whether a robot is free, blocked or kidnapped, by what the camera makes of its odometry.

use robosoccer_core::{Case, Evidence, PoseEstimate};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

/// A robot is lost above this spread, in metres, and found again below this one.
pub const LOST: f32 = 0.35;
const FOUND: f32 = 0.2;
/// A correction of this many metres means that it was carried.
const JUMP: f32 = 0.7;
/// Seconds over which travel is summed.
const MEMORY: f32 = 1.0;
/// It is blocked if its legs make this speed, in m/s, and the camera finds less than this share of that.
const WALKING: f32 = 0.08;
const HEADWAY: f32 = 0.45;

#[derive(Clone, Debug, Default)]
pub struct CaseDetector {
    pub case: Case,
    /// Recent travel, by odometry and by the localizer.
    reckoned: Xy<Pitch>,
    believed: Xy<Pitch>,
}

impl CaseDetector {
    /// Takes one update of the localizer, which covered `seconds`.
    pub fn update(&mut self, before: &PoseEstimate, after: &PoseEstimate, evidence: &Evidence, seconds: f32) {
        let reckoned = before.ground_to_pitch.turn(evidence.movement.step.position);
        let believed = after.ground_to_pitch.position - before.ground_to_pitch.position;
        if believed.distance(reckoned) > JUMP || (self.case == Case::Kidnapped && after.spread > FOUND) {
            *self = Self::default();
            return;
        }
        // With nothing in sight, the belief would only echo the verdict.
        let is_judged = !evidence.sightings.is_empty() && self.case != Case::Kidnapped;
        let kept = (-seconds / MEMORY).exp();
        self.reckoned = self.reckoned * kept + reckoned;
        self.believed = self.believed * kept + if is_judged { believed } else { reckoned };
        let walked = self.reckoned.length();
        let is_blocked = walked > WALKING * MEMORY && self.believed.dot(self.reckoned.direction()) < HEADWAY * walked;
        self.case = if is_blocked { Case::Blocked } else { Case::Free };
    }
}
