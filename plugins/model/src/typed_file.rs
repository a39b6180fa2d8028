//! Reads TOML as people type and save it.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::{InputError, MAX_TEAM_SIZE};

const MAX_MEBIBYTES: u64 = 1;
const VERSION: i64 = 1;

/// A parsed TOML file. Letter case does not matter in its keys or its names.
#[derive(Clone, Debug, Default)]
pub struct TypedFile {
    name: String,
    table: Table,
}

impl TypedFile {
    /// Reads a file of up to 1 MiB.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Self::parse(&path.display().to_string(), &read_at_most(path, MAX_MEBIBYTES)?)
    }

    /// Parses bytes. Errors call them `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let table =
            text.parse().map_err(|error: toml::de::Error| InputError::file(name, error.to_string().trim_end()))?;
        Self::from_table(name, table)
    }

    /// A file of one dotted key, as on a command line: the value is TOML, or else a bare number or word.
    pub fn single(name: &str, key: &str, value: &str) -> Result<Self, InputError> {
        if key.split('.').any(|part| part.trim().is_empty() || part.contains('[')) {
            let problem = format!("`{key}` must be names joined by dots, such as home.bot; a list is set whole");
            return Err(InputError::file(name, problem));
        }
        let value = value.trim();
        let bare = || value.parse::<i64>().map(Value::from).or_else(|_| value.parse::<f64>().map(Value::from));
        let value = match value.to_lowercase().parse::<Value>() {
            Ok(value) => value,
            Err(error) if value.starts_with(['[', '{', '"', '\'']) => {
                return Err(InputError::at(key, error.to_string().trim_end()).in_file(name));
            }
            Err(_) => bare().unwrap_or_else(|_| value.into()),
        };
        let entry = |key: &str, value| Table::from_iter([(key.trim().to_owned(), value)]);
        let (tables, last) = key.rsplit_once('.').unwrap_or(("", key));
        let table = tables.rsplit_terminator('.').fold(entry(last, value), |inner, key| entry(key, inner.into()));
        Self::from_table(name, table)
    }

    fn from_table(name: &str, table: Table) -> Result<Self, InputError> {
        let mut table = tidy_table(table, "").map_err(|error| error.in_file(name))?;
        match table.remove("version") {
            None | Some(Value::Integer(VERSION)) => Ok(Self { name: name.into(), table }),
            Some(other) => Err(InputError::version(VERSION, other).in_file(name)),
        }
    }

    /// A file of the same name that has only these keys.
    pub(crate) fn with_keys<'a>(&self, keys: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self { name: self.name.clone(), table: keys.into_iter().map(|(key, value)| (key.into(), value)).collect() }
    }

    /// The name that errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it sets this dotted key, or a list or a table that the key leads into.
    pub fn sets(&self, key: &str) -> bool {
        let mut table = &self.table;
        for part in key.split(['.', '[', ' ']) {
            match table.get(part) {
                Some(Value::Table(inner)) => table = inner,
                found => return found.is_some(),
            }
        }
        true
    }

    /// Whether it has the same keys and values as `other`.
    pub(crate) fn says_the_same(&self, other: &Self) -> bool {
        self.table == other.table
    }

    /// Takes every key that `other` sets, and keeps the rest.
    pub fn overlay(&mut self, other: &Self) {
        overlay(&mut self.table, &other.table);
    }

    /// Turns it into a `T`, or names the key that does not fit.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        serde_path_to_error::deserialize(self.table.clone()).map_err(|error| {
            let key = error.path().to_string();
            InputError::at(key.trim_start_matches('.'), plain_words(error.inner().message())).in_file(&self.name)
        })
    }
}

/// Writes it as TOML, with its version.
impl Display for TypedFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "version = {VERSION}\n{}", self.table)
    }
}

pub(crate) fn read_at_most(path: &Path, mebibytes: u64) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((mebibytes << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::file(path.display(), format!("can't be read: {error}")))?;
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(InputError::file(path.display(), format!("is larger than the {mebibytes} MiB allowed")));
    }
    Ok(bytes)
}

/// Serde names Rust's types; a person who types a file needs to know the kind of value.
fn plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "f32" | "f64" => "a number",
        // Only team sizes and robots' numbers are this small.
        "u8" => &format!("a whole number from 1 to {MAX_TEAM_SIZE}"),
        "u32" | "u64" => "a whole number, 0 or more",
        "a boolean" => "`true` or `false`",
        "a sequence" => "a list",
        "a string" | "string only" => "a name",
        table if table.starts_with("struct ") => "a table of keys",
        other => other,
    };
    format!("{found}, expected {expected}")
}

fn overlay(base: &mut Table, top: &Table) {
    for (key, value) in top {
        match (base.get_mut(key), value) {
            (Some(Value::Table(inner)), Value::Table(top)) => overlay(inner, top),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

fn tidy_table(table: Table, prefix: &str) -> Result<Table, InputError> {
    let mut tidied = Table::new();
    for (key, value) in table {
        let key = key.to_lowercase();
        let path = format!("{prefix}{key}");
        if tidied.insert(key, tidy(value, &path)?).is_some() {
            return Err(InputError::at(path, "is given twice, in different letter case"));
        }
    }
    Ok(tidied)
}

fn tidy(value: Value, path: &str) -> Result<Value, InputError> {
    Ok(match value {
        Value::String(text) => text.trim().to_lowercase().into(),
        Value::Float(number) if !number.is_finite() => {
            return Err(InputError::at(path, format!("must be a finite number, not {number}")));
        }
        Value::Table(table) => tidy_table(table, &format!("{path}."))?.into(),
        Value::Array(items) => {
            let items = items.into_iter().enumerate().map(|(index, item)| tidy(item, &format!("{path}[{index}]")));
            Value::Array(items.collect::<Result<_, _>>()?)
        }
        other => other,
    })
}
