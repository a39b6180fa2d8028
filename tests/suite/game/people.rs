use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;
use bevy_robosoccer::game::Opening;
use bevy_robosoccer::prelude::*;
use robosoccer_input::Driven;
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_view::{Badge, Marker};

use super::Desk;

impl Desk {
    fn plug_in(&mut self) -> Entity {
        let pad = self.0.world_mut().spawn_empty().id();
        let connection = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
        self.0.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.wait(2);
        pad
    }

    fn push(&mut self, pad: Entity, button: GamepadButton) {
        for value in [1.0, 0.0] {
            self.0
                .world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
        }
        self.wait(1);
    }

    /// What each person's robot is told, in the order in which they joined.
    fn intents(&mut self) -> Vec<Intent> {
        let world = self.0.world_mut();
        let mut people: Vec<_> = world
            .query::<(&Badge, &Marker)>()
            .iter(world)
            .map(|(badge, marker)| (badge.0, marker.0.unwrap()))
            .collect();
        people.sort();
        people.into_iter().map(|(_, robot)| *world.get::<Intent>(robot).unwrap()).collect()
    }
}

#[test]
fn four_people_join_during_play_and_each_device_drives_its_own_robot() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.tap(KeyCode::Enter);
    desk.until_playing();
    desk.tap(KeyCode::KeyX);
    desk.tap(KeyCode::Slash);
    let pads = [(); 3].map(|()| desk.plug_in());
    pads.into_iter().for_each(|pad| desk.push(pad, GamepadButton::South));
    assert_eq!(desk.people(), [Team::Home, Team::Home, Team::Home, Team::Away]);
    assert_eq!(desk.0.world_mut().query::<&Driven>().iter(desk.0.world()).count(), 4);

    KeyCode::ArrowUp.press(desk.0.world_mut());
    desk.push(pads[1], GamepadButton::East);
    desk.wait(1);
    let intents = desk.intents();
    assert_eq!(
        intents.iter().map(|intent| intent.walk.is_some_and(|walk| walk != default())).collect::<Vec<_>>(),
        [false, true, false, false]
    );
    assert_eq!(
        intents.iter().map(|intent| intent.block.is_some()).collect::<Vec<_>>(),
        [false, false, false, cfg!(feature = "gamepad")]
    );

    desk.0.world_mut().write_message(GamepadConnectionEvent::new(pads[0], GamepadConnection::Disconnected));
    desk.wait(3);
    assert_eq!((desk.people().len(), desk.menu().title()), (3, Some("Paused")));
}

#[test]
fn a_gamepad_alone_works_the_menu_and_plays_the_match_that_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    let pad = desk.plug_in();
    use GamepadButton::*;
    for button in [DPadDown, South, East, DPadUp, South, Start, DPadDown, DPadDown, South] {
        desk.push(pad, button);
    }
    assert_eq!(desk.menu().title(), Some("Players"));
    assert_eq!([desk.value("Left keys"), desk.value("Gamepad 1")], ["Not playing", "Red"]);
}

#[test]
fn someone_who_plays_for_blue_has_the_good_team_mates() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Menu);
    desk.choose("Set up a match");
    desk.choose("Players");
    desk.on("Left keys", KeyCode::ArrowRight);
    desk.tap(KeyCode::Escape);
    desk.choose("Kick off");
    assert_eq!(desk.people(), [Team::Away]);
    let settings = &desk.get::<Match>().settings;
    assert_eq!([&settings.home.difficulty, &settings.away.difficulty], ["easy", "hard"]);
}

#[test]
fn someone_alone_can_play_on_the_right_keys() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(folder.path(), Opening::Play(super::short_match()));
    desk.until_playing();
    [KeyCode::ArrowUp, KeyCode::Slash, KeyCode::KeyM, KeyCode::KeyM].into_iter().for_each(|key| desk.tap(key));
    assert!(desk.people() == [Team::Home] && desk.intents()[0].block.is_some());
}
