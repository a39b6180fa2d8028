//! A team in a tournament, from the words that name it.

use std::path::Path;

use robosoccer_core::{Registry, Team};
use robosoccer_model::{DataFiles, InputError, TypedFile};
use robosoccer_sim::MatchFile;

pub struct Entrant {
    source: String,
    /// Keys under `home` or `away`, with their values.
    settings: Vec<(String, String)>,
}

impl Entrant {
    /// A personality's file is added to `data`.
    pub fn new(name: &str, registry: &Registry, data: &mut DataFiles) -> Result<Self, InputError> {
        let source = format!("entrant `{name}`");
        let parts = if Path::new(name).is_file() { vec![name] } else { name.split('+').collect() };
        let mut settings: Vec<(String, String)> = Vec::new();
        for part in parts {
            let (key, value) = setting(part.trim(), registry, data).map_err(|error| error.in_file(&source))?;
            if settings.iter().any(|(earlier, _)| *earlier == key) {
                return Err(InputError::at(key, "is given twice; a team has one").in_file(source));
            }
            settings.push((key, value));
        }
        Ok(Self { source, settings })
    }

    pub fn enter(&self, team: Team, file: &mut MatchFile) -> Result<(), InputError> {
        self.settings.iter().try_for_each(|(key, value)| file.set(&self.source, &format!("{team}.{key}"), value))
    }
}

fn setting(part: &str, registry: &Registry, data: &mut DataFiles) -> Result<(String, String), InputError> {
    let word = part.to_lowercase();
    if word.ends_with(".toml") {
        // The count keeps it apart from a built-in one, or another folder's, of the same name.
        let stem = word.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".toml");
        let name = format!("file{}-{stem}", data.names("personalities").count());
        data.insert(&format!("personalities/{name}.toml"), TypedFile::open(Path::new(part))?);
        return Ok(("personality".into(), name));
    }
    if let Some((key, value)) = word.split_once('=') {
        return Ok((key.into(), value.into()));
    }
    let bots = registry.bots().map(|name| ("bot", name));
    let named = |key, folder| data.names(folder).map(move |name| (key, name));
    let known: Vec<_> =
        bots.chain(named("personality", "personalities")).chain(named("difficulty", "difficulties")).collect();
    match known.iter().find(|&&(_, name)| name == word) {
        Some(&(key, _)) => Ok((key.into(), word)),
        None => {
            Err(InputError::unknown("", part, known.iter().map(|&(_, name)| name).chain(["FILE.toml", "KEY=VALUE"])))
        }
    }
}
