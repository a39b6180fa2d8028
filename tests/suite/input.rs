//! Simulated keys, through leafwing, to robots that move.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::prelude::*;
use robosoccer_core::{BallStart, Members, Penalty, PenaltyReason, RobotStart, RuleSwitches, Sentence, Start};
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_input::{Captured, Driven};
use robosoccer_world::RobotBody;

/// A match with no window, at the keys of which sits a test.
struct Game {
    app: App,
    in_match: Entity,
}

impl Game {
    fn new(setup: Match, frame_millis: u64) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, bevy::input::InputPlugin, RoboSoccerPlugins));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(frame_millis)));
        let in_match = app.world_mut().spawn(setup).id();
        app.finish();
        app.update();
        Self { app, in_match }
    }

    /// A person among idle home robots at these poses, numbered from 1, half a second into play.
    fn drill(poses: &[[f32; 3]], [x, y]: [f32; 2], frame_millis: u64) -> Self {
        let robots =
            poses.iter().zip(1..).map(|(&pose, number)| RobotStart { team: Team::Home, number, pose }).collect();
        let start = Start { ball: BallStart { position: [x, y, 0.0], ..default() }, robots, ..default() };
        let mut settings = MatchSettings { start: Some(start), rules: RuleSwitches::all(false), ..default() };
        settings.home.bot = "idle".into();
        let mut game = Self::new(Match::new(settings).unwrap(), frame_millis);
        game.app.world_mut().spawn((Person(Team::Home), ChildOf(game.in_match)));
        game.run_for(0.5);
        game
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    fn seconds(&self) -> f64 {
        self.get::<Clock>(self.in_match).seconds()
    }

    fn run_for(&mut self, seconds: f64) {
        self.run_until(seconds, |_| false);
    }

    fn run_until(&mut self, seconds: f64, done: impl Fn(&Self) -> bool) -> bool {
        let end = self.seconds() + seconds;
        while self.seconds() < end && !done(self) {
            self.app.update();
        }
        done(self)
    }

    fn press(&mut self, key: KeyCode) {
        key.press(self.app.world_mut());
    }

    fn release(&mut self, key: KeyCode) {
        key.release(self.app.world_mut());
    }

    /// Down and up within one frame.
    fn tap(&mut self, key: KeyCode) {
        self.press(key);
        self.release(key);
        self.app.update();
    }

    fn robot(&self, number: usize) -> Entity {
        self.get::<Members>(self.in_match).robots()[number - 1]
    }

    fn driven(&self) -> Vec<u8> {
        let robots = self.get::<Members>(self.in_match).robots().iter();
        robots
            .filter(|&&robot| self.app.world().get::<Driven>(robot).is_some())
            .map(|&robot| self.get::<RobotId>(robot).number)
            .collect()
    }

    fn intent(&self, number: usize) -> Intent {
        *self.get(self.robot(number))
    }
}

const THREE: [[f32; 3]; 3] = [[-2.4, 0.0, 0.0], [-0.6, 0.0, 0.0], [-1.2, 1.0, 0.0]];

#[test]
fn steering_away_ends_a_kick_and_steering_on_does_not() {
    let mut game = Game::drill(&[[-1.5, 0.0, 0.0]], [0.0, 0.0], 16);
    game.press(KeyCode::KeyD);
    game.tap(KeyCode::Space);
    game.run_for(0.5);
    assert!(game.intent(1).shoot.is_some());
    game.release(KeyCode::KeyD);
    game.press(KeyCode::KeyS);
    game.run_for(0.05);
    assert!(game.intent(1).shoot.is_none() && game.intent(1).walk.is_some());
}

#[test]
fn a_tap_blocks_for_a_moment_and_a_grab_lasts_until_the_next_tap() {
    let mut game = Game::drill(&[[-0.6, 0.0, 0.0]], [0.0, 0.0], 16);
    game.tap(KeyCode::KeyF);
    game.run_for(0.3);
    assert!(game.intent(1).block.is_some());
    game.run_for(2.0);
    assert!(game.intent(1).block.is_none());
    game.tap(KeyCode::KeyE);
    game.run_for(0.5);
    assert!(game.intent(1).grab);
    game.tap(KeyCode::KeyE);
    assert_eq!(game.intent(1), Intent { look: Some(Look::Ball), ..default() });
}

#[test]
fn switching_leaves_no_stale_intent_even_with_a_bot_that_writes_none() {
    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    assert_eq!(game.driven(), [2]);
    game.press(KeyCode::KeyS);
    game.run_for(0.3);
    assert!(game.intent(2).walk.is_some());
    game.tap(KeyCode::KeyQ);
    assert_eq!((game.driven(), game.intent(2)), (vec![3], Intent::default()));
    assert!(game.intent(3).walk.is_some());
    game.tap(KeyCode::Digit1);
    assert_eq!(game.driven(), [1]);

    let person = game.get::<Driven>(game.robot(1)).person();
    game.app.world_mut().despawn(person);
    game.app.update();
    assert_eq!((game.driven(), game.intent(1)), (vec![], Intent::default()));
}

#[test]
fn a_person_moves_off_a_penalized_robot_and_cannot_pick_it() {
    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    let robot = game.robot(2);
    game.app
        .world_mut()
        .entity_mut(robot)
        .insert(Penalty(Some(Sentence { reason: PenaltyReason::Pushing, remaining: 30.0 })));
    game.tap(KeyCode::Digit2);
    assert_eq!(game.driven(), [3]);
}

#[test]
fn two_people_never_share_a_robot() {
    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    game.app.world_mut().spawn((Person(Team::Home), ChildOf(game.in_match)));
    for key in [KeyCode::KeyQ, KeyCode::Digit3, KeyCode::KeyQ, KeyCode::Digit2] {
        game.tap(key);
        assert_eq!(game.driven().len(), 2);
    }
}

#[test]
fn typing_elsewhere_drives_nothing() {
    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    game.app.insert_resource(Captured { keyboard: true, pointer: false });
    game.press(KeyCode::KeyW);
    for key in [KeyCode::Space, KeyCode::KeyQ, KeyCode::KeyP] {
        game.tap(key);
    }
    assert_eq!((game.driven(), game.intent(2)), (vec![2], Intent { look: Some(Look::Ball), ..default() }));
    assert!(!game.get::<Pace>(game.in_match).paused);
}

#[test]
fn keys_pause_a_match_and_play_again_once_it_is_over() {
    let mut game = Game::new(Match::new(MatchSettings { half: Some(1.0), ..default() }).unwrap(), 50);
    game.app.world_mut().spawn((Person(Team::Home), ChildOf(game.in_match)));
    game.run_for(0.5);
    game.tap(KeyCode::KeyP);
    let paused_at = game.seconds();
    game.tap(KeyCode::Enter);
    assert_eq!(game.seconds(), paused_at);
    game.tap(KeyCode::KeyP);

    let over = |game: &Game| game.get::<GameState>(game.in_match).phase == Phase::Finished;
    assert!(game.run_until(60.0, over));
    game.tap(KeyCode::Enter);
    game.app.update();
    assert!(game.seconds() < 0.5 && !over(&game));
    assert_eq!(game.driven().len(), 1);
    assert!(game.run_until(60.0, over));
}

#[test]
fn with_nobody_driving_the_match_is_the_headless_one_at_any_frame_rate() {
    for frame_millis in [5, 130] {
        let mut game = Game::new(Match::default(), frame_millis);
        game.press(KeyCode::KeyW);
        game.tap(KeyCode::Space);
        game.run_for(8.0);
        let mut headless = Simulation::new(Match::default()).unwrap();
        headless.run_for(game.seconds() as f32);
        for (&robot, number) in headless.robots().iter().zip(1..) {
            assert_eq!(headless.get::<RobotBody>(robot), game.get::<RobotBody>(game.robot(number)));
        }
    }
}
