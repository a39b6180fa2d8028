//! How wrong each team's beliefs have been.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{
    Clock, GameState, Match, Members, Penalty, Phase, PoseBelief, RobotId, SetUp, Stage, Team, Teams, Tick, WorldModel,
};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Xy, wrap_angle};
use robosoccer_world::{BallBody, RobotBody};
use serde::Serialize;

/// A robot knows where the ball is if it has it within this many metres.
const KNOWN_WITHIN: f32 = 0.3;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Record)).add_systems(Tick, add_up.in_set(Stage::Record));
}

/// How wrong one robot is at one time, or a team on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Errors {
    /// Of its position, in metres.
    pub pose_error_m: f32,
    /// Of its heading, in degrees.
    pub heading_error_deg: f32,
    /// Of its latest guess at the ball, however old, in metres. With no guess at all, it is the centre spot's.
    pub ball_error_m: f32,
    /// 1 if it takes the ball as known and has it within 0.3 m, or else 0.
    pub knows_ball_share: f32,
}

impl Errors {
    /// Holds a robot's beliefs against the truth.
    pub fn of(pose: &PoseBelief, world: &WorldModel, body: &RobotBody, ball: Xy<Pitch>) -> Self {
        let (believed, real) = (pose.estimate.ground_to_pitch, body.now.ground_to_pitch());
        let ball_error_m = world.ball.unwrap_or_default().position.distance(ball);
        Self {
            pose_error_m: believed.position.distance(real.position),
            heading_error_deg: wrap_angle(believed.heading - real.heading).abs().to_degrees(),
            ball_error_m,
            knows_ball_share: f32::from(world.known_ball().is_some() && ball_error_m < KNOWN_WITHIN),
        }
    }
}

/// Sums [`Errors`] on the match's entity: on each camera frame of play, for each upright robot that is not penalized.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct BeliefErrors(Teams<([f64; 4], u64)>);

impl BeliefErrors {
    /// A team's means so far, if its bot keeps a map.
    pub fn mean(&self, team: Team) -> Option<Errors> {
        let (sums, count) = self.0[team];
        let [pose_error_m, heading_error_deg, ball_error_m, knows_ball_share] =
            sums.map(|sum| ((sum / count as f64 * 1e4).round() / 1e4) as f32);
        (count > 0).then_some(Errors { pose_error_m, heading_error_deg, ball_error_m, knows_ball_share })
    }
}

fn fit(mut commands: Commands, matches: Query<Entity, With<Match>>) {
    for entity in &matches {
        commands.entity(entity).insert(BeliefErrors::default());
    }
}

fn add_up(
    mut matches: Query<(&mut BeliefErrors, &Match, &Clock, &GameState, &Members)>,
    robots: Query<(&RobotId, &PoseBelief, &WorldModel, &RobotBody, &Penalty)>,
    balls: Query<&BallBody>,
) -> Result {
    for (mut totals, setup, clock, game, members) in &mut matches {
        if game.phase != Phase::Playing || !clock.every(setup.robot.camera.period) {
            continue;
        }
        let ball = balls.get(members.ball())?.now.position.xy();
        for (id, pose, world, body, penalty) in robots.iter_many(members.robots()).matched() {
            if penalty.0.is_none() && body.now.is_upright() {
                let Errors { pose_error_m, heading_error_deg, ball_error_m, knows_ball_share } =
                    Errors::of(pose, world, body, ball);
                let (sums, count) = &mut totals.0[id.team];
                let errors = [pose_error_m, heading_error_deg, ball_error_m, knows_ball_share];
                sums.iter_mut().zip(errors).for_each(|(sum, error)| *sum += f64::from(error));
                *count += 1;
            }
        }
    }
    Ok(())
}
