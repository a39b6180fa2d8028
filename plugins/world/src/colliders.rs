//! Colliders from the model's shapes, and what collides with what.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::{FixtureKind, PitchSpec, Shape};

use crate::convert::to_glam;

const FIXTURE_FRICTION: f32 = 0.3;
const SCENERY: Group = Group::GROUP_32;

/// A contact takes the lower friction of its two surfaces, and the higher restitution.
pub fn surface(builder: ColliderBuilder, friction: f32, restitution: f32) -> ColliderBuilder {
    builder
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution(restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}

pub fn solid(shape: &Shape, friction: f32) -> ColliderBuilder {
    let builder = match shape {
        Shape::Box { centre, size } => {
            ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).translation(to_glam(*centre))
        }
        Shape::Capsule(rod) => ColliderBuilder::capsule_from_endpoints(to_glam(rod.from), to_glam(rod.to), rod.radius),
    };
    surface(builder, friction, 0.0)
}

/// The parts of one robot pass through each other, and meet everything else.
pub fn robot_groups(index: usize) -> InteractionGroups {
    let own = Group::from_bits_retain(1 << index);
    InteractionGroups::all().with_memberships(own).with_filter(!own)
}

pub fn add_pitch(pitch: &PitchSpec, colliders: &mut ColliderSet) {
    let groups = InteractionGroups::all().with_memberships(SCENERY).with_filter(!SCENERY);
    let floor = ColliderBuilder::new(SharedShape::halfspace(Vector::Z));
    colliders.insert(surface(floor, pitch.friction, 0.0).collision_groups(groups));
    for fixture in pitch.fixtures() {
        let mut collider = solid(&fixture.shape, FIXTURE_FRICTION).collision_groups(groups);
        if matches!(fixture.kind, FixtureKind::Net(_)) {
            collider = collider.restitution_combine_rule(CoefficientCombineRule::Multiply);
        }
        colliders.insert(collider);
    }
}
