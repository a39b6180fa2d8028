//! A match is an entity that owns its physics and its clock, and never depends on its host.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy_rapier3d::prelude::{
    Collider, NoUserData, RapierConfiguration, RapierPhysicsPlugin, Restitution, RigidBody, TimestepMode,
};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_transform::prelude::{Transform, TransformPlugin};
use robosoccer_core::{
    Ball, Clock, GameState, Intent, Match, MatchSettings, Members, Pace, Phase, Register, RobotId, SetUp, Stage, Team,
    Tick, Walk,
};
use robosoccer_model::{InputError, TypedFile};
use robosoccer_record::Trace;
use robosoccer_sim::{Batch, SavedMatch, Simulation, SimulationPlugins};
use robosoccer_world::{BallBody, Physics, RobotBody};

/// Long enough for a first half, and for the kick-off of the second.
const SECONDS: f32 = 12.0;
/// The ball rolls into a crowd, so that there are contacts of every kind from the start.
const SCRAMBLE: &str = r#"
half = 6
home = { bot = "emotional" }
away = { bot = "emotional", localizer = "particles" }
[start]
ball = { position = [0.0, -0.8, 0.0], velocity = [0.0, 1.0, 0.0] }
robots = [
    { team = "home", number = 1, pose = [-2.5, 0.0, 0.0] },
    { team = "home", number = 2, pose = [-0.4, 0.1, 0.0] },
    { team = "away", number = 2, pose = [0.4, 0.0, 3.1] },
    { team = "away", number = 3, pose = [0.0, 0.3, -1.5] },
]
"#;

/// The whole truth about a match at each tick.
#[derive(Component, Clone, Default)]
struct History(Vec<(GameState, BallBody, Vec<RobotBody>)>);

impl History {
    fn plugin(app: &mut App) {
        app.register_required_components::<Match, Self>().add_systems(Tick, Self::note.in_set(Stage::Record));
    }

    fn note(mut matches: Query<(&mut Self, &GameState, &Members)>, balls: Query<&BallBody>, robots: Query<&RobotBody>) {
        for (mut history, game, members) in &mut matches {
            history.0.push((
                game.clone(),
                balls.get(members.ball()).unwrap().clone(),
                robots.iter_many(members.robots()).matched().cloned().collect(),
            ));
        }
    }

    /// Also makes sure that there was play to compare: robots walked, and the ball rolled.
    #[track_caller]
    fn assert_begins(&self, other: &Self) {
        assert!(other.0.len() >= self.0.len(), "only {} ticks of {} ran", other.0.len(), self.0.len());
        assert_eq!(
            self.0.iter().zip(&other.0).position(|(one, other)| one != other),
            None,
            "the first tick that differs"
        );
        let robots = self.0.iter().flat_map(|(.., robots)| robots);
        let walked: f32 = robots
            .map(|body| body.now.ground_to_pitch().position.distance(body.before.ground_to_pitch().position))
            .sum();
        assert!(walked > 1.0, "the robots walked only {walked} m");
        assert!(self.0.iter().any(|(_, ball, _)| ball.velocity.xy().norm() > 0.1), "the ball never moved");
    }
}

fn small_match(seed: u64) -> Match {
    let settings = TypedFile::parse("scramble", SCRAMBLE.as_bytes()).unwrap().read().unwrap();
    Match::new(MatchSettings { seed, ..settings }).unwrap()
}

fn soccer(app: &mut App) {
    app.add_plugins((SimulationPlugins, History::plugin));
}

fn simulate(setup: Match) -> Simulation {
    let mut app = App::new();
    app.add_plugins(soccer);
    Simulation::in_app(app, setup).unwrap()
}

fn alone(setup: Match) -> History {
    let mut simulation = simulate(setup);
    simulation.run_for(SECONDS);
    simulation.get::<History>(simulation.entity()).clone()
}

fn host(frame_millis: u64, plugins: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(frame_millis)));
    plugins(&mut app);
    app.finish();
    app
}

fn seconds(app: &App, in_match: Entity) -> f32 {
    app.world().get::<Clock>(in_match).map_or(0.0, |clock| clock.seconds() as f32)
}

#[test]
fn two_matches_in_one_app_each_play_as_they_would_alone() {
    let finer = MatchSettings { tick: Some(0.005), ..small_match(2).settings.clone() };
    let setups = [small_match(1), Match::new(finer).unwrap()];
    let expected = setups.clone().map(alone);
    for frame_millis in [3, 17, 100] {
        let mut app = host(frame_millis, soccer);
        let parent = app.world_mut().spawn(Transform::from_xyz(10.0, 2.0, -7.0)).id();
        let carried = app.world_mut().spawn((setups[0].clone(), Transform::default(), ChildOf(parent))).id();
        let pausing = app.world_mut().spawn((setups[1].clone(), Pace::at_speed(2.0))).id();
        for frame in 0..(SECONDS as u64 + 2) * 1000 / frame_millis {
            let paused = frame % 10 >= 5;
            let before = seconds(&app, pausing);
            app.world_mut().get_mut::<Pace>(pausing).unwrap().paused = paused;
            app.world_mut().get_mut::<Transform>(parent).unwrap().rotate_x(0.05);
            app.update();
            assert!(!paused || seconds(&app, pausing) == before, "a paused match ran");
        }
        for (expected, in_match) in expected.iter().zip([carried, pausing]) {
            expected.assert_begins(app.world().get(in_match).unwrap());
        }
    }
}

fn rapier(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
}

/// Bounces a ball of the host's on the centre spot, and notes all that the host could notice at each frame.
fn host_life(app: &mut App) -> Vec<String> {
    app.insert_resource(Time::<Fixed>::from_hz(50.0));
    app.world_mut().spawn((Collider::cuboid(5.0, 0.1, 5.0), Transform::from_xyz(0.0, -0.1, 0.0)));
    let ball =
        (RigidBody::Dynamic, Collider::ball(0.2), Restitution::coefficient(1.5), Transform::from_xyz(0.0, 2.0, 0.0));
    let ball = app.world_mut().spawn(ball).id();
    let mut heights = Vec::new();
    let life = (0..(SECONDS as u32 + 1) * 50).map(|_| {
        app.update();
        let world = app.world_mut();
        let settings = *world.query::<&RapierConfiguration>().single(world).expect("the host has the only context");
        let place = *world.get::<Transform>(ball).unwrap();
        heights.push(place.translation.y);
        let (fixed, game) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Virtual>>());
        format!("{place:?} {settings:?} {:?} {fixed:?} {game:?}", world.resource::<TimestepMode>())
    });
    let life = life.collect();
    assert!(
        heights.is_sorted_by(|_, later| *later > 0.0) && heights.windows(2).any(|pair| pair[1] > pair[0] + 0.01),
        "it bounces"
    );
    life
}

#[test]
fn a_hosts_own_rapier_and_clocks_are_untouched() {
    let (undisturbed, expected) = (host_life(&mut host(20, rapier)), alone(small_match(1)));
    let orders: [fn(&mut App); 2] =
        [|app| _ = app.add_plugins((rapier, soccer)), |app| _ = app.add_plugins((soccer, rapier))];
    for plugins in orders {
        let mut app = host(20, plugins);
        let in_match = app.world_mut().spawn(small_match(1)).id();
        host_life(&mut app).iter().zip(&undisturbed).for_each(|(seen, undisturbed)| assert_eq!(seen, undisturbed));
        expected.assert_begins(app.world().get(in_match).unwrap());
    }
}

#[test]
fn a_restored_match_goes_on_exactly_as_it_did() {
    let mut simulation = simulate(small_match(3));
    let in_match = simulation.entity();
    let mut saves = Vec::new();
    while !simulation.is_over() {
        saves.push(SavedMatch::new(simulation.world_mut(), in_match).unwrap());
        simulation.run_until(1.3, |simulation| simulation.is_over());
    }
    let expected = simulation.get::<History>(in_match).clone();
    // Each is restored over a later state than its own, and the first one twice.
    for saved in saves.iter().chain(&saves[..1]) {
        assert!(saved.restore(simulation.world_mut()));
        assert_ne!(simulation.game().phase, Phase::Finished);
        simulation.run_to_end();
        expected.assert_begins(simulation.get(in_match));
    }
}

#[test]
fn no_two_systems_of_a_match_can_run_in_either_order() {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).finish();
    for label in [SetUp.intern(), Tick.intern()] {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..Default::default()
            });
            let built = schedule.initialize(world).map(drop).map_err(|error| error.to_string(schedule.graph(), world));
            assert_eq!(built, Ok(()), "{label:?}");
        });
    }
}

#[test]
fn a_despawned_match_leaves_nothing_behind() {
    let mut app = host(100, soccer);
    let mut play_and_despawn = || {
        let parent = app.world_mut().spawn(Transform::default()).id();
        let in_match = app.world_mut().spawn((small_match(1), ChildOf(parent))).id();
        (0..10).for_each(|_| app.update());
        let world = app.world_mut();
        SavedMatch::new(world, in_match).unwrap().discard(world);
        let mut parts = world.query_filtered::<(), (Or<(With<Physics>, With<Ball>, With<RobotId>)>, Allow<Disabled>)>();
        assert_eq!(parts.iter(world).count(), 6);
        world.despawn(parent);
        assert_eq!(parts.iter(world).count(), 0);
        app.update();
        app.world().entities().count_spawned()
    };
    // The first match also makes what Bevy caches for all of them.
    assert_eq!(play_and_despawn(), play_and_despawn());
}

#[test]
fn a_trace_is_the_same_in_a_host_as_stepped_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let [hosted, by_hand] = ["hosted", "by_hand"].map(|name| folder.path().join(name));
    let setup = Match::new(MatchSettings { half: Some(2.0), ..small_match(1).settings.clone() }).unwrap();

    let mut app = host(70, soccer);
    let in_match = app.world_mut().spawn((setup.clone(), Trace::create(&hosted).unwrap())).id();
    (0..300).for_each(|_| app.update());
    assert!(!hosted.exists(), "a trace appears only when it is finished");
    Trace::finish(app.world_mut(), in_match).unwrap();

    let mut simulation = simulate(setup);
    let in_match = simulation.entity();
    simulation.world_mut().entity_mut(in_match).insert(Trace::create(&by_hand).unwrap());
    simulation.run_to_end();
    Trace::finish(simulation.world_mut(), in_match).unwrap();

    let [hosted, by_hand] = [hosted, by_hand].map(|path| std::fs::read_to_string(path).unwrap());
    assert!(hosted == by_hand && hosted.contains("\"finished\""));
}

#[test]
fn matches_on_several_threads_each_play_as_they_would_alone() {
    let histories = Arc::new(Mutex::new(BTreeMap::new()));
    let new_app = || {
        let histories = Arc::clone(&histories);
        let keep = move |played: Single<(&Match, &History)>| {
            histories.lock().unwrap().insert(played.0.settings.seed, played.1.clone());
        };
        let mut app = App::new();
        app.add_plugins(soccer).add_systems(Update, keep);
        app
    };
    Batch::new(small_match(1), 3, 2).unwrap().run(new_app, |_| Ok::<_, InputError>(())).unwrap();
    for seed in 1..=3 {
        alone(small_match(seed)).assert_begins(&histories.lock().unwrap()[&seed]);
    }
}

#[derive(Component, Clone, Default)]
struct Marcher;

fn app_with_marcher() -> App {
    let march = |mut robots: Query<&mut Intent, With<Marcher>>| {
        robots.iter_mut().for_each(|mut intent| intent.walk = Some(Walk::new(0.2, 0.0, 0.0)))
    };
    let mut app = App::new();
    app.add_plugins(SimulationPlugins)
        .register_bot::<Marcher>("marcher")
        .add_systems(Tick, march.in_set(Stage::Decide));
    app
}

#[test]
fn a_users_own_bot_plays_alone_and_in_a_batch() {
    let mut settings = MatchSettings { seed: 5, size: Some(1), half: Some(4.0), ..MatchSettings::default() };
    (settings.home.bot, settings.away.bot) = ("marcher".into(), "idle".into());
    let setup = Match::new(settings).unwrap();
    assert_eq!(Simulation::new(setup.clone()).err().unwrap().key, "home.bot");

    let mut simulation = Simulation::in_app(app_with_marcher(), setup.clone()).unwrap();
    assert!(simulation.run_until(10.0, |simulation| simulation.game().phase == Phase::Playing));
    let places = |simulation: &Simulation| {
        Team::BOTH.map(|team| {
            simulation
                .get::<RobotBody>(simulation.robot(RobotId { team, number: 1 }).unwrap())
                .now
                .ground_to_pitch()
                .position
        })
    };
    let before = places(&simulation);
    simulation.run_for(3.0);
    let after = places(&simulation);
    assert!(after[0].x - before[0].x > 0.3 && after[1].distance(before[1]) < 0.05, "{before:?} to {after:?}");

    let mut seeds = Vec::new();
    let played = Batch::new(setup, 3, 2).unwrap().run(app_with_marcher, |outcome| {
        seeds.push(outcome.seed);
        Ok::<_, InputError>(())
    });
    assert_eq!((played, seeds), (Ok(()), vec![5, 6, 7]));
}
