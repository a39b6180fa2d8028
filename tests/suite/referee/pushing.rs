use std::f32::consts::PI;

use robosoccer_core::{MatchSettings, PenaltyReason, RobotId};

use super::trial::{Trial, Way};

/// Two robots nose to nose on the pitch's long axis, about to meet at `x`.
fn face_to_face(way: Way, x: f32, ball: [f32; 2], [one, other]: [RobotId; 2]) -> MatchSettings {
    way.start(ball, &[(one, [x - 0.17, 0.0, 0.0]), (other, [x + 0.17, 0.0, PI])])
}

/// Walks these robots forward until one is penalized, and says how long that took.
fn push(way: Way, settings: MatchSettings, walking: &[RobotId]) -> (Trial, Option<f32>) {
    let listed = settings.start.clone().unwrap().robots;
    let mut trial = way.play(settings);
    walking.iter().for_each(|&robot| trial.walk(robot, 0.25));
    let seconds = trial.until(5.0, |trial| {
        // Left to themselves, they might slip past each other.
        if trial.clock().every(1.0) && trial.fouls().is_empty() {
            for robot in &listed[..2] {
                let place = robot.ground_to_pitch();
                trial.stand(robot.id(), place.position, place.heading);
            }
        }
        !trial.fouls().is_empty()
    });
    (trial, seconds)
}

#[test]
fn the_robot_that_walks_into_a_still_one_is_penalized() {
    for way in Way::both_ends() {
        let robots = [way.ours(2), way.theirs(2)];
        let (trial, seconds) = push(way, face_to_face(way, 0.0, [0.0, 1.5], robots), &robots[..1]);
        assert_eq!(trial.fouls(), [(way.ours(2), PenaltyReason::Pushing)]);
        assert!(seconds > Some(3.0));
    }
}

#[test]
fn a_robot_that_is_caught_up_from_behind_is_not_the_one_pushing() {
    let (way, [behind, ahead]) = (Way::PLAIN, [2, 3].map(|number| Way::PLAIN.ours(number)));
    let mut trial = way.play(way.start([0.0, 1.5], &[(behind, [-0.15, 0.0, 0.0]), (ahead, [0.15, 0.0, 0.0])]));
    trial.walk(behind, 0.3);
    trial.walk(ahead, 0.05);
    trial.run(5.0);
    assert_eq!(trial.fouls(), [(behind, PenaltyReason::Pushing)]);
}

#[test]
fn each_teams_nearest_robot_may_push_at_the_ball() {
    let robots = [Way::PLAIN.ours(2), Way::PLAIN.theirs(2)];
    let (trial, _) = push(Way::PLAIN, face_to_face(Way::PLAIN, 0.0, [0.0, 0.35], robots), &robots);
    assert_eq!(trial.fouls(), []);
}

#[test]
fn the_second_nearest_may_not() {
    let (way, robots) = (Way::PLAIN, [Way::PLAIN.ours(2), Way::PLAIN.theirs(2)]);
    let mut settings = face_to_face(way, 0.0, [0.0, 0.35], robots);
    let nearer = way.start([0.0, 0.0], &[(way.ours(3), [0.0, 0.55, 0.0])]).start.unwrap().robots;
    settings.start.as_mut().unwrap().robots.extend(nearer);
    let (trial, _) = push(way, settings, &robots);
    assert_eq!(trial.fouls(), [(way.ours(2), PenaltyReason::Pushing)]);
}

#[test]
fn the_keeper_may_push_only_in_its_area() {
    for (way, (x, fouls)) in Way::both_ends().flat_map(|way| [(-2.3, 0), (-1.3, 1)].map(|case| (way, case))) {
        let robots = [way.ours(1), way.theirs(2)];
        let (trial, _) = push(way, face_to_face(way, x, [0.0, 1.5], robots), &robots[..1]);
        assert_eq!(trial.fouls().len(), fouls, "{way:?} at {x}");
    }
}

#[test]
fn the_rule_can_be_turned_off() {
    let robots = [Way::PLAIN.ours(2), Way::PLAIN.theirs(2)];
    let mut settings = face_to_face(Way::PLAIN, 0.0, [0.0, 1.5], robots);
    settings.rules.pushing = false;
    assert_eq!(push(Way::PLAIN, settings, &robots).0.fouls(), []);
}
