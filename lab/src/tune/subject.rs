//! What can be tuned, and which numbers each search changes.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use robosoccer_core::Match;
use robosoccer_model::{DataFiles, Hand, KeyFrames, Kick, RobotSpec};

use crate::Failure;
use crate::rig::{FOUR_LEGGED, HUMANOID, wide_settings};
use crate::tune::knobs::Knob;
use crate::tune::{biped, costs};

const GAIT: &str = "gaits/trot.toml";
const KICK: &str = "motions/ers7/kick.toml";
const CHEST_SHOT: &str = "motions/ers7/chest_shot.toml";
const BACK_SHOT: &str = "motions/ers7/back_shot.toml";
const PAW: &str = "motions/ers7/paw_left.toml";
const SWIPE: &str = "motions/ers7/swipe_left.toml";
const DISMOUNT: &str = "motions/ers7/dismount.toml";
const GET_UP_BACK: &str = "motions/ers7/get_up_back.toml";
const GET_UP_LEFT: &str = "motions/ers7/get_up_left.toml";

/// A limb's key in a frame, the limb, and which of its joints may change.
pub type LimbKnobs = (&'static str, usize, &'static [usize]);
const PAIRED: &[LimbKnobs] = &[("front", 0, &[0, 1, 2]), ("rear", 2, &[0, 1, 2]), ("head", 4, &[0, 2])];
const SEPARATE: &[LimbKnobs] = &[
    ("front_left", 0, &[0, 1, 2]),
    ("front_right", 1, &[0, 1, 2]),
    ("rear_left", 2, &[0, 1, 2]),
    ("rear_right", 3, &[0, 1, 2]),
    ("head", 4, &[0, 1, 2]),
];
/// The limbs of each frame of a one-leg kick: the whole body braces, and then only that leg moves.
const ONE_LEG: &[&[LimbKnobs]] = &[SEPARATE, &[SEPARATE[0]]];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Subject {
    /// The trot
    Gait,
    /// The kick's poses, on a ball that lies near its spot
    Kick,
    /// The shot ahead from under the chin
    ChestShot,
    /// The shot behind from under the chin
    BackShot,
    /// The one-leg shot ahead
    Paw,
    /// The one-leg shot to the side
    Swipe,
    /// The way up to the ball, and when to kick
    Approach,
    /// Getting up from either side
    GetUpLeft,
    /// Getting up from the back
    GetUpBack,
    /// Getting off the ball
    Dismount,
    /// The biped's walk and its balance
    March,
    /// Its kick's poses
    BipedKick,
    /// Its way up to the ball, and when to kick
    BipedApproach,
    /// Its getting up from the face
    BipedGetUpFront,
    /// Its getting up from the back
    BipedGetUpBack,
    /// Its rolling off its side
    BipedGetUpLeft,
    /// Its keeper's dive
    BipedDive,
}

impl Subject {
    pub fn league(self) -> &'static str {
        if self as u8 >= Self::March as u8 { HUMANOID } else { FOUR_LEGGED }
    }

    pub fn cost(self, data: &DataFiles, seed: u64) -> f32 {
        match self {
            Self::Gait => costs::gait(data, seed),
            Self::Kick => costs::kick(data, seed),
            Self::ChestShot => costs::other_kick(data, seed, Kick::Chest),
            Self::BackShot => costs::other_kick(data, seed, Kick::Back),
            Self::Paw => costs::other_kick(data, seed, Kick::Paw(Hand::Left)),
            Self::Swipe => costs::other_kick(data, seed, Kick::Swipe(Hand::Left)),
            Self::Dismount => costs::dismount(data, seed),
            Self::Approach => costs::approach(data, seed),
            Self::GetUpLeft => costs::get_up(data, seed, -FRAC_PI_2),
            Self::GetUpBack => costs::get_up(data, seed, PI),
            Self::March => biped::march(data, seed),
            Self::BipedKick => biped::kick(data, seed),
            Self::BipedApproach => biped::approach(data, seed),
            Self::BipedGetUpFront => biped::get_up(data, seed, 0.0),
            Self::BipedGetUpBack => biped::get_up(data, seed, PI),
            Self::BipedGetUpLeft => biped::get_up(data, seed, FRAC_PI_2),
            Self::BipedDive => biped::dive(data, seed),
        }
    }

    pub fn knobs(self, data: &DataFiles) -> Result<Vec<Knob>, Failure> {
        let setup = Match::with_data(wide_settings(data), data)?;
        let (robot, motions) = (&setup.robot, &setup.motions);
        let spot = || knob(KICK, "ball.0", 0.162..=0.24);
        let kick = |file, kick, limbs| {
            let poses = poses(file, &motions.nearest_kick(kick).1.motion, limbs, 0.03..=0.4, robot);
            poses.chain([knob(file, "least_effort", 0.3..=0.9)])
        };
        let one_leg = |file, which, direction| {
            let spot = [
                ("ball.0", 0.165..=0.22),
                ("ball.1", -0.03..=0.09),
                ("tolerance.0", 0.004..=0.03),
                ("tolerance.1", 0.004..=0.03),
            ];
            let spot = spot.map(|(key, range)| knob(file, key, range));
            kick(file, which, ONE_LEG)
                .chain(spot)
                .chain([knob(file, "direction", direction), knob(file, "aim_tolerance", 4.0..=14.0)])
                .collect()
        };
        Ok(match self {
            Self::Gait => gait(),
            Self::Kick => poses(KICK, &motions.kick.motion, &[PAIRED], 0.03..=0.35, robot)
                .chain([spot(), knob(KICK, "least_effort", 0.3..=0.9)])
                .collect(),
            Self::ChestShot => kick(CHEST_SHOT, Kick::Chest, &[PAIRED]).collect(),
            Self::BackShot => {
                kick(BACK_SHOT, Kick::Back, &[SEPARATE]).chain([knob(BACK_SHOT, "direction", 140.0..=220.0)]).collect()
            }
            Self::Paw => one_leg(PAW, Kick::Paw(Hand::Left), -30.0..=30.0),
            Self::Swipe => one_leg(SWIPE, Kick::Swipe(Hand::Left), -100.0..=-55.0),
            Self::Approach => vec![
                spot(),
                knob(KICK, "tolerance.0", 0.003..=0.04),
                knob(KICK, "tolerance.1", 0.003..=0.04),
                knob(KICK, "aim_tolerance", 2.0..=16.0),
                knob(GAIT, "approach.orbit", 0.16..=0.35),
                knob(GAIT, "approach.funnel", 0.2..=2.0),
                knob(GAIT, "approach.walk_gain", 1.0..=8.0),
                knob(GAIT, "approach.turn_gain", 1.0..=8.0),
                knob(GAIT, "approach.sidelong", 0.0..=1.4),
            ],
            Self::Dismount => {
                let motion = motions.dismount.as_ref().ok_or(format!("{DISMOUNT} is missing"))?;
                poses(DISMOUNT, motion, &[PAIRED], 0.1..=0.5, robot).collect()
            }
            Self::GetUpLeft => poses(GET_UP_LEFT, &motions.get_up_left, &[SEPARATE], 0.2..=0.7, robot).collect(),
            Self::GetUpBack => poses(GET_UP_BACK, &motions.get_up_back, &[SEPARATE], 0.2..=0.7, robot).collect(),
            Self::March => biped::march_knobs(),
            Self::BipedKick => biped::kick_knobs(&setup),
            Self::BipedApproach => biped::approach_knobs(),
            Self::BipedGetUpFront => {
                biped::get_up_knobs(biped::GET_UP_FRONT, motions.get_up_front.as_ref().ok_or("a biped has one")?, robot)
            }
            Self::BipedGetUpBack => biped::get_up_knobs(biped::GET_UP_BACK, &motions.get_up_back, robot),
            Self::BipedGetUpLeft => biped::roll_knobs(&setup),
            Self::BipedDive => biped::dive_knobs(&setup),
        })
    }
}

pub fn knob(file: &'static str, path: impl Into<String>, range: RangeInclusive<f64>) -> Knob {
    Knob { file, path: path.into(), range }
}

fn gait() -> Vec<Knob> {
    let mut knobs = vec![
        knob(GAIT, "period", 0.22..=0.6),
        knob(GAIT, "duty", 0.5..=0.65),
        knob(GAIT, "easing", 0.0..=1.0),
        // Any higher, and the ball rolls under the chest.
        knob(GAIT, "front.height", 0.08..=0.112),
        knob(GAIT, "rear.height", 0.09..=0.135),
    ];
    for pair in ["front", "rear"] {
        let ranges = [("ahead", -0.06..=0.06), ("outward", -0.01..=0.04), ("lift", 0.008..=0.03), ("lead", -0.1..=0.1)];
        knobs.extend(ranges.map(|(key, range)| knob(GAIT, format!("{pair}.{key}"), range)));
    }
    knobs.extend(["forward", "back", "sideways", "turn"].map(|way| knob(GAIT, format!("stride.{way}"), 0.7..=1.5)));
    knobs
}

/// The last of `limbs` goes for all later frames too.
pub fn poses(
    file: &'static str,
    motion: &KeyFrames,
    limbs: &[&[LimbKnobs]],
    seconds: RangeInclusive<f64>,
    robot: &RobotSpec,
) -> impl Iterator<Item = Knob> + use<> {
    let mut knobs = Vec::new();
    for frame in 0..motion.frames.len() {
        knobs.push(knob(file, format!("frames.{frame}.seconds"), seconds.clone()));
        for &(key, limb, joints) in limbs[frame.min(limbs.len() - 1)] {
            for &joint in joints {
                let spec = robot.limbs[limb].joints[joint];
                let [min, max] = [spec.min, spec.max].map(|limit| f64::from(limit.to_degrees()).round());
                knobs.push(knob(file, format!("frames.{frame}.{key}.{joint}"), min..=max));
            }
        }
    }
    knobs.into_iter()
}
