//! Where things belong when play starts. The referee and the robots both know it.

use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{GoalColor, Hand, MAX_TEAM_SIZE, Pose2, Xy};

use crate::{GameState, Match, Restart, RestartKind, RobotId, Team};

/// Metres that a striker has between it and the ball, beyond what it takes up.
const RUN_UP: f32 = 0.02;
/// Metres between the other team's striker and the nearest that it may come.
const STAND_OFF: f32 = 0.3;
/// The other outfield robots, in a team that attacks +x, as shares of half the pitch's length and width.
const SUPPORT: [(f32, f32); MAX_TEAM_SIZE as usize - 2] = [
    (-0.4, 0.35),
    (-0.55, -0.25),
    (-0.2, -0.5),
    (-0.15, 0.6),
    (-0.65, 0.5),
    (-0.65, -0.6),
    (-0.4, -0.75),
    (-0.4, 0.75),
    (-0.6, 0.1),
];

/// Where the ball goes for a kick-off or a shoot-out attempt.
pub fn ball_mark(setup: &Match, game: &GameState) -> Xy<Pitch> {
    match game.shootout {
        None => Xy::ZERO,
        Some(_) => Xy::new(setup.league.pitch.length / 2.0 - setup.league.rules.shootout_mark, 0.0),
    }
}

/// Where a ball is put back that left the pitch here, over the nearest line, at some cost to the team that touched it last.
pub fn throw_in(setup: &Match, game: &GameState, ball: Xy<Pitch>, put_out_by: Option<Team>) -> Xy<Pitch> {
    let (pitch, figures) = (&setup.league.pitch, &setup.league.rules);
    if figures.restarts.is_some() {
        return restart_for(setup, game, ball, put_out_by).spot;
    }
    let (end, side) = (pitch.length / 2.0, pitch.width / 2.0);
    let (own_goal, furthest) = (put_out_by.map(|team| game.own_goal(team)), end - figures.throw_in_setback);
    let x = if ball.x.abs() - end > ball.y.abs() - side {
        let defended = own_goal.filter(|&goal| goal == GoalColor::at(ball.x));
        defended.map_or(0.0, |goal| goal.sign() * furthest)
    } else {
        (ball.x + own_goal.map_or(0.0, GoalColor::sign) * figures.throw_in_setback).clamp(-furthest, furthest)
    };
    Xy::new(x, Hand::at(ball.y).sign() * (side - figures.throw_in_inset))
}

/// The restart for such a ball, in a league that gives them. One that nobody touched goes to the team whose half it is in.
pub fn restart_for(setup: &Match, game: &GameState, ball: Xy<Pitch>, put_out_by: Option<Team>) -> Restart {
    let (pitch, goal) = (&setup.league.pitch, GoalColor::at(ball.x));
    let defender = if game.own_goal(Team::Home) == goal { Team::Home } else { Team::Away };
    let (end, side) = (pitch.length / 2.0, pitch.width / 2.0 - setup.league.rules.throw_in_inset);
    let (team, flank) = (put_out_by.map_or(defender, Team::opponent), Hand::at(ball.y).sign() * side);
    let (kind, spot) = match ball.x.abs() - end > ball.y.abs() - pitch.width / 2.0 {
        false => (RestartKind::KickIn, Xy::new(ball.x.clamp(-end, end), flank)),
        true if team == defender => (RestartKind::GoalKick, Xy::new(goal.sign() * (end - pitch.area_depth / 2.0), 0.0)),
        true => (RestartKind::Corner, Xy::new(goal.sign() * (end - setup.league.rules.throw_in_inset), flank)),
    };
    Restart { kind, team, spot }
}

/// The centre and the radius of the circle that a team's trunks must now stay out of, for a kick-off or a restart.
pub fn closed_circle(setup: &Match, game: &GameState, team: Team) -> Option<(Xy<Pitch>, f32)> {
    let restart =
        game.restart.zip(setup.league.rules.restarts).map(|(restart, figures)| (restart.spot, figures.distance));
    game.must_wait(team).then(|| restart.unwrap_or((Xy::ZERO, keep_out_radius(setup))))
}

/// Where each of these robots goes, facing the far goal. A team's first outfield robot is its striker.
pub fn line_up(setup: &Match, game: &GameState, robots: &[RobotId]) -> Vec<(RobotId, Pose2<Ground, Pitch>)> {
    let (end, side) = (setup.league.pitch.length / 2.0, setup.league.pitch.width / 2.0);
    let mut places = Vec::new();
    for team in [game.kick_off, game.kick_off.opponent()] {
        let (forward, kicking) = (game.far_goal(team).sign(), team == game.kick_off);
        let striker = if kicking {
            ball_mark(setup, game).x - span(setup) - setup.league.ball.radius - RUN_UP
        } else {
            -keep_out_radius(setup) - STAND_OFF
        };
        let mut outfield = [Xy::new(striker, 0.0)].into_iter().chain(SUPPORT.map(|(x, y)| Xy::new(x * end, y * side)));
        for &robot in robots.iter().filter(|robot| robot.team == team) {
            let keeps_goal = robot.is_keeper() && !(kicking && game.shootout.is_some());
            let spot = if keeps_goal { Some(Xy::new(setup.robot.reach() - end, 0.0)) } else { outfield.next() };
            places.extend(spot.map(|spot| (robot, Pose2::new(spot * forward, forward.acos()))));
        }
    }
    places
}

/// The radius that a robot takes up in any pose: its limbs can stretch half as far again as it stands.
pub fn span(setup: &Match) -> f32 {
    1.5 * setup.robot.reach()
}

/// How far an opponent's trunk stays from the centre spot, for all of it to be outside the circle.
pub fn keep_out_radius(setup: &Match) -> f32 {
    setup.league.pitch.circle_radius + setup.robot.reach()
}
