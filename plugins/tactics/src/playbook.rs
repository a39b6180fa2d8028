//! The strategy and the role layers of BehRobot: the play state, and the places that it gives the roles.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Clock, GameState, InMatch, Match, Percepts, PoseBelief, RobotId, Team};
use robosoccer_model::frame::Field;
use robosoccer_model::{MAX_TEAM_SIZE, Xy};

use crate::Role::{Defender, Forward, Midfielder};
use crate::regions::away;
use crate::{Assignment, PERIOD, Region, Role, StateOfPlay, Survey};

/// Lengths here are in kicks. One is this share of the robot's longest, and no more than this share of the pitch.
const KICK: (f32, f32) = (0.9, 0.42);
/// A place is this far from either goal, from the ball, from another place and from the lines.
const FROM_GOAL: f32 = 0.32;
const FROM_BALL: f32 = 0.19;
const FROM_MATE: f32 = 0.2;
const FROM_LINES: f32 = 0.1;
const RADIUS: f32 = 0.03;
/// By the end of the match, each goal that the team is behind counts as this many seconds of a head start.
const URGENCY: f32 = 1.5;
/// The head start of a team that has a restart or a kick-off, in seconds.
const DEAD_BALL: f32 = 10.0;

/// A role, how far it is from the ball toward the far goal or, below zero, the own one, and how far to the open side.
type Post = (Role, f32, f32);
const POSTS: [Post; MAX_TEAM_SIZE as usize] = [
    (Defender, -1.0, 0.0),
    (Forward, 0.9, 0.14),
    (Midfielder, -0.25, 0.05),
    (Forward, 0.8, -0.3),
    (Defender, -0.65, 0.2),
    (Midfielder, 0.3, 0.45),
    (Forward, 1.8, 0.1),
    (Defender, -1.0, -0.35),
    (Defender, -1.9, 0.05),
    (Midfielder, 0.1, -0.45),
    (Forward, 1.6, -0.35),
];
/// For each play state, the order in which a team fills them.
const ORDERS: [[usize; MAX_TEAM_SIZE as usize]; 3] =
    [[0, 2, 1, 4, 8, 7, 3, 5, 9, 6, 10], [0, 1, 2, 3, 4, 6, 8, 5, 7, 9, 10], [1, 0, 2, 3, 6, 5, 8, 10, 4, 9, 7]];

/// A bot asks for a play state and for roles that follow it with `#[require(Playbook)]`.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
#[require(PoseBelief, Survey, Assignment)]
pub struct Playbook {
    /// How it takes the team to stand.
    pub play: StateOfPlay,
    /// Seconds until the next reckoning.
    wait: f32,
}

pub(crate) fn plan(
    mut robots: Query<((&mut Playbook, &mut Assignment), (&Survey, &Percepts), (&RobotId, &InMatch))>,
    matches: Query<(&Match, &Clock, &GameState)>,
) -> Result {
    for ((mut playbook, mut assignment), (survey, percepts), (id, in_match)) in &mut robots {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game) = matches.get(in_match.0)?;
        playbook.wait -= clock.period(setup.robot.camera.period);
        if playbook.wait <= 0.0 {
            playbook.wait += PERIOD;
            let (pitch, head_start) = (&setup.league.pitch, head_start(survey, setup, game, id.team));
            playbook.play.update(head_start, 2.0 * survey.last_ball.x / pitch.length, PERIOD);
            let order = &ORDERS[playbook.play.state as usize];
            assignment
                .share_regions(survey, pitch, PERIOD, |side, count| regions(&order[..count], side, survey, setup));
        }
    }
    Ok(())
}

fn head_start(survey: &Survey, setup: &Match, game: &GameState, team: Team) -> f32 {
    if let Some(waiting) = Team::BOTH.into_iter().find(|&team| game.must_wait(team)) {
        return if waiting == team { -DEAD_BALL } else { DEAD_BALL };
    }
    let seconds = |robot: Xy<Field>| robot.distance(survey.last_ball) / setup.gaits[team].top_speed.forward;
    let ours = survey.team.iter().map(|player| seconds(player.position)).fold(DEAD_BALL, f32::min);
    let theirs = survey.opponents.iter().map(|opponent| seconds(opponent.position)).fold(DEAD_BALL, f32::min);
    let played = ((f32::from(game.half) - game.remaining / setup.half()) / 2.0).clamp(0.0, 1.0);
    theirs - ours - URGENCY * played * (game.lead(team) as f32).clamp(-2.0, 2.0)
}

fn regions(posts: &[usize], open_side: f32, survey: &Survey, setup: &Match) -> Vec<(Role, Region)> {
    let (pitch, spec) = (&setup.league.pitch, &setup.league.ball);
    let kick = (KICK.0 * setup.motions.kick.measured.range[2]).min(KICK.1 * pitch.length);
    let ball = survey.ball.map_or(survey.last_ball, |ball| ball.rolled(spec, f32::INFINITY));
    let [end, side] = [pitch.length, pitch.width].map(|size| size / 2.0 - FROM_LINES * kick);
    let mut regions: Vec<(Role, Region)> = Vec::new();
    for (role, ahead, aside) in posts.iter().map(|&post| POSTS[post]) {
        let to_goal = Xy::new((pitch.length / 2.0).copysign(ahead), 0.0) - ball;
        let room = (to_goal.length() - FROM_GOAL * kick).max(if ahead < 0.0 { to_goal.length() / 2.0 } else { 0.0 });
        let across = to_goal.direction().left() * ahead.signum() * open_side;
        let mut centre = ball + to_goal.direction() * (ahead.abs() * kick).min(room) + across * (aside * kick);
        // Each push may undo another, so they take turns.
        for _ in 0..3 {
            centre = regions.iter().fold(centre, |centre, (_, other)| away(centre, other.centre, FROM_MATE * kick));
            centre = away(centre, ball, FROM_BALL * kick);
            centre = survey
                .limits
                .nearest(Xy::new(centre.x.clamp(-end, end), centre.y.clamp(-side, side)), 2.0 * RADIUS * kick);
        }
        regions.push((role, Region { centre, radius: RADIUS * kick }));
    }
    regions
}
