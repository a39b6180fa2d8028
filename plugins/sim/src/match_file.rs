//! A match file, with settings laid over it.

use std::path::Path;

use robosoccer_core::{Match, MatchSettings, Registry};
use robosoccer_model::{DataFiles, InputError, League, TypedFile};

/// The settings of a match as people type them. An error names the file or the flag that held the bad value.
///
/// The default sets no key.
#[derive(Clone, Debug, Default)]
pub struct MatchFile {
    /// Each overrides those before it.
    layers: Vec<TypedFile>,
}

impl MatchFile {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let mut file = Self::default();
        file.overlay(TypedFile::open(path.as_ref())?)?;
        Ok(file)
    }

    /// Overrides one dotted key with a TOML value or a bare word. Errors say that it came from `source`.
    pub fn set(&mut self, source: &str, key: &str, value: &str) -> Result<(), InputError> {
        self.overlay(TypedFile::single(source, key, value)?)
    }

    /// Sets one key, unless something else does.
    pub fn fall_back(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        self.layers.insert(0, TypedFile::single("", key, value)?);
        Ok(())
    }

    /// Gives it the arcade rules and good team-mates for the home team, unless it says otherwise.
    pub fn suit_people(&mut self) -> Result<(), InputError> {
        self.fall_back("rulebook", "arcade")?;
        self.fall_back("home.difficulty", "hard")
    }

    /// Overrides every key that `layer` sets.
    pub fn overlay(&mut self, layer: TypedFile) -> Result<(), InputError> {
        // Every key is optional, so a layer makes sense alone, and a later one can't hide a misspelling in it.
        layer.read::<MatchSettings>()?;
        self.layers.push(layer);
        Ok(())
    }

    /// Checks the settings against the data files, bots and localizers that they name, and gives a match ready to spawn.
    pub fn to_match(&self, data: &DataFiles, registry: &Registry) -> Result<Match, InputError> {
        let mut merged = TypedFile::default();
        self.layers.iter().for_each(|layer| merged.overlay(layer));
        let MatchSettings { league, .. } = merged.read().map_err(|error| self.blame(error))?;
        let defaults = League::match_keys(data, &league).map_err(|error| self.blame(error))?;
        let mut whole = defaults.clone();
        whole.overlay(&merged);
        let setup = whole.read().and_then(|settings| Match::with_data(settings, data));
        setup.and_then(|setup| registry.check(&setup.settings).map(|()| setup)).map_err(|error| {
            match error.key.split_once('.').filter(|_| defaults.sets(&error.key) && !merged.sets(&error.key)) {
                Some((_, key)) => InputError::at(format!("team.{key}"), &error.problem).in_file(defaults.name()),
                None => self.blame(error),
            }
        })
    }

    fn blame(&self, error: InputError) -> InputError {
        match self.layers.iter().rfind(|layer| layer.sets(&error.key)) {
            Some(layer) => error.in_file(layer.name()),
            None => error,
        }
    }
}
