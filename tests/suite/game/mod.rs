//! The whole game, with its menus, at the keys of which sits a test.

mod challenges;
mod matches;
mod people;
mod settings;

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::game::{Menu, Opening};
use bevy_robosoccer::prelude::*;
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_referee::{Call, Requests};

struct Desk(App);

impl Desk {
    fn new(folder: &Path, opening: Opening) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, bevy::input::InputPlugin, RoboSoccerPlugins));
        app.add_plugins(GamePlugin { opening, folder: Some(folder.into()), ..default() });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
        app.finish();
        app.update();
        Self(app)
    }

    fn menu(&self) -> &Menu {
        self.0.world().resource()
    }

    fn value(&self, label: &str) -> String {
        self.menu().rows().find(|row| row.0.contains(label)).unwrap_or_else(|| panic!("no row is {label}")).1.into()
    }

    fn tap(&mut self, key: KeyCode) {
        key.press(self.0.world_mut());
        key.release(self.0.world_mut());
        self.0.update();
    }

    /// Goes down to a row, and presses a key on it.
    fn on(&mut self, label: &str, key: KeyCode) {
        let rows: Vec<_> = self.menu().rows().map(|row| row.0.to_owned()).collect();
        let row = rows.iter().position(|row| row.contains(label)).unwrap_or_else(|| panic!("no {label} in {rows:?}"));
        (0..row + rows.len() - self.menu().cursor()).for_each(|_| self.tap(KeyCode::ArrowDown));
        self.tap(key);
    }

    fn choose(&mut self, label: &str) {
        self.on(label, KeyCode::Enter);
    }

    fn shown(&self) -> Entity {
        self.0.world().resource::<Featured>().0.unwrap()
    }

    fn get<C: Component>(&self) -> &C {
        self.0.world().get(self.shown()).unwrap()
    }

    fn seconds(&self) -> f64 {
        self.get::<Clock>().seconds()
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        assert!((0..1000).any(|_| done(self) || (self.wait(1), false).1), "the page is {:?}", self.menu().title());
    }

    fn until_playing(&mut self) {
        self.until(|desk| !desk.is_replay() && desk.get::<GameState>().phase == Phase::Playing);
    }

    /// Waits for a page that opens by itself, and until it takes keys.
    fn until_page(&mut self) -> String {
        self.until(|desk| desk.menu().title().is_some());
        self.wait(20);
        self.menu().title().unwrap().into()
    }

    fn is_replay(&self) -> bool {
        self.0.world().get::<Playback>(self.shown()).is_some()
    }

    /// Has the referee give a goal.
    fn give_goal(&mut self, team: Team) {
        self.until_playing();
        let in_match = self.shown();
        self.0.world_mut().get_mut::<Requests>(in_match).unwrap().0.push(Call::Goal { team, ball: default() });
        self.wait(1);
    }

    fn people(&mut self) -> Vec<Team> {
        let mut teams: Vec<_> =
            self.0.world_mut().query::<&Person>().iter(self.0.world()).map(|person| person.0).collect();
        teams.sort();
        teams
    }
}

fn short_match() -> Match {
    let mut settings = MatchSettings { size: Some(2), half: Some(4.0), ..MatchSettings::arcade() };
    settings.away.bot = "idle".into();
    Match::new(settings).unwrap()
}
