//! From a camera's images to percepts, after section 7 of the Impossibles report.
//!
//! A robot has only its image, and where its joints and its tilt say that its camera is.

mod analysis;
mod ball;
mod band;
mod beacons;
mod blobs;
mod calibration;
mod corners;
mod cube;
mod frame;
mod goals;
mod lines;
mod mask;
mod photo;
mod picture;
mod pipelines;
mod ranging;
mod robots;
mod segmentation;
mod specific;
mod tints;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{CameraImage, Case, Clock, InMatch, Match, Percepts, PoseBelief, Readings, SetUp, Stage, Tick};

pub use analysis::{Analysis, Finding, Pipeline};
pub use blobs::{Blob, Run};
pub use calibration::{Calibration, fill_in_classes};
pub use cube::ColorCube;
pub use mask::open_mask;
pub use photo::{Photo, Viewpoint};
pub use picture::open_picture;
pub use pipelines::Vision;
pub use segmentation::{Segmentation, segment};
pub use specific::Edges;

/// Specific vision is slow, so a robot in trouble gives it one frame in this many.
const SPECIFIC_FRAMES: u64 = 4;

/// Gives each robot that has a [`CameraImage`] its [`Percepts`] and an [`Analysis`], and their match a [`Vision`].
pub struct VisionPlugin;

impl Plugin for VisionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SetUp, fit.in_set(Stage::Perceive)).add_systems(Tick, see.in_set(Stage::Perceive));
    }
}

fn fit(mut commands: Commands, matches: Query<(Entity, &Match)>) {
    for (entity, setup) in &matches {
        if let Some(colors) = &setup.colors {
            commands.entity(entity).insert(Vision::new(colors, &setup.league, &setup.robot));
        }
    }
}

fn see(
    mut commands: Commands,
    mut robots: Query<(Entity, &mut Percepts, &CameraImage, &Readings, Option<&PoseBelief>, &InMatch)>,
    matches: Query<(&Vision, &Match, &Clock)>,
) -> Result {
    for (robot, mut percepts, image, readings, belief, in_match) in &mut robots {
        percepts.is_new = image.is_new;
        if image.is_new {
            let (vision, setup, clock) = matches.get(in_match.0)?;
            let is_in_trouble = belief.is_some_and(|belief| belief.case != Case::Free || belief.wants_closer_look);
            let frame = clock.ticks() / clock.ticks_in(clock.period(setup.robot.camera.period));
            let is_specific = is_in_trouble && frame.is_multiple_of(SPECIFIC_FRAMES);
            let pipeline = if is_specific { Pipeline::Specific } else { Pipeline::General };
            let analysis = vision.look(pipeline, &image.pixels, readings.lens_to_ground(&setup.robot));
            *percepts = analysis.percepts();
            commands.entity(robot).insert(analysis);
        }
    }
    Ok(())
}
