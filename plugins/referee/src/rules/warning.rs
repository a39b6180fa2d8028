//! Where the rules have a warning, a foul is called only if it goes on after one.

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId};

use crate::{Call, Event, Rule, Scene};

/// Seconds without the foul after which a warning is forgotten. Pushing comes in bumps.
const MENDED: f32 = 1.0;

#[derive(Component, Clone, Default)]
pub struct Warnings(Vec<Warning>);

#[derive(Clone)]
struct Warning {
    foul: (RobotId, PenaltyReason),
    age: f32,
    mended_for: f32,
}

impl Rule for Warnings {
    fn applies(setup: &Match) -> bool {
        setup.league.rules.warning.is_some()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        self.0.retain_mut(|warning| {
            warning.age += scene.tick;
            warning.mended_for += scene.tick;
            warning.mended_for < MENDED
        });
        calls.retain_mut(|call| {
            let Call::Penalize(robot, reason) = *call else { return true };
            // A charge is over at once, so there is nothing to stop.
            if reason == PenaltyReason::Charging {
                return true;
            }
            if let Some(warning) = self.0.iter_mut().find(|warning| warning.foul == (robot, reason)) {
                warning.mended_for = 0.0;
                return Some(warning.age) >= scene.figures().warning;
            }
            self.0.push(Warning { foul: (robot, reason), age: 0.0, mended_for: 0.0 });
            *call = Call::Announce(Event::Warning { robot, reason });
            true
        });
    }
}
