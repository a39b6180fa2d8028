//! A robot as other robots' cameras show it: rods on its links, in the proportions of its model in the 3D view.

use nalgebra::{Isometry3, Vector3};
use robosoccer_core::Team;
use robosoccer_model::{ColorClass, HEAD, LEGS, RobotSpec, Shape, paint};
use robosoccer_world::RobotPose;

use super::canvas::Finish;
use super::rod::Rod;

/// Those of the trunk and the legs, which its own camera can see too.
pub fn body(spec: &RobotSpec, team: Team, pose: &RobotPose) -> impl Iterator<Item = Rod> {
    let (white, jersey) = (white(), Finish::new(paint::JERSEYS[team as usize], ColorClass::JERSEYS[team as usize]));
    let (trunk, bounds) = (pose.trunk_to_pitch.isometry, Bounds::of(&spec.trunk.shape));
    let parts = [
        bounds.rod([-0.32, 0.0, 0.04], [0.25, 0.0, 0.03], 0.5, white),
        bounds.rod([-0.16, 0.0, 0.04], [0.02, 0.0, 0.04], 0.62, jersey),
        bounds.rod([0.41, 0.0, 0.0], [0.41, 0.0, 0.0], 0.36, jersey),
    ];
    let legs = spec.limbs[..LEGS].iter().zip(pose.angles).flat_map(move |(leg, angles)| {
        let [thigh, paw] = [0, 1].map(|link| Bounds::of(&leg.links[link].shape).size.min() / 2.0);
        let (links, pivot) = (leg.link_poses(angles), Vector3::zeros());
        let [upper, lower] = [0, 1].map(|link| trunk * links[link]);
        [
            on(&upper, Rod::new(0.06 * leg.elbow(), 0.06 * leg.elbow(), 1.45 * thigh, jersey)),
            on(&upper, Rod::new(0.25 * leg.elbow(), 0.85 * leg.elbow(), 1.1 * thigh, white)),
            on(&lower, Rod::new(pivot, 0.95 * leg.tip, 1.3 * paw, white)),
        ]
    });
    parts.map(|part| on(&trunk, part)).into_iter().chain(legs)
}

pub fn head(spec: &RobotSpec, pose: &RobotPose) -> [Rod; 6] {
    let (head, bounds) = (&spec.limbs[HEAD], Bounds::of(&spec.limbs[HEAD].links[1].shape));
    let links = head.link_poses(pose.angles[HEAD]);
    let [neck, skull] = [0, 1].map(|link| pose.trunk_to_pitch.isometry * links[link]);
    let [rubber, glass] = [paint::RUBBER, paint::GLASS].map(|paint| Finish::new(paint, ColorClass::Other));
    let ear = |side: f32| on(&skull, bounds.rod([-0.26, 0.5 * side, 0.4], [-0.26, 0.52 * side, -0.5], 0.24, rubber));
    let silver = Finish::new(paint::SILVER, ColorClass::White);
    [
        on(&neck, Rod::new(Vector3::zeros(), head.elbow(), 0.3 * bounds.size.y, silver)),
        on(&skull, bounds.rod([-0.22, 0.0, 0.16], [-0.15, 0.0, 0.16], 0.72, white())),
        on(&skull, bounds.rod([0.0, 0.0, -0.15], [0.32, 0.0, -0.15], 0.46, white())),
        on(&skull, bounds.rod([-0.05, 0.0, 0.34], [0.2, 0.0, 0.1], 0.5, glass)),
        ear(1.0),
        ear(-1.0),
    ]
}

fn white() -> Finish {
    Finish::new(paint::WHITE, ColorClass::White)
}

fn on(link: &Isometry3<f32>, rod: Rod) -> Rod {
    Rod { shape: rod.shape.moved(link), ..rod }
}

/// The box round a link's shape.
struct Bounds {
    centre: Vector3<f32>,
    size: Vector3<f32>,
}

impl Bounds {
    fn of(shape: &Shape) -> Self {
        let (centre, size) = shape.bounds();
        Self { centre, size }
    }

    /// The ends are in shares of the box, and the radius in shares of its height.
    fn rod(&self, from: [f32; 3], to: [f32; 3], radius: f32, finish: Finish) -> Rod {
        let [from, to] = [from, to].map(|shares| self.centre + self.size.component_mul(&Vector3::from(shares)));
        Rod::new(from, to, radius * self.size.z, finish)
    }
}
