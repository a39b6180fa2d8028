//! What can be seen from one camera: its field of view, and what stands in the way.

use nalgebra::Vector3;
use robosoccer_core::RobotId;
use robosoccer_model::frame::{Lens, Pitch};
use robosoccer_model::{Capsule, FieldOfView, Pose3, Shape, Xyz};

use crate::scene::{Occluder, Scene, Target};

/// One camera's view of a scene, with no noise.
pub struct Sight {
    pub view: FieldOfView,
    pub pitch_to_lens: Pose3<Pitch, Lens>,
    /// Those that reach into the field of view, in the lens's frame.
    obstacles: Vec<Obstacle>,
}

/// An occluder, and the sphere round it, which rules most sight lines out at little cost.
struct Obstacle {
    occluder: Occluder,
    middle: Vector3<f32>,
    reach: f32,
}

impl Sight {
    pub fn new(scene: &Scene, viewer: RobotId, lens_to_pitch: Pose3<Lens, Pitch>, view: FieldOfView) -> Self {
        let pitch_to_lens = lens_to_pitch.inverse();
        let others = scene.occluders.iter().filter(|occluder| occluder.robot != Some(viewer));
        let in_view = others.filter_map(|&occluder| {
            let Capsule { from, to, radius } = occluder.shape;
            let middle = pitch_to_lens * Xyz::from_vector((from + to) / 2.0);
            let reach = (to - from).norm() / 2.0 + radius;
            (view.depth_inside(middle) > -reach).then(|| Obstacle {
                occluder: Occluder { shape: occluder.shape.moved(&pitch_to_lens.isometry), ..occluder },
                middle: middle.vector(),
                reach,
            })
        });
        let mut obstacles = Vec::with_capacity(scene.occluders.len());
        obstacles.extend(in_view);
        Self { view, pitch_to_lens, obstacles }
    }

    /// A point of the target that shows, if one does. A target may be partly out of the image.
    pub fn find(&self, target: &Target) -> Option<Xyz<Lens>> {
        let Xyz { x, y, z, .. } = target.centre;
        let heights = &[z, z - target.span, z + target.span][..if target.span > 0.0 { 3 } else { 1 }];
        let mut points = heights.iter().map(|&z| self.pitch_to_lens * Xyz::new(x, y, z));
        points.find(|&point| self.view.depth_inside(point) > -target.radius / 2.0 && self.is_clear(point, target.robot))
    }

    /// Whether nothing is in the way. Neither `robot` nor a fixture that holds the point can hide it.
    fn is_clear(&self, point: Xyz<Lens>, robot: Option<RobotId>) -> bool {
        !self.obstacles.iter().any(|obstacle| obstacle.hides(point.vector(), robot))
    }

    /// Which of some points along a straight line have nothing in their way.
    pub fn clear_along<const N: usize>(&self, points: &[Xyz<Lens>; N]) -> [bool; N] {
        let [first, last] = [points[0], points[N - 1]].map(Xyz::vector);
        let (normal, mut clear) = (first.cross(&last), [true; N]);
        let farthest = first.norm().max(last.norm());
        // Only what comes between the camera and the line, in the plane that holds both, can hide any of it.
        let is_between = |Obstacle { occluder: Occluder { shape, .. }, middle, reach }: &&Obstacle| {
            let (from, to, radius) = (shape.from.dot(&normal), shape.to.dot(&normal), shape.radius * normal.norm());
            (from.min(to) <= radius) & (from.max(to) >= -radius) & (middle.norm_squared() < (farthest + reach).powi(2))
        };
        for obstacle in self.obstacles.iter().filter(is_between) {
            let crossed = points.map(|point| crosses(&obstacle.occluder.shape, &point.vector()));
            for index in (0..N).filter(|&index| crossed[index]) {
                clear[index] &= obstacle.is_itself(points[index].vector(), None);
            }
        }
        clear
    }
}

impl Obstacle {
    fn hides(&self, point: Vector3<f32>, robot: Option<RobotId>) -> bool {
        let is_near = self.middle.cross(&point).norm_squared() <= self.reach.powi(2) * point.norm_squared();
        is_near && crosses(&self.occluder.shape, &point) && !self.is_itself(point, robot)
    }

    /// Whether it is part of the thing at this point.
    fn is_itself(&self, point: Vector3<f32>, robot: Option<RobotId>) -> bool {
        let Occluder { shape, robot: owner } = self.occluder;
        if owner.is_some() { owner == robot } else { Shape::Capsule(shape).distance(point) <= 0.0 }
    }
}

/// Whether the segment from the origin to `end` passes through the capsule. With no branches, it is quick for many ends.
#[inline(always)]
fn crosses(&Capsule { from, to, radius }: &Capsule, end: &Vector3<f32>) -> bool {
    let axis = to - from;
    let (end_end, end_axis, end_from) = (end.dot(end), end.dot(&axis), end.dot(&from));
    let (axis_axis, axis_from) = (axis.dot(&axis), axis.dot(&from));
    let share = |part: f32, whole: f32| (part / (whole + f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    // The two lines' nearest points, each then kept to its own segment.
    let on_sight = share(end_from * axis_axis - end_axis * axis_from, end_end * axis_axis - end_axis * end_axis);
    let on_axis = share(end_axis * on_sight - axis_from, axis_axis);
    let on_sight = share(end_from + end_axis * on_axis, end_end);
    (end * on_sight - from - axis * on_axis).norm_squared() < radius * radius
}
