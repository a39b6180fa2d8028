use std::f32::consts::{PI, TAU};

use robosoccer_core::{Phase, Teams};
use robosoccer_model::Xy;
use robosoccer_referee::{Event, LastTouch};

use super::trial::{Trial, Way, assert_after, idle, no_waiting};

/// At the whistle, with the defenders out of the way of a shot.
fn kick_off(way: Way, rule: bool) -> Trial {
    let mut settings = idle(2);
    settings.rules.kick_off = rule;
    let mut trial = way.play_with(settings, no_waiting);
    trial.reach(Phase::Playing);
    trial.stand(way.theirs(1), way.xy(2.0, -1.0), 0.0);
    trial.stand(way.theirs(2), way.xy(1.0, -1.0), 0.0);
    trial.events.clear();
    trial
}

#[test]
fn an_opponent_is_kept_out_of_the_circle_from_every_side() {
    for way in Way::both_ends() {
        let mut trial = kick_off(way, true);
        trial.stand(way.ours(2), way.xy(-0.75, 0.0), 0.0);
        for (step, robot) in (0..8).zip([way.theirs(1), way.theirs(2)].into_iter().cycle()) {
            trial.stand(robot, Xy::polar(0.3, step as f32 * TAU / 8.0), 0.0);
            trial.run(0.008);
            assert_eq!(trial.latest_events(), [Event::RobotPlaced(robot)]);
            assert!(trial.place_of(robot).position.length() > 0.18 + 0.16);
            trial.assert_nothing_overlaps();
        }
        assert!(trial.game().kick_off_pending);
    }
}

#[test]
fn an_opponent_that_walks_at_the_ball_does_not_get_it() {
    for way in Way::both_ends() {
        let mut trial = kick_off(way, true);
        trial.stand(way.theirs(2), way.xy(0.5, 0.0), way.heading(PI));
        trial.walk(way.theirs(2), 0.3);
        trial.run(3.0);
        assert!(trial.events.contains(&Event::RobotPlaced(way.theirs(2))));
        assert_eq!(trial.last_touch(), LastTouch::Nobody);
    }
}

#[test]
fn the_first_touch_is_recorded_and_opens_the_circle() {
    for way in Way::both_ends() {
        let mut trial = kick_off(way, true);
        trial.walk(way.ours(2), 0.3);
        assert!(trial.until(5.0, |trial| !trial.game().kick_off_pending).is_some());
        assert_eq!(trial.events, [Event::Touch(way.ours(2))]);
        assert_eq!(trial.last_touch(), LastTouch::Robot(way.ours(2)));
        trial.stand(way.theirs(2), way.xy(0.1, 0.3), 0.0);
        trial.run(0.1);
        assert!(!trial.events.contains(&Event::RobotPlaced(way.theirs(2))));
    }
}

#[test]
fn a_team_that_never_kicks_off_loses_the_ball_and_then_the_kick_off() {
    for way in [Way::PLAIN, Way::both_ends().last().unwrap()] {
        let mut trial = way.play_with(idle(1), no_waiting);
        trial.reach(Phase::Playing);
        assert_after(trial.until(11.0, |trial| !trial.game().kick_off_pending), 10.0, 0.02);
        assert!(trial.game().remaining < 590.1, "the clock ran meanwhile");
        assert_after(Some(trial.reach(Phase::Ready)), 20.0, 0.05);
        assert_eq!(trial.game().kick_off, way.team.opponent());
    }
}

#[test]
fn no_goal_comes_straight_from_a_kick_off() {
    for way in Way::both_ends() {
        let mut trial = kick_off(way, true);
        // Off the striker's chest, so that it is touched inside the circle.
        trial.roll(Xy::ZERO, way.xy(-1.0, 0.0));
        assert!(trial.until_event(1.0, |event| matches!(event, Event::Touch(_))).is_some());
        trial.roll(Xy::ZERO, way.xy(3.0, 0.0));
        trial.reach(Phase::Ready);
        assert_eq!(trial.latest_events(), [Event::NoGoal { team: way.team }]);
        assert_eq!((trial.game().score, trial.game().kick_off), (Teams([0, 0]), way.team.opponent()));
    }
}

#[test]
fn a_touch_outside_the_circle_by_either_team_lets_a_goal_count() {
    for (way, robot) in Way::both_ends().flat_map(|way| [(way, way.ours(2)), (way, way.theirs(2))]) {
        let mut trial = kick_off(way, true);
        trial.stand(robot, way.xy(1.0, 1.0), way.heading(0.0));
        trial.roll(way.xy(1.3, 1.0), way.xy(-1.0, 0.0));
        assert!(trial.until_event(1.0, |&event| event == Event::Touch(robot)).is_some());
        trial.roll(way.xy(2.0, 0.0), way.xy(3.0, 0.0));
        trial.reach(Phase::Ready);
        assert_eq!(trial.game().score[way.team], 1);
    }
}

#[test]
fn the_rule_can_be_turned_off() {
    let way = Way::PLAIN;
    let mut trial = kick_off(way, false);
    assert!(!trial.game().kick_off_pending);
    trial.stand(way.theirs(2), way.xy(0.1, 0.3), 0.0);
    trial.roll(Xy::ZERO, way.xy(3.0, 0.0));
    trial.reach(Phase::Ready);
    assert!(matches!(trial.events[..], [Event::Goal { .. }]), "{:?}", trial.events);
}
