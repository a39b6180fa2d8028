use nalgebra::Vector3;
use robosoccer_core::{MatchSettings, Phase, Teams};
use robosoccer_referee::Event;

use super::trial::Way;

#[test]
fn a_goal_goes_to_the_team_that_attacks_that_end() {
    for (way, speed) in Way::all().flat_map(|way| [0.6, 3.0, 10.0].map(|speed| (way, speed))) {
        let mut settings = way.start([0.0, 0.0], &[]);
        settings.start.as_mut().unwrap().last_touch = Some(way.team.opponent());
        let mut trial = way.play(settings);
        trial.roll(way.xy(2.4, 0.3), way.xy(speed, 0.0));
        trial.reach(Phase::Ready);
        let [Event::Goal { team, ball: [x, y, z] }] = trial.events[..] else { panic!("{:?}", trial.events) };
        assert_eq!(team, way.team);
        assert!(way.xy(x, y).x >= 2.7419 && y.abs() < 0.4 && z < 0.3, "{x} {y} {z}");
        trial.reach(Phase::Playing);
        assert_eq!((trial.game().score[team], trial.game().score[team.opponent()]), (1, 0));
        assert_eq!(trial.latest_events(), [Event::KickOff { team: team.opponent() }]);
    }
}

#[test]
fn a_ball_on_the_line_is_no_goal() {
    for way in Way::both_ends() {
        let mut trial = way.play(way.start([0.0, 0.0], &[]));
        trial.roll(way.xy(2.58, 0.0), way.xy(0.3, 0.0));
        trial.run(2.0);
        assert!(trial.ball_at().x.abs() > 2.71, "its centre is over the line");
        assert_eq!(trial.events, []);
    }
}

#[test]
fn a_ball_wide_or_high_is_no_goal() {
    for (way, (y, z)) in Way::all().flat_map(|way| [(0.5, 0.0), (0.2, 0.45)].map(|miss| (way, miss))) {
        let mut trial = way.play(way.start([0.0, 0.0], &[]));
        let (ball, velocity) = (trial.ball(), Vector3::x() * way.xy(4.0, 0.0).x);
        trial.place(|placer| placer.launch_ball(ball, way.xy(2.5, y).at_height(z), velocity));
        trial.run(0.5);
        assert_eq!((trial.game().score, trial.events[0]), (Teams([0, 0]), Event::BallOut));
    }
}

#[test]
fn a_goal_on_the_last_tick_of_a_half_counts() {
    let way = Way::PLAIN;
    let mut trial = way.play(MatchSettings { half: Some(0.8), ..way.start([0.0, 0.0], &[]) });
    trial.run(0.792);
    trial.roll(way.xy(2.74, 0.0), way.xy(2.0, 0.0));
    trial.run(0.008);
    assert!(matches!(trial.events[..], [Event::Goal { .. }, Event::HalfTime]), "{:?}", trial.events);
    assert_eq!((trial.game().score, trial.game().half), (Teams([1, 0]), 2));
}
