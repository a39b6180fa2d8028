//! A match and its members, as entities.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use robosoccer_model::{DataFiles, InputError};
use serde::{Deserialize, Serialize};

use crate::{Clock, Conditions, MatchSettings, MatchSetup, Pace, Team};

/// A match. Spawn it, and its robots and ball follow before its first tick; despawn it, and they go too.
///
/// Unless it is spawned with a [`Pace`], it gets one at the speed of its rules.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Debug)]
#[component(on_add = give_pace)]
pub struct Match(Arc<MatchSetup>);

impl Match {
    /// A match on the built-in data files.
    pub fn new(settings: MatchSettings) -> Result<Self, InputError> {
        Self::with_data(settings, &DataFiles::default())
    }

    /// A match on data files of your choice.
    pub fn with_data(settings: MatchSettings, data: &DataFiles) -> Result<Self, InputError> {
        MatchSetup::new(settings, data).map(Self::from)
    }

    /// The same match on another seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        let mut setup = MatchSetup::clone(self);
        setup.settings.seed = seed;
        setup.into()
    }
}

fn give_pace(mut world: DeferredWorld, added: HookContext) {
    let speed = world.get::<Match>(added.entity).map_or(1.0, |setup| setup.league.rules.speed);
    world.commands().entity(added.entity).try_insert_if_new(Pace::at_speed(speed));
}

/// Starts a match again on its next seed. It keeps its entity, and so its place, its speed and its people.
///
/// Queue it as a command: `commands.entity(in_match).queue(rematch)`.
pub fn rematch(mut in_match: EntityWorldMut) {
    // A replay has no conditions, and can't be played.
    let Some(setup) = in_match.get::<Match>().filter(|_| in_match.contains::<Conditions>()) else { return };
    let next = setup.with_seed(setup.settings.seed.wrapping_add(1));
    let pace = in_match.get::<Pace>().map_or_else(Pace::default, |pace| Pace::at_speed(pace.speed));
    // A match with no clock is set up as a new one.
    in_match.despawn_related::<Members>().remove::<Clock>().insert((next, pace));
}

impl Default for Match {
    fn default() -> Self {
        Self::new(MatchSettings::default()).expect("the default settings and the built-in files are valid")
    }
}

impl From<MatchSetup> for Match {
    fn from(setup: MatchSetup) -> Self {
        Self(Arc::new(setup))
    }
}

impl Deref for Match {
    type Target = MatchSetup;
    fn deref(&self) -> &MatchSetup {
        &self.0
    }
}

/// The match that a robot or a ball belongs to.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
#[relationship(relationship_target = Members)]
pub struct InMatch(pub Entity);

/// A match's ball, and then its robots by team and number.
#[derive(Component, Debug, Reflect)]
#[reflect(Component)]
#[relationship_target(relationship = InMatch, linked_spawn)]
pub struct Members(Vec<Entity>);

impl Members {
    /// The ball.
    pub fn ball(&self) -> Entity {
        self.0[0]
    }

    /// The robots, by team and then by number.
    pub fn robots(&self) -> &[Entity] {
        &self.0[1..]
    }
}

/// Marks the ball.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Ball;

/// Marks a robot, and says which it is.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Reflect)]
#[reflect(Component)]
pub struct RobotId {
    /// Its team.
    pub team: Team,
    /// Its number, from 1.
    pub number: u8,
}

impl RobotId {
    /// Number 1 keeps goal.
    pub fn is_keeper(self) -> bool {
        self.number == 1
    }
}

impl Display for RobotId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.team, self.number)
    }
}
