//! How a robot works out its own motion, and where it is.
//!
//! [`Tpdl`] and [`Particles`] are the two localizers. They share one measurement model, and work on any
//! [`Map`] with no `App`: give either to a [`Navigator`].

mod case;
mod cluster;
mod frame;
mod measurement;
mod navigator;
mod odometer;
mod particles;
mod pdf;
mod resetting;
mod tpdl;
mod wrapped;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{
    Clock, InMatch, Map, Match, Odometry, Percepts, PoseBelief, Readings, Register, Registry, RobotId, Seen,
    SeenByMates, SetUp, Stage, Tick, random_stream,
};

pub use frame::Frame;
pub use measurement::{Fit, Residual, Viewpoint};
pub use navigator::{Drift, Navigator};
pub use odometer::Odometer;
pub use particles::Particles;
pub use pdf::Pdf;
pub use tpdl::{Hypothesis, Tpdl};
pub use wrapped::WrappedPdf;

/// Gives each robot its [`Odometry`], keeps each [`PoseBelief`], and registers the localizers `tpdl` and `particles`.
pub struct LocalizationPlugin;

impl Plugin for LocalizationPlugin {
    fn build(&self, app: &mut App) {
        app.register_localizer("tpdl", |map, _| Box::new(Tpdl::new(map)));
        app.register_localizer("particles", |map, random| {
            Box::new(Particles::new(map, Particles::USUAL_COUNT, random))
        });
        app.add_systems(SetUp, fit.in_set(Stage::Localize));
        app.add_systems(Tick, (count_steps, find_pose).chain().in_set(Stage::Localize));
    }
}

/// What the camera calls each kind of landmark on a robot's map.
#[derive(Component, Clone)]
struct Looks(Vec<Seen>);

fn fit(
    mut commands: Commands,
    robots: Query<(Entity, &RobotId, &InMatch, Has<PoseBelief>)>,
    matches: Query<&Match>,
    registry: Res<Registry>,
) -> Result {
    for (robot, &id, in_match, keeps_map) in &robots {
        commands.entity(robot).insert(Odometer::default());
        if keeps_map {
            let setup = matches.get(in_match.0)?;
            let (map, looks) = Map::of(&setup.league.pitch);
            let new = registry.localizer("localizer", &setup.settings.team(id.team).localizer)?;
            let mut navigator = Navigator::new(new(map, random_stream(setup.settings.seed, id, "localizer")));
            commands.entity(robot).insert((navigator.belief(), navigator, Looks(looks)));
        }
    }
    Ok(())
}

fn count_steps(
    mut robots: Query<(&mut Odometer, &mut Odometry, &Readings, &Percepts, &InMatch)>,
    matches: Query<(&Match, &Clock)>,
) -> Result {
    for (mut odometer, mut odometry, readings, percepts, in_match) in &mut robots {
        let (setup, clock) = matches.get(in_match.0)?;
        *odometry = odometer.update(&setup.robot, readings, percepts.is_new, clock.tick());
    }
    Ok(())
}

fn find_pose(
    mut robots: Query<(&mut Navigator, &Looks, &mut PoseBelief, &Percepts, &Odometry, &SeenByMates, &InMatch)>,
    matches: Query<(&Match, &Clock)>,
) -> Result {
    for (mut navigator, looks, mut belief, percepts, odometry, seen, in_match) in &mut robots {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock) = matches.get(in_match.0)?;
        let seconds = clock.period(setup.robot.camera.period);
        Frame { percepts, odometry, seen_by_mates: seen, seconds }.tell(&mut navigator, &looks.0);
        *belief = navigator.belief();
    }
    Ok(())
}
