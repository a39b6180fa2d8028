//! The colliders of a rigid robot: a box round its trunk and legs, its head, and a bar for legs that it has spread.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::{HEAD, RobotSpec};

use super::posture::Posture;
use crate::colliders::{BALL, FLOOR, bounds, robot_part, surface};
use crate::convert::{to_glam, to_pose};
use crate::rig::Sets;

/// Paws that are this many times as far apart as the box is wide are spread.
const SPREAD: f32 = 1.2;

#[derive(Clone)]
pub struct Hull {
    trunk: ColliderHandle,
    bar: ColliderHandle,
    width: f32,
    paw_radius: f32,
}

impl Hull {
    pub fn new(body: RigidBodyHandle, robot: usize, spec: &RobotSpec, rest: &Posture, sets: &mut Sets) -> Self {
        let mut add = |builder, mass| {
            let part = robot_part(surface(builder, spec.trunk.friction, 0.0).mass(mass), robot, FLOOR);
            sets.colliders.insert_with_parent(part, body, sets.bodies)
        };
        let trunk = bounds(&spec.trunk.shape);
        let side = rest.soles.iter().map(|sole| sole.y + spec.paw_radius).fold(trunk.maxs.y, f32::max);
        let top = rest.trunk_to_ground.position().z + trunk.maxs.z;
        let mass = spec.limbs.iter().flat_map(|limb| limb.links).map(|link| link.mass).sum::<f32>() + spec.trunk.mass;
        // The box goes as far under the carpet as over it, so that a squeezed ball does not leave by its underside.
        let cuboid = ColliderBuilder::cuboid(trunk.half_extents().x, side, top);

        let neck = &spec.limbs[HEAD];
        let head_to_ground = to_pose(&(rest.trunk_to_ground.isometry * neck.link_poses(rest.angles[HEAD])[1]));
        let head = bounds(&neck.links[1].shape);
        let radius = head.half_extents().y;
        let muzzle = head_to_ground.transform_point(head.center().with_x(head.maxs.x - radius));
        add(ColliderBuilder::ball(radius).translation(muzzle), 0.0);
        Self {
            trunk: add(cuboid.translation(Vector::X * trunk.center().x), mass),
            bar: add(ColliderBuilder::ball(spec.paw_radius).enabled(false), 0.0),
            width: 2.0 * side,
            paw_radius: spec.paw_radius,
        }
    }

    /// Lays the bar between the front paws, while a pose has them spread.
    pub fn spread(&self, colliders: &mut ColliderSet, posture: &Posture, is_posing: bool) {
        let [left, right] = [0, 1].map(|leg| to_glam(posture.soles[leg].vector()).with_z(0.0));
        let is_spread = is_posing && left.distance(right) > SPREAD * self.width;
        if is_spread || colliders[self.bar].is_enabled() {
            let (bar, height) = (&mut colliders[self.bar], posture.trunk_to_ground.position().z);
            bar.set_enabled(is_spread);
            bar.set_shape(SharedShape::capsule(left.with_z(height), right.with_z(height), self.paw_radius));
        }
    }

    pub fn let_ball_through(&self, colliders: &mut ColliderSet, lets_through: bool) {
        let mut groups = colliders[self.trunk].collision_groups();
        if groups.filter.contains(BALL) == lets_through {
            groups.filter.toggle(BALL);
            colliders[self.trunk].set_collision_groups(groups);
        }
    }
}
