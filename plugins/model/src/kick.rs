//! The ways to kick, and what each has been measured to do.

use std::fmt::{self, Display};

use bevy_reflect::Reflect;
use serde::Deserialize;

use crate::{Anatomy, Hand, InputError, bounds};

/// A way to kick the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Kick {
    /// Lines up behind the ball, and sends it straight ahead. Every robot has this one: a biped uses the nearer foot.
    #[default]
    Lunge,
    /// Grabs the ball, turns with it, and sends it ahead.
    Chest,
    /// Grabs the ball, turns with it, and sends it behind.
    Back,
    /// Pokes it ahead with this front leg.
    Paw(Hand),
    /// Sweeps it across the robot's front with this front leg.
    Swipe(Hand),
    /// A biped kicks it ahead with this foot.
    Foot(Hand),
}

impl Kick {
    /// Every kick.
    pub const ALL: [Self; 9] = [
        Self::Lunge,
        Self::Chest,
        Self::Back,
        Self::Paw(Hand::Left),
        Self::Paw(Hand::Right),
        Self::Swipe(Hand::Left),
        Self::Swipe(Hand::Right),
        Self::Foot(Hand::Left),
        Self::Foot(Hand::Right),
    ];

    /// Whether a robot of this build may have it, besides the lunge.
    pub(crate) fn is_extra_of(self, anatomy: Anatomy) -> bool {
        self != Self::Lunge && matches!(self, Self::Foot(_)) == (anatomy == Anatomy::Biped)
    }

    /// Whether it is the one kick that its file is written for.
    pub fn has_own_file(self) -> bool {
        !self.is_mirrored() && !matches!(self, Self::Foot(_))
    }

    /// Whether it starts from a ball that is under the chin.
    pub fn is_controlled(self) -> bool {
        matches!(self, Self::Chest | Self::Back)
    }

    /// Whether it plays its file with left and right changing places.
    pub fn is_mirrored(self) -> bool {
        matches!(self, Self::Paw(Hand::Right) | Self::Swipe(Hand::Right) | Self::Foot(Hand::Right))
    }

    /// The name of its file among a robot's motions.
    pub fn file(self) -> &'static str {
        match self {
            Self::Lunge | Self::Foot(_) => "kick",
            Self::Chest => "chest_shot",
            Self::Back => "back_shot",
            Self::Paw(_) => "paw_left",
            Self::Swipe(_) => "swipe_left",
        }
    }
}

impl Display for Kick {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Lunge => "lunge",
            Self::Chest => "chest shot",
            Self::Back => "backward shot",
            Self::Paw(Hand::Left) => "left paw",
            Self::Paw(Hand::Right) => "right paw",
            Self::Swipe(Hand::Left) => "left swipe",
            Self::Swipe(Hand::Right) => "right swipe",
            Self::Foot(Hand::Left) => "left foot",
            Self::Foot(Hand::Right) => "right foot",
        })
    }
}

/// What a kick did in trials. Bots choose a kick by this, and it has no effect on the kick itself.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measured {
    /// How far the ball rolls at no power, at half and at full, in metres.
    #[serde(deserialize_with = "bounds::ranges")]
    pub range: [f32; 3],
    /// The standard deviation of its direction, in radians.
    #[serde(deserialize_with = "bounds::view")]
    pub spread: f32,
    /// Seconds until the ball leaves, for a robot that is one step behind it.
    #[serde(deserialize_with = "bounds::brief")]
    pub delay: f32,
}

impl Measured {
    /// What a bot takes a kick to do when its file does not say.
    pub const ASSUMED: Self = Self { range: [0.5, 1.5, 3.0], spread: 0.15, delay: 2.0 };

    /// The power that sends the ball this far, or as near to that as it can.
    pub fn power_for(&self, range: f32) -> f32 {
        let share = |from: f32, to: f32| ((range - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0);
        (share(self.range[0], self.range[1]) + share(self.range[1], self.range[2])) / 2.0
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        let problem = "must be the ranges at no power, at half and at full, from the shortest to the longest";
        self.range.is_sorted().then_some(()).ok_or_else(|| InputError::at("measured.range", problem))
    }
}
