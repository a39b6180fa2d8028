//! The recurrent hybrid network of Ahmadi, Shahri and Delshad's BehRobot team description, and its training.
//!
//! The hidden layer has linear and non-linear units. Each is fed back its own last value and the sum of the last outputs.

use nalgebra::{SMatrix, SVector};
use robosoccer_model::NetworkWeights as Weights;

/// What a network is given.
pub type Inputs = SVector<f32, { Weights::INPUTS }>;
/// What it gives.
pub type Outputs = SVector<f32, { Weights::OUTPUTS }>;
type Hidden = SVector<f32, { Weights::HIDDEN }>;

/// What a network remembers of the step before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Network {
    hidden: Hidden,
    outputs: Outputs,
}

impl Network {
    /// Takes one step, and gives the outputs.
    pub fn step(&mut self, weights: &Weights, inputs: &Inputs) -> Outputs {
        let fed_back = weights.output_feedback * self.outputs.sum();
        self.hidden = (weights.input * inputs + self.hidden * weights.self_feedback).add_scalar(fed_back);
        // Softsign: as tanh does, it runs from −1 to 1, and it needs no call into the C library.
        self.hidden.as_mut_slice()[Weights::LINEAR..].iter_mut().for_each(|unit| *unit /= 1.0 + unit.abs());
        self.outputs = weights.output * self.hidden;
        self.outputs
    }

    /// The slope of each unit's activation, where it now is.
    fn slopes(&self) -> Hidden {
        Hidden::from_fn(|unit, _| if unit < Weights::LINEAR { 1.0 } else { (1.0 - self.hidden[unit].abs()).powi(2) })
    }
}

/// How an error changes with each weight that is learned, or a change to those weights.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// For the weights from the inputs.
    pub input: SMatrix<f32, { Weights::HIDDEN }, { Weights::INPUTS }>,
    /// For those to the outputs.
    pub output: SMatrix<f32, { Weights::OUTPUTS }, { Weights::HIDDEN }>,
}

impl Gradient {
    const ZERO: Self = Self {
        input: SMatrix::from_array_storage(nalgebra::ArrayStorage([[0.0; _]; _])),
        output: SMatrix::from_array_storage(nalgebra::ArrayStorage([[0.0; _]; _])),
    };

    /// Half the summed squared error over a run of inputs and wanted outputs, and its gradient, by backpropagation through time.
    pub fn of(weights: &Weights, run: &[(Inputs, Outputs)]) -> (f32, Self) {
        let mut network = Network::default();
        let states: Vec<_> = run.iter().map(|(inputs, _)| (network.step(weights, inputs), network).1).collect();
        let (mut error, mut gradient, mut by_sums) = (0.0, Self::ZERO, Hidden::zeros());
        for (state, (inputs, wanted)) in states.iter().zip(run).rev() {
            let miss = state.outputs - wanted;
            error += miss.norm_squared() / 2.0;
            let by_outputs = miss.add_scalar(weights.output_feedback * by_sums.sum());
            let by_hidden = weights.output.tr_mul(&by_outputs) + by_sums * weights.self_feedback;
            by_sums = by_hidden.component_mul(&state.slopes());
            gradient.output.ger(1.0, &by_outputs, &state.hidden, 1.0);
            gradient.input.ger(1.0, &by_sums, inputs, 1.0);
        }
        (error, gradient)
    }
}

/// Backpropagation with momentum.
#[derive(Clone, Debug)]
pub struct Trainer {
    momentum: f32,
    last_change: Gradient,
}

impl Trainer {
    /// Each change keeps this share of the one before. It is not the feedback weight, though the paper calls both α.
    pub fn new(momentum: f32) -> Self {
        Self { momentum, last_change: Gradient::ZERO }
    }

    /// Presents one run and changes the weights. Gives the error that they had.
    pub fn learn(&mut self, weights: &mut Weights, run: &[(Inputs, Outputs)], rate: f32) -> f32 {
        let ((error, gradient), change) = (Gradient::of(weights, run), &mut self.last_change);
        change.input = change.input * self.momentum - gradient.input * rate;
        change.output = change.output * self.momentum - gradient.output * rate;
        weights.input += change.input;
        weights.output += change.output;
        error
    }
}
