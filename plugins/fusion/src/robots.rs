//! Tracks the robots that one camera has seen, as in section 3 of the Impossibles report.

use robosoccer_core::{Believed, Percepts, PoseEstimate, Seen, Team};
use robosoccer_model::{FieldOfView, MAX_TEAM_SIZE};

use crate::fading::wandered;

/// A sighting belongs to a track within this many of their joint spreads.
const GATE: f32 = 3.0;
/// A robot's middle is never known better than this, in metres.
const LEAST_SPREAD: f32 = 0.05;
/// A track that is in view and not seen fades this many times as fast.
const MISSING: f32 = 8.0;
/// The height of what the camera knows a robot by, in metres.
const HEIGHT: f32 = 0.1;
/// A first sighting gets this share of its reliability, since it may be a stray one of a known robot.
const NEWCOMER: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct RobotTrack {
    /// Tells it from the robot's other tracks, for as long as it lasts.
    pub label: u8,
    pub team: Team,
    /// Its spread leaves out the doubt about the robot's own pose.
    pub place: Believed,
}

#[derive(Clone, Debug, Default)]
pub struct RobotTracks {
    pub tracks: Vec<RobotTrack>,
    labels: u8,
}

impl RobotTracks {
    pub fn update(&mut self, percepts: &Percepts, pose: &PoseEstimate, view: &FieldOfView, seconds: f32) {
        self.tracks.iter_mut().for_each(|track| track.place = wandered(track.place, seconds));
        for percept in &percepts.objects {
            if let Seen::Robot(team) = percept.what {
                let spread =
                    LEAST_SPREAD + percept.position.length() * percepts.accuracy.range.max(percepts.accuracy.bearing);
                let position = pose.ground_to_pitch * percept.position;
                if (position.length() + spread + percept.reliability).is_finite() {
                    self.take(
                        team,
                        Believed { position, spread, reliability: percept.reliability, ..Believed::default() },
                    );
                }
            }
        }
        let (pitch_to_ground, ground_to_lens) = (pose.ground_to_pitch.inverse(), percepts.lens_to_ground.inverse());
        for RobotTrack { place, .. } in self.tracks.iter_mut().filter(|track| track.place.age > 0.0) {
            if view.depth_inside(ground_to_lens * (pitch_to_ground * place.position).at_height(HEIGHT)) > HEIGHT {
                place.reliability = wandered(*place, MISSING * seconds).reliability;
            }
        }
        self.tracks.retain(|track| track.place.reliability > Believed::FAINT);
    }

    fn take(&mut self, team: Team, seen: Believed) {
        let variance = |place: &Believed| place.spread.powi(2) + seen.spread.powi(2);
        let misfit = |place: &Believed| place.position.distance(seen.position).powi(2) / variance(place);
        let open = self.tracks.iter_mut().filter(|track| track.team == team && track.place.age > 0.0);
        let fitting = open.map(|track| &mut track.place).filter(|place| misfit(place) < GATE * GATE);
        // A faint track must fit better to win, or a stray sighting would live on beside the robot that it was of.
        let cost = |place: &Believed| misfit(place) + 4.0 * (1.0 - place.reliability);
        if let Some(place) = fitting.min_by(|one, other| cost(one).total_cmp(&cost(other))) {
            let gain = place.spread.powi(2) / variance(place);
            place.position += (seen.position - place.position) * gain;
            place.spread *= (1.0 - gain).sqrt();
            place.reliability = (place.reliability + seen.reliability) / 2.0;
            place.age = 0.0;
        } else if self.tracks.len() < 3 * usize::from(MAX_TEAM_SIZE) {
            self.labels = self.labels.wrapping_add(1);
            let place = Believed { reliability: NEWCOMER * seen.reliability, ..seen };
            self.tracks.push(RobotTrack { label: self.labels, team, place });
        }
    }
}
