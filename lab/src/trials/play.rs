//! A whole match, watched from outside.

use robosoccer_core::{Penalty, Phase, PoseBelief, Teams};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;
use robosoccer_record::Statistics;
use robosoccer_referee::{Event, TickEvents};
use robosoccer_sim::Simulation;
use robosoccer_world::{BallBody, RobotBody};

use super::teamwork::Teamwork;

/// A ball that stays this near one spot is going nowhere, in metres, and play has stalled after this many seconds.
const STALL_RADIUS: f32 = 0.15;
const STALLED: f32 = 5.0;
/// A robot is walking above this speed, in m/s, and a sole bears weight below this height, in metres.
const WALKING: f32 = 0.15;
const GROUNDED: f32 = 0.02;
/// Seconds between looks.
const PERIOD: f32 = 0.032;

/// What was seen of the play, with one entry for each look.
#[derive(Default)]
pub struct Play {
    pub upright: Vec<bool>,
    /// Seconds for which the ball had been going nowhere.
    pub still: Vec<f32>,
    /// How far a walking robot's firmest paw slid, as a share of how far its trunk went.
    pub slip: Vec<f32>,
    /// How far an upright robot that keeps a map was from where it believed.
    pub misplaced: Vec<f32>,
    pub score: Teams<u32>,
    pub teamwork: Teamwork,
    pub statistics: Statistics,
}

impl Play {
    pub fn watch(mut simulation: Simulation) -> Self {
        let (mut play, in_match) = (Self::default(), simulation.entity());
        simulation.world_mut().entity_mut(in_match).insert(Statistics::default());
        let (mut rest, mut still) = (Xy::<Pitch>::ZERO, 0.0);
        while !simulation.is_over() {
            let before: Vec<RobotBody> = bodies(&simulation).cloned().collect();
            let mut ball_was_placed = false;
            simulation.run_until(PERIOD, |simulation| {
                let events = &simulation.get::<TickEvents>(simulation.entity()).0;
                ball_was_placed |= events.iter().any(|event| matches!(event, Event::BallPlaced { .. }));
                play.teamwork.note_tick(simulation);
                false
            });
            let ball = simulation.get::<BallBody>(simulation.ball()).now.position.xy();
            let is_playing = simulation.game().phase == Phase::Playing;
            still += PERIOD;
            if !is_playing || ball_was_placed || ball.distance(rest) > STALL_RADIUS {
                (rest, still) = (ball, 0.0);
            }
            if is_playing {
                play.still.push(still);
                let robots = simulation.robots().iter().zip(before.iter().zip(bodies(&simulation)));
                for (&robot, (before, now)) in
                    robots.filter(|&(&robot, _)| simulation.get::<Penalty>(robot).0.is_none())
                {
                    play.upright.push(now.now.is_upright());
                    play.slip.extend(slip(before, now));
                    let belief = simulation.world().get::<PoseBelief>(robot).filter(|_| now.now.is_upright());
                    let place = now.now.ground_to_pitch().position;
                    play.misplaced
                        .extend(belief.map(|belief| belief.estimate.ground_to_pitch.position.distance(place)));
                }
            }
        }
        Self { score: simulation.game().score, statistics: simulation.get::<Statistics>(in_match).clone(), ..play }
    }

    pub fn stalled(&self) -> impl Iterator<Item = bool> {
        self.still.iter().map(|&seconds| seconds > STALLED)
    }
}

fn bodies(simulation: &Simulation) -> impl Iterator<Item = &RobotBody> {
    simulation.robots().iter().map(|&robot| simulation.get(robot))
}

fn slip(before: &RobotBody, after: &RobotBody) -> Option<f32> {
    let moved = before.now.ground_to_pitch().position.distance(after.now.ground_to_pitch().position);
    let planted = before.soles.iter().zip(&after.soles).filter(|(before, after)| before.z.max(after.z) < GROUNDED);
    let slid = planted.map(|(before, after)| before.xy().distance(after.xy())).reduce(f32::min).unwrap_or(moved);
    (after.now.is_upright() && moved > WALKING * PERIOD).then_some(slid / moved)
}
