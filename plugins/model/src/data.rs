//! Finds data files: the user's own first, and then the built-in ones.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::{DataFolder, InputError, TypedFile};

/// The leagues, robots, gaits, motions and tactics that matches are made from. The default has the built-in ones.
#[derive(Clone, Debug)]
pub struct DataFiles {
    files: Arc<BTreeMap<String, TypedFile>>,
}

impl Default for DataFiles {
    fn default() -> Self {
        let parse = |(path, bytes): (String, _)| {
            let file = TypedFile::parse(&path, bytes).expect("the built-in files are valid");
            (path, file)
        };
        Self { files: Arc::new(robosoccer_assets::files().into_iter().map(parse).collect()) }
    }
}

impl DataFiles {
    /// The built-in files, replaced and added to by those of a [`DataFolder`].
    pub fn with_folder(folder: &Path) -> Result<Self, InputError> {
        DataFolder::open(folder).map(|folder| folder.data().clone())
    }

    /// Replaces or adds one file, at a path such as `gaits/trot.toml`.
    pub fn insert(&mut self, path: &str, file: TypedFile) {
        Arc::make_mut(&mut self.files).insert(path.into(), file);
    }

    /// The file at a path such as `gaits/trot.toml`.
    pub fn get(&self, path: &str) -> Option<&TypedFile> {
        self.files.get(path)
    }

    /// Eight hexadecimal digits that tell the files at the chosen paths from edited ones. Comments and layout do not count.
    pub fn checksum(&self, is_chosen: impl Fn(&str) -> bool) -> String {
        let chosen = self.files.iter().filter(|(place, _)| is_chosen(place));
        let text: String = chosen.map(|(place, file)| format!("{place}\n{file}")).collect();
        format!("{:08x}", crc32fast::hash(text.as_bytes()))
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The file `folder/name.toml`. `key` is the setting that asked for it.
    pub fn find(&self, folder: &str, name: &str, key: &str) -> Result<&TypedFile, InputError> {
        let file = self.files.get(&format!("{folder}/{name}.toml"));
        file.ok_or_else(|| InputError::unknown(key, name, self.names(folder)))
    }

    /// The names of the files in a folder, in alphabetical order.
    pub fn names(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.places().filter_map(move |path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml"))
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
