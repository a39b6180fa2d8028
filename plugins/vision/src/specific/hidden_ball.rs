//! A ball of which only a piece shows. A template finds the disc that the piece is part of, and a circle fit refines it.

use std::f32::consts::PI;

use image::{GrayImage, Luma};
use imageproc::template_matching::{MatchTemplateMethod, find_extremes, match_template};
use robosoccer_core::Seen;
use robosoccer_model::{ColorClass, Spot};

use super::Edges;
use crate::frame::Frame;
use crate::{Blob, Finding, Run, ball};

const CANDIDATES: usize = 6;
/// In pixels. A piece of a smaller ball can't be told from a piece of a banner.
const LEAST_RADIUS: f32 = 2.5;
/// The template's radius, in its own pixels.
const CELLS: u32 = 5;

/// Where a ball would show, in pixels.
#[derive(Clone, Copy)]
struct Circle {
    centre: Spot,
    radius: f32,
}

pub fn find(frame: &Frame, edges: &Edges, radius: f32) -> Option<Finding> {
    frame.blobs(ColorClass::Orange).take(CANDIDATES).filter(|blob| frame.is_pure(blob)).find_map(|blob| {
        // A ball's size depends on where its middle is, so a second match goes by the first.
        let mut circle = Circle::on_carpet(frame, blob.centre, radius)?;
        for _ in 0..2 {
            circle = Circle::on_carpet(frame, best_match(frame, blob.centre, circle.radius), radius)?;
        }
        if !is_ball(frame, blob, circle) {
            return None;
        }
        let fitted = ball::fit(frame, &rim(frame, edges, circle)).and_then(|disc| disc.finding(frame, radius));
        fitted.or_else(|| {
            let range = ball::by_height(frame, frame.sight(circle.centre).slope, radius).alone()?;
            Some(frame.finding(Seen::Ball, circle.centre, range, 2.0 * radius))
        })
    })
}

impl Circle {
    /// That of a ball of this radius which lies on the carpet.
    fn on_carpet(frame: &Frame, centre: Spot, radius: f32) -> Option<Self> {
        let ray = frame.ray(centre);
        let ahead = (radius - frame.eye.z) / ray.z;
        (ahead > radius && ahead.is_finite())
            .then(|| Self { centre, radius: radius / ahead / frame.pixel_angle * ray.norm().sqrt() })
    }

    /// Spots that cover it evenly between these shares of its radius.
    fn spots(self, from: f32, to: f32) -> impl Iterator<Item = Spot> {
        const COUNT: u8 = 64;
        (0..COUNT).map(move |index| {
            let (share, (sin, cos)) = ((f32::from(index) + 0.5) / f32::from(COUNT), (f32::from(index) * 2.4).sin_cos());
            self.centre + Spot::new(cos, sin) * self.radius * (from * from + (to * to - from * from) * share).sqrt()
        })
    }
}

/// The middle of the disc near a spot that has most orange and least carpet. Anything else may be in front of the ball.
fn best_match(frame: &Frame, near: Spot, radius: f32) -> Spot {
    let offset =
        |x: u32, y: u32, middle: u32| (Spot::new(x as f32, y as f32) - Spot::repeat(middle as f32)) / CELLS as f32;
    // A weight that falls toward the rim settles ties in favour of the middle.
    let template = GrayImage::from_fn(2 * CELLS + 1, 2 * CELLS + 1, |x, y| {
        let reach = offset(x, y, CELLS).norm();
        Luma([if reach <= 1.0 { (100.0 - 10.0 * reach) as u8 } else { 0 }])
    });
    let evidence = GrayImage::from_fn(4 * CELLS + 1, 4 * CELLS + 1, |x, y| {
        Luma([match frame.image.at(near + offset(x, y, 2 * CELLS) * radius) {
            Some(ColorClass::Orange) => 2,
            Some(ColorClass::Green) => 0,
            _ => 1,
        }])
    });
    let (x, y) =
        find_extremes(&match_template(&evidence, &template, MatchTemplateMethod::CrossCorrelation)).max_value_location;
    near + offset(x, y, CELLS) * radius
}

/// By the features of its shape: its area, how far it reaches, and what is inside its circle and round it.
fn is_ball(frame: &Frame, blob: &Blob, circle: Circle) -> bool {
    use ColorClass::{Green, Orange, White, Yellow};
    let share = |[from, to]: [f32; 2], classes: &[ColorClass]| {
        frame.share(circle.spots(from, to), |class| classes.contains(&class)).unwrap_or(0.0)
    };
    let reach = blob.runs.iter().flat_map(Run::ends).map(|end| (end - circle.centre).norm()).fold(0.0, f32::max);
    let round_it = [1.2, 1.8].map(|radii| radii + circle.radius.recip());
    circle.radius > LEAST_RADIUS
        && blob.area as f32 > 0.08 * PI * circle.radius.powi(2)
        && reach < 1.2 * circle.radius + 1.5
        && share([0.0, 0.9], &[Green]) < 0.25
        && share([0.0, 1.0], &[Orange]) > 0.15
        && share(round_it, &[Orange, Yellow]) < 0.1
        && share(round_it, &[Green, White]) > 0.4
}

/// Whether what shows of a ball is no banner, which has its dark board under it.
pub fn is_off_boards(frame: &Frame, ball: &Finding) -> bool {
    let [up, right] = frame.up_and_right(ball.spot);
    let under = [-0.5, 0.0, 0.5]
        .into_iter()
        .flat_map(|side| [0.0, 1.0, 2.0].map(|down| right * side * ball.radius - up * (ball.radius + down)));
    ball.radius > 2.0 * LEAST_RADIUS
        || frame.share(under.map(|step| ball.spot + step), |class| class == ColorClass::Other) < Some(0.15)
}

/// The points of the image's outlines that are near a circle, and have orange just inside them.
fn rim(frame: &Frame, edges: &Edges, Circle { centre, radius }: Circle) -> Vec<Spot> {
    let slack = 1.0 + 0.15 * radius;
    let mut outlines = edges.outlines([-1.0, 1.0].map(|side| centre.add_scalar(side * (radius + slack + 3.0))));
    outlines.retain(|spot| {
        let (reach, way) = ((spot - centre).norm(), (spot - centre).normalize());
        let is_orange = |step: f32| frame.image.at(spot + way * step) == Some(ColorClass::Orange);
        (reach - radius).abs() < slack && is_orange(-2.0) && !is_orange(2.0)
    });
    outlines
}
