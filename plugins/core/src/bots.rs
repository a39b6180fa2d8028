//! The registry of bots.

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_model::InputError;

use crate::{MatchSettings, Team};

/// The bots that a team's `bot` key can name.
#[derive(Resource, Clone, Default)]
pub struct Bots(BTreeMap<String, fn(&mut EntityWorldMut)>);

impl Bots {
    /// Their names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Refuses settings that name a bot which is not here.
    pub fn check(&self, settings: &MatchSettings) -> Result<(), InputError> {
        Team::BOTH.into_iter().try_for_each(|team| {
            let name = &settings.team(team).bot;
            self.find(name).map(drop).ok_or_else(|| InputError::unknown(format!("{team}.bot"), name, self.names()))
        })
    }

    pub(crate) fn give(&self, name: &str, robot: &mut EntityWorldMut) {
        if let Some(insert) = self.find(name) {
            insert(robot);
        }
    }

    fn find(&self, name: &str) -> Option<fn(&mut EntityWorldMut)> {
        self.0.get(&name.to_lowercase()).copied()
    }
}

/// Adds [`register_bot`](Self::register_bot) to `App`.
pub trait RegisterBot {
    /// Gives a `B` to each robot of a team that names this bot. Its systems belong in [`Stage::Decide`](crate::Stage::Decide).
    fn register_bot<B: Component + Clone + Default>(&mut self, name: &str) -> &mut Self;
}

impl RegisterBot for App {
    fn register_bot<B: Component + Clone + Default>(&mut self, name: &str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Bots>().0.insert(name.to_lowercase(), |robot| {
            robot.insert(B::default());
        });
        self
    }
}
