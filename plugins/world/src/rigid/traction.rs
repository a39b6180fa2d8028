//! The force between a rigid robot and the carpet, which stands in for its legs.

use bevy_rapier3d::rapier::prelude::*;
use rand::RngExt;
use rand_distr::StandardNormal;
use robosoccer_core::{Random, Walk};
use robosoccer_model::Slip;

use super::Step;

#[derive(Clone, Default)]
pub struct Traction {
    /// The speed that its legs would give it with nothing in the way: forward, to the left, and turning.
    speed: Vector,
    /// How those stray for now, in standard deviations, and for how many more seconds.
    slip: (Vector, f32),
    /// The speeds that it went into the last step with: along the pitch's axes, and turning.
    given: Vector,
}

impl Traction {
    pub fn speed(&self) -> Walk {
        Walk::new(self.speed.x, self.speed.y, self.speed.z)
    }

    pub fn push(&mut self, now: &Step, body: &mut RigidBody, random: &mut Random) {
        let walk = now.request.gist.walk();
        let wanted = self.wanted(now, walk, random);
        self.speed = self.speed.lerp(wanted, now.seconds / (now.measured.lag + now.seconds));

        let actual = body.linvel().with_z(body.angvel().z);
        // It leans against whatever pushed it in the last step, and so holds its ground until its paws give way.
        let needed = *body.rotation() * self.speed - actual - (actual - self.given);
        let force = if walk == Walk::default() { now.measured.grip } else { now.measured.traction };
        let most = force / body.mass() * now.seconds;
        // The paws, and the mass, are about as far from the middle as the hips.
        let most_turn = most / now.setup.robot.limbs[0].shoulder().xy().norm();
        self.given = actual + needed.truncate().clamp_length_max(most).extend(needed.z.clamp(-most_turn, most_turn));
        body.set_translation(body.translation().with_z(0.0), true);
        body.set_linvel(self.given.with_z(0.0), true);
        body.set_angvel(Vector::Z * self.given.z, true);
    }

    fn wanted(&mut self, now: &Step, walk: Walk, random: &mut Random) -> Vector {
        self.slip.1 -= now.seconds;
        if self.slip.1 < 0.0 {
            self.slip = (Vector::from_array([(); 3].map(|()| random.sample(StandardNormal))), Slip::SECONDS);
        }
        let (Walk { velocity, turn }, slip) = (walk.scaled(&now.measured.speed), now.measured.slip);
        let straying = self.slip.0 * Vector::new(slip.walk, slip.walk, slip.turn) * walk.paw_speed(&now.setup.robot);
        Some(Vector::new(velocity.x, velocity.y, turn) + straying).filter(|speed| speed.is_finite()).unwrap_or_default()
    }
}
