//! The sets and rules of the fuzzy controller for caution and risk.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::{DataFiles, InputError};

const MOST_SETS: usize = 32;

/// Fuzzy sets over one quantity, by name and peak, lowest first. Each falls to nothing at its neighbours' peaks.
#[derive(Clone, Debug)]
pub struct FuzzySets(Vec<(String, f32)>);

impl FuzzySets {
    fn new(key: &str, peaks: BTreeMap<String, f32>, range: RangeInclusive<f32>) -> Result<Self, InputError> {
        InputError::check(format!("{key} (how many sets)"), peaks.len(), 1..=MOST_SETS)?;
        peaks.iter().try_for_each(|(name, &peak)| InputError::check(format!("{key}.{name}"), peak, range.clone()))?;
        let mut sets = Vec::from_iter(peaks);
        sets.sort_by(|one, other| one.1.total_cmp(&other.1));
        match sets.array_windows().find(|[one, other]| one.1 == other.1) {
            Some([one, other]) => Err(InputError::at(key, format!("`{}` and `{}` must peak apart", one.0, other.0))),
            None => Ok(Self(sets)),
        }
    }

    /// A set's name.
    pub fn name(&self, set: usize) -> &str {
        &self.0[set].0
    }

    /// Where a set peaks.
    pub fn peak(&self, set: usize) -> f32 {
        self.0[set].1
    }

    /// The one or two sets that hold a value, with its degree in each. The degrees add up to 1.
    pub fn memberships(&self, value: f32) -> impl Iterator<Item = (usize, f32)> + Clone + use<> {
        let above = self.0.partition_point(|set| set.1 < value).min(self.0.len() - 1);
        let below = above.saturating_sub(1);
        let span = self.peak(above) - self.peak(below);
        let share = if span > 0.0 { ((value - self.peak(below)) / span).clamp(0.0, 1.0) } else { 1.0 };
        [(below, 1.0 - share), (above, share)].into_iter().filter(|&(_, degree)| degree > 0.0)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|set| set.0.as_str())
    }

    /// The entry for each set in turn, from a table that must have those and no others.
    fn each_of<'a, T>(&self, key: &str, table: &'a BTreeMap<String, T>) -> Result<Vec<(String, &'a T)>, InputError> {
        if let Some(stray) = table.keys().find(|&name| self.names().all(|known| known != name)) {
            return Err(InputError::unknown(key, stray, self.names()));
        }
        let entry = |name| {
            let key = format!("{key}.{name}");
            let entry = table.get(name).ok_or_else(|| InputError::at(&key, "is missing; every set needs its rules"))?;
            Ok((key, entry))
        };
        self.names().map(entry).collect()
    }
}

/// The file `tactics/caution.toml`.
#[derive(Clone, Debug)]
pub struct RuleBase {
    /// Minutes played, as if the match lasted [`MINUTES`](Self::MINUTES).
    pub time: FuzzySets,
    /// Own goals less the opponent's.
    pub result: FuzzySets,
    /// The opponent's strength, from 0 to 1.
    pub opponent: FuzzySets,
    /// The output, from 0, all out, to 1, shut up shop.
    pub caution: FuzzySets,
    /// By opponent, then result, then time.
    conclusions: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleBaseFile {
    time: BTreeMap<String, f32>,
    result: BTreeMap<String, f32>,
    opponent: BTreeMap<String, f32>,
    caution: BTreeMap<String, f32>,
    rules: BTreeMap<String, BTreeMap<String, Vec<String>>>,
}

impl RuleBase {
    /// Every match is scaled to this many minutes.
    pub const MINUTES: f32 = 20.0;

    /// Reads the file.
    pub fn load(data: &DataFiles) -> Result<Self, InputError> {
        data.load("tactics", "caution", "", |file: RuleBaseFile| {
            let time = FuzzySets::new("time", file.time, 0.0..=Self::MINUTES)?;
            let result = FuzzySets::new("result", file.result, -100.0..=100.0)?;
            let opponent = FuzzySets::new("opponent", file.opponent, 0.0..=1.0)?;
            let caution = FuzzySets::new("caution", file.caution, 0.0..=1.0)?;
            let mut conclusions = Vec::new();
            for (key, table) in opponent.each_of("rules", &file.rules)? {
                for (key, row) in result.each_of(&key, table)? {
                    if row.len() != time.0.len() {
                        let problem = format!("must have {} names, one for each time, not {}", time.0.len(), row.len());
                        return Err(InputError::at(key, problem));
                    }
                    for name in row {
                        let set = caution.names().position(|known| known == name);
                        conclusions.push(set.ok_or_else(|| InputError::unknown(&key, name, caution.names()))?);
                    }
                }
            }
            Ok(Self { time, result, opponent, caution, conclusions })
        })
    }

    /// The set of caution that the rule for these three sets concludes.
    pub fn conclusion(&self, time: usize, result: usize, opponent: usize) -> usize {
        self.conclusions[(opponent * self.result.0.len() + result) * self.time.0.len() + time]
    }
}
