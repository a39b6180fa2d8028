use robosoccer_core::Team;
use robosoccer_referee::Event;

use super::trial::{Trial, Way, assert_near};

/// Rolls the ball out from near a line, and checks where it is put back.
#[track_caller]
fn check(last_touch: fn(Team) -> Option<Team>, from: [f32; 2], velocity: [f32; 2], back: [f32; 2]) {
    for way in Way::all() {
        let mut settings = way.start([0.0, 0.0], &[]);
        settings.start.as_mut().unwrap().last_touch = last_touch(way.team);
        let mut trial = way.play(settings);
        trial.roll(way.xy(from[0], from[1]), way.xy(velocity[0], velocity[1]));
        trial.run(1.0);
        assert_near(trial.ball_at(), way.xy(back[0], back[1]), 0.001);
        assert_put_back_once(&trial);
    }
}

#[track_caller]
fn assert_put_back_once(trial: &Trial) {
    let [Event::BallOut, Event::BallPlaced { position: [x, y, _] }] = trial.events[..] else {
        panic!("{:?}", trial.events)
    };
    assert!((x - trial.ball_at().x).hypot(y - trial.ball_at().y) < 0.001);
}

#[test]
fn over_a_side_line_it_goes_a_metre_toward_the_goal_of_the_last_toucher() {
    check(Some, [0.5, 1.7], [0.0, 1.0], [-0.5, 1.4]);
    check(Some, [2.6, 1.7], [0.0, 1.0], [1.6, 1.4]);
}

#[test]
fn it_stays_a_metre_from_the_end() {
    check(Some, [-2.0, 1.7], [0.0, 1.0], [-1.7, 1.4]);
    check(|_| None, [2.5, 1.7], [0.0, 1.0], [1.7, 1.4]);
}

#[test]
fn over_an_end_line_from_an_attacker_it_goes_to_halfway() {
    check(Some, [2.6, 0.8], [1.0, 0.0], [0.0, 1.4]);
}

#[test]
fn over_an_end_line_from_a_defender_it_goes_a_metre_from_that_end() {
    check(Some, [-2.6, 0.8], [-1.0, 0.0], [-1.7, 1.4]);
}

#[test]
fn a_ball_that_nobody_touched_costs_neither_team() {
    check(|_| None, [0.5, 1.7], [0.0, 1.0], [0.5, 1.4]);
    check(|_| None, [2.6, 0.8], [1.0, 0.0], [0.0, 1.4]);
}

#[test]
fn a_ball_that_overhangs_a_line_is_in() {
    for (way, ball) in Way::all().flat_map(|way| [[0.5, 1.84], [2.74, 1.0]].map(|ball| (way, ball))) {
        let mut trial = way.play(way.start(ball, &[]));
        trial.run(0.1);
        assert_eq!(trial.events, []);
    }
}

#[test]
fn it_is_not_put_inside_a_robot() {
    for way in Way::all() {
        let mut trial = way.play(way.start([0.5, 1.9], &[(way.ours(2), [0.5, 1.4, 0.0])]));
        trial.run(0.5);
        assert_put_back_once(&trial);
        trial.assert_nothing_overlaps();
        assert_near(trial.ball_at(), way.xy(0.5, 1.4), 0.35);
    }
}

#[test]
fn the_rule_can_be_turned_off() {
    let mut settings = Way::PLAIN.start([0.5, 1.9], &[]);
    settings.rules.ball_out = false;
    let mut trial = Way::PLAIN.play(settings);
    trial.run(1.0);
    assert_eq!(trial.events, []);
}
