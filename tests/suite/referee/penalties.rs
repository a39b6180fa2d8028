use std::f32::consts::FRAC_PI_2;

use nalgebra::UnitQuaternion;
use robosoccer_core::{MatchSettings, PenaltyReason, Phase};
use robosoccer_model::wrap_angle;
use robosoccer_referee::Event;

use super::trial::{Way, assert_after, assert_near, no_waiting};

/// Our number 2 is an illegal defender at once.
fn offending(way: Way) -> MatchSettings {
    way.start([1.0, 1.0], &[(way.ours(2), [-2.4, 0.0, 0.0])])
}

#[test]
fn a_penalty_is_thirty_seconds_off_the_carpet() {
    let (way, mut settings) = (Way::PLAIN, offending(Way::PLAIN));
    settings.rules.stuck = false;
    let mut trial = way.play(settings);
    trial.run(20.0);
    assert_eq!(trial.penalty(way.ours(2)), Some(PenaltyReason::IllegalDefender));
    assert!(trial.place_of(way.ours(2)).position.y.abs() > 2.0 && trial.body(way.ours(2)).now.is_upright());
    assert_after(trial.until(11.0, |trial| trial.penalty(way.ours(2)).is_none()), 10.0, 0.03);
    assert_eq!(trial.latest_events(), [Event::RobotPlaced(way.ours(2))]);
}

#[test]
fn a_penalized_robot_that_gets_onto_the_carpet_is_taken_off_again() {
    let (way, mut trial) = (Way::PLAIN, Way::PLAIN.play(offending(Way::PLAIN)));
    trial.run(0.1);
    trial.stand(way.ours(2), way.xy(0.0, 1.0), 0.0);
    trial.run(0.1);
    assert!(trial.place_of(way.ours(2)).position.y.abs() > 2.0);
    assert_eq!(trial.fouls().len(), 1);
}

#[test]
fn a_robot_comes_back_at_halfway_on_the_side_far_from_the_ball() {
    for way in Way::all() {
        let mut trial = way.play_with(offending(way), |figures| figures.penalty = 0.2);
        trial.run(0.3);
        let place = trial.place_of(way.ours(2));
        assert_near(place.position, way.xy(0.0, -1.65), 0.05);
        assert!(wrap_angle(place.heading - (-place.position).angle()).abs() < 0.05, "it faces in");
    }
}

#[test]
fn robots_that_go_off_and_come_back_together_each_get_a_spot() {
    let way = Way::PLAIN;
    let defenders =
        (2..=7).map(|number| (number, [-2.2 - 0.35 * f32::from(number % 2), 0.3 * f32::from(number / 2) - 0.6]));
    let robots: Vec<_> = defenders.map(|(number, [x, y])| (way.ours(number), [x, y, 0.0])).collect();
    let mut trial = way.play_with(way.start([1.0, 1.0], &robots), |figures| figures.penalty = 0.2);
    for penalized in [true, false] {
        trial.run(0.15);
        trial.assert_nothing_overlaps();
        assert!(robots.iter().all(|&(robot, _)| trial.penalty(robot).is_some() == penalized));
    }
}

#[test]
fn a_penalty_outlasts_a_kick_off_and_runs_only_in_play() {
    let way = Way::PLAIN;
    let mut trial = way.play_with(offending(way), |figures| figures.penalty = 1.0);
    trial.roll(way.xy(2.6, 0.0), way.xy(2.0, 0.0));
    trial.reach(Phase::Ready);
    trial.reach(Phase::Playing);
    assert!(trial.place_of(way.ours(2)).position.y.abs() > 2.1);
    assert_after(trial.until(2.0, |trial| trial.penalty(way.ours(2)).is_none()), 0.93, 0.05);
}

#[test]
fn half_time_ends_a_penalty() {
    let way = Way::PLAIN;
    let mut trial = way.play_with(MatchSettings { half: Some(0.2), ..offending(way) }, no_waiting);
    trial.reach(Phase::Set);
    assert_eq!((trial.fouls().len(), trial.penalty(way.ours(2))), (1, None));
    assert!(trial.place_of(way.ours(2)).position.length() < 1.0);
}

#[test]
fn a_robot_that_stays_off_the_carpet_is_put_back_on_the_pitch() {
    for way in Way::all() {
        let mut trial = way.play_with(offending(way), |figures| figures.pick_up = 0.5);
        trial.stand(way.ours(2), way.xy(-3.17, 0.7), FRAC_PI_2);
        assert_after(trial.until_event(1.0, |&event| event == Event::RobotPlaced(way.ours(2))), 0.5, 0.02);
        trial.run(0.2);
        assert!(trial.place_of(way.ours(2)).position.x.abs() < 2.71);
        assert_eq!(trial.fouls(), []);
    }
}

#[test]
fn a_robot_that_stays_down_is_stood_up_unless_the_stuck_rule_is_off() {
    for stuck in [true, false] {
        let (way, mut settings) = (Way::PLAIN, Way::PLAIN.start([1.0, 1.0], &[(Way::PLAIN.ours(2), [0.0; 3])]));
        settings.rules.stuck = stuck;
        let mut trial = way.play_with(settings, |figures| figures.pick_up = 1.0);
        let (robot, mut fallen) = (trial.robots()[0], trial.body(way.ours(2)).now);
        fallen.trunk_to_pitch.isometry.rotation = UnitQuaternion::from_euler_angles(1.5, 0.0, 0.0);
        let stood = trial.until(1.2, |trial| {
            let stood =
                trial.latest_events() == [Event::RobotPlaced(way.ours(2))] && trial.body(way.ours(2)).now.is_upright();
            trial.place(|placer| placer.pose_robot(robot, &fallen));
            stood
        });
        assert_eq!(stood.is_some_and(|seconds| seconds > 1.0), stuck, "{stood:?}");
    }
}
