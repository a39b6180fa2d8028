//! The camera that renders. It runs on the CPU, so that it needs no window, and a seed always gives the same images.

mod canvas;
mod film;
mod hall;
mod lanes;
mod light;
mod panel;
mod players;
mod rod;
mod studio;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{
    CameraImage, CameraKind, Clock, Match, Members, Random, RobotId, SetUp, Stage, Tick, random_stream,
};
use robosoccer_world::{BallBody, RobotBody};

pub use studio::Studio;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Sense)).add_systems(Tick, photograph.in_set(Stage::Sense));
}

#[derive(Component, Clone)]
struct Grain(Random);

fn fit(mut commands: Commands, matches: Query<(Entity, &Match, &Members)>, robots: Query<(Entity, &RobotId)>) {
    for (entity, setup, members) in matches.iter().filter(|(_, setup, _)| setup.settings.has_pixels()) {
        commands.entity(entity).insert(Studio::new(setup, setup.settings.seed, setup.settings.light));
        for (robot, &id) in robots.iter_many(members.robots()).matched() {
            if setup.settings.team(id.team).camera == CameraKind::Pixels {
                let grain = Grain(random_stream(setup.settings.seed, id, "grain"));
                commands.entity(robot).insert((CameraImage::default(), grain));
            }
        }
    }
}

fn photograph(
    mut matches: Query<(&mut Studio, &Match, &Clock, &Members)>,
    mut cameras: Query<(&mut CameraImage, &mut Grain, &RobotId, &RobotBody)>,
    bodies: Query<(&RobotId, &RobotBody)>,
    balls: Query<&BallBody>,
) -> Result {
    for (mut studio, setup, clock, members) in &mut matches {
        let is_due = clock.every(setup.robot.camera.period);
        if is_due {
            let robots = bodies.iter_many(members.robots()).matched().map(|(&id, body)| (id, &body.now));
            studio.arrange(&balls.get(members.ball())?.now, robots);
        }
        let mut cameras = cameras.iter_many_mut(members.robots()).matched();
        while let Some((mut image, mut grain, &id, body)) = cameras.fetch_next() {
            image.is_new = is_due;
            if is_due {
                studio.photograph(id, body, &mut grain.0, &mut image.pixels);
            }
        }
    }
    Ok(())
}
