//! The results of like matches, each seed once.

use std::collections::BTreeMap;
use std::fmt::Display;

use robosoccer_core::{Team, Teams};
use robosoccer_model::InputError;
use serde_json::Value;

use super::lines::Line;
use crate::cli::summary::Summary;
use crate::cli::tell;

const MAX_MATCHES: usize = 50_000_000;

#[derive(Default)]
pub struct Merged {
    /// All that decided the first result but its seed, and where that was read.
    first: Option<(Value, String)>,
    goals: BTreeMap<u64, Teams<u32>>,
    pub repeats: u64,
}

impl Merged {
    pub fn add(&mut self, place: &dyn Display, mut line: Line) -> Result<(), InputError> {
        line.settings.as_object_mut().and_then(|settings| settings.remove("seed"));
        let origin = Value::from_iter([("settings", line.settings), ("data", line.data), ("program", line.program)]);
        let (first, first_place) = self.first.get_or_insert_with(|| (origin.clone(), place.to_string()));
        if origin != *first {
            let (key, here, there) = difference(&origin, first);
            let problem = format!("is {here}, and {there} in {first_place}; a report is of like matches only");
            return Err(InputError::at(key.join("."), problem));
        }
        let count = self.goals.len();
        let Teams([home, away]) = *self.goals.entry(line.seed).or_insert(line.goals);
        self.repeats += u64::from(self.goals.len() == count);
        if line.goals.0 != [home, away] {
            let why = "matches differ between builds and platforms";
            tell(format_args!(
                "warning: {place}: seed {} ended {home} - {away} before, which stands; {why}",
                line.seed
            ));
        }
        InputError::check("matches (how many in all)", self.goals.len(), 1..=MAX_MATCHES)
    }

    pub fn count(&self) -> usize {
        self.goals.len()
    }

    pub fn summary(&self) -> Option<Summary> {
        let settings = &self.first.as_ref()?.0["settings"];
        let bot =
            |team: Team| settings[team.to_string()]["bot"].as_str().unwrap_or("unknown").escape_debug().to_string();
        let mut summary = Summary::new(Teams(Team::BOTH.map(bot)));
        self.goals.values().for_each(|&goals| summary.add(goals));
        Some(summary)
    }

    pub fn seed_range(&self) -> Option<[u64; 2]> {
        Some([*self.goals.first_key_value()?.0, *self.goals.last_key_value()?.0])
    }

    /// The first and the last of each run of seeds that has no result.
    pub fn gaps(&self, first: u64, last: u64) -> impl Iterator<Item = [u64; 2]> {
        let seeds = self.goals.range(first..).map(|(&seed, _)| seed).take_while(move |&seed| seed <= last);
        let mut next = first;
        seeds.chain([last + 1]).filter_map(move |seed| {
            let from = std::mem::replace(&mut next, seed + 1);
            (from < seed).then(|| [from, seed - 1])
        })
    }
}

/// The keys that lead to the first place where two unequal values differ, and what each has there.
fn difference<'a>(one: &'a Value, other: &'a Value) -> (Vec<&'a str>, String, String) {
    let mut keys =
        one.as_object().zip(other.as_object()).into_iter().flat_map(|(one, other)| one.keys().chain(other.keys()));
    let Some(key) = keys.find(|&key| one[key] != other[key]) else {
        let [one, other] = [one, other].map(|value| match value {
            Value::Null => "not given".into(),
            Value::Object(_) => "given".into(),
            value => value.to_string(),
        });
        return (Vec::new(), one, other);
    };
    let (mut keys, one, other) = difference(&one[key], &other[key]);
    keys.insert(0, key);
    (keys, one, other)
}
