//! What every bot that keeps a map does alike: it looks about, gets to places, keeps goal, and searches for a lost ball.

pub mod keeper;
pub mod reaction;
pub mod search;
pub mod steering;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use robosoccer_core::formation::line_up;
use robosoccer_core::{
    BallBelief, BallEstimate, Clock, GameState, InMatch, Intent, Look, Match, Members, Penalty, Percepts, Phase,
    PoseBelief, RobotId, SkillReport, Walk, WorldModel,
};
use robosoccer_model::frame::Field;
use robosoccer_model::{Difficulty, PitchSpec, Xy};
use robosoccer_tactics::{Assignment, Moving, Survey};

use crate::Attention;
use keeper::Keeper;
use search::Search;
use steering::{Steering, Trip};

/// How fast it turns to look for landmarks, in rad/s.
const LOOKING_ROUND: f32 = 1.2;
/// It stops this far behind its kick-off place, in metres, so that its doubt does not put it over a line.
const KICK_OFF_MARGIN: f32 = 0.08;

/// All that one robot senses and believes.
#[derive(QueryData)]
pub struct Mind {
    id: &'static RobotId,
    in_match: &'static InMatch,
    pub percepts: &'static Percepts,
    pose: &'static PoseBelief,
    world: &'static WorldModel,
    ball: &'static BallBelief,
    report: &'static SkillReport,
    penalty: &'static Penalty,
    pub survey: &'static Survey,
    pub assignment: &'static Assignment,
}

/// What the referee announces to all.
#[derive(SystemParam)]
pub struct Announcements<'w, 's> {
    matches: Query<'w, 's, (&'static Match, &'static Clock, &'static GameState, &'static Members)>,
    penalties: Query<'w, 's, (&'static RobotId, &'static Penalty)>,
}

/// What a robot knows on one camera frame.
pub struct Outlook<'a> {
    pub id: RobotId,
    pub setup: &'a Match,
    pub game: &'a GameState,
    pub pitch: &'a PitchSpec,
    pub difficulty: &'a Difficulty,
    pub survey: &'a Survey,
    pub assignment: &'a Assignment,
    pub pose: &'a PoseBelief,
    pub own_ball: Option<BallEstimate>,
    pub report: &'a SkillReport,
    pub seconds: f32,
}

impl Outlook<'_> {
    /// Where the robot can first meet a ball.
    pub fn meeting(&self, ball: &Moving) -> Xy<Field> {
        ball.meeting(&self.setup.league.ball, self.survey.here(), self.setup.gaits[self.id.team].top_speed.forward).0
    }

    pub fn far_goal(&self) -> Xy<Field> {
        Xy::new(self.pitch.length / 2.0, 0.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Basics {
    attention: Option<Attention>,
    pub steering: Steering,
    pub keeper: Keeper,
    pub search: Search,
}

impl Basics {
    /// Takes one camera frame. `play` decides while the ball is in play and the robot knows where it is.
    pub fn decide(
        &mut self,
        mind: &MindItem,
        announced: &Announcements,
        play: impl FnOnce(&mut Self, &Outlook) -> Intent,
    ) -> Result<Intent> {
        let (setup, clock, game, members) = announced.matches.get(mind.in_match.0)?;
        let now = Outlook {
            id: *mind.id,
            setup,
            game,
            pitch: &setup.league.pitch,
            difficulty: &setup.tactics[mind.id.team].difficulty,
            survey: mind.survey,
            assignment: mind.assignment,
            pose: mind.pose,
            own_ball: mind.ball.0,
            report: mind.report,
            seconds: clock.period(setup.robot.camera.period),
        };
        let attention = self.attention.get_or_insert_with(|| Attention::new(now.pitch, &setup.robot));
        let look = attention.look(mind.pose, mind.world, mind.percepts, now.seconds);
        let is_walking_in = game.is_walking_in(&setup.settings);
        let walking = |walk, look| Intent { walk: Some(walk), look: Some(look), ..Intent::default() };
        let wanted = if mind.penalty.0.is_some() || !(game.phase == Phase::Playing || is_walking_in) {
            walking(Walk::default(), Look::Around)
        } else if mind.pose.wants_closer_look && !mind.report.has_ball {
            walking(Walk::new(0.0, 0.0, LOOKING_ROUND), look)
        } else if is_walking_in {
            let playing =
                announced.penalties.iter_many(members.robots()).matched().filter(|(_, penalty)| penalty.0.is_none());
            Intent { look: Some(Look::Around), ..self.walk_in(&now, &playing.map(|(&id, _)| id).collect::<Vec<_>>()) }
        } else {
            play(self, &now)
        };
        Ok(Intent { look: wanted.look.or(Some(look)), ..wanted })
    }

    fn walk_in(&mut self, now: &Outlook, playing: &[RobotId]) -> Intent {
        let place = line_up(now.setup, now.game, playing).into_iter().find(|&(id, _)| id == now.id);
        let margin = Xy::new(if now.id.is_keeper() { 0.0 } else { KICK_OFF_MARGIN }, 0.0);
        let to_field = now.game.pitch_to_field(now.id.team);
        place.map_or_else(Intent::default, |(_, place)| {
            self.steering.go(Trip::to(to_field * place.position - margin, 0.0), now)
        })
    }
}
