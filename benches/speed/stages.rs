//! Ticks of a match in play: a second of them, and one through each stage alone.

use std::cell::RefCell;

use bevy_ecs::prelude::*;
use bevy_robosoccer::core::BodyTier;
use bevy_robosoccer::prelude::*;
use divan::Bencher;

use crate::{KINDS, Kind};

#[divan::bench(args = KINDS, sample_count = 30, sample_size = 1)]
fn a_second(bencher: Bencher, kind: Kind) {
    let mut simulation = kind.in_play();
    bencher.bench_local(|| simulation.run_for(1.0));
}

/// The one stage that is to run, if the others are to be skipped.
#[derive(Resource)]
struct Only(Option<Stage>);

/// A tick of jointed 4v4 that has a camera frame. Each is taken from further on in the match, and then undone.
#[divan::bench(args = Stage::ALL, sample_count = 100, sample_size = 1)]
fn a_tick(bencher: Bencher, stage: Stage) {
    let mut simulation = Kind(BodyTier::Articulated, 4).in_play();
    simulation.world_mut().insert_resource(Only(None));
    for stage in Stage::ALL {
        let is_wanted = move |only: Res<Only>| only.0.is_none_or(|only| only == stage);
        simulation.world_mut().resource_mut::<Schedules>().configure_sets(Tick, stage.run_if(is_wanted));
    }
    let (in_match, simulation) = (simulation.entity(), RefCell::new(simulation));
    let mut saved: Option<SavedMatch> = None;
    let move_on = || {
        let mut simulation = simulation.borrow_mut();
        if let Some(saved) = saved.take() {
            assert!(saved.restore(simulation.world_mut()));
            saved.discard(simulation.world_mut());
        }
        simulation.world_mut().insert_resource(Only(None));
        simulation.tick();
        // The camera's stage looks at the clock, and the later ones at whether the latest tick had a frame.
        let (period, ahead) = (simulation.setup().robot.camera.period, u64::from(stage == Stage::Perceive));
        simulation.run_until(1.0, |now| (now.clock().ticks() + ahead).is_multiple_of(now.clock().ticks_in(period)));
        saved = SavedMatch::new(simulation.world_mut(), in_match);
        simulation.world_mut().insert_resource(Only(Some(stage)));
    };
    bencher.with_inputs(move_on).bench_local_values(|()| simulation.borrow_mut().tick());
}
