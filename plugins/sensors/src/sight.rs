//! What can be seen from one camera: its field of view, and what stands in the way.

use nalgebra::Vector3;
use robosoccer_core::RobotId;
use robosoccer_model::frame::{Lens, Pitch};
use robosoccer_model::{Capsule, FieldOfView, Pose3, Xyz};

use crate::scene::{Occluder, Scene, Target};

/// One camera's view of a scene, with no noise.
pub struct Sight {
    pub view: FieldOfView,
    pub pitch_to_lens: Pose3<Pitch, Lens>,
    /// Those that reach into the field of view, in the lens's frame.
    occluders: Vec<Occluder>,
}

impl Sight {
    pub fn new(scene: &Scene, viewer: RobotId, lens_to_pitch: Pose3<Lens, Pitch>, view: FieldOfView) -> Self {
        let pitch_to_lens = lens_to_pitch.inverse();
        let others = scene.occluders.iter().filter(|occluder| occluder.robot != Some(viewer));
        let moved =
            others.map(|occluder| Occluder { shape: occluder.shape.moved(&pitch_to_lens.isometry), ..*occluder });
        let reaches_in = |Occluder { shape, .. }: &Occluder| {
            let middle = Xyz::from_vector((shape.from + shape.to) / 2.0);
            view.depth_inside(middle) > -(shape.to - shape.from).norm() / 2.0 - shape.radius
        };
        Self { view, pitch_to_lens, occluders: moved.filter(reaches_in).collect() }
    }

    /// A point of the target that shows, if one does. A target may be partly out of the image.
    pub fn find(&self, target: &Target) -> Option<Xyz<Lens>> {
        let Xyz { x, y, z, .. } = target.centre;
        let heights = &[z, z - target.span, z + target.span][..if target.span > 0.0 { 3 } else { 1 }];
        let mut points = heights.iter().map(|&z| self.pitch_to_lens * Xyz::new(x, y, z));
        points.find(|&point| self.view.depth_inside(point) > -target.radius / 2.0 && self.is_clear(point, target.robot))
    }

    /// Whether nothing is in the way. Neither `robot` nor a fixture that holds the point can hide it.
    pub fn is_clear(&self, point: Xyz<Lens>, robot: Option<RobotId>) -> bool {
        let point = point.vector();
        !self.occluders.iter().any(|Occluder { shape, robot: owner }| {
            let is_itself = || if owner.is_some() { *owner == robot } else { holds(shape, &point) };
            crosses(shape, &point) && !is_itself()
        })
    }
}

fn holds(capsule: &Capsule, point: &Vector3<f32>) -> bool {
    (nearest_on(&capsule.from, &capsule.to, point) - point).norm() <= capsule.radius
}

/// Whether the segment from the origin to `end` passes through the capsule.
fn crosses(capsule: &Capsule, end: &Vector3<f32>) -> bool {
    let axis = capsule.to - capsule.from;
    let normal = axis.cross(&end.cross(&axis));
    let share = if normal.dot(end) > f32::EPSILON { normal.dot(&capsule.from) / normal.dot(end) } else { 0.0 };
    let on_axis = nearest_on(&capsule.from, &capsule.to, &(end * share.clamp(0.0, 1.0)));
    (nearest_on(&Vector3::zeros(), end, &on_axis) - on_axis).norm() < capsule.radius
}

fn nearest_on(from: &Vector3<f32>, to: &Vector3<f32>, point: &Vector3<f32>) -> Vector3<f32> {
    let along = to - from;
    from + along * (along.dot(&(point - from)) / along.norm_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}
