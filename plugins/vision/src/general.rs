//! General vision: the quick way from an image to percepts.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use robosoccer_core::{Accuracy, LinePercept, Percept, Percepts, YCbCr};
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{ColorSamples, League, Pinhole, PitchSpec, Pose3, RobotSpec, Spot};

use crate::frame::Frame;
use crate::robots::Build;
use crate::{Blob, ColorCube, Segmentation, ball, beacons, corners, goals, lines, robots};

const ACCURACY: Accuracy = Accuracy { range: 0.08, bearing: 0.015 };

/// All that a robot knows of how things look. It is on the entity of each match in which a team sees by pixels.
#[derive(Component, Clone)]
pub struct Vision {
    cube: Arc<ColorCube>,
    lens: Pinhole,
    pitch: PitchSpec,
    ball_radius: f32,
    build: Build,
}

/// What was made of one image.
#[derive(Clone, Debug)]
pub struct Analysis {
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

impl Vision {
    /// For this robot's camera, among others like it in this league.
    pub fn new(colors: &ColorSamples, league: &League, robot: &RobotSpec) -> Self {
        Self {
            cube: Arc::new(ColorCube::new(colors)),
            lens: robot.camera.pinhole(),
            pitch: league.pitch.clone(),
            ball_radius: league.ball.radius,
            build: Build::of(robot),
        }
    }

    /// Finds what it can in an image. Panics if that is not of the camera's size.
    pub fn look(&self, pixels: &[YCbCr], lens_to_ground: Pose3<Lens, Ground>) -> Analysis {
        let (pitch, [width, height]) = (&self.pitch, self.lens.size);
        assert_eq!(pixels.len(), width * height, "the image must be {width} × {height}");
        let segmentation = Segmentation::new(pixels, width, &self.cube);
        let blobs = Blob::all_in(&segmentation);
        let frame = Frame::new(&segmentation, &blobs, self.lens, lens_to_ground);
        let mut findings = robots::find(&frame, self.build);
        let lines = lines::find(&frame, &findings, pitch.line_width, pitch.circle_radius);
        findings.extend(ball::find(&frame, self.ball_radius));
        findings.extend(beacons::find(&frame, pitch));
        findings.extend(goals::find(&frame, pitch));
        findings.extend(corners::find(&frame, &lines, pitch.line_width));
        Analysis { lens_to_ground, segmentation, blobs, findings, lines }
    }
}

impl Analysis {
    /// The same kind of frame as any other camera gives.
    pub fn percepts(self) -> Percepts {
        let objects = self.findings.iter().map(|finding| finding.percept).collect();
        Percepts { is_new: true, lens_to_ground: self.lens_to_ground, accuracy: ACCURACY, objects, lines: self.lines }
    }
}
