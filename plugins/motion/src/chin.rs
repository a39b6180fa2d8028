//! Holds the ball under the chin. The camera can't see it there, so the robot goes by feel.

use robosoccer_core::{Failure, SkillStatus};
use robosoccer_model::{HEAD, JointAngles, LimbAngles};

use crate::Player;
use crate::situation::Situation;

/// A head that stops this far short of its pose has something under it, in radians.
const PROPPED: f32 = 0.15;
/// Seconds that the head gets to reach its pose before the robot trusts what it feels.
const SETTLING: f32 = 0.15;

/// A head that is coming down on the ball, or resting on it.
#[derive(Clone, Debug)]
pub struct Chin {
    player: Player,
    pressed_for: f32,
}

impl Chin {
    pub fn new(from: JointAngles) -> Self {
        Self { player: Player::new(from, false, 1.0), pressed_for: 0.0 }
    }

    /// Seconds since it came down.
    pub fn pressed_for(&self) -> f32 {
        self.pressed_for
    }

    /// Gives the head's angles, and whether it has the ball.
    pub fn step(&mut self, now: &Situation) -> (LimbAngles, SkillStatus) {
        let motion = &now.motions.grab.motion;
        let head = self.player.step(motion, now.seconds)[HEAD];
        if self.player.is_done(motion) {
            self.pressed_for += now.seconds;
        }
        let [tilt, _, nod, ..] = now.readings.angles[HEAD];
        let status = match (self.pressed_for < SETTLING, tilt + nod - head[0] - head[2] > PROPPED) {
            (true, _) => SkillStatus::Running,
            (false, true) => SkillStatus::Succeeded,
            (false, false) => SkillStatus::Failed(Failure::Missed),
        };
        (head, status)
    }
}
