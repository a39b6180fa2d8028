//! Finds data files: the user's own first, and then the built-in ones.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::{InputError, TypedFile};

/// The leagues, robots, gaits and motions that matches are made from. The default has the built-in ones.
#[derive(Clone, Debug)]
pub struct DataFiles {
    files: BTreeMap<String, TypedFile>,
}

impl Default for DataFiles {
    fn default() -> Self {
        let parse = |(path, bytes): (String, _)| {
            let file = TypedFile::parse(&path, bytes).expect("the built-in files are valid");
            (path, file)
        };
        Self { files: robosoccer_assets::files().into_iter().map(parse).collect() }
    }
}

impl DataFiles {
    /// The built-in files, replaced and added to by those in `folder`, which is laid out like them.
    pub fn with_folder(folder: &Path) -> Result<Self, InputError> {
        let mut data = Self::default();
        let mut kinds: Vec<_> = data.files.keys().filter_map(|path| Some(path.split_once('/')?.0.to_owned())).collect();
        kinds.dedup();
        let is_kind = |entry: &walkdir::DirEntry| {
            entry.depth() != 1 || kinds.contains(&entry.file_name().to_string_lossy().to_lowercase())
        };
        let mut found = false;
        for entry in walkdir::WalkDir::new(folder)
            .max_depth(3)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_kind)
        {
            let entry = entry.map_err(|error| InputError::file(folder.display(), format!("can't be read: {error}")))?;
            let parts = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
            let path = parts.map(|part| part.to_string_lossy().to_lowercase()).collect::<Vec<_>>().join("/");
            // Editors and macOS leave hidden files with the same ending beside the real ones.
            if path.ends_with(".toml") && !path.contains("/.") {
                data.insert(&path, TypedFile::open(entry.path())?);
                found = true;
            }
        }
        if !found {
            let problem = format!("must be a folder with .toml files under any of: {}", kinds.join(", "));
            return Err(InputError::file(folder.display(), problem));
        }
        Ok(data)
    }

    /// Replaces or adds one file, at a path such as `gaits/trot.toml`.
    pub fn insert(&mut self, path: &str, file: TypedFile) {
        self.files.insert(path.into(), file);
    }

    /// The file `folder/name.toml`. `key` is the setting that asked for it.
    pub fn find(&self, folder: &str, name: &str, key: &str) -> Result<&TypedFile, InputError> {
        self.files.get(&format!("{folder}/{name}.toml")).ok_or_else(|| {
            let prefix = format!("{folder}/");
            let names = self.files.keys().filter_map(|path| path.strip_prefix(&prefix)?.strip_suffix(".toml"));
            InputError::unknown(key, name, names)
        })
    }

    /// Reads `folder/name.toml` and passes it through `finish`, whose errors then name the file.
    pub(crate) fn load<Raw: DeserializeOwned, T>(
        &self,
        folder: &str,
        name: &str,
        key: &str,
        finish: impl FnOnce(Raw) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let file = self.find(folder, name, key)?;
        finish(file.read()?).map_err(|error| error.in_file(file.name()))
    }
}
