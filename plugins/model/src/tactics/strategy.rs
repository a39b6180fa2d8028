//! The strategy database, from section 6.2.2 of the Impossibles report.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::formula::Formula;
use crate::{DataFiles, InputError, Surface};

/// Half the length and half the width of the pitch that formulas are written for. Any other is scaled to it.
const HALF_PITCH: [f32; 2] = [2.7, 1.8];
const LARGEST_VALUE: f32 = 1000.0;

/// A file in `strategies/`: how much each place on the pitch matters.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The file's name.
    pub name: String,
    /// The fear at which it counts most. One with none is only a part of others.
    pub fear: Option<f32>,
    /// The other strategies that its formula names.
    pub parts: Vec<String>,
    /// Its values.
    pub surface: Surface,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StrategyFile {
    formula: String,
    fear: Option<f32>,
}

impl Strategy {
    /// The most strategies that there can be.
    pub const MOST: usize = 200;

    /// Reads every file in `strategies/`.
    pub fn load_all(data: &DataFiles) -> Result<Vec<Self>, InputError> {
        InputError::check("strategies (how many files)", data.names("strategies").count(), 1..=Self::MOST)?;
        let mut loaded = BTreeMap::new();
        data.names("strategies").try_for_each(|name| load(data, name, &mut Vec::new(), &mut loaded))?;
        if loaded.values().all(|strategy| strategy.fear.is_none()) {
            return Err(InputError::file("strategies", "at least one file must have a `fear`, from 0 to 1"));
        }
        Ok(loaded.into_values().collect())
    }
}

/// Loads a strategy after those that it names. `waiting` has the ones that led to it.
fn load(
    data: &DataFiles,
    name: &str,
    waiting: &mut Vec<String>,
    loaded: &mut BTreeMap<String, Strategy>,
) -> Result<(), InputError> {
    if loaded.contains_key(name) {
        return Ok(());
    }
    waiting.push(name.into());
    let strategy = data.load("strategies", name, "", |file: StrategyFile| {
        file.fear.map_or(Ok(()), |fear| InputError::check("fear", fear, 0.0..=1.0))?;
        let formula = Formula::parse(&file.formula)?;
        let parts: Vec<_> = formula.names().iter().filter(|&part| part != "x" && part != "y").cloned().collect();
        for part in &parts {
            if waiting.contains(part) {
                return Err(InputError::at(
                    "formula",
                    format!("goes round in a circle: {}, {part}", waiting.join(", ")),
                ));
            }
            if data.names("strategies").all(|known| known != part) {
                return Err(InputError::unknown(
                    "formula",
                    part,
                    ["x", "y"].into_iter().chain(data.names("strategies")),
                ));
            }
            load(data, part, waiting, loaded)?;
        }
        let surface = sample(&formula, loaded).map_err(|mut error| {
            error.problem.extend(parts.iter().map(|part| format!("; it uses strategies/{part}.toml")));
            error
        })?;
        Ok(Strategy { name: name.into(), fear: file.fear, parts, surface })
    })?;
    waiting.pop();
    loaded.insert(name.into(), strategy);
    Ok(())
}

/// In the report's axes: x is across the pitch, to the right, and y is along it.
fn axes([along, left]: [f32; 2]) -> [f32; 2] {
    [-left * HALF_PITCH[1], along * HALF_PITCH[0]]
}

fn sample(formula: &Formula, parts: &BTreeMap<String, Strategy>) -> Result<Surface, InputError> {
    let mut values = Vec::new();
    let surface = Surface::from_fn(|index, shares| {
        let [x, y] = axes(shares);
        let value_of = |name: &String| match name.as_str() {
            "x" => x,
            "y" => y,
            _ => parts[name].surface.values()[index],
        };
        values.splice(.., formula.names().iter().map(value_of).map(f64::from));
        formula.value(&values) as f32
    });
    let is_sound = |value: &f32| value.abs() <= LARGEST_VALUE;
    let Some(index) = surface.values().iter().position(|value| !is_sound(value)) else { return Ok(surface) };
    let ([x, y], value) = (axes(Surface::shares(index)), surface.values()[index]);
    let problem =
        format!("gives {value} at x = {x:.2}, y = {y:.2}; it must be within ±{LARGEST_VALUE} all over the pitch");
    Err(InputError::at("formula", problem))
}
