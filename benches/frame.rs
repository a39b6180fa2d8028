//! What a frame of the game costs, in its real window: `cargo bench --bench frame`.
//!
//! A person and seven bots play under the arcade rules. Each frame stands for a sixtieth of a second, however long
//! it takes, and all systems run on one thread, so that their time is their CPU's. After the warm-up only the panels
//! are drawn, since a software renderer would take minutes, and the same cores.

use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::game::Opening;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::sim::RunMatches;

const WARM_UP: u32 = 120;
const FRAMES: u32 = 2400;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Edge(bool);

#[derive(Resource)]
struct Watch {
    launched: Instant,
    frames: u32,
    /// When each was last started, and its total: the ticks, and the whole of the main world's frame.
    laps: [(Instant, Duration); 2],
}

fn start<const LAP: usize>(mut watch: ResMut<Watch>) {
    watch.laps[LAP].0 = Instant::now();
}

fn stop<const LAP: usize>(mut watch: ResMut<Watch>) {
    let (counts, (began, total)) = (watch.frames >= WARM_UP, &mut watch.laps[LAP]);
    *total += began.elapsed() * u32::from(counts);
}

fn report(
    mut watch: ResMut<Watch>,
    mut exit: MessageWriter<AppExit>,
    mut scene: Single<&mut Camera, With<MatchCamera>>,
) {
    watch.frames += 1;
    scene.is_active = watch.frames < WARM_UP / 4;
    if watch.frames == 2 {
        println!("first frame drawn after {:.2} s", watch.launched.elapsed().as_secs_f32());
    }
    if watch.frames == WARM_UP + FRAMES {
        let [ticks, all] = watch.laps.map(|(_, total)| (total / FRAMES).as_secs_f32() * 1000.0);
        println!("a frame: {ticks:.2} ms of ticks, and {all:.2} ms for all systems, Bevy's and egui's included");
        exit.write(AppExit::Success);
    }
}

fn main() -> Result {
    let (now, folder) = (Instant::now(), tempfile::tempdir()?);
    let opening = Opening::Play(Match::new(MatchSettings { seed: 1000, ..MatchSettings::arcade() })?);
    std::fs::write(folder.path().join("settings.toml"), "goal_replays = false\ngraphics = 'low'")?;
    let window = Window { resolution: (640, 360).into(), ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins((plugins.disable::<PipelinedRenderingPlugin>(), RoboSoccerPlugins))
        .add_plugins(GamePlugin { opening, folder: Some(folder.path().into()), ..default() })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(Watch { launched: now, frames: 0, laps: [(now, Duration::ZERO); 2] })
        .add_systems(Update, (start::<0>.before(RunMatches), stop::<0>.after(RunMatches)))
        .add_systems(Edge(false), start::<1>)
        .add_systems(Edge(true), (stop::<1>, report).chain());
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, Edge(false));
    order.insert_after(Last, Edge(true));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.run();
    Ok(())
}
