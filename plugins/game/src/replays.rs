//! The user's replays. Each match is recorded among the recent ones, and saving it makes a copy that stays.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use robosoccer_core::{Clock, GameState, Teams};
use robosoccer_record::{Playback, Recorder};

use crate::Menu;
use crate::session::Session;
use crate::store::{Folder, unwritable};

const ENDING: &str = "replay";
const RECENT: &str = "recent";
const RECENT_KEPT: usize = 5;
/// A drill or a false start of under this many seconds must not push a real match out of the recent ones.
const WORTH_KEEPING: f64 = 60.0;

pub fn saved_folder(home: &Path) -> PathBuf {
    home.join("replays")
}

pub fn is_recent(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(RECENT))
}

/// The saved ones and then the recent ones, each from the newest.
pub fn list(world: &World) -> Vec<PathBuf> {
    let saved = world.resource::<Folder>().0.as_deref().map(saved_folder);
    saved.into_iter().flat_map(|saved| [files_in(&saved), files_in(&saved.join(RECENT))]).flatten().collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))).collect();
    files.sort_by_cached_key(|path| {
        std::cmp::Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
    });
    files
}

/// Starts to record a match, and gives the file.
pub fn record(world: &mut World, in_match: Entity) -> Option<PathBuf> {
    let folder = saved_folder(world.resource::<Folder>().0.as_deref()?).join(RECENT);
    let path = folder.join(format!("{}.{ENDING}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M.%S")));
    let begin = || {
        fs::create_dir_all(&folder)?;
        // A match that was started again within a second has the same name, and nothing in it.
        let older = files_in(&folder)
            .into_iter()
            .enumerate()
            .filter(|(index, older)| index + 1 >= RECENT_KEPT || *older == path);
        older.for_each(|(_, older)| _ = fs::remove_file(older));
        Recorder::create(&path)
    };
    match begin() {
        Ok(recorder) => _ = world.entity_mut(in_match).insert(recorder),
        Err(error) => world.resource_mut::<Menu>().complain(unwritable(&path, &error)),
    }
    world.get::<Recorder>(in_match).map(|_| path)
}

/// Stops recording a match, and drops a recording that is too short to keep.
pub fn close(world: &mut World, session: &Session) {
    let is_short = world.get::<Clock>(session.in_match).is_none_or(|clock| clock.seconds() < WORTH_KEEPING);
    let was_recording = world.entity_mut(session.in_match).take::<Recorder>().is_some();
    if let Some(path) = session.recording.as_ref().filter(|_| was_recording && is_short) {
        fs::remove_file(path).ok();
    }
}

pub fn close_on_exit(world: &mut World) {
    flush(world);
    world.resource_scope(|world, session: Mut<Session>| close(world, &session));
}

/// Writes out what has been recorded of the match on screen. A failure shows when it is saved.
pub fn flush(world: &mut World) -> Option<io::Result<()>> {
    let in_match = world.get_resource::<Session>()?.in_match;
    Some(world.get_mut::<Recorder>(in_match)?.flush())
}

pub fn save(world: &mut World) {
    let (flushed, session) = (flush(world).unwrap_or(Ok(())), world.resource::<Session>());
    let (Some(recent), Some(home)) = (&session.recording, &world.resource::<Folder>().0) else { return };
    let shown = world.entity(session.in_match);
    let game = shown.get::<Playback>().map(|playback| playback.replay().last_state()).or(shown.get().cloned());
    let Teams([red, blue]) = game.map(|game: GameState| game.score).unwrap_or_default();
    let began = recent.file_stem().unwrap_or_default().to_string_lossy();
    let path = saved_folder(home).join(format!("{began} ({red}-{blue}).{ENDING}"));
    let saved = flushed.and_then(|()| robosoccer_record::save(&path, File::open(recent)?));
    world.resource_mut::<Menu>().notice = Some(match saved {
        Ok(()) => format!("Saved as {}", path.display()),
        Err(error) => unwritable(&path, &error).to_string(),
    });
}
