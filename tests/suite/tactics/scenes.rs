//! What the `emotional` bot does with the ball, and in goal.

use std::f32::consts::PI;

use bevy_robosoccer::behavior::{Action, Chooser, Deliberation};
use bevy_robosoccer::model::Xyz;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::referee::Event;
use bevy_robosoccer::tactics::Survey;
use bevy_robosoccer::world::BallBody;
use nalgebra::Vector3;

use super::{away, events, home, of_home, place_of, play, scene};

/// What this robot meant by its first kick.
fn first_action(simulation: &mut Simulation, number: u8) -> Action {
    let kick = Event::Kick(RobotId { team: Team::Home, number });
    assert!(simulation.run_until(15.0, |simulation| events(simulation).contains(&kick)));
    of_home::<Deliberation>(simulation, number).choice.unwrap().action
}

#[test]
fn it_shoots_past_a_keeper_from_near_the_goal() {
    let mut simulation = play(scene(&[home(2, [0.6, 0.0, 0.0]), away(1, [2.55, 0.15, PI])], [1.6, 0.1]));
    assert_eq!(first_action(&mut simulation, 2), Action::Shoot);
    assert!(simulation.run_until(4.0, |simulation| simulation.game().score[Team::Home] == 1));
}

#[test]
fn alone_and_out_of_range_it_dribbles() {
    let mut simulation = play(scene(&[home(2, [-2.0, 1.0, 0.0])], [-1.5, 1.0]));
    assert_eq!(first_action(&mut simulation, 2), Action::Dribble);
    assert!(simulation.run_until(40.0, |simulation| simulation.game().score[Team::Home] == 1));
}

#[test]
fn it_passes_to_a_free_team_mate_who_takes_the_ball() {
    let robots =
        [home(2, [-2.0, -0.8, 0.0]), home(3, [0.1, 0.7, -2.5]), home(4, [-1.8, 0.9, 0.0]), away(2, [-0.3, -0.9, PI])];
    let receiver = RobotId { team: Team::Home, number: 3 };
    let is_received = |event: &Event| [Event::Touch(receiver), Event::Kick(receiver)].contains(event);
    let is_completed = |&seed: &u64| {
        let mut simulation = play(MatchSettings { seed, ..scene(&robots, [-1.3, -0.8]) });
        first_action(&mut simulation, 2) == Action::Pass
            && simulation.run_until(10.0, |simulation| events(simulation).iter().any(is_received))
    };
    let completed = (0..5).filter(is_completed).count();
    assert!(completed >= 4, "{completed}");
}

#[test]
fn a_team_with_much_or_little_fear_plays_long() {
    let robots = [home(2, [-0.4, 0.0, 0.0]), away(1, [2.55, 0.0, PI]), away(2, [1.2, 0.9, PI])];
    let mut simulation = play(scene(&robots, [0.2, 0.0]));
    simulation.run_for(1.0);
    let (setup, game, survey) = (simulation.setup(), simulation.game(), of_home::<Survey>(&simulation, 2));
    let [daring, calm, afraid] = [0.2, 0.45, 0.8].map(|fear| {
        let chooser = Chooser { setup, game, team: Team::Home, survey, ball: survey.last_ball, fear, doubt: 0.0 };
        let scores = chooser.choose(None).1;
        [Action::Shoot, Action::Clear].map(|action| scores.of(action).unwrap() - scores.of(Action::Dribble).unwrap())
    });
    for stirred in [daring, afraid] {
        assert!(stirred[0] > calm[0] + 0.05 && stirred[1] > calm[1] + 0.03, "{stirred:?}, {calm:?}");
    }
}

#[test]
fn the_keeper_covers_the_angle_and_clears_a_ball_in_its_area() {
    let mut simulation = play(scene(&[home(1, [-2.5, -0.2, 0.0])], [-1.5, 1.0]));
    simulation.run_for(8.0);
    let (keeper, goal) = (place_of(&simulation, 1), Xy::new(-2.7, 0.0));
    assert!(((keeper - goal).angle() - (Xy::new(-1.5, 1.0) - goal).angle()).abs() < 0.35, "{keeper:?}");

    let ball = simulation.ball();
    simulation.place(|placer| placer.place_ball(ball, Xy::new(-2.1, 0.3)));
    assert_eq!(first_action(&mut simulation, 1), Action::Clear);
    simulation.run_for(3.0);
    assert!(simulation.get::<BallBody>(ball).now.position.x > -1.5);
}

#[test]
fn the_keeper_stops_most_shots_to_either_side_that_beat_an_idle_one() {
    let conceded = |bot: &str| {
        let shots = [-0.3, -0.25, 0.25, 0.3].into_iter().cycle().zip(0..16).filter(|&(y, seed)| {
            let mut settings = scene(&[home(1, [-2.4, 0.0, 0.0])], [-1.0, 0.0]);
            (settings.home.bot, settings.seed) = (bot.into(), seed);
            let mut simulation = play(settings);
            simulation.run_for(4.0);
            let (ball, velocity) = (simulation.ball(), Vector3::new(-1.7, y, 0.0).normalize() * 1.3);
            simulation.place(|placer| placer.launch_ball(ball, Xyz::new(-1.0, 0.0, 0.0), velocity));
            simulation.run_until(4.0, |simulation| simulation.game().score[Team::Away] == 1)
        });
        shots.count()
    };
    assert_eq!(conceded("idle"), 16);
    assert!(conceded("emotional") <= 6);
}

#[test]
fn an_easier_team_takes_longer_to_its_first_kick() {
    let seconds = ["hard", "normal", "easy"].map(|difficulty| {
        let mut settings = scene(&[home(2, [-0.5, 0.0, 0.0])], [1.2, 0.0]);
        settings.home.difficulty = difficulty.into();
        let mut simulation = play(settings);
        first_action(&mut simulation, 2);
        simulation.clock().seconds()
    });
    assert!(seconds[0] < seconds[1] && seconds[1] + 1.0 < seconds[2], "{seconds:?}");
}

#[test]
fn the_default_team_beats_the_chaser() {
    let mut settings = MatchSettings { half: Some(150.0), ..MatchSettings::default() };
    settings.away.bot = "chaser".into();
    let mut simulation = play(settings);
    simulation.run_to_end();
    assert!(simulation.game().score[Team::Home] > simulation.game().score[Team::Away], "{:?}", simulation.game().score);
}

#[test]
fn a_robot_that_comes_from_the_wrong_side_to_a_ball_that_has_long_lain_still_plays_it_forward() {
    let mut simulation = play(scene(&[home(2, [2.4, -1.0, PI])], [-0.5, -0.5]));
    first_action(&mut simulation, 2);
    simulation.run_for(3.0);
    assert!(simulation.get::<BallBody>(simulation.ball()).now.position.x > 0.0);
}

#[test]
fn the_trace_has_each_robots_fear_and_role() {
    let folder = crate::folder::Folder::new();
    folder.prints(
        "sim --size 2 --half 2 --set home.personality=cautious --set away.personality=reckless --trace t.jsonl",
    );
    let frames = crate::folder::json_lines(&folder.read("t.jsonl"));
    let [keeper, _, _, last] = [0, 1, 2, 3].map(|robot| &frames.last().unwrap()["robots"][robot]["tactics"]);
    assert_eq!(keeper["role"], "keeper");
    assert!(keeper["fear"].as_f64().unwrap() > last["fear"].as_f64().unwrap() + 0.1, "{keeper} and {last}");
}
