//! The measurement model that both localizers share: how well a sighting fits a pose on a map.

use nalgebra::Vector3;
use robosoccer_core::{Accuracy, Map, Sighting};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy};

/// No sighting is better than this, in metres: the camera sways, and odometry carries it on to the present.
const LEAST_ERROR: f32 = 0.012;
/// The likelihood of a sighting that is simply wrong, where a perfect fit has 1. A report may be of another robot.
const WRONG: f32 = 0.002;
const WRONG_REPORT: f32 = 0.1;

/// A pose, with its heading as a unit vector, since many sightings are tried against it.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    position: Xy<Pitch>,
    facing: Xy<Pitch>,
}

impl From<Pose2<Ground, Pitch>> for Viewpoint {
    fn from(pose: Pose2<Ground, Pitch>) -> Self {
        Self { position: pose.position, facing: Xy::polar(1.0, pose.heading) }
    }
}

impl Viewpoint {
    fn turn(self, vector: Xy<Ground>) -> Xy<Pitch> {
        self.facing * vector.x + self.facing.left() * vector.y
    }
}

/// One measured number, against what a pose predicts.
#[derive(Clone, Copy, Debug)]
pub struct Residual {
    /// The measurement less the prediction.
    pub error: f32,
    /// The measurement's variance.
    pub variance: f32,
    /// How the prediction changes with x, y and heading.
    pub gradient: Vector3<f32>,
}

/// A sighting against the thing on the map that it is most like.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// Its two numbers.
    pub residuals: [Residual; 2],
    /// The product of their standard deviations that is usual for such a sighting, whatever the pose.
    usual: f32,
    /// The likelihood that it has by being simply wrong.
    pub wrong: f32,
}

impl Fit {
    /// Tries a sighting against a pose. Gives `None` if the map has no such thing.
    #[inline]
    pub fn new(map: &Map, accuracy: Accuracy, sighting: &Sighting, view: Viewpoint) -> Option<Self> {
        Some(Self::to(Self::pair(map, sighting, view)?, accuracy, sighting, view))
    }

    /// The thing on the map that a sighting is most like from a pose: a line's ends, or a place twice.
    #[inline]
    pub(crate) fn pair(map: &Map, sighting: &Sighting, view: Viewpoint) -> Option<[Xy<Pitch>; 2]> {
        match *sighting {
            Sighting::Landmark { kind, at, .. } => {
                let seen = view.position + view.turn(at);
                nearest(map.landmarks.get(kind)?, |&place| (place - seen).dot(place - seen)).map(|&place| [place; 2])
            }
            Sighting::Line { ends, .. } => {
                let ends = ends.map(|end| view.position + view.turn(end));
                nearest(&map.lines, |line| gap_squared(line, ends[0]) + gap_squared(line, ends[1])).copied()
            }
            Sighting::Reported { place, .. } => Some([place; 2]),
        }
    }

    /// Tries a sighting against the thing that it is paired with.
    #[inline]
    pub(crate) fn to(thing: [Xy<Pitch>; 2], accuracy: Accuracy, sighting: &Sighting, view: Viewpoint) -> Self {
        let [first, last] = [thing[0] - view.position, thing[1] - view.position];
        match *sighting {
            Sighting::Landmark { from, at, .. } => Self::landmark(accuracy, first, view.turn(from), view.turn(at)),
            Sighting::Line { from, ends: [one, other] } => {
                Self::line(accuracy, [first, last], view.turn(from), [view.turn(one), view.turn(other)])
            }
            Sighting::Reported { spread, .. } => {
                let (error, variance) = (first, spread.powi(2) + LEAST_ERROR.powi(2));
                let residuals = [(error.x, Vector3::x()), (error.y, Vector3::y())].map(|(error, gradient)| Residual {
                    error,
                    variance,
                    gradient,
                });
                Self { residuals, usual: variance, wrong: WRONG_REPORT }
            }
        }
    }

    /// Range and bearing. Places are from the robot, along the map's axes.
    #[inline]
    fn landmark(accuracy: Accuracy, place: Xy<Pitch>, lens: Xy<Pitch>, seen: Xy<Pitch>) -> Self {
        let (expected, ray) = (place - lens, seen - lens);
        let (range, seen_range) = (expected.length().max(LEAST_ERROR), ray.length().max(LEAST_ERROR));
        let (along, across) = (expected / range, expected.left() / range);
        let variances = |range: f32| {
            [
                (accuracy.range * range).powi(2) + LEAST_ERROR.powi(2),
                accuracy.bearing.powi(2) + (LEAST_ERROR / range).powi(2),
            ]
        };
        let ([range_variance, bearing_variance], usual) = (variances(range), variances(seen_range));
        let residuals = [
            Residual {
                error: seen_range - range,
                variance: range_variance,
                gradient: -Vector3::new(along.x, along.y, along.dot(lens.left())),
            },
            Residual {
                // Twice the tangent of half the angle: the angle itself where it is small, and far cheaper.
                error: 2.0 * across.dot(ray) / (seen_range + along.dot(ray)).max(f32::EPSILON),
                variance: bearing_variance,
                gradient: -Vector3::new(across.x, across.y, range + along.dot(lens)) / range,
            },
        ];
        Self { residuals, usual: (usual[0] * usual[1]).sqrt(), wrong: WRONG }
    }

    /// How far each end lies beside the line.
    #[inline]
    fn line(accuracy: Accuracy, [start, end]: [Xy<Pitch>; 2], lens: Xy<Pitch>, ends: [Xy<Pitch>; 2]) -> Self {
        let normal = (end - start).direction().left();
        let variance = |across: f32, end: Xy<Pitch>| {
            (accuracy.range * across).powi(2)
                + accuracy.bearing.powi(2) * (end - lens).dot(end - lens)
                + LEAST_ERROR.powi(2)
        };
        let residuals = ends.map(|end| Residual {
            error: normal.dot(start - end),
            variance: variance(normal.dot(start - lens), end),
            gradient: Vector3::new(normal.x, normal.y, normal.dot(end.left())),
        });
        let [first, last] = ends.map(|end| variance(end.distance(lens) / 2.0, end));
        Self { residuals, usual: (first * last).sqrt(), wrong: WRONG }
    }

    /// The likelihood that the sighting is right, for errors and variances that allow for any doubt about the pose.
    #[inline]
    pub fn likelihood(&self, errors: [f32; 2], variances: [f32; 2]) -> f32 {
        let misfit = errors[0].powi(2) / variances[0] + errors[1].powi(2) / variances[1];
        // Taking the greater also turns a NaN into zero.
        (self.usual / (variances[0] * variances[1]).sqrt() * (-misfit.min(50.0) / 2.0).exp()).max(0.0)
    }
}

fn nearest<T>(things: &[T], gap: impl Fn(&T) -> f32) -> Option<&T> {
    things
        .iter()
        .map(|thing| (thing, gap(thing)))
        .reduce(|best, next| if next.1 < best.1 { next } else { best })
        .map(|(thing, _)| thing)
}

#[inline]
fn gap_squared(&[start, end]: &[Xy<Pitch>; 2], point: Xy<Pitch>) -> f32 {
    let (along, offset) = (end - start, point - start);
    let beside = offset - along * (offset.dot(along) / along.dot(along)).clamp(0.0, 1.0);
    beside.dot(beside)
}
