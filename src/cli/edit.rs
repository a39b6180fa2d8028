//! `robosoccer edit`: the key-frame editor.

use std::path::PathBuf;

use clap::Args;
use robosoccer_editor::{Editor, EditorPlugin};
use robosoccer_model::{DataFiles, InputError};

use super::Extension;
use super::failure::Failure;
use super::play::why_no_window;

#[derive(Args)]
pub struct Edit {
    /// The motion to show first, such as kick or get_up_back
    #[arg(default_value = "kick")]
    motion: String,
    /// The league whose robot it is
    #[arg(long, value_name = "NAME", default_value = "four-legged")]
    league: String,
    /// The data files to open and to save among. The folder is made at the first save
    #[arg(long, value_name = "DIR", default_value = "my-data")]
    assets: PathBuf,
}

impl Edit {
    pub fn run(self, extension: Extension) -> Result<(), Failure> {
        let is_shown = |entry: std::io::Result<std::fs::DirEntry>| {
            !entry.is_ok_and(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."))
        };
        let is_new = self.assets.read_dir().map_or(!self.assets.exists(), |mut entries| !entries.any(is_shown));
        let data = if is_new { DataFiles::default() } else { DataFiles::with_folder(&self.assets)? };
        let mut editor = Editor::open(&data, &self.league.to_lowercase(), self.assets)?;
        editor.choose(self.motion.to_lowercase().trim_end_matches(".toml"))?;
        if let Some(reason) = why_no_window() {
            return Err(InputError::at("", format!("{reason}, and the editor needs one")).into());
        }
        extension.run_window(|app| _ = app.add_plugins(EditorPlugin(editor)))
    }
}
