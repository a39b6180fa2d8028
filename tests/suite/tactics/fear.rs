//! Fear and its three causes.

use bevy_robosoccer::model::RuleBase;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::tactics::{CautionRisk, Emotion, ball_ownership, danger, safety};

use super::{away, home, of_home, play, scene};

fn caution(minute: f32, lead: f32, opponent: f32) -> f32 {
    CautionRisk::infer(&Match::default().tactics[Team::Home].caution, minute, lead, opponent).caution
}

#[test]
fn two_goals_down_a_team_attacks_in_the_middle_of_the_first_half() {
    assert!(caution(5.0, -2.0, 0.5) < 0.3);
}

#[test]
fn two_goals_down_it_sits_back_around_minute_ten() {
    assert!(caution(10.0, -2.0, 0.5) > 0.6);
    assert!([9.0, 11.0].into_iter().all(|minute| caution(minute, -2.0, 0.5) > 0.5));
}

#[test]
fn two_goals_down_it_goes_all_out_at_minute_nineteen() {
    assert!([0.0, 0.5, 1.0].into_iter().all(|opponent| caution(19.0, -2.0, opponent) == 0.0));
}

#[test]
fn caution_is_smooth_bounded_and_no_lower_against_a_stronger_opponent() {
    let rules = RuleBase::load(&DataFiles::default()).unwrap();
    for (step, lead) in (0..=200).flat_map(|step| (-9..=9).map(move |lead| (step as f32, lead as f32))) {
        let infer = |minute, opponent| CautionRisk::infer(&rules, minute, lead, opponent);
        let here = infer(step / 10.0, 0.3);
        assert!((here.firings.iter().map(|rule| rule.strength).sum::<f32>() - 1.0).abs() < 1e-5);
        assert!((0.0..=1.0001).contains(&here.caution));
        assert!((infer(step / 10.0 + 0.1, 0.3).caution - here.caution).abs() < 0.03);
        assert!(infer(step / 10.0, 0.8).caution > here.caution - 1e-5);
    }
}

#[test]
fn ownership_and_safety_stay_bounded_where_the_reports_ratios_do_not() {
    let (ball, near, far) = (Xy::ZERO, Xy::new(0.5, 0.0), Xy::new(0.0, 1.0));
    assert!((ball_ownership(ball, &[near], &[far]) - 0.8).abs() < 1e-4);
    assert_eq!(ball_ownership(ball, &[ball], &[ball]), 0.5);
    assert_eq!(ball_ownership(ball, &[], &[]), 0.5);

    let [own_goal, far_goal] = [Xy::new(-2.7, 0.0), Xy::new(2.7, 0.0)];
    assert_eq!([own_goal, far, far_goal].map(|place| danger(place, 5.4)), [1.0, 0.0, -1.0]);
    // This point is on the hyperbola through (-1, 0) whose foci are the goals.
    let on_hyperbola = Xy::new(-1f32.cosh(), (2.7f32.powi(2) - 1.0).sqrt() * 1f32.sinh());
    assert!((danger(on_hyperbola, 5.4) - danger(Xy::new(-1.0, 0.0), 5.4)).abs() < 1e-5);
    assert_eq!([own_goal, ball, far_goal].map(|place| safety(&[place], &[place], 5.4)), [0.0, 0.5, 1.0]);
}

fn last_minute(half: f32, score: [u32; 2]) -> Simulation {
    second_half(half, half / 10.0, score, "balanced")
}

fn second_half(half: f32, remaining: f32, score: [u32; 2], personality: &str) -> Simulation {
    let mut settings = scene(&[home(2, [1.0, 0.0, 3.1]), away(2, [-1.0, 0.0, 0.0])], [0.0, 0.0]);
    let start = settings.start.as_mut().unwrap();
    (start.score, start.half, start.remaining) = (score, Some(2), Some(remaining));
    (settings.half, settings.home.personality) = (Some(half), personality.into());
    let mut simulation = play(settings);
    simulation.run_for(0.5);
    simulation
}

fn fear(simulation: &Simulation) -> f32 {
    of_home::<Emotion>(simulation, 2).fear
}

#[test]
fn fear_follows_the_score_and_the_personality_in_a_match_of_any_length() {
    for half in [60.0, 600.0] {
        let [down, level, up] = [[0, 2], [0, 0], [2, 0]].map(|score| fear(&last_minute(half, score)));
        assert!(down < 0.25 && down + 0.05 < level && up > 0.7, "{down}, {level}, {up}");
        let earlier = fear(&second_half(half, half / 2.0, [0, 0], "balanced"));
        assert!(level + 0.1 < earlier && earlier + 0.2 < up, "{earlier}");
    }
    let fears = ["reckless", "balanced", "cautious"].map(|name| fear(&second_half(600.0, 300.0, [0, 0], name)));
    assert!(fears[0] + 0.1 < fears[1] && fears[1] + 0.1 < fears[2], "{fears:?}");
}

#[test]
fn fear_has_inertia() {
    let mut simulation = last_minute(600.0, [0, 2]);
    simulation.get_mut::<GameState>(simulation.entity()).score.0 = [4, 2];
    let fears: Vec<_> = (0..24).map(|_| (fear(&simulation), simulation.run_for(0.25)).0).collect();
    assert!(fears.array_windows().all(|[before, after]| after - before < 0.08), "{fears:?}");
    assert!(fears[23] > fears[0] + 0.3, "{fears:?}");
}

#[test]
fn the_opponents_strength_starts_from_its_setting_and_follows_the_match() {
    let strength = |setting, score| {
        let mut settings = scene(&[home(2, [-1.0, 0.0, 0.0])], [0.0, 0.0]);
        (settings.home.opponent_strength, settings.start.as_mut().unwrap().score) = (setting, score);
        let mut simulation = play(settings);
        simulation.run_for(0.1);
        of_home::<Emotion>(&simulation, 2).opponent_strength
    };
    assert!((strength(0.9, [0, 0]) - 0.9).abs() < 0.01);
    assert!(strength(0.9, [4, 0]) < 0.5 && strength(0.1, [0, 4]) > 0.5);
}
