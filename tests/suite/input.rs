//! Simulated keys, through leafwing, to robots that move.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::prelude::*;
use robosoccer_core::{
    BallStart, Members, MotorRequest, Penalty, PenaltyReason, RobotStart, RuleSwitches, Sentence, Start,
};
use robosoccer_input::leafwing::prelude::Buttonlike;
use robosoccer_input::{Captured, Driven};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;
use robosoccer_world::{BallBody, RobotBody};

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
    fn drill(poses: &[[f32; 3]], ball: [f32; 2], frame_millis: u64) -> Self {
        Self::drill_with("idle", poses, ball, frame_millis)
    }

    fn drill_with(bot: &str, poses: &[[f32; 3]], [x, y]: [f32; 2], frame_millis: u64) -> Self {
        let robots =
            poses.iter().zip(1..).map(|(&pose, number)| RobotStart { team: Team::Home, number, pose }).collect();
        let start = Start { ball: BallStart { position: [x, y, 0.0], ..default() }, robots, ..default() };
        let mut settings = MatchSettings { start: Some(start), rules: RuleSwitches::all(false), ..default() };
        settings.home.bot = bot.into();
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

    fn place(&self, number: usize) -> Xy<Pitch> {
        self.get::<RobotBody>(self.robot(number)).now.ground_to_pitch().position
    }

    fn ball(&self) -> Xy<Pitch> {
        self.get::<BallBody>(self.get::<Members>(self.in_match).ball()).now.position.xy()
    }

    /// Runs through robot 1's next kick, and gives the way that it faced for it.
    fn kick_heading(&mut self) -> f32 {
        let robot = self.robot(1);
        assert!(self.run_until(15.0, |game| game.get::<MotorRequest>(robot).kicking), "there was no kick");
        let heading = self.get::<RobotBody>(robot).now.ground_to_pitch().heading;
        assert!(self.run_until(3.0, |game| game.intent(1).shoot.is_none()), "one tap is one kick");
        let ball = self.get::<BallBody>(self.get::<Members>(self.in_match).ball()).velocity;
        assert!(Xy::<()>::new(ball.x, ball.y).dot(Xy::polar(1.0, heading)) > 0.5, "the ball went at {ball:?}");
        heading
    }
}

const THREE: [[f32; 3]; 3] = [[-2.4, 0.0, 0.0], [-0.6, 0.0, 0.0], [-1.2, 1.0, 0.0]];

#[test]
fn keys_walk_the_robot_as_seen_on_screen_under_a_turned_parent() {
    // From behind the yellow goal, up the screen is +x on the pitch, and left is +y.
    for (key, way) in
        [(KeyCode::KeyW, 0.0), (KeyCode::KeyA, FRAC_PI_2), (KeyCode::ArrowDown, PI), (KeyCode::ArrowRight, -FRAC_PI_2)]
    {
        let mut game = Game::drill(&[[0.0, 0.0, 0.7]], [2.0, 1.5], 16);
        let place = Transform::from_xyz(5.0, 1.0, 5.0).with_rotation(Quat::from_rotation_y(2.2));
        game.app.world_mut().spawn((place, Visibility::default())).add_child(game.in_match);
        game.app
            .world_mut()
            .spawn((Camera3d::default(), place * Transform::from_xyz(-4.0, 3.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));
        game.app.update();
        game.press(key);
        game.run_for(4.0);
        let moved = game.place(1).turned(-way);
        assert!(moved.x > 1.0 && moved.angle().abs() < 0.2, "{key:?} moved it by {moved:?}");
        game.release(key);
        game.run_for(1.0);
        let stopped = game.place(1);
        game.run_for(1.0);
        assert!(game.place(1).distance(stopped) < 0.01);
    }
}

#[test]
fn one_tap_kicks_at_the_far_goal_on_frames_with_no_tick_and_with_many() {
    for frame_millis in [3, 200] {
        let mut game = Game::drill(&[[1.2, 1.0, 0.0]], [1.7, 1.0], frame_millis);
        game.tap(KeyCode::Space);
        let heading = game.kick_heading();
        assert!((heading + FRAC_PI_4).abs() < 0.35, "it faced {heading} on frames of {frame_millis} ms");
    }
}

#[test]
fn the_stick_aims_a_kick() {
    let mut game = Game::drill(&[[-0.5, -1.0, 0.0]], [0.0, -1.0], 16);
    game.press(KeyCode::KeyW);
    game.tap(KeyCode::Space);
    game.release(KeyCode::KeyW);
    let heading = game.kick_heading();
    assert!((heading - FRAC_PI_2).abs() < 0.35, "it faced {heading}");
}

#[test]
fn a_tap_moves_a_ball_at_hand_at_once_even_one_that_the_camera_cannot_see() {
    for (heading, ball) in [(0.0, [0.19, 0.03]), (0.0, [0.26, -0.12]), (FRAC_PI_2, [0.0, 0.3]), (PI, [-0.22, 0.0])] {
        let mut game = Game::drill(&[[0.0, 0.0, heading]], ball, 16);
        let lay = game.ball();
        game.tap(KeyCode::Space);
        assert!(game.run_until(1.2, |game| game.ball().distance(lay) > 0.02), "{ball:?} is still there");
    }
}

#[test]
fn holding_the_kick_fills_the_bar_and_goes_round_the_ball_to_aim() {
    let mut game = Game::drill(&[[1.3, 0.0, PI]], [1.0, 0.0], 16);
    let person = game.get::<Driven>(game.robot(1)).person();
    game.press(KeyCode::Space);
    game.run_for(1.0);
    game.release(KeyCode::Space);
    let aim = *game.get::<robosoccer_view::Aim>(person);
    assert!(aim.charge == Some(1.0) && aim.line.is_some_and(|[from, to]| (to - from).angle().abs() < 0.1), "{aim:?}");
    assert!(game.kick_heading().abs() < 0.35);
}

#[test]
fn a_pass_finds_the_team_mate_that_is_meant_and_hands_it_over() {
    for (key, mate) in [(KeyCode::KeyW, 3), (KeyCode::KeyS, 4)] {
        let mut game =
            Game::drill(&[[-2.5, 0.0, 0.0], [-0.4, 0.0, 0.0], [0.8, 1.2, PI], [0.5, -1.3, PI]], [0.0, 0.0], 16);
        game.press(key);
        game.tap(KeyCode::KeyR);
        game.release(key);
        assert!(game.run_until(10.0, |game| game.ball().distance(game.place(mate)) < 0.45), "{:?}", game.ball());
        assert_eq!(game.driven(), [mate as u8]);
    }
}

#[test]
fn a_call_brings_a_pass_that_would_not_have_come() {
    let [called, silent] = [true, false].map(|calls| {
        let mut game =
            Game::drill_with("emotional", &[[-2.5, 0.0, 0.0], [-0.6, 0.0, 0.0], [-0.4, 1.5, -1.0]], [0.3, 0.0], 16);
        game.tap(KeyCode::Digit3);
        game.run_for(1.0);
        if calls {
            game.tap(KeyCode::KeyX);
        }
        game.run_until(12.0, |game| game.ball().distance(game.place(3)) < 0.6)
    });
    assert!(called && !silent);
}

#[test]
fn the_stick_says_which_of_two_robots_a_switch_means() {
    for (key, meant) in [(KeyCode::KeyW, 3), (KeyCode::KeyS, 4)] {
        let mut game =
            Game::drill(&[[-2.5, 0.0, 0.0], [-0.4, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.2, 0.0]], [0.0, 0.0], 16);
        game.press(key);
        game.run_for(0.05);
        game.tap(KeyCode::KeyQ);
        assert_eq!(game.driven(), [meant]);
    }
}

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
fn a_person_starts_with_the_robot_that_kicks_off() {
    let mut game = Game::new(Match::default(), 16);
    game.app.world_mut().spawn((Person(Team::Home), ChildOf(game.in_match)));
    assert!(game.run_until(10.0, |game| game.get::<GameState>(game.in_match).phase == Phase::Playing));
    assert!(game.place(game.driven()[0].into()).length() < 0.4);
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

#[cfg(feature = "gamepad")]
#[test]
fn a_gamepad_steers_by_degrees_and_switches() {
    use bevy::input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
        RawGamepadEvent,
    };

    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    let pad = game.app.world_mut().spawn_empty().id();
    let connection = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    game.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
    game.run_for(0.05);
    let speeds = [0.1, 0.6, 1.0].map(|tilt| {
        game.app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            pad,
            GamepadAxis::LeftStickX,
            tilt,
        )));
        game.run_for(0.05);
        game.intent(2).walk.map_or(0.0, |walk| walk.velocity.x)
    });
    assert!(speeds[0] == 0.0 && 0.0 < speeds[1] && speeds[1] < 0.7 * speeds[2], "{speeds:?}");
    game.app.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
        pad,
        GamepadButton::LeftTrigger,
        1.0,
    )));
    game.run_for(0.05);
    assert_eq!(game.driven(), [3]);
}

#[test]
fn typing_elsewhere_drives_nothing() {
    let mut game = Game::drill(&THREE, [0.0, 0.0], 16);
    game.app.insert_resource(Captured { keyboard: true, ..default() });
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
