//! The key-frame editor on the humanoid's kick. It saves in `my-data`, which `robosoccer --assets my-data` then plays with.

use bevy::prelude::*;
use bevy_robosoccer::editor::{Editor, EditorPlugin};
use bevy_robosoccer::prelude::*;

fn main() -> Result<AppExit, InputError> {
    let data = if std::path::Path::new("my-data/motions").exists() {
        DataFiles::with_folder("my-data".as_ref())?
    } else {
        DataFiles::default()
    };
    let editor = Editor::open(&data, "humanoid", "my-data")?;
    Ok(App::new().add_plugins((DefaultPlugins, RoboSoccerPlugins, EditorPlugin(editor))).run())
}
