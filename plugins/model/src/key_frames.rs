//! Motions that play from a list of poses: kicks, blocks and get-ups.

use serde::Deserialize;

use crate::{HEAD, InputError, LIMBS, RobotSpec, bounds};

const LIMB_KEYS: [&str; LIMBS] = ["front_left", "front_right", "rear_left", "rear_right", "head"];
const MAX_FRAMES: usize = 1000;

/// A pose to move to. A limb that it leaves out stays as it is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyFrame {
    /// How long the move takes.
    #[serde(deserialize_with = "bounds::brief")]
    pub seconds: f32,
    /// Whether this move hits the ball, and so slows down for a softer kick.
    #[serde(default)]
    pub strike: bool,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    front: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    rear: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    front_left: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    front_right: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    rear_left: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    rear_right: Option<[f32; 3]>,
    #[serde(default, deserialize_with = "bounds::limb_angles")]
    head: Option<[f32; 3]>,
}

impl KeyFrame {
    /// The angles that it gives each limb, in radians; with `mirrored`, left and right change places.
    pub fn angles(&self, mirrored: bool) -> [Option<[f32; 3]>; LIMBS] {
        let mut limbs = [
            self.front_left.or(self.front),
            self.front_right.or(self.front),
            self.rear_left.or(self.rear),
            self.rear_right.or(self.rear),
            self.head,
        ];
        if mirrored {
            limbs.swap(0, 1);
            limbs.swap(2, 3);
            limbs[HEAD] = self.head.map(|[tilt, pan, nod]| [tilt, -pan, nod]);
        }
        limbs
    }
}

/// A file in `motions/<robot>/`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyFrames {
    /// Its poses, in order.
    pub frames: Vec<KeyFrame>,
}

impl KeyFrames {
    pub(crate) fn check(&self, robot: &RobotSpec) -> Result<(), InputError> {
        InputError::check("frames (how many)", self.frames.len(), 1..=MAX_FRAMES)?;
        for (index, frame) in self.frames.iter().enumerate() {
            let own = [frame.front_left, frame.front_right, frame.rear_left, frame.rear_right, frame.head];
            for (((angles, limb), name), own) in frame.angles(false).iter().zip(&robot.limbs).zip(LIMB_KEYS).zip(own) {
                let name = name.split_once('_').filter(|_| own.is_none()).map_or(name, |(pair, _)| pair);
                for (joint, (&angle, spec)) in angles.iter().flatten().zip(&limb.joints).enumerate() {
                    let [angle, min, max] =
                        [angle, spec.min, spec.max].map(|radians| (radians.to_degrees() * 100.0).round() / 100.0);
                    InputError::check(format!("frames[{index}].{name}[{joint}]"), angle, min..=max)?;
                }
            }
        }
        Ok(())
    }
}
