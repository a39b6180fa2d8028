//! From a camera's images to percepts, after section 7 of the Impossibles report.
//!
//! A robot has only its image, and where its joints and its tilt say that its camera is.

mod ball;
mod beacons;
mod blobs;
mod calibration;
mod corners;
mod cube;
mod frame;
mod general;
mod goals;
mod lines;
mod ranging;
mod robots;
mod segmentation;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{CameraImage, InMatch, Match, Percepts, Readings, SetUp, Stage, Tick};

pub use blobs::{Blob, Run};
pub use calibration::Calibration;
pub use cube::ColorCube;
pub use general::{Analysis, Finding, Vision};
pub use segmentation::Segmentation;

/// Gives each robot that has a [`CameraImage`] its [`Percepts`], and their match a [`Vision`].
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
    mut robots: Query<(&mut Percepts, &CameraImage, &Readings, &InMatch)>,
    matches: Query<(&Vision, &Match)>,
) -> Result {
    for (mut percepts, image, readings, in_match) in &mut robots {
        percepts.is_new = image.is_new;
        if image.is_new {
            let (vision, setup) = matches.get(in_match.0)?;
            *percepts = vision.look(&image.pixels, readings.lens_to_ground(&setup.robot)).percepts();
        }
    }
    Ok(())
}
