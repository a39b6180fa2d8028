//! A robot's beliefs, turned so that its team attacks +x.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Believed, GameState, Match, Phase, PoseBelief, Radio, RobotId, Shout, WorldModel};
use robosoccer_model::frame::{Field, Ground, Pitch};
use robosoccer_model::{BallSpec, Pose2, Xy};

use crate::Limits;

/// A robot within this many metres of where one was is the same one.
const SAME_ROBOT: f32 = 0.5;
/// Seconds over which an opponent's velocity is averaged, since its believed place jumps about.
const SMOOTHING: f32 = 1.0;
/// A ball that stays within this many metres is going nowhere.
const NOWHERE: f32 = 0.25;
/// The share of its top speed that a robot averages on its way to the ball.
const CRUISING: f32 = 0.85;
/// A robot can play a ball that is this near its centre, in metres.
const REACH: f32 = 0.15;
/// Seconds between the places on a rolling ball's way that are tried for meeting it.
const MEETING_STEP: f32 = 0.25;
/// Seconds for which it heeds each shout.
const HEEDING: [(Shout, f32); 2] = [(Shout::Here, 6.0), (Shout::Mine, 0.8)];

/// The match as one robot believes it to be, new on each camera frame.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Survey {
    /// Where it is.
    pub ground_to_field: Pose2<Ground, Field>,
    /// Where it may be.
    pub limits: Limits,
    /// The ball, if it is known.
    pub ball: Option<Moving>,
    /// Where the ball was last believed to be, however long ago.
    pub last_ball: Xy<Field>,
    /// Seconds for which the ball has gone nowhere in play.
    pub ball_still_for: f32,
    /// Whether the ball has yet to leave the circle after a kick-off, so that it can't go straight in.
    pub is_kick_off: bool,
    /// The robot itself, and then the team-mates that can play.
    pub team: Vec<Player>,
    /// The opponents.
    pub opponents: Vec<Moving>,
    ball_lay: Xy<Field>,
    /// What team-mates have shouted, with each one's number and the seconds for which it still counts.
    shouts: Vec<(Shout, u8, f32)>,
}

/// A robot of the team.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Player {
    /// Its number, unless it has only been seen.
    pub number: Option<u8>,
    /// Where it is.
    pub position: Xy<Field>,
    /// Whether it stays in goal.
    pub keeps_goal: bool,
}

impl Player {
    /// Whether it is the robot that `earlier` was. One with no number is known by its place.
    pub fn is(&self, earlier: &Self) -> bool {
        self.number == earlier.number
            && (self.number.is_some() || self.position.distance(earlier.position) < SAME_ROBOT)
    }
}

/// The ball, or an opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct Moving {
    /// Where it is.
    pub position: Xy<Field>,
    /// Its velocity.
    pub velocity: Xy<Field>,
}

impl Moving {
    /// Where a ball is after rolling for `seconds`, which may be infinite.
    pub fn rolled(&self, spec: &BallSpec, seconds: f32) -> Xy<Field> {
        self.position + spec.roll(self.velocity, seconds).0
    }

    /// Where a robot with this top speed can first meet a ball, and in how many seconds.
    pub fn meeting(&self, spec: &BallSpec, robot: Xy<Field>, top_speed: f32) -> (Xy<Field>, f32) {
        let walk = |place: Xy<Field>| (place.distance(robot) - REACH).max(0.0) / (CRUISING * top_speed);
        let rolling = self.velocity.length() / spec.rolling_deceleration;
        let times = (0..100u8).map(|step| f32::from(step) * MEETING_STEP).take_while(|&seconds| seconds < rolling);
        let mut places = times.map(|seconds| (self.rolled(spec, seconds), seconds));
        places.find(|&(place, seconds)| walk(place) <= seconds).unwrap_or_else(|| {
            let rest = self.rolled(spec, f32::INFINITY);
            (rest, walk(rest).max(rolling))
        })
    }
}

impl Survey {
    /// The team-mate that has lately shouted this.
    pub fn shouter(&self, shout: Shout) -> Option<&Player> {
        let &(_, number, _) = self.shouts.iter().rfind(|heard| heard.0 == shout)?;
        self.mates().iter().find(|mate| mate.number == Some(number))
    }

    pub(crate) fn listen(&mut self, radio: &Radio, seconds: f32) {
        self.shouts.retain_mut(|(.., left)| {
            *left -= seconds;
            *left > 0.0
        });
        self.shouts.extend(HEEDING.into_iter().filter_map(|(shout, lasts)| Some((shout, radio.heard(shout)?, lasts))));
    }

    /// Where the robot is.
    pub fn here(&self) -> Xy<Field> {
        self.ground_to_field.position
    }

    /// Whether it stays in goal.
    pub fn keeps_goal(&self) -> bool {
        self.team.first().is_some_and(|own| own.keeps_goal)
    }

    /// The team-mates that can play.
    pub fn mates(&self) -> &[Player] {
        self.team.get(1..).unwrap_or_default()
    }

    pub(crate) fn update(
        &mut self,
        id: RobotId,
        pose: &PoseBelief,
        world: &WorldModel,
        setup: &Match,
        game: &GameState,
        seconds: f32,
    ) {
        let (to_field, pitch) = (game.pitch_to_field(id.team), &setup.league.pitch);
        self.ground_to_field = to_field * pose.estimate.ground_to_pitch;
        self.limits = Limits::new(id, setup, game);
        let moving =
            |ball: Believed| Moving { position: to_field * ball.position, velocity: to_field.turn(ball.velocity) };
        self.ball = world.known_ball().map(moving);
        self.last_ball = world.ball.map_or(Xy::ZERO, |ball| to_field * ball.position);
        self.ball_still_for += seconds;
        if game.phase != Phase::Playing || self.last_ball.distance(self.ball_lay) > NOWHERE {
            (self.ball_lay, self.ball_still_for) = (self.last_ball, 0.0);
        }
        self.is_kick_off = game.kick_off_pending
            || self.is_kick_off && game.phase == Phase::Playing && self.last_ball.length() < 1.5 * pitch.circle_radius;

        self.team.clear();
        self.team.push(Player {
            number: Some(id.number),
            position: self.here(),
            keeps_goal: setup.keeps_goal(id, game),
        });
        self.team.extend(world.mates.iter().filter(|mate| mate.can_play && game.shootout.is_none()).map(|mate| {
            let is_in_goal = !id.is_keeper() && pitch.in_area(game.own_goal(id.team), mate.place.position);
            let keeps_goal = mate.number.map_or(is_in_goal, |number| RobotId { number, ..id }.is_keeper());
            Player { number: mate.number, position: to_field * mate.place.position, keeps_goal }
        }));
        self.follow_opponents(&world.opponents, to_field, setup.gaits[id.team].top_speed.forward, seconds);
    }

    fn follow_opponents(&mut self, seen: &[Believed], to_field: Pose2<Pitch, Field>, top_speed: f32, seconds: f32) {
        let known = self.opponents.len();
        for position in seen.iter().map(|opponent| to_field * opponent.position) {
            let gap = |last: &&Moving| last.position.distance(position);
            let last = self.opponents[..known].iter().min_by(|one, other| gap(one).total_cmp(&gap(other)));
            let velocity = last.filter(|last| gap(last) < SAME_ROBOT).map_or(Xy::ZERO, |last| {
                last.velocity + (position - last.position - last.velocity * seconds) / SMOOTHING.max(seconds)
            });
            self.opponents.push(Moving { position, velocity: velocity.at_most(top_speed) });
        }
        self.opponents.drain(..known);
    }
}
