//! Plays key frames.

use robosoccer_model::{JointAngles, KeyFrames, blend};

/// How far a motion has got.
#[derive(Clone, Debug)]
pub struct Player {
    /// The pose that the current frame started from.
    from: JointAngles,
    frame: usize,
    elapsed: f32,
    mirrored: bool,
    strike_speed: f32,
}

impl Player {
    /// Starts from a pose. With `mirrored`, left and right change places. Frames that strike play at `strike_speed`.
    pub fn new(from: JointAngles, mirrored: bool, strike_speed: f32) -> Self {
        Self { from, frame: 0, elapsed: 0.0, mirrored, strike_speed }
    }

    /// Whether it has reached the last pose, which it then holds.
    pub fn is_done(&self, motion: &KeyFrames) -> bool {
        self.frame >= motion.frames.len()
    }

    /// Plays on for `seconds`, and gives the pose.
    pub fn step(&mut self, motion: &KeyFrames, seconds: f32) -> JointAngles {
        self.elapsed += seconds;
        while let Some(frame) = motion.frames.get(self.frame) {
            let length = frame.seconds / if frame.strike { self.strike_speed } else { 1.0 };
            let given = if self.mirrored { frame.mirrored(motion.anatomy).limbs } else { frame.limbs };
            let to = std::array::from_fn(|limb| given[limb].unwrap_or(self.from[limb]));
            if self.elapsed < length {
                return blend(&self.from, &to, self.elapsed / length);
            }
            self.from = to;
            self.elapsed -= length;
            self.frame += 1;
        }
        self.from
    }
}
