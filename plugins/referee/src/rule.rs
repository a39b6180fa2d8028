//! How a rule plugs in.

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use robosoccer_core::{Match, Phase, SetUp, Stage, Tick};

use crate::call::Calls;
use crate::{Call, Scene, Step};

/// A rule, and what it remembers. It sits on each match that it applies to, and is reset whenever play stops.
pub trait Rule: Component<Mutability = Mutable> + Clone + Default {
    /// Whether this match is played with it.
    fn applies(_setup: &Match) -> bool {
        true
    }

    /// Judges one tick of play. `calls` holds those of the rules before it, which it may overrule.
    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>);
}

/// Adds [`add_rule`](Self::add_rule) to `App`.
pub trait AddRule {
    /// Has the referee apply `R`, after the rules that were added before it.
    fn add_rule<R: Rule>(&mut self) -> &mut Self;
}

/// A rule's place in the order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn(usize);

#[derive(Resource, Default)]
struct RuleCount(usize);

impl AddRule for App {
    fn add_rule<R: Rule>(&mut self) -> &mut Self {
        let mut count = self.world_mut().get_resource_or_init::<RuleCount>();
        count.0 += 1;
        let turn = count.0;
        self.add_systems(SetUp, give::<R>.in_set(Stage::Referee))
            .add_systems(Tick, apply::<R>.in_set(Step::Judge).in_set(Turn(turn)).after(Turn(turn - 1)))
    }
}

fn give<R: Rule>(mut commands: Commands, matches: Query<(Entity, &Match)>) {
    for (entity, _) in matches.iter().filter(|(_, setup)| R::applies(setup)) {
        commands.entity(entity).insert(R::default());
    }
}

fn apply<R: Rule>(mut matches: Query<(&mut R, &Scene, &mut Calls)>) {
    for (mut rule, scene, mut calls) in &mut matches {
        if scene.game.phase == Phase::Playing {
            rule.judge(scene, &mut calls.0);
        } else {
            *rule = R::default();
        }
    }
}
