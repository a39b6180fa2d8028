//! The colliders of a rigid robot: a box round its trunk and legs, its head, and a bar for its reach in a block.

use bevy_rapier3d::rapier::prelude::*;
use robosoccer_model::{Anatomy, HEAD, RobotSpec};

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
    bar_radius: f32,
    anatomy: Anatomy,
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
        // The box goes as far under the carpet as over it, so that a squeezed ball does not leave by its underside.
        let cuboid = ColliderBuilder::cuboid(trunk.half_extents().x, side, top);

        let neck = &spec.limbs[HEAD];
        let head_to_ground = to_pose(&(rest.trunk_to_ground.isometry * neck.end_pose(rest.angles[HEAD])));
        let head = bounds(&neck.end().shape);
        let radius = head.half_extents().y;
        let muzzle = head_to_ground.transform_point(head.center().with_x(head.maxs.x - radius));
        add(ColliderBuilder::ball(radius).translation(muzzle), 0.0);
        let bar_radius = if spec.anatomy == Anatomy::Biped { trunk.half_extents().x } else { spec.paw_radius };
        Self {
            trunk: add(cuboid.translation(Vector::X * trunk.center().x), spec.mass()),
            bar: add(ColliderBuilder::ball(bar_radius).enabled(false), 0.0),
            width: 2.0 * side,
            bar_radius,
            anatomy: spec.anatomy,
        }
    }

    /// Lays the bar between the front paws while a pose has them spread, or from a diving biped's feet to its hands.
    pub fn spread(&self, colliders: &mut ColliderSet, posture: &Posture, is_posing: bool) {
        let [left, right, foot] = [0, 1, 2].map(|leg| to_glam(posture.soles[leg].vector()));
        let height = posture.trunk_to_ground.position().z;
        let (is_spread, [from, to]) = match self.anatomy {
            Anatomy::Biped => (posture.has_dived(), [foot, left].map(|end| end.with_z(end.z.min(self.bar_radius)))),
            Anatomy::Quadruped => {
                let is_wide = left.with_z(0.0).distance(right.with_z(0.0)) > SPREAD * self.width;
                (is_posing && is_wide, [left, right].map(|end| end.with_z(height)))
            }
        };
        if is_spread || colliders[self.bar].is_enabled() {
            let bar = &mut colliders[self.bar];
            bar.set_enabled(is_spread);
            bar.set_shape(SharedShape::capsule(from, to, self.bar_radius));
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
