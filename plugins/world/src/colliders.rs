//! Colliders from the model's shapes, and what collides with what.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::{FixtureKind, PitchSpec, Shape};

use crate::convert::to_glam;

const FIXTURE_FRICTION: f32 = 0.3;
const FIXTURES: Group = Group::GROUP_32;
pub const FLOOR: Group = Group::GROUP_31;
pub const BALL: Group = Group::GROUP_30;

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
        Shape::Capsule(rod) if rod.from == rod.to => ColliderBuilder::ball(rod.radius).translation(to_glam(rod.from)),
        Shape::Capsule(rod) => ColliderBuilder::capsule_from_endpoints(to_glam(rod.from), to_glam(rod.to), rod.radius),
    };
    surface(builder, friction, 0.0)
}

pub fn bounds(shape: &Shape) -> Aabb {
    solid(shape, 0.0).build().compute_aabb()
}

/// Makes a collider part of a robot. It passes through that robot's other parts and through `unmet`, and meets all else.
pub fn robot_part(builder: ColliderBuilder, robot: usize, unmet: Group) -> Collider {
    let own = Group::from_bits_retain(1 << robot);
    builder.collision_groups(member_of(own).with_filter(!(own | unmet))).user_data(robot as u128 + 1).build()
}

/// The index of the robot that a collider belongs to.
pub fn owner(collider: &Collider) -> Option<usize> {
    (collider.user_data as usize).checked_sub(1)
}

pub fn member_of(group: Group) -> InteractionGroups {
    InteractionGroups::all().with_memberships(group)
}

pub fn add_pitch(pitch: &PitchSpec, colliders: &mut ColliderSet) {
    let scenery = |group| member_of(group).with_filter(!(FIXTURES | FLOOR));
    let floor = ColliderBuilder::new(SharedShape::halfspace(Vector::Z));
    colliders.insert(surface(floor, pitch.friction, 0.0).collision_groups(scenery(FLOOR)));
    for fixture in pitch.fixtures() {
        let mut collider = solid(&fixture.shape, FIXTURE_FRICTION).collision_groups(scenery(FIXTURES));
        if matches!(fixture.kind, FixtureKind::Net(_)) {
            collider = collider.restitution_combine_rule(CoefficientCombineRule::Multiply);
        }
        colliders.insert(collider);
    }
}
