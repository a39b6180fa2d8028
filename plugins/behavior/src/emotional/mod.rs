//! The `emotional` bot. Its tactics give each robot a job, and these modules do the jobs.

mod keeper;
mod reaction;
mod search;
mod steering;
mod striker;
mod support;
mod underfoot;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::formation::line_up;
use robosoccer_core::{
    BallBelief, BallEstimate, Clock, GameState, InMatch, Intent, Look, Match, Members, Penalty, Percepts, Phase,
    PoseBelief, Register, RobotId, SkillReport, SkillStatus, Stage, Tick, Walk, WorldModel,
};
use robosoccer_model::frame::Field;
use robosoccer_model::{Difficulty, PitchSpec, Xy};
use robosoccer_tactics::{Assignment, Emotion, Moving, Survey, Tactics};

use crate::{Attention, Choice, Scores};
use keeper::Keeper;
use search::Search;
use steering::{Steering, Trip};
use striker::Striker;
use underfoot::Underfoot;

/// How fast it turns to look for landmarks, in rad/s.
const LOOKING_ROUND: f32 = 1.2;
/// It stops this far behind its kick-off place, in metres, so that its doubt does not put it over a line.
const KICK_OFF_MARGIN: f32 = 0.08;

pub(crate) fn plugin(app: &mut App) {
    app.register_bot::<Emotional>("emotional")
        .add_systems(Tick, decide.in_set(Stage::Decide).after(crate::chaser::decide));
}

/// Plays by its map, its role and its team's fear. Each robot decides from its own beliefs: no command crosses the radio.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
#[require(Tactics, Deliberation)]
pub struct Emotional {
    attention: Option<Attention>,
    steering: Steering,
    keeper: Keeper,
    striker: Striker,
    search: Search,
    underfoot: Underfoot,
}

/// What an [`Emotional`] robot has in mind, for those who watch it.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Deliberation {
    /// The corners of the path that it is on.
    pub path: Vec<Xy<Field>>,
    /// What it means to do with the ball, if it is going for it.
    pub choice: Option<Choice>,
    /// The scores that it chose by.
    pub scores: Scores,
}

/// What a robot knows on one camera frame.
struct Outlook<'a> {
    id: RobotId,
    setup: &'a Match,
    game: &'a GameState,
    pitch: &'a PitchSpec,
    difficulty: &'a Difficulty,
    survey: &'a Survey,
    assignment: &'a Assignment,
    fear: f32,
    pose: &'a PoseBelief,
    own_ball: Option<BallEstimate>,
    report: &'a SkillReport,
    seconds: f32,
}

impl Outlook<'_> {
    /// Where the robot can first meet a ball.
    fn meeting(&self, ball: &Moving) -> Xy<Field> {
        ball.meeting(&self.setup.league.ball, self.survey.here(), self.setup.gaits[self.id.team].top_speed.forward).0
    }

    fn far_goal(&self) -> Xy<Field> {
        Xy::new(self.pitch.length / 2.0, 0.0)
    }
}

fn decide(
    mut robots: Query<(
        (&mut Emotional, &mut Deliberation, &mut Intent),
        (&PoseBelief, &WorldModel, &BallBelief, &Percepts, &SkillReport, &Penalty),
        (&Survey, &Emotion, &Assignment),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState, &Members)>,
    penalties: Query<(&RobotId, &Penalty)>,
) -> Result {
    for ((mut bot, mut thoughts, mut intent), beliefs, (survey, emotion, assignment), (&id, in_match)) in &mut robots {
        let (pose, world, ball, percepts, report, penalty) = beliefs;
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game, members) = matches.get(in_match.0)?;
        let now = Outlook {
            id,
            setup,
            game,
            pitch: &setup.league.pitch,
            difficulty: &setup.tactics[id.team].difficulty,
            survey,
            assignment,
            fear: emotion.fear,
            pose,
            own_ball: ball.0,
            report,
            seconds: clock.period(setup.robot.camera.period),
        };
        let attention = bot.attention.get_or_insert_with(|| Attention::new(now.pitch, &setup.robot));
        let look = attention.look(pose, world, percepts, now.seconds);
        let is_walking_in = game.is_walking_in(&setup.settings);
        let walking = |walk, look| Intent { walk: Some(walk), look: Some(look), ..Intent::default() };
        let wanted = if penalty.0.is_some() || !(game.phase == Phase::Playing || is_walking_in) {
            walking(Walk::default(), Look::Around)
        } else if pose.wants_closer_look && !report.has_ball {
            walking(Walk::new(0.0, 0.0, LOOKING_ROUND), look)
        } else if is_walking_in {
            // The referee announces penalties to all.
            let playing = penalties.iter_many(members.robots()).matched().filter(|(_, penalty)| penalty.0.is_none());
            Intent { look: Some(Look::Around), ..bot.walk_in(&now, &playing.map(|(&id, _)| id).collect::<Vec<_>>()) }
        } else {
            bot.play(&now)
        };
        *intent = Intent { look: wanted.look.or(Some(look)), ..wanted };
        bot.striker.end_frame();
        thoughts.path.splice(.., bot.steering.corners().iter().copied().filter(|_| intent.path.is_some()));
        (thoughts.choice, thoughts.scores) = bot.striker.thoughts();
    }
    Ok(())
}

impl Emotional {
    fn walk_in(&mut self, now: &Outlook, playing: &[RobotId]) -> Intent {
        let place = line_up(now.setup, now.game, playing).into_iter().find(|&(id, _)| id == now.id);
        let margin = Xy::new(if now.id.is_keeper() { 0.0 } else { KICK_OFF_MARGIN }, 0.0);
        let to_field = now.game.pitch_to_field(now.id.team);
        place.map_or_else(Intent::default, |(_, place)| {
            self.steering.go(Trip::to(to_field * place.position - margin, 0.0), now)
        })
    }

    fn play(&mut self, now: &Outlook) -> Intent {
        let keeps_goal = now.survey.keeps_goal();
        if let Some(save) = self.keeper.save(now).filter(|_| keeps_goal) {
            return save;
        }
        if self.striker.is_committed(now) {
            return self.striker.play(None, &mut self.steering, now);
        }
        // A shot that is under way takes its eyes off the ball, and steps back for itself if it must.
        if let Some(stepping_off) = self.underfoot.step_off(now).filter(|_| now.report.shoot != SkillStatus::Running) {
            return stepping_off;
        }
        let searching = self.search.update(now, &mut self.steering);
        match now.survey.ball {
            Some(ball) if now.assignment.goes_for_ball => self.striker.play(Some(ball), &mut self.steering, now),
            _ if keeps_goal => keeper::guard(&mut self.steering, now),
            Some(ball) => support::hold_region(&ball, &mut self.steering, now),
            None => searching,
        }
    }
}
