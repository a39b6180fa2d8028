use std::fs;

use bevy::prelude::KeyCode;
use bevy_robosoccer::game::Opening;
use bevy_robosoccer::prelude::*;
use robosoccer_input::Driven;
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_view::Aim;

use super::Desk;

#[test]
fn a_drill_keeps_its_best_mark_and_a_failure_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Drills");
    assert_eq!(desk.menu().rows().count(), 8);
    desk.choose("Empty net");
    for (frames, team, title) in [
        (40, Team::Home, "Done: 4."),
        (20, Team::Home, "Done: 2."),
        (30, Team::Home, "Done: 3."),
        (0, Team::Away, "Not"),
    ] {
        desk.wait(frames);
        desk.give_goal(team);
        assert!(desk.until_page().starts_with(title), "{:?}", desk.menu().title());
        desk.choose("Try again");
    }
    assert_eq!(fs::read_dir(folder.path().join("replays/recent")).unwrap().count(), 1);
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Drills");
    assert!(desk.value("Empty net").starts_with("2.") && desk.value("Two on one").is_empty());
}

#[test]
fn the_key_that_starts_a_drill_does_not_kick() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Drills");
    KeyCode::Space.press(desk.0.world_mut());
    desk.wait(10);
    let robot = desk.0.world().entity(desk.get::<Members>().robots()[0]);
    let person = robot.get::<Driven>().unwrap().person();
    assert_eq!(desk.0.world().get::<Aim>(person).unwrap().charge, None);
}

#[test]
fn the_shoot_out_drill_is_only_a_shoot_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Drills");
    desk.choose("Shoot out");
    // A goal for the team that is not kicking is a miss.
    (0..4).for_each(|_| desk.give_goal(Team::Home));
    assert_eq!(desk.until_page(), "Done: won by 2");
}

#[test]
fn the_cup_goes_on_where_it_was_left_and_is_won_in_its_final() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("progress.toml"), "version = 1\n[cups.open]\nbeaten = 3\nwon = 1").unwrap();
    let play = |desk: &mut Desk, winner| {
        desk.until_playing();
        let in_match = desk.shown();
        desk.0.world_mut().get_mut::<GameState>(in_match).unwrap().golden_goal = true;
        desk.give_goal(winner);
        desk.until_page()
    };
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Open cup");
    desk.choose("Play round 4");
    assert_eq!(play(&mut desk, Team::Away), "Blue wins");
    desk.choose("Try again");
    assert_eq!(desk.get::<Match>().settings.away.difficulty, "tough");
    assert_eq!(play(&mut desk, Team::Home), "Through to the next round");

    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Open cup");
    desk.choose("Play round 5");
    assert_eq!(play(&mut desk, Team::Home), "The cup is yours!");
    let saved = fs::read_to_string(folder.path().join("progress.toml")).unwrap();
    assert!(saved.contains("beaten = 0") && saved.contains("won = 2"), "{saved}");
}

#[test]
fn a_person_scores_with_a_humanoid_by_tapping_the_kick_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Drills");
    desk.choose("Two legs one goal");
    desk.wait(5);
    desk.tap(KeyCode::Space);
    desk.until(|desk| desk.get::<GameState>().score[Team::Home] == 1);
}
