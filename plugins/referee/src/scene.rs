//! What the rules get to see.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Clock, GameState, Match, Members, Penalty, RobotId, SetUp, Stage, Team, Tick};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{PitchSpec, Pose2, RuleFigures, Xy};
use robosoccer_world::{BallBody, Contacts, RobotBody, RobotContact};

use crate::{LastTouch, Step};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, set_up.in_set(Stage::Referee)).add_systems(Tick, watch.in_set(Step::Watch));
}

/// The truth about a match after a step of its physics, before the referee has changed anything.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Scene {
    /// What the match was made from.
    pub setup: Match,
    /// Seconds in a tick.
    pub tick: f32,
    /// The state and the score.
    pub game: GameState,
    /// The ball.
    pub ball: BallBody,
    /// Who touched it last, this tick included.
    pub last_touch: LastTouch,
    /// Who pressed on what.
    pub contacts: Contacts,
    /// Every robot, by team and then by number.
    pub robots: Vec<Player>,
}

/// A robot in a [`Scene`].
#[derive(Clone, Debug, Reflect)]
#[non_exhaustive]
pub struct Player {
    /// Which robot.
    pub id: RobotId,
    /// Its body.
    pub body: RobotBody,
    /// Whether it is off the pitch.
    pub penalized: bool,
}

impl Player {
    /// Where its trunk is.
    pub fn position(&self) -> Xy<Pitch> {
        self.body.now.trunk_to_pitch.position().xy()
    }

    /// Where it stands, and the way that it faces.
    pub fn place(&self) -> Pose2<Ground, Pitch> {
        self.body.now.ground_to_pitch()
    }
}

impl Scene {
    /// The pitch.
    pub fn pitch(&self) -> &PitchSpec {
        &self.setup.league.pitch
    }

    /// The figures in the rules.
    pub fn figures(&self) -> &RuleFigures {
        &self.setup.league.rules
    }

    /// The point under the ball.
    pub fn ball_position(&self) -> Xy<Pitch> {
        self.ball.now.position.xy()
    }

    /// The robots that are not penalized.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.robots.iter().filter(|robot| !robot.penalized)
    }

    /// One robot, unless it is penalized.
    pub fn player(&self, id: RobotId) -> Option<&Player> {
        self.players().find(|player| player.id == id)
    }

    /// How far a robot's trunk is from the ball.
    pub fn distance_to_ball(&self, player: &Player) -> f32 {
        player.position().distance(self.ball_position())
    }

    /// Whether a robot is near enough to the ball to be contesting it.
    pub fn is_at_ball(&self, player: &Player) -> bool {
        self.distance_to_ball(player) < self.figures().ball_contest_radius
    }

    /// Whether both teams have a robot at the ball.
    pub fn is_contested(&self) -> bool {
        Team::BOTH
            .into_iter()
            .all(|team| self.players().any(|player| player.id.team == team && self.is_at_ball(player)))
    }

    /// Whether a robot's trunk is in its own penalty area.
    pub fn in_own_area(&self, player: &Player) -> bool {
        self.pitch().in_area(self.game.own_goal(player.id.team), player.position())
    }

    /// Whether a robot is a keeper in its own area, where the rules go easy on it.
    pub fn is_keeping_goal(&self, player: &Player) -> bool {
        player.id.is_keeper() && self.in_own_area(player)
    }

    /// Each pair of players that pressed on each other, both ways round.
    pub fn collisions(&self) -> impl Iterator<Item = (&Player, &Player)> {
        let pairs = self.contacts.robots.iter().flat_map(|&RobotContact(one, other)| [(one, other), (other, one)]);
        pairs.filter_map(|(one, other)| self.player(one).zip(self.player(other)))
    }
}

fn set_up(mut commands: Commands, matches: Query<(Entity, &Match, &Clock)>) {
    for (entity, setup, clock) in &matches {
        commands.entity(entity).insert(Scene {
            setup: setup.clone(),
            tick: clock.tick(),
            game: GameState::new(setup.half()),
            ball: BallBody::default(),
            last_touch: LastTouch::Nobody,
            contacts: Contacts::default(),
            robots: Vec::new(),
        });
    }
}

fn watch(
    mut matches: Query<(&mut Scene, &GameState, &LastTouch, &Contacts, &Members)>,
    robots: Query<(&RobotId, &RobotBody, &Penalty)>,
    balls: Query<&BallBody>,
) {
    for (mut scene, game, &last_touch, contacts, members) in &mut matches {
        let Ok(ball) = balls.get(members.ball()) else { continue };
        scene.game = game.clone();
        scene.ball = ball.clone();
        scene.last_touch = last_touch;
        scene.contacts = contacts.clone();
        scene.robots.clear();
        for (&id, body, penalty) in robots.iter_many(members.robots()).matched() {
            scene.robots.push(Player { id, body: body.clone(), penalized: penalty.0.is_some() });
        }
    }
}
