use bevy_ecs::prelude::Messages;
use robosoccer_core::{MatchSettings, Phase, Team, Teams};
use robosoccer_model::{MAX_TEAM_SIZE, Xy, wrap_angle};
use robosoccer_referee::{Event, LastTouch, MatchEvent};

use super::trial::{Trial, Way, assert_after, assert_near, idle, no_waiting, with_figures};

#[test]
fn a_match_goes_through_the_states_of_two_halves() {
    let mut trial = Trial::new(with_figures(MatchSettings { half: Some(1.0), ..idle(1) }, |_| {}));
    for (half, team) in [(1, Team::Home), (2, Team::Away)] {
        assert_eq!((trial.game().phase, trial.game().half), (Phase::Initial, half));
        trial.reach(Phase::Ready);
        assert_after(Some(trial.reach(Phase::Set)), 2.0, 0.01);
        assert_after(Some(trial.reach(Phase::Playing)), 1.0, 0.01);
        assert_eq!(trial.latest_events(), [Event::KickOff { team }]);
        assert_eq!(trial.game().remaining, 1.0, "the clock runs only in play");
        assert_after(trial.until(2.0, |trial| trial.game().phase != Phase::Playing), 1.0, 0.001);
        assert_eq!(trial.latest_events(), [if half == 1 { Event::HalfTime } else { Event::FullTime }]);
    }
    trial.run(1.0);
    assert_eq!((trial.game().phase, trial.game().score, trial.game().shootout), (Phase::Finished, Teams([0, 0]), None));
}

#[test]
fn teams_change_ends_at_half_time() {
    let mut trial = Trial::new(with_figures(MatchSettings { half: Some(0.1), ..idle(1) }, no_waiting));
    for x in [-2.54, 2.54] {
        trial.reach(Phase::Set);
        assert_near(trial.place_of(Way::PLAIN.ours(1)).position, Xy::new(x, 0.0), 0.05);
        assert_near(trial.place_of(Way::PLAIN.theirs(1)).position, Xy::new(-x, 0.0), 0.05);
        trial.reach(Phase::Playing);
    }
}

#[test]
fn teams_of_every_size_line_up_lawfully() {
    for (way, size) in Way::both_ends().flat_map(|way| [1, 2, 4, MAX_TEAM_SIZE].map(|size| (way, size))) {
        let mut trial = way.play_with(idle(size), no_waiting);
        trial.reach(Phase::Set);
        trial.assert_nothing_overlaps();
        assert_eq!(trial.ball_at(), Xy::ZERO);
        assert_eq!(trial.count(|event| matches!(event, Event::RobotPlaced(_))), 2 * usize::from(size));
        assert_eq!(trial.count(|event| matches!(event, Event::BallPlaced { .. })), 1);
        for robot in trial.setup().roster() {
            let (place, own) = (trial.place_of(robot), trial.game().own_goal(robot.team));
            assert!(place.position.x * own.sign() > 0.16, "{robot} is not in its own half, {way:?}");
            assert_eq!(trial.setup().league.pitch.in_area(own, place.position), robot.is_keeper(), "{robot}");
            assert!(wrap_angle(place.heading - (-own.sign()).acos()).abs() < 0.01, "{robot} faces away");
            assert!(robot.team == way.team || place.position.length() > 0.18 + 0.16, "{robot} is in the circle");
        }
        if size > 1 {
            assert_near(trial.place_of(way.ours(2)).position, way.xy(-0.3, 0.0), 0.02);
        }
    }
}

#[test]
fn a_start_is_in_play_at_once() {
    let mut settings = Way::PLAIN.start([1.0, 1.0], &[(Way::PLAIN.theirs(2), [0.0, 0.0, 0.0])]);
    settings.start.as_mut().unwrap().last_touch = Some(Team::Away);
    let mut trial = Way::PLAIN.play(settings);
    assert_eq!((trial.game().phase, trial.game().kick_off_pending), (Phase::Playing, false));
    trial.run(1.0);
    assert_eq!((trial.last_touch(), &trial.events[..]), (LastTouch::Team(Team::Away), &[][..]));
    assert!((trial.game().remaining - 599.0).abs() < 0.001);
}

#[test]
fn the_clock_keeps_time_in_the_longest_half() {
    let settings = MatchSettings { half: Some(86_400.0), tick: Some(0.001), ..Way::PLAIN.start([0.0, 0.0], &[]) };
    let mut trial = Way::PLAIN.play(settings);
    trial.run(1.0);
    assert!((trial.game().remaining - 86_399.0).abs() < 0.05, "{}", trial.game().remaining);
}

#[test]
fn events_go_out_as_messages_that_name_their_match() {
    let mut trial = Way::PLAIN.play_with(idle(1), no_waiting);
    trial.reach(Phase::Playing);
    let messages = trial.world().resource::<Messages<MatchEvent>>();
    let sent: Vec<_> = messages.get_cursor().read(messages).copied().collect();
    assert_eq!(sent.iter().map(|message| message.event).collect::<Vec<_>>(), trial.events);
    assert_eq!(sent.last().map(|last| (last.in_match, last.seconds)), Some((trial.entity(), trial.clock().seconds())));
}
