//! Beacons: a square blob, with a band of the other colour straight above or below it, on a pole.
//!
//! One band is enough to go by, since the other may have merged with clutter of its colour.

use robosoccer_core::Seen;
use robosoccer_model::{Beacon, ColorClass, PitchSpec, Spot};

use crate::frame::{Frame, farthest};
use crate::ranging::{Clue, agreed};
use crate::{Blob, Finding};

const CANDIDATES: usize = 10;
const LEAST_AREA: usize = 5;
const TOLERANCE: f32 = 2.5;

/// A blob that has the shape of a band.
struct Band<'a> {
    blob: &'a Blob,
    /// From its middle to that of a band above it, and to its right side.
    up: Spot,
    right: Spot,
}

pub fn find(frame: &Frame, pitch: &PitchSpec) -> Vec<Finding> {
    let blobs =
        [ColorClass::Pink, ColorClass::Yellow, ColorClass::Sky].map(|class| frame.blobs(class).take(CANDIDATES));
    let bands: Vec<_> = blobs.into_iter().flatten().filter_map(|blob| Band::of(frame, pitch, blob)).collect();
    let find = |(beacon, _)| bands.iter().find_map(|band| sighting(frame, pitch, beacon, band, &bands));
    let found: Vec<_> = pitch.beacons().filter_map(find).collect();
    // No two stand in line with the pitch, so one of any such pair is misread.
    let is_alone =
        |one: &&Finding| found.iter().filter(|other| (other.spot - one.spot).norm() < 8.0 * one.radius).count() == 1;
    found.iter().filter(is_alone).copied().collect()
}

fn sighting(frame: &Frame, pitch: &PitchSpec, beacon: Beacon, band: &Band, bands: &[Band]) -> Option<Finding> {
    let (pink, goal) = (ColorClass::Pink, ColorClass::of_goal(beacon.color));
    let [lower, upper] = if beacon.pink_on_top { [goal, pink] } else { [pink, goal] };
    let (other, to_other, to_pole) = match band.blob.class {
        class if class == lower => (upper, 1.0, -1.0),
        class if class == upper => (lower, -1.0, -2.0),
        _ => return None,
    };
    // Dim yellow is often taken for orange.
    let is_other = |class| class == other || (other, class) == (ColorClass::Yellow, ColorClass::Orange);
    let is_bare = |class| matches!(class, ColorClass::White | ColorClass::Red | ColorClass::Blue);
    let is_band = |class| matches!(class, ColorClass::Orange | ColorClass::Yellow | ColorClass::Sky | ColorClass::Pink);
    let on_pole = frame.share(band.patch(to_pole).chain(band.patch(to_pole - 0.6)), is_bare);
    if frame.share(band.patch(to_other), is_other)? < 0.55 || on_pole.map_or(to_other < 0.0, |bare| bare < 0.25) {
        return None;
    }
    // Then it is clutter behind the beacon that looks like an upper band.
    if frame.share(band.patch(to_pole), is_band) > Some(0.4) {
        return None;
    }
    let (centre, slope) = (band.blob.centre, |spot| frame.sight(spot).slope);
    let expected = centre + band.up * to_other;
    let is_twin =
        |twin: &&Band| twin.blob.class == other && (twin.blob.centre - expected).norm() < 0.4 * band.up.norm() + 0.5;
    let (other_centre, doubt) = match bands.iter().find(is_twin) {
        Some(twin) => (twin.blob.centre, 0.4),
        None => (expected, 0.8 + 0.05 * band.up.norm()),
    };
    let joint = (centre + other_centre) / 2.0;
    let by_height = Clue::of_height(frame, slope(joint), pitch.beacon_height - pitch.beacon_band, 0.005);
    let by_size =
        Clue::of_size((slope(other_centre) - slope(centre)).abs(), pitch.beacon_band, doubt * frame.pixel_angle);
    let range = agreed(&[by_height, by_size], TOLERANCE).filter(|&range| range < farthest(pitch))?;
    Some(frame.finding(Seen::Beacon(beacon), joint, range, 2.0 * pitch.beacon_radius))
}

impl<'a> Band<'a> {
    fn of(frame: &Frame, pitch: &PitchSpec, blob: &'a Blob) -> Option<Self> {
        let [up, right] = frame.up_and_right(blob.centre);
        let [bottom, top] = blob.span(blob.centre, up);
        let (height, squareness) = (top - bottom - 0.3, 2.0 * pitch.beacon_radius / pitch.beacon_band);
        let width = blob.area as f32 / height;
        let is_cut = [bottom, top].iter().any(|&end| frame.is_at_edge(blob.centre + up * end));
        // Blur widens a band, and the side of the image narrows one.
        let is_square = width / squareness < 1.3 * height + 3.0 && height < 1.4 * width / squareness + 2.0;
        let is_band = blob.area >= LEAST_AREA
            && !is_cut
            && (is_square || frame.is_cut(blob) && width < height && width > 0.4 * height);
        is_band.then_some(Self { blob, up: up * height, right: right * width / 2.0 })
    }

    /// Spots that cover the place this many bands above it.
    fn patch(&self, bands: f32) -> impl Iterator<Item = Spot> {
        let row =
            move |up: f32| [-0.5, 0.0, 0.5].map(|right| self.blob.centre + self.up * (bands + up) + self.right * right);
        [-0.25, 0.0, 0.25].into_iter().flat_map(row)
    }
}
