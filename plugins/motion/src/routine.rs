//! A key-frame motion that has the whole body, from its first pose until the robot stands again.

use robosoccer_core::{Block, Readings};
use robosoccer_model::{JointAngles, KeyFrames, Kick, Motions, blend};

use crate::Player;

/// Seconds from a motion's last pose back to standing.
const RISE: f32 = 0.3;
/// A robot lies on its back when its own up points this far down, and is toppling onto it when that points this far ahead.
const ON_BACK: f32 = -0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Kick(Kick, f32),
    Block(Block),
    /// A block that a grab begins with.
    Trap(Block),
    GetUp(Lying),
    Dismount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lying {
    Back,
    Face,
    Side,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub purpose: Purpose,
    player: Player,
    /// How far it is on its way back to standing, from 0 to 1.
    risen: f32,
}

impl Routine {
    pub fn kick(from: JointAngles, kick: Kick, motions: &Motions, power: f32) -> Self {
        let least = motions.nearest_kick(kick).1.least_effort;
        let power = power.clamp(0.0, 1.0);
        Self::new(Purpose::Kick(kick, power), Player::new(from, kick.is_mirrored(), least + (1.0 - least) * power))
    }

    pub fn block(from: JointAngles, block: Block) -> Self {
        Self::new(Purpose::Block(block), Player::new(from, block == Block::Right, 1.0))
    }

    pub fn trap(from: JointAngles, block: Block) -> Self {
        Self { purpose: Purpose::Trap(block), ..Self::block(from, block) }
    }

    pub fn get_up(readings: &Readings, motions: &Motions) -> Self {
        let up = readings.up();
        let lying = match motions.get_up_front {
            Some(_) if up.y.abs() > -ON_BACK => Lying::Side,
            Some(_) if up.x < 0.0 => Lying::Face,
            Some(_) => Lying::Back,
            None if up.z < ON_BACK || up.x > -ON_BACK => Lying::Back,
            None => Lying::Side,
        };
        Self::new(Purpose::GetUp(lying), Player::new(readings.angles, up.y > 0.0, 1.0))
    }

    pub fn dismount(from: JointAngles) -> Self {
        Self::new(Purpose::Dismount, Player::new(from, false, 1.0))
    }

    fn new(purpose: Purpose, player: Player) -> Self {
        Self { purpose, player, risen: 0.0 }
    }

    /// Plays on, and gives the pose, or none once the robot is back in `standing`. With `hold`, it stays in its last pose.
    pub fn step(&mut self, motions: &Motions, standing: &JointAngles, hold: bool, seconds: f32) -> Option<JointAngles> {
        let motion = self.motion(motions)?;
        let pose = self.player.step(motion, seconds);
        if self.player.is_done(motion) && (!hold || self.risen > 0.0) {
            self.risen += seconds / RISE;
        }
        (self.risen < 1.0).then(|| blend(&pose, standing, self.risen))
    }

    fn motion<'a>(&self, motions: &'a Motions) -> Option<&'a KeyFrames> {
        Some(match self.purpose {
            Purpose::Kick(kick, _) => &motions.nearest_kick(kick).1.motion,
            Purpose::Block(Block::Ahead) | Purpose::Trap(Block::Ahead) => &motions.block_ahead,
            Purpose::Block(_) | Purpose::Trap(_) => &motions.block_left,
            Purpose::GetUp(Lying::Back) => &motions.get_up_back,
            Purpose::GetUp(Lying::Face) => motions.get_up_front.as_ref()?,
            Purpose::GetUp(Lying::Side) => &motions.get_up_left,
            Purpose::Dismount => motions.dismount.as_ref()?,
        })
    }
}
