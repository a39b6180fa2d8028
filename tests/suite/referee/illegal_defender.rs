use std::f32::consts::{FRAC_PI_2, PI};

use robosoccer_core::PenaltyReason;

use super::trial::Way;

#[test]
fn an_outfield_robot_in_its_own_area_or_goal_is_penalized() {
    for (way, [x, y]) in Way::all().flat_map(|way| [[-2.1, 0.6], [-2.6, 0.0], [-2.8, 0.1]].map(|spot| (way, spot))) {
        let mut trial = way.play(way.start([0.0, 0.0], &[(way.ours(2), [x, y, 0.0])]));
        trial.run(0.1);
        assert_eq!(trial.fouls(), [(way.ours(2), PenaltyReason::IllegalDefender)]);
    }
}

#[test]
fn the_keeper_an_attacker_and_a_defender_just_outside_are_not() {
    for way in Way::all() {
        let robots = [
            (way.ours(1), [-2.5, 0.0, 0.0]),
            (way.theirs(2), [-2.3, -0.4, 0.0]),
            (way.ours(2), [-2.0, 0.3, 0.0]),
            (way.ours(3), [-2.4, 0.7, 0.0]),
        ];
        let mut trial = way.play(way.start([0.0, 0.0], &robots));
        trial.run(0.2);
        assert_eq!(trial.fouls(), []);
    }
}

#[test]
fn a_robot_that_walks_in_is_penalized() {
    let way = Way::PLAIN;
    let mut trial = way.play(way.start([0.0, 0.0], &[(way.ours(2), [-1.9, 0.0, PI])]));
    trial.walk(way.ours(2), 0.3);
    assert!(trial.until_foul(3.0).is_some());
}

#[test]
fn a_robot_that_is_pushed_in_is_excused_until_it_has_left() {
    for way in Way::both_ends() {
        let (defender, attacker) = (way.ours(2), way.theirs(2));
        let robots = [(defender, [-2.03, 0.0, FRAC_PI_2]), (attacker, [-1.75, 0.0, PI])];
        let mut trial = way.play(way.start([0.0, 1.0], &robots));
        trial.walk(attacker, 0.3);
        let inside = trial.until(3.0, |trial| {
            trial.nudge(attacker, way.xy(-0.1, 0.0));
            trial.place_of(defender).position.x.abs() > 2.08
        });
        trial.walk(attacker, 0.0);
        trial.stand(attacker, way.xy(0.0, 0.0), 0.0);
        trial.run(1.0);
        assert!(inside.is_some());
        assert_eq!(trial.fouls(), []);
        for x in [-1.5, -2.3] {
            trial.stand(defender, way.xy(x, 0.0), 0.0);
            trial.run(0.6);
        }
        assert_eq!(trial.fouls(), [(defender, PenaltyReason::IllegalDefender)]);
    }
}

#[test]
fn the_rule_can_be_turned_off() {
    let mut settings = Way::PLAIN.start([0.0, 0.0], &[(Way::PLAIN.ours(2), [-2.4, 0.0, 0.0])]);
    settings.rules.illegal_defender = false;
    let mut trial = Way::PLAIN.play(settings);
    trial.run(0.5);
    assert_eq!(trial.events, []);
}
