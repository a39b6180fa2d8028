//! The built-in bots.

use std::f32::consts::PI;

use bevy_robosoccer::core::RuleSwitches;
use bevy_robosoccer::prelude::*;

use crate::lone::{Lone, robot, settings};

#[test]
fn a_chaser_finds_the_ball_and_the_far_goal_from_anywhere() {
    for (pose, ball) in [([0.0, 0.0, 0.0], [1.0, 0.3]), ([2.0, 0.5, PI], [0.8, -0.8]), ([-1.0, -1.0, 2.5], [-0.5, 1.0])]
    {
        let mut settings = MatchSettings { rules: RuleSwitches::default(), ..settings(pose, ball) };
        settings.home.bot = "chaser".into();
        let mut lone = Lone::with(settings);
        lone.until(90.0, |lone| lone.0.game().score.0 != [0, 0]);
        assert_eq!(lone.0.game().score.0, [1, 0], "from {pose:?}");
    }
}

#[test]
fn a_chaser_keeper_saves_shots_that_beat_an_idle_one() {
    let conceded = |keeper: &str| {
        let shots = [-0.22, -0.18, 0.18, 0.22].into_iter().filter(|&y| {
            let mut settings = settings([0.0; 3], [0.6, y]);
            settings.away.bot = keeper.into();
            let start = settings.start.as_mut().unwrap();
            start.robots = vec![robot(Team::Away, 1, [2.5, 0.0, PI])];
            start.ball.velocity = [1.4, 0.0, 0.0];
            Lone::with(settings).until(4.0, |lone| lone.0.game().score[Team::Home] > 0)
        });
        shots.count()
    };
    assert_eq!(conceded("idle"), 4);
    assert!(conceded("chaser") <= 1);
}

#[test]
fn chasers_beat_idlers_and_their_keeper_stays_home() {
    let mut settings = MatchSettings { half: Some(90.0), ..MatchSettings::default() };
    (settings.home.bot, settings.away.bot) = ("chaser".into(), "idle".into());
    let mut keeper = Lone::with(settings);
    assert!(keeper.until(300.0, |keeper| {
        let game = keeper.0.game();
        let depth = keeper.place().position.x * game.own_goal(Team::Home).sign();
        assert!(game.phase != Phase::Playing || depth > 1.0, "the keeper is at {:?}", keeper.place());
        game.phase == Phase::Finished
    }));
    let [chasers, idlers] = keeper.0.game().score.0;
    assert!(chasers >= idlers + 2, "{chasers} to {idlers}");
}
