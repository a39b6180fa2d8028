use bevy_robosoccer::behavior::Terrain;
use bevy_robosoccer::core::{BodyTier, RuleSwitches};
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::tactics::{Assignment, Limits, PlayState, Role, StateOfPlay};

use super::settings;

#[test]
fn the_play_state_follows_the_play_and_does_not_flicker() {
    let mut play = StateOfPlay::default();
    let mut changes = |head_start: &dyn Fn(u32) -> f32, forward| {
        let changed = (0..240).filter(|&step| {
            let before = play.state;
            play.update(head_start(step), forward, 0.25);
            play.state != before
        });
        (changed.count(), play.state)
    };
    assert_eq!(changes(&|_| 5.0, 0.5), (1, PlayState::Attacking));
    assert_eq!(changes(&|_| -5.0, -0.5), (1, PlayState::Defending));
    assert_eq!(changes(&|_| 0.0, 0.0), (1, PlayState::Contesting));
    // Either of these alone calls for another state than the other does.
    assert_eq!(changes(&|step| [0.5, 2.5][step as usize / 2 % 2], 0.0).0, 0);
}

#[test]
fn every_bot_scores_into_an_empty_goal_in_both_tiers() {
    for bodies in [BodyTier::Articulated, BodyTier::Rigid] {
        for bot in ["roles", "chaser", "emotional"] {
            let mut settings = MatchSettings { bodies, rules: RuleSwitches::default(), ..settings([2.0, 1.0]) };
            settings.home.bot = bot.into();
            let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
            assert!(
                simulation.run_until(70.0, |simulation| simulation.game().score[Team::Home] == 1),
                "{bot} {bodies:?}"
            );
        }
    }
}

#[test]
fn a_team_knows_where_it_is_and_sends_one_robot_to_the_ball() {
    let mut settings = MatchSettings { bodies: BodyTier::Rigid, ..MatchSettings::humanoid() };
    settings.away.bot = "idle".into();
    let mut simulation = Simulation::new(Match::new(settings).unwrap()).unwrap();
    simulation.run_for(6.0);
    let (mut agreed, mut error) = (0, 0.0);
    for _ in 0..20 {
        simulation.run_for(0.5);
        let home = &simulation.robots()[..6];
        let roles: Vec<_> = home.iter().map(|&robot| simulation.get::<Assignment>(robot).role).collect();
        let count = |wanted| roles.iter().filter(|&&role| role == wanted).count();
        agreed += u32::from(roles[0] == Role::Keeper && count(Role::Striker) == 1 && count(Role::Defender) >= 1);
        for &robot in home {
            let believed = simulation.get::<PoseBelief>(robot).estimate.ground_to_pitch.position;
            error += believed.distance(simulation.get::<RobotBody>(robot).now.ground_to_pitch().position) / 120.0;
        }
    }
    assert!(agreed >= 16 && error < 0.05, "{agreed} of 20, and {error} m");
}

#[test]
fn on_the_largest_pitch_a_path_still_goes_round_one_robot() {
    let setup = Match::new(MatchSettings { size: Some(11), ..MatchSettings::humanoid() }).unwrap();
    let limits = Limits::new(RobotId { team: Team::Home, number: 2 }, &setup, &setup.first_state());
    let (from, obstacle, to) = (Xy::new(-12.0, 7.0), Xy::new(-10.5, 7.0), Xy::new(12.0, 7.0));
    let route = Terrain { pitch: &setup.league.pitch, limits, obstacles: &[obstacle] }.route(from, to);
    assert_eq!(route.last(), Some(&to));
    for (&from, &to) in [from].iter().chain(&route).zip(&route) {
        assert!(
            (0..=500).all(|step| (from + (to - from) * (step as f32 / 500.0)).distance(obstacle) > 0.25),
            "{route:?}"
        );
    }
}
