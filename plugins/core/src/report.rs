//! How the commands are going.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

use crate::Intent;

/// How each command of the [`Intent`] is going. An outcome stays until a camera frame has passed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub struct SkillReport {
    /// Succeeds when the robot is back on its feet.
    pub block: SkillStatus,
    /// Succeeds when the kick is over and the ball is no longer seen at the robot's feet.
    pub shoot: SkillStatus,
    /// Succeeds for as long as the ball is under the chin, or just before a dribbling biped.
    pub grab: SkillStatus,
    /// Succeeds for as long as the gait is at the speed asked, or at its top speed. A path succeeds at its end.
    pub walk: SkillStatus,
    /// Succeeds for as long as the target is near the middle of the image.
    pub look: SkillStatus,
    /// Whether the ball is under the chin, for a grab or for a shot that starts with one.
    pub has_ball: bool,
}

impl SkillReport {
    /// One status for every command that an intent gives, with the rest idle.
    pub fn for_each_given(intent: &Intent, status: SkillStatus) -> Self {
        let walks = intent.walk.is_some() || intent.path.is_some();
        let given = [intent.block.is_some(), intent.shoot.is_some(), intent.grab, walks, intent.look.is_some()];
        let [block, shoot, grab, walk, look] = given.map(|given| if given { status } else { SkillStatus::Idle });
        Self { block, shoot, grab, walk, look, has_ball: false }
    }

    /// This report, with `other`'s status for each command that is idle in it.
    pub fn or(self, other: Self) -> Self {
        let or = |own, other| if own == SkillStatus::Idle { other } else { own };
        Self {
            block: or(self.block, other.block),
            shoot: or(self.shoot, other.shoot),
            grab: or(self.grab, other.grab),
            walk: or(self.walk, other.walk),
            look: or(self.look, other.look),
            has_ball: self.has_ball || other.has_ball,
        }
    }
}

/// How one command is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum SkillStatus {
    /// It is not given.
    #[default]
    Idle,
    /// It is under way.
    Running,
    /// It is done.
    Succeeded,
    /// It can't be done now. The skill tries again for as long as the command is given.
    Failed(Failure),
}

/// Why a command failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Failure {
    /// A skill of higher priority, or one that can't stop yet, has the joints.
    JointsTaken,
    /// The robot does not know where the ball is.
    BallLost,
    /// The kick or the chin missed the ball.
    Missed,
    /// The robot is down, and getting up.
    Fallen,
    /// The ball is not in play, or the robot is penalized.
    NotInPlay,
    /// The command holds a number that is not finite.
    NotFinite,
}
