//! Keeps settings and progress in the user's folder.

use std::fs;
use std::path::{Path, PathBuf};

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

/// A resource that is saved whenever it changes.
pub trait Stored: Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FILE: &str;

    fn check(&self) -> Result<(), InputError> {
        Ok(())
    }
}

/// A file, and what it holds. One that could not be read has none of these, and so is never written over.
#[derive(Resource)]
struct OnDisk<T: Stored>(PathBuf, T);

pub fn open(world: &mut World, folder: Option<PathBuf>) {
    load::<Settings>(world, folder.as_deref());
    load::<Progress>(world, folder.as_deref());
    world.insert_resource(Folder(folder));
}

pub fn keep(world: &mut World) {
    save::<Settings>(world);
    save::<Progress>(world);
}

fn load<T: Stored>(world: &mut World, folder: Option<&Path>) {
    world.insert_resource(T::default());
    let Some(path) = folder.map(|folder| folder.join(T::FILE)) else { return };
    let read = || TypedFile::open(&path)?.read().and_then(|value: T| value.check().map(|()| value));
    match if path.exists() { read() } else { Ok(T::default()) } {
        Ok(value) => {
            world.insert_resource(value.clone());
            world.insert_resource(OnDisk(path, value));
        }
        Err(error) => {
            let error = error.in_file(path.display());
            world.resource_mut::<Menu>().complain(format!(
                "{error}\nIt is left as it is, and nothing is saved to it until it is mended or removed."
            ));
        }
    }
}

fn save<T: Stored>(world: &mut World) {
    let value = world.resource::<T>();
    let Some(OnDisk(path, _)) = world.get_resource::<OnDisk<T>>().filter(|on_disk| on_disk.1 != *value) else { return };
    let (path, value) = (path.clone(), value.clone());
    let text = format!("version = 1\n{}", toml::to_string(&value).expect("it is made of tables, names and numbers"));
    let saved =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| robosoccer_record::save(&path, text.as_bytes()));
    if let Err(error) = saved {
        world.resource_mut::<Menu>().complain(InputError::file(path.display(), format!("can't be written: {error}")));
    }
    world.insert_resource(OnDisk(path, value));
}
