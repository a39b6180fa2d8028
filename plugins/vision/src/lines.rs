//! Lines: thin white stretches between green ones along scans of the image, and straight fits through those.

use std::ops::Range;

use robosoccer_core::{LinePercept, Percept};
use robosoccer_model::{ColorClass, PitchSpec, Spot};

use crate::Finding;
use crate::frame::Frame;

/// Pixels between scans. Columns cross the lines that lie across the view, and rows those that lead away.
const SCAN_STEP: usize = 6;
/// The most pixels of other classes that may fringe a line.
const FRINGE: usize = 3;
const MOST_LINES: usize = 5;
/// How many points a line is tried through.
const TRIALS: usize = 12;
const LEAST_POINTS: usize = 5;
/// In pixels: how far a point may lie beside its line, and the longest gap in one.
const BESIDE: f32 = 1.5;
const LONGEST_GAP: f32 = 5.0 * SCAN_STEP as f32;

/// No line is looked for on `robots`, whose legs are thin and white too. `circle` is the centre circle's radius.
pub fn find(frame: &Frame, robots: &[Finding], line_width: f32, circle: f32) -> Vec<LinePercept> {
    let mut points = scan(frame, line_width);
    points.retain(|point| robots.iter().all(|robot| (point - robot.spot).abs().max() > 1.6 * robot.radius));
    let stretches = std::iter::from_fn(|| take_straightest(&mut points)).take(MOST_LINES);
    let lines = stretches.filter_map(|[first, last]| {
        let mut ends = [frame.on_ground(first)?, frame.on_ground(last)?];
        let ranges = ends.map(|end| end.distance(frame.eye.xy()));
        // A shorter one could be part of the circle, all of which looks straight from afar.
        let least = (circle + ranges[0].min(ranges[1]) / 5.0).min(2.5 * circle);
        if ends[0].angle() > ends[1].angle() {
            ends.reverse();
        }
        let reliability =
            ranges.iter().map(|range| Percept::clarity(2.0 * line_width / range / frame.pixel_angle) / 2.0).sum();
        (ends[0].distance(ends[1]) >= least).then_some(LinePercept { ends, reliability })
    });
    lines.collect()
}

fn scan(frame: &Frame, line_width: f32) -> Vec<Spot> {
    let ([width, height], classes, mut points) = (frame.lens.size, &frame.image.classes, Vec::new());
    let mut keep = |from: Spot, to: Spot| {
        let (Some(one), Some(other)) = (frame.on_ground(from), frame.on_ground(to)) else { return };
        let (middle, blurred) = ((from + to) / 2.0, (2.0 / (to - from).norm()).min(1.0));
        if one.distance(frame.eye.xy()) < PitchSpec::MARKING_RANGE * line_width
            && one.distance(other) * (1.0 - blurred) < 3.0 * line_width
        {
            points.push(middle);
        }
    };
    let is_near = |column: usize, row: usize| {
        let place = frame.on_ground(Spot::new(column as f32, row as f32));
        place.is_some_and(|place| place.distance(frame.eye.xy()) < 1.5 * PitchSpec::MARKING_RANGE * line_width)
    };
    let rows = (0..height).step_by(SCAN_STEP);
    let far = rows.take_while(|&row| !is_near(0, row) && !is_near(width / 2, row) && !is_near(width, row));
    let top = far.last().unwrap_or(0);
    for column in (SCAN_STEP / 2..width).step_by(SCAN_STEP) {
        let spot = |row: usize| Spot::new(column as f32 + 0.5, row as f32);
        crossings(top..height, |row| classes[row * width + column], |from, to| keep(spot(from), spot(to)));
    }
    for row in (top + SCAN_STEP / 2..height).step_by(SCAN_STEP) {
        let spot = |column: usize| Spot::new(column as f32, row as f32 + 0.5);
        let line = &classes[row * width..][..width];
        crossings(0..width, |column| line[column], |from, to| keep(spot(from), spot(to)));
    }
    points
}

/// Gives `found` the start and the end of each white stretch that has green on both sides.
fn crossings(scan: Range<usize>, class: impl Fn(usize) -> ColorClass, mut found: impl FnMut(usize, usize)) {
    let (is_green, is_white) =
        (|&at: &usize| class(at) == ColorClass::Green, |&at: &usize| class(at) == ColorClass::White);
    let Range { start: mut end, end: length } = scan;
    while let Some(white) = (end..length).find(is_white) {
        let green = (end..white).rev().take(FRINGE + 1).find(is_green);
        end = (white..length).find(is_green).unwrap_or(length);
        if let Some(green) =
            green.filter(|&green| end < length && (green + 1..end).filter(|at| !is_white(at)).count() <= FRINGE)
        {
            found(green + 1, end);
        }
    }
}

/// Takes away the points of the straight line that has most, and gives the ends of its longest unbroken stretch.
fn take_straightest(points: &mut Vec<Spot>) -> Option<[Spot; 2]> {
    let trials = points.iter().step_by(points.len().div_ceil(TRIALS).max(1)).filter_map(|&point| {
        let is_near = |other: &&Spot| (*other - point).norm_squared() < (LONGEST_GAP / 2.0).powi(2);
        let rough = Straight::through(points.iter().filter(is_near))?;
        Straight::through(points.iter().filter(|&&other| rough.holds(other)))
    });
    let line = trials.max_by_key(|line| points.iter().filter(|&&point| line.holds(point)).count())?;
    let mut along: Vec<_> = points.extract_if(.., |point| line.holds(*point)).map(|point| line.along(point)).collect();
    along.sort_by(f32::total_cmp);
    let stretch = along.chunk_by(|one, next| next - one <= LONGEST_GAP).max_by_key(|stretch| stretch.len())?;
    (stretch.len() >= LEAST_POINTS)
        .then(|| [stretch[0], stretch[stretch.len() - 1]].map(|end| line.middle + line.way * end))
}

struct Straight {
    middle: Spot,
    way: Spot,
}

impl Straight {
    /// By least squares of the points' distances from it.
    fn through<'a>(points: impl Iterator<Item = &'a Spot>) -> Option<Self> {
        let (mut count, mut sum, mut squares, mut products) = (0.0, Spot::zeros(), 0.0, 0.0);
        for point in points {
            (count, sum) = (count + 1.0, sum + point);
            (squares, products) = (squares + point.x * point.x - point.y * point.y, products + point.x * point.y);
        }
        let middle = sum / count;
        let wider = squares / count - middle.x * middle.x + middle.y * middle.y;
        let (sin, cos) = ((2.0 * (products / count - middle.x * middle.y)).atan2(wider) / 2.0).sin_cos();
        (count >= 3.0).then_some(Self { middle, way: Spot::new(cos, sin) })
    }

    fn holds(&self, point: Spot) -> bool {
        (point - self.middle).perp(&self.way).abs() <= BESIDE
    }

    fn along(&self, point: Spot) -> f32 {
        (point - self.middle).dot(&self.way)
    }
}
