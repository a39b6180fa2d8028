//! The systems round [`Physics`], and the way to place things in it.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use nalgebra::{Isometry3, Vector3};
use robosoccer_core::{Clock, InMatch, Match, Members, MotorRequest, RobotId, SetUp, Stage, Tick};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Pose3, Xy, Xyz};

use crate::{BallBody, Contacts, Physics, RobotBody, RobotPose};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, (build, line_up).chain().in_set(Stage::Physics))
        .add_systems(Tick, step.in_set(Stage::Physics));
}

fn build(mut commands: Commands, matches: Query<(Entity, &Match, &Members)>) {
    for (entity, setup, members) in &matches {
        commands.entity(entity).insert((Physics::new(setup), Contacts::default()));
        commands.entity(members.ball()).insert(BallBody::default());
        for &robot in members.robots() {
            commands.entity(robot).insert(RobotBody::default());
        }
    }
}

/// Puts things where the match file says, or else lines the teams up in a row.
fn line_up(matches: Query<(&Match, &Members)>, ids: Query<&RobotId>, mut placer: Placer) {
    for (setup, members) in &matches {
        let start = setup.settings.start.clone().unwrap_or_default();
        let [x, y, z] = start.ball.position;
        placer.launch_ball(members.ball(), Xyz::new(x, y, z), start.ball.velocity.into());
        for (index, (&robot, id)) in members.robots().iter().zip(ids.iter_many(members.robots()).matched()).enumerate()
        {
            let along = (index as f32 + 0.5) / members.robots().len() as f32 - 0.5;
            let waiting = Pose2::new(
                Xy::new(along * setup.league.pitch.length, setup.league.pitch.width / 4.0),
                -std::f32::consts::FRAC_PI_2,
            );
            let listed = start.robots.iter().find(|listed| listed.id() == *id);
            placer.stand_robot(robot, listed.map_or(waiting, |listed| listed.ground_to_pitch()));
        }
    }
}

fn step(
    mut matches: Query<(&mut Physics, &mut Contacts, &Clock, &Members)>,
    mut robots: Query<(&RobotId, &MotorRequest, &mut RobotBody)>,
    mut balls: Query<&mut BallBody>,
) {
    for (mut physics, mut contacts, clock, members) in &mut matches {
        for (&id, request, _) in robots.iter_many(members.robots()).matched() {
            physics.drive(id, request, clock.tick());
        }
        physics.step(clock.tick());
        physics.find_contacts(&mut contacts);
        let mut bodies = robots.iter_many_mut(members.robots()).matched();
        while let Some((&id, _, mut body)) = bodies.fetch_next() {
            *body = physics.robot_body(id, Some(body.now));
        }
        if let Ok(mut ball) = balls.get_mut(members.ball()) {
            *ball = physics.ball_body(Some(ball.now));
        }
    }
}

/// Moves things by hand, and keeps their true poses up to date. In a match, only the referee does that.
#[derive(SystemParam)]
pub struct Placer<'w, 's> {
    matches: Query<'w, 's, (&'static Match, &'static mut Physics)>,
    robots: Query<'w, 's, (&'static RobotId, &'static InMatch, &'static mut RobotBody)>,
    balls: Query<'w, 's, (&'static InMatch, &'static mut BallBody)>,
}

impl Placer<'_, '_> {
    /// Stands a robot on the carpet, at rest.
    pub fn stand_robot(&mut self, robot: Entity, place: Pose2<Ground, Pitch>) {
        let Ok((setup, _)) = self.robots.get(robot).and_then(|(_, in_match, _)| self.matches.get(in_match.0)) else {
            return;
        };
        let ground_to_pitch =
            Pose3::new(Isometry3::new(place.position.at_height(0.0).vector(), Vector3::z() * place.heading));
        let pose = RobotPose { trunk_to_pitch: ground_to_pitch * setup.robot.standing(), angles: setup.robot.rest() };
        self.pose_robot(robot, &pose);
    }

    /// Puts a robot in any pose, and lets go. A rigid one lands upright.
    pub fn pose_robot(&mut self, robot: Entity, pose: &RobotPose) {
        let Ok((&id, in_match, mut body)) = self.robots.get_mut(robot) else { return };
        let Ok((_, mut physics)) = self.matches.get_mut(in_match.0) else { return };
        physics.place_robot(id, pose);
        *body = physics.robot_body(id, None);
    }

    /// Puts a ball down, still.
    pub fn place_ball(&mut self, ball: Entity, place: Xy<Pitch>) {
        self.launch_ball(ball, place.at_height(0.0), Vector3::zeros());
    }

    /// Puts a ball anywhere, with a velocity. One on the carpet starts rolling.
    pub fn launch_ball(&mut self, ball: Entity, position: Xyz<Pitch>, velocity: Vector3<f32>) {
        let Ok((in_match, mut body)) = self.balls.get_mut(ball) else { return };
        let Ok((_, mut physics)) = self.matches.get_mut(in_match.0) else { return };
        physics.place_ball(position, velocity);
        *body = physics.ball_body(None);
    }
}
