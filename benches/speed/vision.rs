//! Each pipeline, on photographs from play.

use bevy_robosoccer::core::BodyTier;
use bevy_robosoccer::model::ColorSamples;
use bevy_robosoccer::sim::photographs;
use bevy_robosoccer::vision::{Pipeline, Vision};
use divan::Bencher;

use crate::Kind;

#[divan::bench(args = Pipeline::BOTH, sample_count = 400)]
fn frame(bencher: Bencher, pipeline: Pipeline) {
    let setup = Kind(BodyTier::Rigid, 4).setup(300.0);
    let vision = Vision::new(&ColorSamples::load(&setup.data).expect("they are built in"), &setup.league, &setup.robot);
    let shots: Vec<_> = photographs(setup).expect("its bots are built in").take(400).collect();
    let mut shots = shots.iter().cycle();
    bencher.bench_local(|| shots.next().map(|shot| vision.look(pipeline, &shot.pixels, shot.lens_to_ground)));
}
