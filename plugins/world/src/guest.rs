//! A host's own things on the pitch.

use std::sync::Arc;

use bevy_app::{App, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_rapier3d::prelude::Collider;
use bevy_rapier3d::rapier::math::Pose;
use bevy_rapier3d::rapier::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, SharedShape};
use bevy_reflect::Reflect;
use bevy_time::Time;
use bevy_transform::prelude::{Transform, TransformHelper};
use robosoccer_core::Pace;

use crate::colliders::surface;
use crate::{Physics, pitch_to_match};

const FRICTION: f32 = 0.5;
/// A guest that would have to move faster than this, in m/s, has been put somewhere else, and sweeps nothing along.
const FASTEST: f32 = 15.0;
/// The segments of a round shape that is scaled unevenly.
const SUBDIVISIONS: u32 = 16;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow.run_if(resource_exists::<Time>));
}

/// Makes an entity of yours solid in every match: it knocks the ball and the robots, and they can't move it.
///
/// The shape follows the entity's place and scale. Robots don't see it, and the referee ignores it.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Debug)]
#[require(Transform)]
pub struct Guest(pub Collider);

/// A guest's body in one match.
#[derive(Clone)]
pub(crate) struct GuestRig {
    entity: Entity,
    /// What its collider was made from.
    shape: (SharedShape, [f32; 3]),
    pub body: RigidBodyHandle,
    target: Pose,
    /// Match seconds until it is to be there.
    due_in: f32,
}

impl GuestRig {
    pub fn step(&mut self, bodies: &mut RigidBodySet, seconds: f32) {
        let (body, share) = (&mut bodies[self.body], seconds / self.due_in.max(seconds));
        let translation = body.translation().lerp(self.target.translation, share);
        body.set_next_kinematic_position(Pose::from_parts(
            translation,
            body.rotation().slerp(self.target.rotation, share),
        ));
        self.due_in -= seconds;
    }
}

fn follow(
    time: Res<Time>,
    guests: Query<(Entity, &Guest)>,
    mut matches: Query<(Entity, &mut Physics, &Pace)>,
    transforms: TransformHelper,
) {
    // A new entity's `GlobalTransform` is at the origin until it is propagated, and so is the ball.
    let to_world = |entity| transforms.compute_global_transform(entity);
    for (in_match, mut physics, pace) in &mut matches {
        let pitch_to_world = to_world(in_match).unwrap_or_default().mul_transform(pitch_to_match());
        let due_in = if pace.paused { 0.0 } else { time.delta_secs() * pace.speed };
        let mut stale = std::mem::take(&mut physics.guests);
        for (entity, Guest(collider)) in &guests {
            let Ok(guest_to_world) = to_world(entity) else { continue };
            let place = guest_to_world.reparented_to(&pitch_to_world);
            if !place.is_finite() || place.scale.abs().min_element() == 0.0 {
                continue;
            }
            let target = Pose::from_parts(place.translation, place.rotation);
            let is_same = |rig: &GuestRig| {
                rig.entity == entity
                    && Arc::ptr_eq(&rig.shape.0.0, &collider.raw.0)
                    && place.scale.abs_diff_eq(rig.shape.1.into(), 1e-3)
                    && rig.target.translation.distance(target.translation) <= FASTEST * due_in
            };
            let (shape, kept) = ((collider.raw.clone(), place.scale.into()), stale.iter().position(is_same));
            let body = kept.map(|index| stale.swap_remove(index).body).unwrap_or_else(|| {
                let mut scaled = collider.clone();
                scaled.set_scale(place.scale, SUBDIVISIONS);
                let body = RigidBodyBuilder::kinematic_position_based().pose(target);
                physics.add_body(body, surface(ColliderBuilder::new(scaled.raw), FRICTION, 0.0))
            });
            physics.guests.push(GuestRig { entity, shape, body, target, due_in });
        }
        stale.into_iter().for_each(|rig| physics.remove_body(rig.body));
    }
}
