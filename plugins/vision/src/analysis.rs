//! What vision made of one image.

use bevy_ecs::prelude::*;
use robosoccer_core::{Accuracy, LinePercept, Percept, Percepts};
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{Pinhole, Pose3, Spot};

use crate::{Blob, Segmentation};

const ACCURACY: Accuracy = Accuracy { range: 0.08, bearing: 0.015 };

/// The two ways from an image to percepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipeline {
    /// The quick one.
    General,
    /// The slow one, which finds more in dim light, and things that are partly hidden.
    Specific,
}

impl Pipeline {
    /// Both of them.
    pub const BOTH: [Self; 2] = [Self::General, Self::Specific];

    /// In a word.
    pub fn name(self) -> &'static str {
        ["general", "specific"][self as usize]
    }
}

/// What was made of one image. A robot that sees by pixels has that of its latest.
#[derive(Component, Clone, Debug)]
pub struct Analysis {
    /// What made it.
    pub pipeline: Pipeline,
    /// How the image's pixels lie.
    pub lens: Pinhole,
    /// Where the camera was taken to be.
    pub lens_to_ground: Pose3<Lens, Ground>,
    /// Each pixel's class.
    pub segmentation: Segmentation,
    /// The patches of the colours that mark objects.
    pub blobs: Vec<Blob>,
    /// The things that are at one place.
    pub findings: Vec<Finding>,
    /// The stretches of straight line.
    pub lines: Vec<LinePercept>,
}

/// A percept, and where it is in the image.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// What the rest of the mind gets.
    pub percept: Percept,
    /// Its middle.
    pub spot: Spot,
    /// Half its width, in pixels.
    pub radius: f32,
}

impl Analysis {
    /// The same kind of frame as any other camera gives.
    pub fn percepts(&self) -> Percepts {
        let (objects, lines) = (self.findings.iter().map(|finding| finding.percept).collect(), self.lines.clone());
        Percepts { is_new: true, lens_to_ground: self.lens_to_ground, accuracy: ACCURACY, objects, lines }
    }

    /// Where the ends of one of its lines are in the image.
    pub fn ends(&self, line: &LinePercept) -> [Spot; 2] {
        line.ends.map(|end| self.lens.spot(self.lens_to_ground.inverse() * end.at_height(0.0)).unwrap_or_default())
    }
}
