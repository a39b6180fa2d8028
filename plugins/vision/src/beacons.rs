//! Beacons: a square blob, with a band of the other colour straight above or below it, on a pole.
//!
//! One band is enough to go by, since the other may have merged with clutter of its colour.

use robosoccer_core::Seen;
use robosoccer_model::{Beacon, ColorClass, PitchSpec, Spot};

use crate::band::Band;
use crate::frame::{Frame, farthest};
use crate::ranging::{Clue, agreed};
use crate::{Blob, Finding};

const CANDIDATES: usize = 10;
const LEAST_AREA: usize = 5;
const TOLERANCE: f32 = 2.5;

pub fn find(frame: &Frame, pitch: &PitchSpec) -> Vec<Finding> {
    let bands: Vec<_> = candidates(frame).filter_map(|blob| whole_band(frame, pitch, blob)).collect();
    let find = |(beacon, _)| bands.iter().find_map(|band| sighting(frame, pitch, beacon, band, &bands));
    let found: Vec<_> = pitch.beacons().filter_map(find).collect();
    let is_alone = |one: &&Finding| found.iter().filter(|other| are_in_line(one, other)).count() == 1;
    found.iter().filter(is_alone).copied().collect()
}

/// No two beacons look so from the pitch, so one of any such pair is misread.
pub fn are_in_line(one: &Finding, other: &Finding) -> bool {
    (other.spot - one.spot).norm() < 8.0 * one.radius
}

/// From the height of the joint between its bands.
pub fn by_joint(frame: &Frame, pitch: &PitchSpec, joint: Spot) -> Clue {
    Clue::of_height(frame, frame.sight(joint).slope, pitch.beacon_height - pitch.beacon_band, 0.005)
}

pub fn candidates<'a>(frame: &Frame<'a>) -> impl Iterator<Item = &'a Blob> {
    let classes = [ColorClass::Pink, ColorClass::Yellow, ColorClass::Sky];
    classes.into_iter().flat_map(|class| frame.blobs(class).take(CANDIDATES).filter(|blob| blob.area >= LEAST_AREA))
}

fn sighting(frame: &Frame, pitch: &PitchSpec, beacon: Beacon, band: &Band, bands: &[Band]) -> Option<Finding> {
    let (other, to_other) = band.fits(frame, pitch, beacon)?;
    let (centre, slope) = (band.centre, |spot| frame.sight(spot).slope);
    let expected = centre + band.up * to_other;
    let is_twin = |twin: &&Band| twin.class == other && (twin.centre - expected).norm() < 0.4 * band.up.norm() + 0.5;
    let (other_centre, doubt) = match bands.iter().find(is_twin) {
        Some(twin) => (twin.centre, 0.4),
        None => (expected, 0.8 + 0.05 * band.up.norm()),
    };
    let joint = (centre + other_centre) / 2.0;
    let by_size =
        Clue::of_size((slope(other_centre) - slope(centre)).abs(), pitch.beacon_band, doubt * frame.pixel_angle);
    let range =
        agreed(&[by_joint(frame, pitch, joint), by_size], TOLERANCE).filter(|&range| range < farthest(pitch))?;
    Some(frame.finding(Seen::Beacon(beacon), joint, range, 2.0 * pitch.beacon_radius))
}

/// If the blob has the shape of one.
fn whole_band(frame: &Frame, pitch: &PitchSpec, blob: &Blob) -> Option<Band> {
    let [up, right] = frame.up_and_right(blob.centre);
    let [bottom, top] = blob.span(blob.centre, up);
    let (height, squareness) = (top - bottom - 0.3, 2.0 * pitch.beacon_radius / pitch.beacon_band);
    let width = blob.area as f32 / height;
    let is_cut = [bottom, top].iter().any(|&end| frame.is_at_edge(blob.centre + up * end));
    // Blur widens a band, and the side of the image narrows one.
    let is_square = width / squareness < 1.3 * height + 3.0 && height < 1.4 * width / squareness + 2.0;
    let is_band = !is_cut && (is_square || frame.is_cut(blob) && width < height && width > 0.4 * height);
    is_band.then_some(Band { class: blob.class, centre: blob.centre, up: up * height, right: right * width / 2.0 })
}
