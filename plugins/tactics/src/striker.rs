//! Which robot goes for the ball. Each robot judges the whole team by the same rule, and so they agree.

use robosoccer_core::{Match, Shout, Team};
use robosoccer_model::frame::Field;
use robosoccer_model::{PitchSpec, Xy};

use crate::{Moving, Player, Survey};

/// The robot that is going for the ball counts as this many seconds sooner, and each lower number as this many.
const INCUMBENCY: f32 = 0.45;
const SENIORITY: f32 = 0.1;
/// Where two are within this many metres of the ball, each may think that it is the one, so neither counts as that.
const CROWDED: f32 = 0.45;
/// Seconds that it costs to be on the wrong side of the ball.
const WRONG_SIDE: f32 = 1.2;
/// Seconds for which another robot must be the better choice before it takes over.
const DWELL: f32 = 0.2;
/// A ball this near the own area is the keeper's: a robot that went round it would step inside. In metres.
const AREA_MARGIN: f32 = 0.15;
/// A robot that has come no nearer by this many metres in this many seconds is not coming. A person may be driving it.
const HEADWAY: (f32, f32) = (0.15, 3.5);
/// One that is at the ball gets this many seconds to move it this many metres.
const AT_THE_BALL: (f32, f32) = (9.0, 0.3);

/// One robot's running opinion of who goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Election {
    /// The one that goes. It is none while the ball is unknown, or while no robot may go for it.
    pub chosen: Option<Player>,
    outdone_for: f32,
    /// Where the ball lies, the nearest that the chosen robot has been to it, and the seconds since either changed.
    watch: (Xy<Field>, f32, f32),
    /// Those that have been given their chance since the ball last moved.
    passed_over: Vec<Player>,
}

impl Election {
    pub fn update(&mut self, survey: &Survey, setup: &Match, team: Team, seconds: f32) {
        let Some(ball) = survey.ball.filter(|_| !survey.limits.circle_is_closed()) else {
            self.chosen = None;
            return;
        };
        if let Some(&claimant) = survey.shouter(Shout::Mine) {
            (self.chosen, self.watch.2) = (Some(claimant), 0.0);
            return;
        }
        let (pitch, spec, top_speed) = (&setup.league.pitch, &setup.league.ball, setup.gaits[team].top_speed.forward);
        let incumbent = self.chosen.and_then(|chosen| survey.team.iter().find(|player| player.is(&chosen)));
        let keeper = survey.team.iter().find(|player| player.keeps_goal);
        let margin = AREA_MARGIN * if incumbent.is_some_and(|player| player.keeps_goal) { 1.7 } else { 1.0 };
        let is_keepers = keeper.is_some() && is_near_area(ball.rolled(spec, f32::INFINITY), pitch, margin);
        let is_near = |player: &&Player| player.position.distance(ball.position) < CROWDED;
        let is_crowded = survey.team.iter().filter(|player| !player.keeps_goal).filter(is_near).count() > 1;
        self.watch_headway(incumbent, &ball, survey, seconds, setup.tactics[team].difficulty.reaction);

        let cost = |player: &Player| {
            let (place, seconds) = ball.meeting(spec, player.position, top_speed);
            let to_goal = (Xy::new(pitch.length / 2.0, 0.0) - place).direction();
            let wrong_side = (1.0 - (place - player.position).direction().dot(to_goal)) / 2.0;
            let lead = if incumbent == Some(player) && !is_crowded { INCUMBENCY } else { 0.0 };
            seconds
                + WRONG_SIDE * wrong_side
                + SENIORITY * f32::from(player.number.or(survey.team[0].number).unwrap_or(0))
                - lead
        };
        let willing = survey.team.iter().filter(|player| !self.is_passed_over(player));
        let candidates = willing.filter(|player| !player.keeps_goal).map(|player| (player, cost(player)));
        let nearest = candidates.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(player, _)| player);
        // Where outfield robots may enter the area, the keeper leaves its goal only for a ball that it is the first at.
        let is_first = |keeper: &Player| nearest.is_none_or(|other| cost(keeper) < cost(other));
        let is_keepers = is_keepers && (setup.league.rules.fouls.is_none() || keeper.is_some_and(is_first));
        let best = if is_keepers { keeper } else { nearest };
        self.outdone_for = if best == incumbent { 0.0 } else { self.outdone_for + seconds };
        self.chosen = incumbent.copied();
        if best != incumbent && (incumbent.is_none() || self.outdone_for > DWELL) {
            (self.chosen, self.watch) = (best.copied(), (self.watch.0, f32::INFINITY, 0.0));
        }
    }

    fn is_passed_over(&self, player: &Player) -> bool {
        self.passed_over.iter().any(|passed| player.is(passed))
    }

    fn watch_headway(&mut self, chosen: Option<&Player>, ball: &Moving, survey: &Survey, seconds: f32, reaction: f32) {
        let range = chosen.map_or(0.0, |player| player.position.distance(ball.position));
        let (lay, nearest, waited) = &mut self.watch;
        *waited += seconds;
        if lay.distance(ball.position) > AT_THE_BALL.1 {
            self.watch = (ball.position, range, 0.0);
            self.passed_over.clear();
        } else if range < *nearest - HEADWAY.0 {
            (*nearest, *waited) = (range, 0.0);
        } else if *waited > reaction + if range < CROWDED { AT_THE_BALL.0 } else { HEADWAY.1 } {
            *waited = 0.0;
            self.passed_over.extend(chosen.filter(|player| !player.keeps_goal).copied());
        }
        if survey.team.iter().all(|player| player.keeps_goal || self.is_passed_over(player)) {
            self.passed_over.clear();
        }
    }
}

fn is_near_area(ball: Xy<Field>, pitch: &PitchSpec, margin: f32) -> bool {
    ball.x < pitch.area_depth + margin - pitch.length / 2.0 && ball.y.abs() < pitch.area_width / 2.0 + margin
}
