//! Beacons that have no whole band in view. The joint between their bands is at a known height, which gives the range.

use robosoccer_core::Seen;
use robosoccer_model::{Beacon, PitchSpec};

use crate::band::{Band, is_pole_or_robot};
use crate::beacons::{are_in_line, by_joint, candidates};
use crate::frame::{Frame, farthest};
use crate::{Blob, Finding};

/// The least and the most of a band's height, and of its width, that a piece of it may seem to have.
const PIECE: [f32; 2] = [0.25, 1.3];

/// With nothing beside it that could hide the rest, it must have this share of the width.
const WHOLE: f32 = 0.7;
const POLE_SPOTS: u8 = 12;

/// Adds those that are not among the `found`.
pub fn add(frame: &Frame, pitch: &PitchSpec, found: &mut Vec<Finding>) {
    for (beacon, _) in pitch.beacons() {
        if found.iter().any(|old| old.percept.what == Seen::Beacon(beacon)) {
            continue;
        }
        let sighting = candidates(frame)
            .find_map(|blob| [0, 1].into_iter().find_map(|end| sighting(frame, pitch, beacon, blob, end)));
        let is_new = |new: &Finding| found.iter().all(|old| !are_in_line(old, new));
        found.extend(sighting.filter(is_new));
    }
}

/// `end` is 0 to try the blob's bottom as the joint, and 1 to try its top.
fn sighting(frame: &Frame, pitch: &PitchSpec, beacon: Beacon, blob: &Blob, end: usize) -> Option<Finding> {
    let [up, right] = frame.up_and_right(blob.centre);
    let (heights, to_joint) = (blob.span(blob.centre, up), [-1.0, 1.0][end]);
    let joint = blob.centre + up * heights[end];
    let range = by_joint(frame, pitch, joint).alone().filter(|&range| range < farthest(pitch))?;
    let (pixels_a_metre, height) = ((range * frame.pixel_angle).recip(), heights[1] - heights[0]);
    let (band, width) = (pitch.beacon_band * pixels_a_metre, blob.area as f32 / height);
    let whole_width = 2.0 * pitch.beacon_radius * pixels_a_metre;
    let is_piece = |seen: f32, whole: f32| seen > PIECE[0] * whole && seen < PIECE[1] * whole + 1.0;
    if !is_piece(height, band) || !is_piece(width, whole_width) {
        return None;
    }
    let band = Band {
        class: blob.class,
        centre: joint - up * to_joint * band / 2.0,
        up: up * band,
        right: right * width / 2.0,
    };
    let sides = [-1.0, 1.0].map(|side| blob.centre + right * side * (width / 2.0 + 1.5));
    let is_covered = sides.iter().any(|&side| frame.image.at(side).is_none_or(is_pole_or_robot));
    let pole = (0..POLE_SPOTS).map(|step| joint - band.up * (1.2 + 1.5 * f32::from(step) / f32::from(POLE_SPOTS)));
    // Onlookers can have a beacon's colours, but they are narrower, and stand behind the boards.
    let is_beacon = (is_covered || width > WHOLE * whole_width)
        && frame.share(pole, is_pole_or_robot).is_none_or(|share| share > 0.8)
        && band.fits(frame, pitch, beacon).is_some_and(|(_, to_other)| to_other == to_joint);
    is_beacon.then(|| frame.finding(Seen::Beacon(beacon), joint, range, 2.0 * pitch.beacon_radius))
}
