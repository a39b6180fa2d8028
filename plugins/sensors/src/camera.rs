//! Takes the frames of the cameras that give percepts with no image.

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{
    CameraImage, CameraKind, Clock, Conditions, Match, Members, Percepts, Random, Readings, RobotId, SetUp, Stage,
    Team, Tick, random_stream,
};
use robosoccer_world::{BallBody, RobotBody};

use crate::exact;
use crate::geometric::Exposure;
use crate::scene::Scene;
use crate::sight::Sight;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Perceive));
    app.add_systems(Tick, (update_scenes, take_frames).chain().in_set(Stage::Perceive));
}

#[derive(Component, Clone)]
struct CameraNoise(Random);

fn fit(mut commands: Commands, matches: Query<(Entity, &Match, &Members)>, robots: Query<(Entity, &RobotId)>) {
    for (entity, setup, members) in &matches {
        commands.entity(entity).insert(Scene::new(&setup.league));
        for (robot, &id) in robots.iter_many(members.robots()).matched() {
            commands.entity(robot).insert(CameraNoise(random_stream(setup.settings.seed, id, "camera")));
        }
    }
}

fn update_scenes(
    mut matches: Query<(&mut Scene, &Match, &Clock, &Members)>,
    robots: Query<(&RobotId, &RobotBody)>,
    balls: Query<&BallBody>,
) -> Result {
    for (mut scene, setup, clock, members) in &mut matches {
        let is_used = Team::BOTH.iter().any(|&team| setup.settings.team(team).camera != CameraKind::Pixels);
        if is_used && clock.every(setup.robot.camera.period) {
            scene.reset(balls.get(members.ball())?.now.position, setup.league.ball.radius);
            for (&id, body) in robots.iter_many(members.robots()).matched() {
                scene.add_robot(id, &body.now, &setup.robot);
            }
        }
    }
    Ok(())
}

fn take_frames(
    matches: Query<(&Scene, &Match, &Clock, &Conditions, &Members)>,
    mut robots: Query<(&mut Percepts, &mut CameraNoise, &RobotId, &RobotBody, &Readings), Without<CameraImage>>,
) {
    for (scene, setup, clock, conditions, members) in &matches {
        let is_due = clock.every(setup.robot.camera.period);
        let mut robots = robots.iter_many_mut(members.robots()).matched();
        while let Some((mut percepts, mut noise, &id, body, readings)) = robots.fetch_next() {
            percepts.is_new = is_due;
            if !is_due {
                continue;
            }
            percepts.objects.clear();
            percepts.lines.clear();
            percepts.lens_to_ground = readings.lens_to_ground(&setup.robot);
            if setup.settings.team(id.team).camera == CameraKind::Exact {
                exact::take(scene, id, &body.now, &mut percepts);
                continue;
            }
            let sight = Sight::new(scene, id, body.now.lens_to_pitch(&setup.robot), setup.robot.camera.field_of_view());
            let exposure =
                Exposure { sight, noise: conditions.noise[id.team], random: &mut noise.0, percepts: &mut percepts };
            exposure.take(scene, id, setup.league.ball.radius);
        }
    }
}
