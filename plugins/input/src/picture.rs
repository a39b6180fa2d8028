//! What a person sees of the match, which says what their directions mean.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use robosoccer_core::{BallBelief, GameState, Match, Members, Penalty, PoseBelief, RobotId, SkillReport, WorldModel};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};
use robosoccer_world::{BallBody, RobotBody};

/// The match as it is drawn, on one tick.
pub struct Picture<'a> {
    pub setup: &'a Match,
    pub ground_to_pitch: Pose2<Ground, Pitch>,
    /// The robot's own, which it feels.
    pub velocity: Xy<Pitch>,
    /// Where the ball is, or where the robot is if the picture has no ball.
    pub ball: Xy<Pitch>,
    pub ball_velocity: Xy<Pitch>,
    pub shows_ball: bool,
    pub far_goal: Xy<Pitch>,
    /// Those that are in play.
    pub mates: Vec<(RobotId, Xy<Pitch>)>,
    pub opponents: Vec<Xy<Pitch>>,
}

#[derive(SystemParam)]
pub struct Pictures<'w, 's> {
    robots: Query<'w, 's, (&'static RobotId, &'static RobotBody, &'static Penalty)>,
    minds: Query<'w, 's, (&'static PoseBelief, &'static WorldModel, &'static BallBelief, &'static SkillReport)>,
    balls: Query<'w, 's, &'static BallBody>,
}

impl Pictures<'_, '_> {
    /// The true picture, or with the robot's eyes, the one that it believes in.
    pub fn of<'a>(
        &self,
        robot: Entity,
        has_robots_eyes: bool,
        (setup, game, members): (&'a Match, &GameState, &Members),
    ) -> Option<Picture<'a>> {
        let ((&id, body, _), ball) = (self.robots.get(robot).ok()?, self.balls.get(members.ball()).ok()?);
        let velocity = Xy::new(body.velocity.x, body.velocity.y);
        let far_goal = Xy::new(game.far_goal(id.team).sign() * setup.league.pitch.length / 2.0, 0.0);
        let Some((pose, world, own_ball, report)) = self.minds.get(robot).ok().filter(|_| has_robots_eyes) else {
            let others = self
                .robots
                .iter_many(members.robots())
                .matched()
                .filter(|(other, _, penalty)| **other != id && penalty.0.is_none());
            let (mates, opponents): (Vec<_>, Vec<_>) = others
                .map(|(&id, body, _)| (id, body.now.ground_to_pitch().position))
                .partition(|(other, _)| other.team == id.team);
            return Some(Picture {
                setup,
                velocity,
                ground_to_pitch: body.now.ground_to_pitch(),
                ball: ball.now.position.xy(),
                ball_velocity: Xy::new(ball.velocity.x, ball.velocity.y),
                shows_ball: true,
                far_goal,
                mates,
                opponents: opponents.into_iter().map(|(_, place)| place).collect(),
            });
        };
        let ground_to_pitch = pose.estimate.ground_to_pitch;
        let near = report
            .has_ball
            .then_some((setup.motions.grab.ball, Xy::ZERO))
            .or(own_ball.0.map(|ball| (ball.position, ball.velocity)));
        let near = near.map(|(ball, velocity)| (ground_to_pitch * ball, ground_to_pitch.turn(velocity)));
        let known = near.or(world.known_ball().map(|ball| (ball.position, ball.velocity)));
        let (ball, ball_velocity) = known.unwrap_or((ground_to_pitch.position, Xy::ZERO));
        let mates = world.mates.iter().filter(|mate| mate.can_play);
        Some(Picture {
            setup,
            velocity,
            ground_to_pitch,
            ball,
            ball_velocity,
            shows_ball: known.is_some(),
            far_goal,
            mates: mates
                .filter_map(|mate| Some((RobotId { number: mate.number?, ..id }, mate.place.position)))
                .collect(),
            opponents: world.opponents.iter().map(|opponent| opponent.position).collect(),
        })
    }
}
