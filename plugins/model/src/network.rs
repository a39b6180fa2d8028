//! The weights of the network that helps a biped's legs to follow the gait.

use std::fmt::{self, Display};

use nalgebra::SMatrix;
use serde::Deserialize;

use crate::{DataFiles, InputError, MOST_JOINTS, bounds};

/// A file in `networks/`: a recurrent hybrid network for one leg. The lab's `train` command writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkWeights {
    /// The fixed weight from each output to each hidden unit, which BehRobot calls α.
    pub output_feedback: f32,
    /// The fixed weight from each hidden unit to itself, which it calls β.
    pub self_feedback: f32,
    /// From the inputs to the hidden units.
    pub input: SMatrix<f32, { Self::HIDDEN }, { Self::INPUTS }>,
    /// From the hidden units to the outputs.
    pub output: SMatrix<f32, { Self::OUTPUTS }, { Self::HIDDEN }>,
}

impl NetworkWeights {
    /// Five for each joint, the load on each foot, and a constant.
    pub const INPUTS: usize = 5 * MOST_JOINTS + 3;
    /// How many hidden units there are.
    pub const HIDDEN: usize = 32;
    /// How many of those are linear. They come first.
    pub const LINEAR: usize = 12;
    /// One for each joint.
    pub const OUTPUTS: usize = MOST_JOINTS;

    /// Reads `networks/<robot>.toml`, if there is one.
    pub fn load(data: &DataFiles, robot: &str) -> Result<Option<Self>, InputError> {
        let assemble = |NetworkFile { output_feedback, self_feedback, input, output }| {
            Ok(Self {
                output_feedback,
                self_feedback,
                input: matrix("input", &input)?,
                output: matrix("output", &output)?,
            })
        };
        data.get(&format!("networks/{robot}.toml")).map(|_| data.load("networks", robot, "", assemble)).transpose()
    }
}

/// Writes the keys of its file.
impl Display for NetworkWeights {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "output_feedback = {:?}\nself_feedback = {:?}", self.output_feedback, self.self_feedback)?;
        let (input, output) = (self.input.transpose(), self.output.transpose());
        for (key, weights, width) in
            [("input", input.as_slice(), Self::INPUTS), ("output", output.as_slice(), Self::HIDDEN)]
        {
            writeln!(out, "\n{key} = [")?;
            weights.chunks(width).try_for_each(|row| writeln!(out, "    {row:.4?},"))?;
            writeln!(out, "]")?;
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NetworkFile {
    #[serde(deserialize_with = "bounds::offset")]
    output_feedback: f32,
    #[serde(deserialize_with = "bounds::offset")]
    self_feedback: f32,
    input: Vec<Vec<f32>>,
    output: Vec<Vec<f32>>,
}

fn matrix<const R: usize, const C: usize>(key: &str, rows: &[Vec<f32>]) -> Result<SMatrix<f32, R, C>, InputError> {
    if rows.len() != R || rows.iter().any(|row| row.len() != C) {
        return Err(InputError::at(key, format!("must have {R} rows of {C} numbers")));
    }
    rows.iter().flatten().try_for_each(|&weight| InputError::check(key, weight, -1000.0..=1000.0))?;
    Ok(SMatrix::from_fn(|row, column| rows[row][column]))
}
