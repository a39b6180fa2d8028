//! Films part of a replay, as numbered pictures: `film FILE FROM_SECOND TO_SECOND FOLDER`.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::ui::Panels;
use bevy_robosoccer::view::{Detail, Quality};

const FRAME: Duration = Duration::from_millis(80);
/// Frames in which shaders compile and the camera settles, and in which the last picture is saved.
const MARGIN: u32 = 40;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, from, to, folder] = &arguments[..] else { return Err("give FILE FROM_SECOND TO_SECOND FOLDER".into()) };
    let (mut playback, to, folder) = (Playback::new(Replay::open(file)?), to.parse::<f64>()?, PathBuf::from(folder));
    playback.seek(from.parse()?);
    let film = move |mut commands: Commands, shown: Single<(&Playback, &mut Pace)>, mut frames: Local<(u32, u32)>| {
        let ((playback, mut pace), (frame, spare)) = (shown.into_inner(), &mut *frames);
        *frame += 1;
        *spare += u32::from(playback.seconds() > to || playback.is_over());
        pace.paused = *frame < MARGIN;
        if !pace.paused && *spare == 0 {
            commands.spawn(Screenshot::primary_window()).observe(save_to_disk(folder.join(format!("{frame:05}.png"))));
        } else if *spare == MARGIN {
            commands.write_message(AppExit::Success);
        }
    };
    let window = Window { resolution: (960, 540).into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
        RoboSoccerPlugins,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
    .insert_resource(Quality { detail: Detail::Full, automatic: false })
    .insert_resource(Panels { help: false, pause: false, ..default() })
    .add_systems(Update, film);
    app.world_mut().spawn((playback, Venue));
    app.run();
    Ok(())
}
