//! How a robot works out its own motion.

mod odometer;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{InMatch, Match, Odometry, Percepts, Readings, RobotId, SetUp, Stage, Tick};

pub use odometer::Odometer;

/// Gives each robot its [`Odometry`].
pub struct LocalizationPlugin;

impl Plugin for LocalizationPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SetUp, fit.in_set(Stage::Localize)).add_systems(Tick, count_steps.in_set(Stage::Localize));
    }
}

fn fit(mut commands: Commands, robots: Query<Entity, With<RobotId>>) {
    for robot in &robots {
        commands.entity(robot).insert(Odometer::default());
    }
}

fn count_steps(
    mut robots: Query<(&mut Odometer, &mut Odometry, &Readings, &Percepts, &InMatch)>,
    matches: Query<&Match>,
) -> Result {
    for (mut odometer, mut odometry, readings, percepts, in_match) in &mut robots {
        *odometry = odometer.update(&matches.get(in_match.0)?.robot, readings, percepts.is_new);
    }
    Ok(())
}
