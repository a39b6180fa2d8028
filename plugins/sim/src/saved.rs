//! A match put aside, to go back to.

use bevy_ecs::component::{ComponentCloneBehavior, ComponentId};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use robosoccer_core::{InMatch, Members, Pace};

/// Where a match sits in the world and how fast it runs, which is not part of what happens in it.
type Placement = (InMatch, Members, ChildOf, Children, Transform, Disabled, Pace);

/// A copy of every cloneable component of a match, its ball and its robots. It lives in the match's world.
#[derive(Debug)]
pub struct SavedMatch(Vec<SavedEntity>);

#[derive(Debug)]
struct SavedEntity {
    original: Entity,
    copy: Entity,
    components: Vec<ComponentId>,
}

impl SavedMatch {
    /// Saves a match. Gives `None` for an entity that is not a match, or has not been set up yet.
    pub fn new(world: &mut World, in_match: Entity) -> Option<Self> {
        let entities: Vec<_> = world.get::<Members>(in_match)?.iter().chain([in_match]).collect();
        let save = |original| {
            let copy = world.spawn(Disabled).id();
            copy_components(world, original, copy);
            SavedEntity { original, copy, components: components(world, original) }
        };
        Some(Self(entities.into_iter().map(save).collect()))
    }

    /// Puts the match back as it was, and it then goes on exactly as it did.
    /// Gives `false`, and changes nothing, if the match or its robots have been despawned, as for a rematch.
    #[must_use]
    pub fn restore(&self, world: &mut World) -> bool {
        if self.0.iter().any(|saved| world.get_entity(saved.original).is_err()) {
            return false;
        }
        let placement = world.register_bundle::<Placement>().explicit_components().to_vec();
        for saved in &self.0 {
            let mut newer = components(world, saved.original);
            newer.retain(|id| !saved.components.contains(id) && !placement.contains(id) && is_cloneable(world, *id));
            world.entity_mut(saved.original).remove_by_ids(&newer);
            copy_components(world, saved.copy, saved.original);
        }
        true
    }

    /// Frees the copy.
    pub fn discard(self, world: &mut World) {
        for saved in self.0 {
            world.despawn(saved.copy);
        }
    }
}

fn components(world: &World, entity: Entity) -> Vec<ComponentId> {
    world.entity(entity).archetype().components().to_vec()
}

fn is_cloneable(world: &World, id: ComponentId) -> bool {
    world
        .components()
        .get_info(id)
        .is_some_and(|info| matches!(info.clone_behavior(), ComponentCloneBehavior::Custom(_)))
}

fn copy_components(world: &mut World, from: Entity, to: Entity) {
    world.entity_mut(from).clone_with_opt_out(to, |cloner| {
        cloner.without_required_by_components(|cloner| {
            cloner.deny::<Placement>();
        });
    });
}
