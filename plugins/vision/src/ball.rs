//! The ball: an orange blob that is round, and as large as a ball on the carpet there would be.

use std::f32::consts::PI;

use imageproc::geometry::{approximate_polygon_dp, convex_hull};
use imageproc::point::Point;
use nalgebra::{Matrix3, Vector3};
use robosoccer_core::Seen;
use robosoccer_model::{ColorClass, Spot, Xyz};

use crate::frame::Frame;
use crate::ranging::{Clue, Doubt, agreed};
use crate::{Blob, Finding};

const CANDIDATES: usize = 6;
const LEAST_AREA: usize = 6;
/// A blob with fewer pixels has too coarse an outline to fit a circle to.
const LEAST_FITTED: f32 = 40.0;
/// The root of the area of the least blob whose corners show.
const LEAST_ANGULAR: f64 = 16.0;
/// How much longer than it is wide a blob may be, and still pass for a whole ball.
const LONGEST: f32 = 2.2;
/// The least share of its circle that a blob must fill.
const LEAST_SHOWN: f32 = 0.2;
/// How far an outline may stray from its circle: pixels, and a share of the radius besides.
const ROUGHEST: (f32, f32) = (0.5, 0.06);
const TOLERANCE: f32 = 2.5;

/// The cone of sights that a ball takes up.
#[derive(Clone, Copy)]
pub struct Disc {
    centre: Spot,
    /// The sine of the angle from its centre to its edge.
    sine: f32,
    /// How far off its diameter may be, in pixels.
    doubt: f32,
}

pub fn find(frame: &Frame, radius: f32) -> Option<Finding> {
    let blobs = frame.blobs(ColorClass::Orange).take(CANDIDATES).filter(|blob| blob.area >= LEAST_AREA);
    blobs.filter(|blob| frame.is_pure(blob) && is_on_carpet(frame, blob)).find_map(|blob| {
        let rows = rows_of(blob);
        let hull = hull(&rows);
        if is_angular(frame, blob, &hull) {
            return None;
        }
        let mut discs = disc_of(frame, blob, &rows, &hull).into_iter().chain(rough_disc(frame, blob));
        discs.find_map(|disc| disc.finding(frame, radius))
    })
}

impl Disc {
    /// The ball that it is, if one of that size would lie on the carpet there.
    pub fn finding(self, frame: &Frame, radius: f32) -> Option<Finding> {
        let slope = frame.sight(self.centre).slope;
        let level = slope.hypot(1.0);
        let by_size = Clue::of_size(2.0 * self.sine * level, 2.0 * radius, self.doubt * frame.pixel_angle * level);
        let range = agreed(&[by_size, by_height(frame, slope, radius)], TOLERANCE)?;
        Some(frame.finding(Seen::Ball, self.centre, range, 2.0 * radius))
    }
}

/// From the slope of the sight of its middle, as it lies on the carpet.
pub fn by_height(frame: &Frame, slope: f32, radius: f32) -> Clue {
    Clue::of_height(frame, slope, radius, 0.002)
}

/// For a large blob that is no clean piece of a circle. While half of a ball shows, it is about as long as the ball is wide.
fn rough_disc(frame: &Frame, blob: &Blob) -> Option<Disc> {
    let [low, high] = blob.bounds();
    let length = (high - low).max();
    let is_plump = blob.area as f32 >= LEAST_FITTED.max(0.25 * length * length);
    let radius = length / 2.0 * frame.pixel_angle;
    is_plump.then_some(Disc { centre: blob.centre, sine: radius / radius.hypot(1.0), doubt: 0.15 * length })
}

fn disc_of(frame: &Frame, blob: &Blob, rows: &[[Spot; 2]], hull: &[Point<i32>]) -> Option<Disc> {
    let area: f32 = rows.iter().map(|[left, right]| right.x - left.x + 1.0).sum();
    // A pixel off the axis takes up a smaller cone.
    let radius = (area / PI * frame.lens.ray(blob.centre).vector().norm().powi(-3)).sqrt() * frame.pixel_angle;
    let whole = Disc { centre: blob.centre, sine: radius / radius.hypot(1.0), doubt: 0.8 };
    let [low, high] = blob.bounds();
    let is_squat = (high - low).max() <= LONGEST * (high - low).min();
    if area < LEAST_FITTED {
        return is_squat.then_some(whole);
    }
    let corners: Vec<_> = hull.iter().map(|pixel| Spot::new(pixel.x as f32, pixel.y as f32).add_scalar(0.5)).collect();
    let fitted = fit(frame, &corners)?;
    let shown = (whole.sine / fitted.sine).powi(2);
    if shown > 0.8 && !frame.is_cut(blob) { is_squat.then_some(whole) } else { (shown > LEAST_SHOWN).then_some(fitted) }
}

/// Each from end to end, which bridges the ball's spots.
fn rows_of(blob: &Blob) -> Vec<[Spot; 2]> {
    let rows = blob.runs.chunk_by(|one, other| one.row == other.row);
    rows.map(|row| [row[0].ends()[0], row[row.len() - 1].ends()[1]]).collect()
}

/// The pixels at the corners of the convex hull of these rows. Whatever hides part of a ball, they are on its true edge.
fn hull(rows: &[[Spot; 2]]) -> Vec<Point<i32>> {
    convex_hull(Vec::from_iter(rows.as_flattened().iter().map(|end| Point::new(end.x as i32, end.y as i32))))
}

/// Whether it is large enough to tell, and has three or four corners, like a cone or a poster.
fn is_angular(frame: &Frame, blob: &Blob, hull: &[Point<i32>]) -> bool {
    let size = (blob.area as f64).sqrt();
    size > LEAST_ANGULAR && !frame.is_cut(blob) && approximate_polygon_dp(hull, 1.0 + 0.02 * size, true).len() <= 4
}

/// The cone that fits the sights of these spots by least squares. It is a plane through their unit vectors.
pub fn fit(frame: &Frame, edge: &[Spot]) -> Option<Disc> {
    let sights: Vec<_> = edge.iter().map(|&spot| frame.lens.ray(spot).vector().cast::<f64>().normalize()).collect();
    let moments: Matrix3<f64> = sights.iter().map(|sight| sight * sight.transpose()).sum();
    let plane = moments.try_inverse()? * sights.iter().sum::<Vector3<f64>>();
    let (axis, sine) = (plane.normalize(), (1.0 - plane.norm_squared().recip()).sqrt());
    let strays = sights.iter().map(|sight| (sight.cross(&axis).norm() - sine).powi(2));
    let (roughness, radius) = ((strays.sum::<f64>() / sights.len() as f64).sqrt() as f32, sine as f32);
    let is_round = edge.len() >= 6 && roughness <= ROUGHEST.0 * frame.pixel_angle + ROUGHEST.1 * radius;
    let centre = frame.lens.spot(Xyz::from_vector(axis.cast())).filter(|_| is_round)?;
    Some(Disc { centre, sine: radius + 0.2 * frame.pixel_angle, doubt: 1.0 + 0.2 * radius / frame.pixel_angle })
}

/// Whether its lower half has carpet or robots round it. A small blob must have carpet, and nothing else like it near.
fn is_on_carpet(frame: &Frame, blob: &Blob) -> bool {
    let ([low, high], [up, right]) = (blob.bounds(), frame.up_and_right(blob.centre));
    // Its fringe, where it blends with the carpet, is often yellow.
    let reach = (high - low) * 0.6 + Spot::repeat(1.5);
    let round = |turns: std::ops::RangeInclusive<i8>| {
        let ways = turns.map(|turn| (f32::from(turn) * PI / 8.0).sin_cos()).map(|(sin, cos)| right * sin - up * cos);
        ways.map(move |way| (low + high) / 2.0 + way.component_mul(&reach))
    };
    if (blob.area as f32) < LEAST_FITTED {
        let is_floor = |class| matches!(class, ColorClass::Green | ColorClass::White);
        let is_alike = |class| matches!(class, ColorClass::Orange | ColorClass::Yellow);
        return !frame.is_cut(blob)
            && frame.share(round(-2..=2), |class| class == ColorClass::Green) > Some(0.3)
            && frame.share(round(-3..=3), is_floor) > Some(0.8)
            && frame.share(round(-7..=8), is_alike) < Some(0.1);
    }
    let is_off_pitch = |class| matches!(class, ColorClass::Other | ColorClass::Yellow);
    // Robots can surround a near ball. Only where the horizon is in doubt could that white be a wall.
    let has_carpet =
        || frame.is_cut(blob) || frame.share(round(-7..=8), |class| class == ColorClass::Green) > Some(0.0);
    frame.share(round(-4..=4), is_off_pitch) < Some(0.4) && (frame.doubt == Doubt::OF_ROBOT || has_carpet())
}
