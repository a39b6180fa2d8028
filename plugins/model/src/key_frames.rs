//! Motions that play from a list of poses: kicks, blocks and get-ups.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{Anatomy, HEAD, InputError, LIMBS, Limb, LimbAngles, RobotSpec, bounds, limb_angles};

/// A pose to move to.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyFrame {
    /// How long the move takes.
    pub seconds: f32,
    /// Whether this move hits the ball, and so slows down for a softer kick.
    pub strike: bool,
    /// A limb that it leaves out stays as it is.
    pub limbs: [Option<LimbAngles>; LIMBS],
}

impl KeyFrame {
    /// With left and right changing places.
    pub fn mirrored(&self, anatomy: Anatomy) -> Self {
        let mut limbs = self.limbs;
        limbs.swap(0, 1);
        limbs.swap(2, 3);
        if let Some(head) = &mut limbs[HEAD] {
            head[anatomy.pan()] *= -1.0;
        }
        Self { limbs, ..*self }
    }
}

/// A file in `motions/<robot>/`.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyFrames {
    /// How the robot that it is for is built.
    pub anatomy: Anatomy,
    /// Its poses, in order.
    pub frames: Vec<KeyFrame>,
}

impl KeyFrames {
    /// The most frames that a motion has.
    pub const MOST: usize = 1000;

    /// How long it takes at full speed.
    pub fn seconds(&self) -> f32 {
        self.frames.iter().map(|frame| frame.seconds).sum()
    }

    pub(crate) fn assemble(frames: &[FrameInFile], robot: &RobotSpec) -> Result<Self, InputError> {
        InputError::check("frames (how many)", frames.len(), 1..=Self::MOST)?;
        let frames = frames.iter().enumerate().map(|(index, frame)| frame.assemble(&format!("frames[{index}]"), robot));
        Ok(Self { anatomy: robot.anatomy, frames: frames.collect::<Result<_, _>>()? })
    }
}

#[derive(Deserialize)]
pub(crate) struct FrameInFile {
    #[serde(deserialize_with = "bounds::brief")]
    seconds: f32,
    #[serde(default)]
    strike: bool,
    /// What these are called depends on the robot.
    #[serde(flatten)]
    limbs: BTreeMap<String, toml::Value>,
}

impl FrameInFile {
    fn assemble(&self, key: &str, robot: &RobotSpec) -> Result<KeyFrame, InputError> {
        let (names, pairs) = (robot.anatomy.limb_names(), robot.anatomy.pair_names());
        let known = || ["seconds", "strike"].into_iter().chain(pairs).chain(names);
        if let Some(stray) = self.limbs.keys().find(|name| known().all(|known| known != *name)) {
            return Err(InputError::unknown(format!("{key}.{stray}"), stray, known()));
        }
        let mut limbs = [None; LIMBS];
        for (index, limb) in robot.limbs.iter().enumerate() {
            // A limb's own key overrides its pair's.
            for name in pairs.get(index / 2).into_iter().chain([&names[index]]) {
                if let Some(degrees) = self.limbs.get(*name) {
                    limbs[index] = Some(read_angles(degrees, &format!("{key}.{name}"), limb)?);
                }
            }
        }
        Ok(KeyFrame { seconds: self.seconds, strike: self.strike, limbs })
    }
}

fn read_angles(degrees: &toml::Value, key: &str, limb: &Limb) -> Result<LimbAngles, InputError> {
    let count = limb.joints.len();
    let degrees: Vec<f32> =
        degrees.clone().try_into().map_err(|_| InputError::at(key, format!("must be a list of {count} numbers")))?;
    if degrees.len() != count {
        return Err(InputError::at(key, format!("must have {count} numbers, not {}", degrees.len())));
    }
    for (index, (angle, joint)) in degrees.iter().zip(&limb.joints).enumerate() {
        let [angle, min, max] =
            [*angle, joint.min.to_degrees(), joint.max.to_degrees()].map(|degrees| (degrees * 100.0).round() / 100.0);
        InputError::check(format!("{key}[{index}]"), angle, min..=max)?;
    }
    Ok(limb_angles(degrees.into_iter().map(f32::to_radians)))
}
