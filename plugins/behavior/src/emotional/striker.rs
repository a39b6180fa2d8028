//! The robot that goes for the ball: it meets it, chooses what to do, and does it.

use rand::RngExt;
use robosoccer_core::{BallEstimate, Intent, Look, Random, Shoot, SkillStatus, Walk, random_stream};
use robosoccer_model::frame::Field;
use robosoccer_model::{Kick, Xy, wrap_angle};
use robosoccer_tactics::Moving;

use super::Outlook;
use crate::basics::reaction::Reaction;
use crate::basics::steering::{Steering, Trip, standing};
use crate::{Action, Choice, Chooser, Scores};

/// Its own sighting is of the team's ball within this many metres, and this share of its range more.
const SAME_BALL: (f32, f32) = (0.4, 0.3);
/// It chooses from this near the ball, in metres, and every so many seconds.
const CHOOSING: (f32, f32) = (1.2, 0.3);
/// Nearer than this, in metres, the shot does the walking, until the ball is this far off.
const SHOOTING_RANGE: (f32, f32) = (0.55, 0.75);
/// It heads for this far short of the ball, in metres.
const RUN_UP: f32 = 0.25;
/// A ball that comes this fast, in m/s, within this many seconds, and passes this near, in metres, is one to receive.
const RECEIVING: (f32, f32, f32) = (0.3, 1.2, 0.3);
/// Its body stops a ball that passes this near, in metres. It steps across at this speed for each metre.
const BODY: (f32, f32) = (0.09, 4.0);
/// It turns this share of a kick's tolerance beyond its aim.
const OVERSHOOT: f32 = 0.8;
/// After looking round for this many seconds, it kicks however unsure it is.
const LOOKING: f32 = 1.5;
/// It gives up a shot that has brought it this near to where it may not be, in metres.
const MARGIN: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Striker {
    /// The team's.
    pub fear: f32,
    /// All that lasts only while it goes for the ball.
    run: Run,
    has_played: bool,
    random: Option<Random>,
}

#[derive(Clone, Debug, Default)]
struct Run {
    choice: Option<Choice>,
    scores: Scores,
    until_choice: f32,
    setting_off: Reaction,
    going_in: Reaction,
    is_close: bool,
    /// Seconds spent on looking round.
    looked: f32,
    /// How far its aim is off for this kick, in radians.
    misjudged: Option<f32>,
    /// How far beyond its aim it turns, in radians.
    overshoot: f32,
}

impl Striker {
    /// A robot with the ball under its chin can't see it, and plays it whatever the team believes.
    pub fn is_committed(&self, now: &Outlook) -> bool {
        now.report.has_ball && self.run.choice.is_some()
    }

    /// Forgets its run unless it has played on this frame.
    pub fn end_frame(&mut self) {
        if !std::mem::take(&mut self.has_played) {
            self.run = Run::default();
        }
    }

    pub fn thoughts(&self) -> (Option<Choice>, Scores) {
        (self.run.choice, self.run.scores)
    }

    /// Plays the team's ball, or with none, the one under its chin.
    pub fn play(&mut self, ball: Option<Moving>, steering: &mut Steering, now: &Outlook) -> Intent {
        self.has_played = true;
        if now.report.shoot == SkillStatus::Succeeded {
            self.run = Run::default();
        }
        let Some(ball) = ball else {
            return self.shot(now).unwrap_or_default();
        };
        let (here, to_field) = (now.survey.here(), now.survey.ground_to_field);
        let seen = now.own_ball.filter(|own| {
            (to_field * own.position).distance(ball.position) < SAME_BALL.0 + SAME_BALL.1 * own.position.length()
        });
        let near = seen.filter(|own| own.position.length() < SHOOTING_RANGE.1);
        let ball = near
            .map_or(ball, |own| Moving { position: to_field * own.position, velocity: to_field.turn(own.velocity) });
        if is_going_in(&ball, now) {
            return Intent { look: Some(Look::Ball), ..standing() };
        }
        let meeting = now.meeting(&ball);
        self.consider(meeting, now);
        let reaction = if now.survey.keeps_goal() { now.difficulty.keeper.reaction } else { now.difficulty.reaction };
        if !self.run.setting_off.after(reaction, true, now.seconds) {
            return standing();
        }
        let range = if self.run.is_close { SHOOTING_RANGE.1 } else { SHOOTING_RANGE.0 };
        self.run.is_close = near.is_some()
            && !is_behind_mate(ball.position, now)
            && here.distance(meeting).max(here.distance(ball.position)) < range;
        let goes_in = self.run.going_in.after(reaction, self.run.is_close, now.seconds);
        if let Some(receiving) = seen.and_then(|own| receive(own, now)) {
            return receiving;
        }
        let shot = self.shot(now).filter(|_| self.run.is_close && now.survey.limits.allow(here, MARGIN));
        if let Some(shot) = shot {
            return if goes_in { shot } else { standing() };
        }
        let facing = (ball.position - here).angle();
        let trip = Trip { is_to_ball: true, ..Trip::to(self.run_up(meeting, &ball, now), facing) };
        Intent { look: seen.filter(|own| own.velocity != Xy::ZERO).map(|_| Look::Ball), ..steering.go(trip, now) }
    }

    fn consider(&mut self, ball: Xy<Field>, now: &Outlook) {
        self.run.until_choice -= now.seconds;
        if self.run.until_choice > 0.0 || ball.distance(now.survey.here()) > CHOOSING.0 {
            return;
        }
        let chooser = Chooser {
            setup: now.setup,
            game: now.game,
            team: now.id.team,
            survey: now.survey,
            ball,
            fear: self.fear,
            doubt: if self.run.looked < LOOKING { now.pose.estimate.heading_spread } else { 0.0 },
        };
        (self.run.choice, self.run.scores) = chooser.choose(self.run.choice);
        self.run.until_choice = CHOOSING.1;
    }

    fn shot(&mut self, now: &Outlook) -> Option<Intent> {
        let choice = self.run.choice?;
        if choice.action == Action::Look {
            self.run.looked += now.seconds;
            return Some(Intent { look: Some(Look::Around), ..standing() });
        }
        let random = self.random.get_or_insert_with(|| random_stream(now.setup.settings.seed, now.id, "misjudgement"));
        let misjudged =
            self.run.misjudged.get_or_insert_with(|| random.random_range(-1.0..1.0) * now.difficulty.misjudgement);
        let motion = now.setup.motions.nearest_kick(choice.kick).1;
        let direction = wrap_angle(choice.direction + *misjudged - now.survey.ground_to_field.heading);
        // A kick goes off as soon as it is within its tolerance, which is short of the aim on the side that it comes from.
        let to_turn = wrap_angle(direction - motion.direction);
        if matches!(choice.kick, Kick::Paw(_) | Kick::Swipe(_)) {
            // These wait longer for the ball's spot than for their aim.
            self.run.overshoot = 0.0;
        } else if to_turn.abs() > OVERSHOOT * motion.aim_tolerance / 2.0 {
            self.run.overshoot = (OVERSHOOT * motion.aim_tolerance).copysign(to_turn);
        }
        let (direction, power) = (direction + self.run.overshoot, motion.measured.power_for(choice.range));
        Some(Intent { shoot: Some(Shoot { direction, power }), kick: choice.kick, ..Intent::default() })
    }

    /// Where to head for: into a rolling ball's way, or short of a still one on the side that the kick needs.
    fn run_up(&self, meeting: Xy<Field>, ball: &Moving, now: &Outlook) -> Xy<Field> {
        let approach = (meeting - now.survey.here()).angle();
        if ball.rolled(&now.setup.league.ball, f32::INFINITY).distance(meeting) > RUN_UP {
            return meeting;
        }
        let facing = self.run.choice.map_or((now.far_goal() - meeting).angle(), |choice| {
            let direction = now.setup.motions.nearest_kick(choice.kick).1.direction;
            if choice.kick.is_controlled() { approach } else { choice.direction - direction }
        });
        meeting - Xy::polar(RUN_UP, approach + wrap_angle(facing - approach).clamp(-1.5, 1.5))
    }
}

/// Steps into the way of a ball that is coming, and leaves one that it is too late for to the grab, which blocks it.
fn receive(ball: BallEstimate, now: &Outlook) -> Option<Intent> {
    let (seconds, aside) = ball.arrival().filter(|_| ball.velocity.x < -RECEIVING.0)?;
    let is_lawful = now.survey.limits.allow(now.survey.ground_to_field * Xy::new(0.0, aside), 3.0 * MARGIN);
    (seconds < RECEIVING.1 && aside.abs() < RECEIVING.2 && is_lawful).then(|| Intent {
        grab: seconds < RECEIVING.1 / 2.0 && aside.abs() > BODY.0,
        walk: Some(Walk::new(0.0, BODY.1 * aside, 0.0)),
        look: Some(Look::Ball),
        ..Intent::default()
    })
}

/// Whether the ball is rolling into the far goal from behind the robot, which had best leave it.
fn is_going_in(ball: &Moving, now: &Outlook) -> bool {
    let travel = ball.rolled(&now.setup.league.ball, f32::INFINITY) - ball.position;
    let share = (now.far_goal().x - ball.position.x) / travel.x;
    (0.0..1.0).contains(&share)
        && (ball.position.y + travel.y * share).abs() < now.pitch.goal_width / 2.0
        && ball.position.x + RUN_UP < now.survey.here().x
}

/// A shot walks straight at the ball, and would push a team-mate that stood between.
fn is_behind_mate(ball: Xy<Field>, now: &Outlook) -> bool {
    let (here, way) = (now.survey.here(), (ball - now.survey.here()).direction());
    now.survey.mates().iter().map(|mate| mate.position - here).any(|mate| {
        (0.0..ball.distance(here) - BODY.0).contains(&mate.dot(way)) && mate.dot(way.left()).abs() < 2.0 * BODY.0
    })
}
