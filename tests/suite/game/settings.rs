use std::fs;

use bevy::prelude::*;
use bevy_robosoccer::game::Opening;
use robosoccer_input::leafwing::prelude::InputMap;
use robosoccer_input::{Binding, PlayerAction, keys_for};

use super::{Desk, short_match};

fn key_of(desk: &mut Desk, action: PlayerAction) -> Vec<Binding> {
    keys_for(desk.0.world_mut().query::<&InputMap<PlayerAction>>().single(desk.0.world()).unwrap(), &action)
}

#[test]
fn a_rebound_key_is_kept_and_never_has_two_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Settings");
    desk.choose("Left keys");
    desk.choose("Kick");
    desk.tap(KeyCode::KeyP);
    assert!(desk.menu().notice().unwrap().contains("another job"));
    desk.tap(KeyCode::KeyE);
    assert_eq!([desk.value("Kick"), desk.value("Grab")], ["E", "Space"]);

    let mut desk = Desk::new(folder.path(), Opening::Play(short_match()));
    assert_eq!(desk.menu().notice(), None);
    assert_eq!(key_of(&mut desk, PlayerAction::Kick), [Binding::Key(KeyCode::KeyE)]);
    assert_eq!(key_of(&mut desk, PlayerAction::Grab), [Binding::Key(KeyCode::Space)]);
}

#[test]
fn settings_as_notepad_saves_them_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}Version = 1\r\n\r\n[Controls.Left_Keys]\r\nKick = \"shiftleft\"\r\n";
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), wide] {
        fs::write(folder.path().join("settings.toml"), bytes).unwrap();
        let mut desk = Desk::new(folder.path(), Opening::Play(short_match()));
        assert_eq!(key_of(&mut desk, PlayerAction::Kick), [Binding::Key(KeyCode::ShiftLeft)]);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_never_written_over() {
    let faults = [
        ("volume = 500", "volume"),
        ("version = 2", "version"),
        ("[controls.gamepad]\nkick = 'Z9'", "`z9` is unknown"),
        ("size =", "line 1"),
    ];
    for (text, place) in faults {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        let mut desk = Desk::new(folder.path(), Opening::Menu);
        let notice = desk.menu().notice().unwrap().to_owned();
        assert!(notice.contains("settings.toml") && notice.contains(place), "{notice}");
        desk.choose("Settings");
        desk.choose("Volume");
        assert_eq!(desk.menu().notice(), Some(notice.as_str()));
        assert_eq!((desk.value("Volume").as_str(), fs::read_to_string(&path).unwrap().as_str()), ("80%", text));
    }
}

#[test]
fn the_first_match_teaches_the_controls_within_a_minute_and_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = short_match().settings.clone();
    (settings.size, settings.half, settings.home.bot) = (Some(1), None, "idle".into());
    let mut desk = Desk::new(folder.path(), Opening::Play(robosoccer_core::Match::new(settings).unwrap()));
    let is_taught =
        || fs::read_to_string(folder.path().join("progress.toml")).is_ok_and(|text| text.contains("taught = true"));
    desk.until_playing();
    desk.wait(20 * 50);
    assert!(!is_taught());
    desk.wait(20 * 11);
    assert!(is_taught());
}

#[test]
fn two_games_that_are_open_at_once_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let mut desks = [(); 2].map(|()| Desk::new(folder.path(), Opening::Menu));
    for (desk, row) in desks.iter_mut().zip(["Volume", "Full screen"]) {
        desk.choose("Settings");
        desk.choose(row);
    }
    let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(text.contains("volume = 80") && text.contains("fullscreen = true"), "{text}");
}

#[test]
fn the_menu_plays_the_humanoid_league_with_its_own_bot_and_remembers_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Set up a match");
    desk.on("League", KeyCode::ArrowRight);
    assert_eq!([desk.value("League"), desk.value("Opponent"), desk.value("a side")], ["Humanoid", "Roles", "6"]);
    desk.wait(2);
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Play");
    let settings = &desk.get::<bevy_robosoccer::core::Match>().settings;
    assert_eq!([&settings.league, &settings.home.bot, &settings.away.localizer], ["humanoid", "roles", "particles"]);
}
