use bevy_robosoccer::core::MatchSetup;
use bevy_robosoccer::model::NetworkWeights;
use bevy_robosoccer::motion::LegTrackers;
use bevy_robosoccer::motion::network::{Gradient, Inputs, Network, Outputs, Trainer};
use bevy_robosoccer::prelude::*;
use nalgebra::SMatrix;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::settings;
use crate::lone::{Lone, walking};

fn any<const R: usize, const C: usize>(random: &mut Random, size: f32) -> SMatrix<f32, R, C> {
    SMatrix::from_fn(|_, _| random.random_range(-size..size))
}

fn any_weights(random: &mut Random) -> NetworkWeights {
    NetworkWeights { output_feedback: 0.2, self_feedback: 0.4, input: any(random, 0.3), output: any(random, 0.2) }
}

#[test]
fn backpropagation_agrees_with_finite_differences_for_every_weight() {
    let mut random = Random::seed_from_u64(1);
    let (weights, step) = (any_weights(&mut random), 0.004);
    let run: Vec<(Inputs, Outputs)> = (0..5).map(|_| (any(&mut random, 1.0), any(&mut random, 1.0))).collect();
    let (_, gradient) = Gradient::of(&weights, &run);
    for (index, &found) in gradient.input.iter().chain(&gradient.output).enumerate() {
        let [less, more] = [-step, step].map(|change| {
            let mut weights = weights.clone();
            *weights.input.iter_mut().chain(&mut weights.output).nth(index).unwrap() += change;
            let mut network = Network::default();
            run.iter()
                .map(|(inputs, wanted)| (network.step(&weights, inputs) - wanted).norm_squared() / 2.0)
                .sum::<f32>()
        });
        let expected = (more - less) / (2.0 * step);
        assert!((found - expected).abs() < 0.003 + 0.01 * expected.abs(), "weight {index}: {found} against {expected}");
    }
    assert!(gradient.input.amax() > 0.3 && gradient.output.amax() > 0.3);
}

#[test]
fn momentum_makes_it_learn_faster() {
    let [plain, with_momentum] = [0.0, 0.9].map(|momentum| {
        let mut random = Random::seed_from_u64(2);
        let (mut weights, mut trainer) = (any_weights(&mut random), Trainer::new(momentum));
        let run: Vec<(Inputs, Outputs)> = (0..12).map(|_| (any(&mut random, 1.0), any(&mut random, 1.0))).collect();
        (0..200).map(|_| trainer.learn(&mut weights, &run, 5e-4)).last().unwrap()
    });
    assert!(with_momentum < plain / 5.0, "{with_momentum} against {plain}");
}

#[test]
fn the_shipped_network_is_on_in_play_and_makes_the_legs_follow_more_closely() {
    let [helped, alone] = [true, false].map(|has_network| {
        let mut setup = MatchSetup::new(settings([-8.0, 5.0]), &DataFiles::default()).unwrap();
        setup.network = setup.network.filter(|_| has_network);
        let (mut lone, mut squares) = (Lone(Simulation::new(setup.into()).unwrap()), 0.0);
        lone.follow(walking(0.37, -0.08, 0.45), 1.0);
        lone.until(3.0, |lone| {
            let legs = lone.get::<LegTrackers>().0.iter().flatten().zip(&lone.get::<RobotBody>().now.angles[2..]);
            squares += legs.map(|(leg, &angles)| (leg.wanted - Outputs::from(angles)).norm_squared()).sum::<f32>();
            false
        });
        squares.sqrt()
    });
    assert!(helped > 0.0 && helped < 0.6 * alone, "{helped} against {alone}");
}
