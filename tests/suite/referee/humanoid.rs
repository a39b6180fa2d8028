//! The humanoid league's restarts and fouls, on the pitch of 18 by 12 metres.

use std::f32::consts::PI;

use robosoccer_core::{BodyTier, Intent, MatchSettings, PenaltyReason, RestartKind, RobotId, Shoot, Team};
use robosoccer_model::RuleFigures;
use robosoccer_referee::Event;

use super::trial::{Trial, Way, assert_after, assert_near};

fn start(way: Way, ball: [f32; 2], robots: &[(RobotId, [f32; 3])]) -> MatchSettings {
    let mut settings = MatchSettings { start: way.start(ball, robots).start, ..MatchSettings::humanoid() };
    (settings.home.bot, settings.away.bot) = ("idle".into(), "idle".into());
    settings
}

fn rigid(settings: MatchSettings) -> MatchSettings {
    MatchSettings { bodies: BodyTier::Rigid, ..settings }
}

fn restart(trial: &Trial) -> Option<(RestartKind, Team)> {
    trial.game().restart.map(|restart| (restart.kind, restart.team))
}

#[test]
fn a_ball_that_goes_out_is_the_other_teams_kick_in_goal_kick_or_corner() {
    let cases = [
        ([2.0, 5.9], [0.0, 1.0], RestartKind::KickIn, [2.0, 6.0]),
        ([8.9, 3.0], [1.0, 0.0], RestartKind::GoalKick, [8.1, 0.0]),
        ([-8.9, 3.0], [-1.0, 0.0], RestartKind::Corner, [-9.0, 6.0]),
    ];
    for (way, (from, velocity, kind, spot)) in Way::all().flat_map(|way| cases.map(|case| (way, case))) {
        let mut settings = start(way, from, &[]);
        settings.start.as_mut().unwrap().last_touch = Some(way.team);
        let mut trial = way.play(settings);
        trial.roll(way.xy(from[0], from[1]), way.xy(velocity[0], velocity[1]));
        trial.run(1.0);
        assert_eq!(restart(&trial), Some((kind, way.team.opponent())), "{way:?}");
        assert_near(trial.ball_at(), way.xy(spot[0], spot[1]), 0.001);
        assert_eq!(trial.count(|event| matches!(event, Event::Restart { .. })), 1);
    }
}

fn kick_in(way: Way) -> Trial {
    let robots = [(way.ours(2), [2.5, 5.5, 2.0]), (way.theirs(2), [1.2, 6.0, 0.0])];
    let mut settings = rigid(start(way, [2.0, 5.9], &robots));
    settings.start.as_mut().unwrap().last_touch = Some(way.team);
    let mut trial = way.play(settings);
    trial.roll(way.xy(2.0, 5.9), way.xy(0.0, 1.0));
    trial.run(0.5);
    trial
}

#[test]
fn opponents_are_kept_away_until_the_ball_is_dropped_after_fifteen_seconds() {
    for way in Way::both_ends() {
        let mut trial = kick_in(way);
        assert_near(trial.place_of(way.theirs(2)).position, way.xy(1.2, 6.0), 0.02);
        assert!(trial.place_of(way.ours(2)).position.distance(trial.ball_at()) > 1.3);
        assert_eq!(trial.count(|event| matches!(event, Event::RobotPlaced(_))), 1);
        assert_after(trial.until_event(20.0, |event| *event == Event::DropBall), 14.7, 0.3);
        assert_eq!(restart(&trial), None);
    }
}

#[test]
fn taking_a_restart_ends_it() {
    let (way, mut trial) = (Way::PLAIN, kick_in(Way::PLAIN));
    trial.command(way.theirs(2), Intent { shoot: Some(Shoot { direction: 0.0, power: 0.5 }), ..Intent::default() });
    trial.until_event(10.0, |event| matches!(event, Event::Kick(_))).unwrap();
    trial.run(0.2);
    assert_eq!(restart(&trial), None);
}

#[test]
fn the_fourth_robot_in_its_own_area_is_sent_off() {
    for way in Way::both_ends() {
        let inside =
            [(way.ours(1), [-8.7, 0.0, 0.0]), (way.ours(3), [-8.0, 1.0, 0.0]), (way.ours(4), [-8.0, -1.0, 0.0])];
        let others = [(way.ours(2), [-6.8, 2.0, PI]), (way.theirs(2), [-8.0, -2.0, 0.0])];
        let mut trial = way.play(rigid(start(way, [0.0, 0.0], &[&inside[..], &others].concat())));
        assert_eq!(trial.until_foul(1.0), None);
        trial.walk(way.ours(2), 0.4);
        trial.until_foul(4.0).unwrap();
        assert_eq!(trial.fouls(), [(way.ours(2), PenaltyReason::IllegalDefender)]);
    }
}

#[test]
fn three_at_the_ball_are_a_crowd_only_when_an_opponent_is_there() {
    let way = Way::PLAIN;
    let ours = [(way.ours(2), [-0.5, 0.0, 0.0]), (way.ours(3), [0.0, 0.6, 0.0]), (way.ours(4), [0.0, -0.7, 0.0])];
    let mut trial = way.play(rigid(start(way, [0.0, 0.0], &[&ours[..], &[(way.theirs(2), [3.0, 0.0, PI])]].concat())));
    assert_eq!(trial.until_foul(3.0), None);
    trial.stand(way.theirs(2), way.xy(0.6, 0.0), PI);
    trial.run(3.0);
    assert_eq!(trial.fouls(), [(way.ours(4), PenaltyReason::Crowding)]);
}

#[test]
fn a_robot_that_stays_down_is_sent_off_and_a_keeper_gets_longer() {
    let way = Way::PLAIN;
    let robots = [(way.ours(1), [-8.0, 0.0, 0.0]), (way.ours(2), [3.0, 3.0, 0.0])];
    let quicker = |figures: &mut RuleFigures| {
        figures.fouls.iter_mut().for_each(|fouls| (fouls.down, fouls.keeper_down) = (1.5, 3.0))
    };
    let mut trial = way.play_with(start(way, [0.0, 0.0], &robots), quicker);
    for (robot, _) in robots {
        trial.command(robot, Intent { block: Some(robosoccer_core::Block::Left), ..Intent::default() });
    }
    assert_after(trial.until_foul(5.0), 2.0, 0.4);
    assert_after(trial.until_foul(5.0), 1.5, 0.1);
    assert_eq!(trial.fouls(), [way.ours(2), way.ours(1)].map(|robot| (robot, PenaltyReason::StayingDown)));
}

#[test]
fn knocking_an_opponent_over_away_from_the_ball_gives_a_free_kick() {
    for (ball, is_foul) in [([4.0, 4.0], true), ([0.3, 0.6], false)] {
        let way = Way::PLAIN;
        let mut trial =
            way.play(start(way, ball, &[(way.ours(2), [-1.0, 0.0, 0.0]), (way.theirs(2), [0.0, 0.0, 0.0])]));
        trial.walk(way.ours(2), 0.6);
        trial.until(4.0, |trial| !trial.get::<robosoccer_world::Contacts>(trial.entity()).robots.is_empty()).unwrap();
        // A bump alone may not fell it.
        trial.nudge(way.theirs(2), way.xy(5.0, 0.0));
        trial.run(1.5);
        assert_eq!(trial.fouls(), Vec::from_iter(is_foul.then_some((way.ours(2), PenaltyReason::Charging))));
        assert_eq!(restart(&trial), is_foul.then_some((RestartKind::FreeKick, way.team.opponent())));
    }
}

#[test]
fn offside_is_called_only_when_it_is_switched_on() {
    for (is_on, defender, is_called) in [(true, 3.0, true), (true, 6.0, false), (false, 3.0, false)] {
        let way = Way::PLAIN;
        let ours = [(way.ours(2), [1.0, 0.0, 0.0]), (way.ours(3), [5.0, 0.0, PI])];
        let theirs = [(way.theirs(1), [8.5, 0.0, PI]), (way.theirs(2), [defender, 3.0, PI])];
        let mut settings = rigid(start(way, [0.0, 2.0], &[ours, theirs].concat()));
        settings.rules.offside = is_on;
        let mut trial = way.play(settings);
        for (from, velocity) in [(1.4, -1.5), (4.6, 1.5)] {
            trial.roll(way.xy(from, 0.0), way.xy(velocity, 0.0));
            trial.run(0.6);
        }
        assert_eq!(trial.count(|event| matches!(event, Event::Touch(_))), 2);
        assert_eq!(restart(&trial), is_called.then_some((RestartKind::Offside, way.team.opponent())));
    }
}
