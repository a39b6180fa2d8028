//! The steps from an image to percepts, in their order.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use robosoccer_core::YCbCr;
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{ColorSamples, League, Pinhole, PitchSpec, Pose3, RobotSpec};

use crate::frame::Frame;
use crate::ranging::Doubt;
use crate::robots::Build;
use crate::specific::{Edges, exposure, hidden_ball, hidden_beacons, regions};
use crate::tints::Paints;
use crate::{Analysis, ColorCube, Finding, Pipeline, ball, beacons, corners, goals, lines, robots, segment};

/// All that a robot knows of how things look. It is on the entity of each match in which a team sees by pixels.
#[derive(Component, Clone)]
pub struct Vision {
    pub(crate) cube: Arc<ColorCube>,
    pub(crate) paints: Paints,
    pub(crate) pitch: PitchSpec,
    /// That of a robot that stands.
    pub(crate) eye_height: f32,
    pub(crate) lens: Pinhole,
    pub(crate) doubt: Doubt,
    ball_radius: f32,
    build: Build,
}

impl Vision {
    /// For this robot's camera, among others like it in this league.
    pub fn new(colors: &ColorSamples, league: &League, robot: &RobotSpec) -> Self {
        Self {
            cube: Arc::new(ColorCube::new(colors)),
            paints: Paints::of(colors),
            pitch: league.pitch.clone(),
            eye_height: (robot.standing() * robot.lens_to_trunk(&robot.rest())).position().z,
            lens: robot.camera.pinhole(),
            doubt: Doubt::OF_ROBOT,
            ball_radius: league.ball.radius,
            build: Build::of(robot),
        }
    }

    /// The same, for another camera.
    pub(crate) fn through(&self, lens: Pinhole, doubt: Doubt) -> Self {
        Self { lens, doubt, ..self.clone() }
    }

    /// Finds what it can in an image. Panics if that is not of the camera's size.
    pub fn look(&self, pipeline: Pipeline, pixels: &[YCbCr], lens_to_ground: Pose3<Lens, Ground>) -> Analysis {
        let (pitch, lens, [width, height]) = (&self.pitch, self.lens, self.lens.size);
        assert_eq!(pixels.len(), width * height, "the image must be {width} × {height}");
        let corrected = (pipeline == Pipeline::Specific).then(|| exposure::correct(pixels, &self.paints));
        let (pixels, edges) =
            (corrected.as_deref().unwrap_or(pixels), corrected.as_ref().map(|pixels| Edges::new(pixels, width)));
        let flattened = edges.as_ref().map(|edges| regions::flatten(pixels, edges));
        let (segmentation, blobs) = segment(flattened.as_deref().unwrap_or(pixels), width, &self.cube);
        let frame = Frame::new(self, (pixels, &segmentation, &blobs), lens_to_ground);
        let mut findings = robots::find(&frame, self.build);
        let lines = lines::find(&frame, &findings, pitch.line_width, pitch.circle_radius);
        let (mut ball, mut beacons) = (ball::find(&frame, self.ball_radius), beacons::find(&frame, pitch));
        if let Some(edges) = &edges {
            let is_real = |ball: &Finding| hidden_ball::is_off_boards(&frame, ball);
            ball = ball.filter(is_real).or_else(|| hidden_ball::find(&frame, edges, self.ball_radius).filter(is_real));
            hidden_beacons::add(&frame, pitch, &mut beacons);
        }
        findings.extend(ball.into_iter().chain(beacons));
        findings.extend(goals::find(&frame, pitch));
        findings.extend(corners::find(&frame, &lines, pitch.line_width));
        Analysis { pipeline, lens, lens_to_ground, segmentation, blobs, findings, lines }
    }
}
