//! The bots and the localizers that a match can name.

use std::collections::BTreeMap;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_model::InputError;

use crate::{Localizer, Map, MatchSettings, Random, Team};

/// Makes a localizer for one robot. It takes all its chance from the generator.
pub type NewLocalizer = fn(Map, Random) -> Box<dyn Localizer>;

/// All that has been registered by name.
#[derive(Resource, Clone, Default)]
pub struct Registry {
    bots: Named<fn(&mut EntityWorldMut)>,
    localizers: Named<NewLocalizer>,
}

#[derive(Clone)]
struct Named<T>(BTreeMap<String, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy> Named<T> {
    fn find(&self, key: &str, name: &str) -> Result<T, InputError> {
        self.0.get(&name.to_lowercase()).copied().ok_or_else(|| InputError::unknown(key, name, self.0.keys()))
    }
}

impl Registry {
    /// Refuses settings that name a bot or a localizer which is not here.
    pub fn check(&self, settings: &MatchSettings) -> Result<(), InputError> {
        for team in Team::BOTH {
            let settings = settings.team(team);
            self.bots.find(&format!("{team}.bot"), &settings.bot)?;
            // A host that has swapped the whole stage has none, and no use for the name.
            if !self.localizers.0.is_empty() {
                self.localizer(&format!("{team}.localizer"), &settings.localizer)?;
            }
        }
        Ok(())
    }

    /// The localizer of this name. An error says that the name was given at `key`.
    pub fn localizer(&self, key: &str, name: &str) -> Result<NewLocalizer, InputError> {
        self.localizers.find(key, name)
    }

    /// The name of every bot, in alphabetical order.
    pub fn bots(&self) -> impl Iterator<Item = &str> {
        self.bots.0.keys().map(String::as_str)
    }

    /// Every localizer, in alphabetical order.
    pub fn localizers(&self) -> impl Iterator<Item = (&str, NewLocalizer)> {
        self.localizers.0.iter().map(|(name, &new)| (name.as_str(), new))
    }

    pub(crate) fn give_bot(&self, name: &str, robot: &mut EntityWorldMut) {
        if let Ok(insert) = self.bots.find("", name) {
            insert(robot);
        }
    }
}

/// Lets an `App` add to its [`Registry`].
pub trait Register {
    /// Gives a `B` to each robot of a team that names this bot. Its systems belong in [`Stage::Decide`](crate::Stage::Decide).
    fn register_bot<B: Component + Clone + Default>(&mut self, name: &str) -> &mut Self;

    /// Lets a team's `localizer` key, and `robosoccer localize`, name this method.
    fn register_localizer(&mut self, name: &str, new: NewLocalizer) -> &mut Self;
}

impl Register for App {
    fn register_bot<B: Component + Clone + Default>(&mut self, name: &str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Registry>().bots.0.insert(name.to_lowercase(), |robot| {
            robot.insert(B::default());
        });
        self
    }

    fn register_localizer(&mut self, name: &str, new: NewLocalizer) -> &mut Self {
        self.world_mut().get_resource_or_init::<Registry>().localizers.0.insert(name.to_lowercase(), new);
        self
    }
}
