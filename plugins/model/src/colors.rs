//! The colour classes that vision tells apart, and the samples that it knows them by.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Deserialize;

use crate::{DataFiles, GoalColor, InputError, TypedFile};

const SAMPLES_A_LINE: usize = 11;

/// What a pixel's colour is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum ColorClass {
    /// None of the game's colours.
    #[default]
    Other,
    /// The carpet.
    Green,
    /// Lines and robots.
    White,
    /// The ball.
    Orange,
    /// One goal, and its beacons.
    Yellow,
    /// The other goal, and its beacons.
    Sky,
    /// Every beacon.
    Pink,
    /// Home's jerseys.
    Red,
    /// Away's jerseys.
    Blue,
}

impl ColorClass {
    /// Every class, in the order of their numbers.
    pub const ALL: [Self; 9] = {
        use ColorClass::*;
        [Other, Green, White, Orange, Yellow, Sky, Pink, Red, Blue]
    };
    /// Those of home's jerseys and away's.
    pub const JERSEYS: [Self; 2] = [Self::Red, Self::Blue];

    /// That of a goal.
    pub fn of_goal(goal: GoalColor) -> Self {
        match goal {
            GoalColor::Yellow => Self::Yellow,
            GoalColor::Blue => Self::Sky,
        }
    }

    /// What files call it.
    pub fn name(self) -> &'static str {
        ["other", "green", "white", "orange", "yellow", "sky", "pink", "red", "blue"][self as usize]
    }

    /// A plain sRGB colour to show it in, and to paint it in a mask.
    pub fn swatch(self) -> [u8; 3] {
        match self {
            Self::Other => [128, 128, 128],
            Self::Green => [0, 128, 0],
            Self::White => [255, 255, 255],
            Self::Orange => [255, 128, 0],
            Self::Yellow => [255, 255, 0],
            Self::Sky => [0, 255, 255],
            Self::Pink => [255, 0, 255],
            Self::Red => [255, 0, 0],
            Self::Blue => [0, 0, 255],
        }
    }
}

impl TryFrom<String> for ColorClass {
    type Error = InputError;

    fn try_from(name: String) -> Result<Self, InputError> {
        let known = Self::ALL.into_iter().find(|class| class.name() == name);
        known.ok_or_else(|| InputError::unknown("", &name, Self::ALL.map(Self::name)))
    }
}

/// The file `vision/colors.toml`. Its text is what it displays as.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColorSamples {
    /// A colour further than this from every sample, in CIELAB, is of no class.
    pub threshold: f32,
    /// Colours that each class has been seen to have.
    pub samples: BTreeMap<ColorClass, Vec<Hex>>,
}

impl ColorSamples {
    /// The most samples in a file.
    pub const MAX: usize = 10_000;

    /// Reads `vision/colors.toml`.
    pub fn load(data: &DataFiles) -> Result<Self, InputError> {
        Self::read(data.find("vision", "colors", "colors")?)
    }

    /// Reads a file of that kind.
    pub fn read(file: &TypedFile) -> Result<Self, InputError> {
        let colors: Self = file.read()?;
        let count = colors.samples.values().map(Vec::len).sum();
        InputError::check("threshold", colors.threshold, 1.0..=100.0)
            .and_then(|()| InputError::check("samples (their number)", count, 1..=Self::MAX))
            .map_err(|error| error.in_file(file.name()))?;
        Ok(colors)
    }
}

impl Display for ColorSamples {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "# Colours that each class has been seen to have, in sRGB. `robosoccer calibrate` writes this file."
        )?;
        writeln!(out, "version = 1\n\nthreshold = {}   # in CIELAB\n\n[samples]", self.threshold)?;
        for (class, samples) in &self.samples {
            writeln!(out, "{} = [", class.name())?;
            for line in samples.chunks(SAMPLES_A_LINE) {
                let line: String = line.iter().map(|Hex([r, g, b])| format!(" \"{r:02x}{g:02x}{b:02x}\",")).collect();
                writeln!(out, "   {line}")?;
            }
            writeln!(out, "]")?;
        }
        Ok(())
    }
}

/// An sRGB colour, typed as `"ffa308"` or `"#FFA308"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Hex(pub [u8; 3]);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // The library would panic on a letter of several bytes.
        let color = text.is_ascii().then(|| text.trim().parse::<palette::Srgb<u8>>().ok()).flatten();
        color
            .map(|color| Self(color.into()))
            .ok_or_else(|| format!("must be a colour such as \"ffa308\", not `{text}`"))
    }
}
