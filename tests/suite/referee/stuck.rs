use std::f32::consts::{FRAC_PI_2, PI};

use nalgebra::Vector3;
use robosoccer_core::Phase;
use robosoccer_model::{RuleFigures, Xy};
use robosoccer_referee::Event;

use super::trial::{Way, assert_after, assert_near};

fn impatient(figures: &mut RuleFigures) {
    (figures.stuck_robot, figures.stuck_game) = (1.0, 2.0);
}

#[test]
fn a_ball_wedged_at_a_post_costs_the_robot_its_place_and_then_brings_a_kick_off() {
    for way in Way::all() {
        let robots = [(way.ours(2), [2.47, 0.42, 0.0]), (way.theirs(2), [1.5, 0.0, 0.0])];
        let mut trial = way.play_with(way.start([2.637, 0.42], &robots), impatient);
        assert_after(trial.until_event(2.0, |&event| event == Event::StuckRobot(way.ours(2))), 1.0, 0.02);
        assert_near(trial.place_of(way.ours(2)).position, way.xy(0.0, -1.65), 0.05);
        assert_after(Some(trial.reach(Phase::Ready)), 1.0, 0.02);
        assert_eq!(trial.latest_events(), [Event::StuckGame]);
        assert_eq!(trial.count(|event| matches!(event, Event::RobotPlaced(_))), 1);
    }
}

#[test]
fn a_crowd_that_presses_on_the_ball_does_not_stall_the_match() {
    let way = Way::PLAIN;
    let robots = [
        (way.ours(2), [0.7, 0.0, 0.0]),
        (way.theirs(2), [1.3, 0.0, PI]),
        (way.ours(3), [1.0, -0.3, FRAC_PI_2]),
        (way.theirs(3), [1.0, 0.3, -FRAC_PI_2]),
    ];
    let mut trial = way.play_with(way.start([1.0, 0.0], &robots), impatient);
    robots.iter().for_each(|&(robot, _)| trial.walk(robot, 0.2));
    let freed = trial
        .until(2.1, |trial| trial.game().phase == Phase::Ready || trial.ball_at().distance(way.xy(1.0, 0.0)) > 0.3);
    assert!(freed.is_some());
}

#[test]
fn a_ball_that_drifts_and_then_jiggles_is_freed_in_thirty_seconds() {
    let mut trial = Way::PLAIN.play(Way::PLAIN.start([1.0, 0.0], &[]));
    trial.run(0.1);
    // It stays near the edge of the circle round where it first lay, and crosses that edge late.
    let seconds = trial.until(35.0, |trial| {
        let seconds = trial.clock().seconds() as f32;
        trial.roll(Xy::new(1.2 + 0.14 * seconds / 30.0, 0.05 * seconds.sin()), Xy::ZERO);
        trial.game().phase == Phase::Ready
    });
    assert_after(seconds, 30.25, 0.3);
}

#[test]
fn a_ball_that_keeps_going_somewhere_is_not_stuck() {
    let mut trial = Way::PLAIN.play_with(Way::PLAIN.start([0.0, 0.0], &[]), impatient);
    trial.roll(Xy::new(-2.5, 0.0), Xy::new(1.7, 0.0));
    trial.run(5.0);
    assert_eq!(trial.events, []);
}

#[test]
fn a_keeper_is_taken_from_its_goal_only_if_it_is_at_the_ball() {
    for (way, (x, moved)) in Way::both_ends().flat_map(|way| [(-2.2, 1), (-1.7, 2)].map(|case| (way, case))) {
        let robots = [(way.ours(1), [-2.5, 0.0, 0.0]), (way.ours(2), [1.0, 0.0, 0.0])];
        let mut trial = way.play_with(way.start([x, 0.0], &robots), impatient);
        trial.run(1.1);
        assert_eq!(trial.events, [Event::StuckRobot(way.ours(moved)), Event::RobotPlaced(way.ours(moved))]);
    }
}

#[test]
fn a_ball_on_the_roof_of_a_net_or_off_the_carpet_does_not_stall_the_match() {
    for way in Way::all() {
        for (ball_out, x, y, z) in [(true, 2.737, 0.1, 0.372), (false, 2.9, 0.1, 0.38), (false, 1.0, 2.2, 0.0)] {
            let mut settings = way.start([0.0, 0.0], &[]);
            settings.rules.ball_out = ball_out;
            let mut trial = way.play_with(settings, impatient);
            let ball = trial.ball();
            trial.place(|placer| placer.launch_ball(ball, way.xy(x, y).at_height(z), Vector3::zeros()));
            assert!(trial.until_event(3.0, |event| matches!(event, Event::StuckGame | Event::BallOut)).is_some());
            assert_eq!(trial.game().score.0, [0, 0]);
        }
    }
}

#[test]
fn the_rule_can_be_turned_off() {
    let mut settings = Way::PLAIN.start([0.3, 0.0], &[(Way::PLAIN.ours(2), [0.0; 3])]);
    settings.rules.stuck = false;
    let mut trial = Way::PLAIN.play_with(settings, impatient);
    trial.run(3.0);
    assert_eq!(trial.events, []);
}
