use bevy::prelude::*;
use bevy_robosoccer::game::Opening;
use bevy_robosoccer::prelude::*;

use super::{Desk, short_match};

#[test]
fn one_key_starts_an_arcade_match_with_good_mates_against_the_chosen_opponent() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.until_playing();
    assert_eq!((desk.people(), desk.menu().title()), (vec![], Some("Robosoccer")));
    desk.tap(KeyCode::Enter);
    assert_eq!((desk.people(), desk.menu().title()), (vec![Team::Home], None));
    let settings = &desk.get::<Match>().settings;
    assert_eq!([&settings.rulebook, &settings.home.difficulty, &settings.away.difficulty], ["arcade", "hard", "easy"]);
    assert_eq!(desk.get::<Pace>().speed, 2.0);

    desk.tap(KeyCode::Escape);
    desk.choose("Main menu");
    desk.choose("Set up a match");
    desk.on("Robots a side", KeyCode::ArrowLeft);
    desk.on("Difficulty", KeyCode::ArrowLeft);
    desk.on("Personality", KeyCode::ArrowRight);
    desk.on("Rules", KeyCode::ArrowRight);
    desk.choose("Kick off");
    let settings = &desk.get::<Match>().settings;
    assert_eq!(
        [&settings.rulebook, &settings.away.personality, &settings.away.difficulty],
        ["league", "cautious", "hard"]
    );
    assert_eq!((settings.size, desk.get::<Pace>().speed), (Some(3), 1.0));
    assert_eq!(desk.0.world_mut().query::<&Match>().iter(desk.0.world()).count(), 1);
}

#[test]
fn a_match_stops_for_the_menu_a_goal_and_half_time_and_ends_in_a_result_and_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Play(short_match()));
    desk.until_playing();
    desk.tap(KeyCode::Escape);
    let (live, paused_at) = (desk.shown(), desk.seconds());
    desk.wait(5);
    assert_eq!((desk.menu().title(), desk.seconds()), (Some("Paused"), paused_at));
    desk.tap(KeyCode::Escape);

    desk.give_goal(Team::Home);
    desk.until(Desk::is_replay);
    let held_at = *desk.0.world().get::<Clock>(live).unwrap();
    assert!(desk.seconds() < paused_at && desk.get::<Pace>().speed < 1.0);
    desk.wait(20);
    assert_eq!(desk.0.world().get::<Clock>(live), Some(&held_at));
    desk.tap(KeyCode::Space);
    assert_eq!(desk.shown(), live);

    assert_eq!(desk.until_page(), "Half time");
    desk.choose("Second half");
    assert_eq!(desk.until_page(), "Red wins");
    assert!(
        desk.get::<Statistics>().fear[Team::Home].len() >= 7 && desk.get::<Statistics>().fear[Team::Away].is_empty()
    );
    desk.choose("Save the replay");
    desk.choose("Rematch");
    assert!(desk.seconds() < 1.0 && desk.get::<Match>().settings.seed == 1 && desk.people() == [Team::Home]);

    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Replays");
    desk.choose("(1-0)");
    assert!(desk.get::<Playback>().replay().is_whole());
    desk.tap(KeyCode::ArrowRight);
    desk.wait(1);
    assert!(desk.seconds() > 5.0);
    desk.tap(KeyCode::Space);
    desk.tap(KeyCode::ArrowLeft);
    desk.wait(1);
    let before = desk.seconds();
    desk.tap(KeyCode::ArrowRight);
    desk.wait(3);
    assert!((desk.seconds() - before - 0.032).abs() < 1e-6);
}

#[test]
fn watching_goes_from_slow_motion_to_single_ticks_and_flat_out_within_the_budget() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Watch(short_match()));
    (0..9).for_each(|_| desk.tap(KeyCode::ArrowDown));
    assert_eq!((desk.get::<Pace>().speed, desk.people()), (0.1, vec![]));
    desk.tap(KeyCode::KeyP);
    for key in [KeyCode::KeyN, KeyCode::ArrowRight] {
        let before = desk.get::<Clock>().ticks();
        desk.tap(key);
        desk.wait(3);
        assert_eq!(desk.get::<Clock>().ticks(), before + 1);
    }
    (0..9).for_each(|_| desk.tap(KeyCode::Equal));
    // With no time to spend, a frame still gets a little way.
    desk.0.insert_resource(bevy_robosoccer::sim::TickBudget(default()));
    let before = desk.get::<Clock>().ticks();
    desk.tap(KeyCode::Space);
    assert!(desk.get::<Pace>().speed > 100.0 && (1..20).contains(&(desk.get::<Clock>().ticks() - before)));
}
