//! Turns what a robot on a pitch has sensed into what a localizer takes.

use robosoccer_core::{Odometry, Percepts, Seen, SeenByMates, Sighting};

use crate::{Drift, Navigator};

/// A team-mate's sighting counts for less than its spread says, since it repeats, and leans on the team-mate's own pose.
const HEARSAY: f32 = 2.0;
/// How fast a robot may have walked since a team-mate saw it, in m/s.
const WALKING_SPEED: f32 = 0.3;

/// All that a legged robot has to find its place by, on one camera frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// What it saw.
    pub percepts: &'a Percepts,
    /// How it has moved.
    pub odometry: &'a Odometry,
    /// Where team-mates saw it.
    pub seen_by_mates: &'a SeenByMates,
    /// Since the frame before.
    pub seconds: f32,
}

impl Frame<'_> {
    /// Hands it all to a navigator. `looks` is from [`Map::of`](robosoccer_core::Map::of).
    pub fn tell(self, navigator: &mut Navigator, looks: &[Seen]) {
        let Self { percepts, odometry, seen_by_mates, seconds } = self;
        if odometry.lifted_since_frame {
            navigator.lifted();
        }
        navigator.moved(odometry.since_frame, seconds, Drift::LEGS);
        let from = percepts.lens_to_ground.position().xy();
        let landmarks = percepts.objects.iter().filter_map(|percept| {
            let kind = looks.iter().position(|&look| look == percept.what)?;
            Some(Sighting::Landmark { kind, from, at: percept.position })
        });
        let lines = percepts.lines.iter().map(|line| Sighting::Line { from, ends: line.ends });
        let reports = seen_by_mates.0.iter().map(|seen| Sighting::Reported {
            place: seen.position,
            spread: HEARSAY * seen.spread + WALKING_SPEED * seen.age,
        });
        navigator.saw(landmarks.chain(lines).chain(reports), percepts.accuracy);
    }
}
