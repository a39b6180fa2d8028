//! Keeps settings and progress in the user's folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use bevy::prelude::*;
use robosoccer_model::{InputError, TypedFile};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Menu;
use crate::progress::Progress;
use crate::settings::Settings;

/// The user's folder.
#[derive(Resource)]
pub struct Folder(pub Option<PathBuf>);

/// A resource that is saved whenever it changes, and read again whenever its file does: by hand, or by another game.
pub trait Stored: Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FILE: &str;

    fn check(&self) -> Result<(), InputError> {
        Ok(())
    }
}

#[derive(Resource)]
struct OnDisk<T: Stored> {
    path: PathBuf,
    modified: Option<SystemTime>,
    /// What the resource held when the file was last read or written.
    value: T,
    /// A file that can't be read is never written over.
    is_sound: bool,
}

pub fn open(world: &mut World, folder: Option<PathBuf>) {
    world.init_resource::<Settings>();
    world.init_resource::<Progress>();
    if let Some(folder) = &folder {
        load::<Settings>(world, folder.join(Settings::FILE));
        load::<Progress>(world, folder.join(Progress::FILE));
    }
    world.insert_resource(Folder(folder));
}

pub fn keep<T: Stored>(world: &mut World) {
    let Some(on_disk) = world.get_resource::<OnDisk<T>>() else { return };
    let has_changed = on_disk.value != *world.resource::<T>();
    // Reading a faulty file again says why the change is not kept.
    if modified(&on_disk.path) != on_disk.modified || has_changed && !on_disk.is_sound {
        load::<T>(world, on_disk.path.clone());
    } else if has_changed {
        save::<T>(world, on_disk.path.clone());
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> InputError {
    InputError::file(path.display(), format!("can't be written: {error}"))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn load<T: Stored>(world: &mut World, path: PathBuf) {
    let modified = modified(&path);
    let read = || TypedFile::open(&path)?.read().and_then(|value: T| value.check().map(|()| value));
    let value = if path.exists() { read() } else { Ok(T::default()) };
    match &value {
        Ok(value) => world.insert_resource(value.clone()),
        Err(error) => {
            let advice = "It is left as it is, and nothing is saved to it until it is mended or removed.";
            world.resource_mut::<Menu>().complain(format!("{}\n{advice}", error.clone().in_file(path.display())));
        }
    }
    world.insert_resource(OnDisk { path, modified, is_sound: value.is_ok(), value: world.resource::<T>().clone() });
}

fn save<T: Stored>(world: &mut World, path: PathBuf) {
    let value = world.resource::<T>().clone();
    let text = format!("version = 1\n{}", toml::to_string(&value).expect("it is made of tables, names and numbers"));
    let saved =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| robosoccer_record::save(&path, text.as_bytes()));
    if let Err(error) = saved {
        world.resource_mut::<Menu>().complain(unwritable(&path, &error));
    }
    world.insert_resource(OnDisk { modified: modified(&path), path, value, is_sound: true });
}
