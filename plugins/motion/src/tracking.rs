//! Makes a biped's legs follow the gait: a PD controller on each joint, and beside them a network for each leg.

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Clock, Gist, InMatch, Match, MotorRequest, Readings, RobotId, SetUp, Stage, Tick};
use robosoccer_model::{Anatomy, Footwork, NetworkWeights, Tracking};

use crate::network::{Inputs, Network, Outputs};

/// The most that the network adds to a joint's speed, in rad/s.
const MOST_HELP: f32 = 2.0;
/// What makes each kind of input about 1: angles, speeds, changes of speed, errors, help, and newtons for each kilogram.
const SCALES: [f32; 6] = [1.0, 0.4, 0.6, 150.0, 1.5, 0.1];

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Move).after(crate::fit));
    app.add_systems(Tick, track.in_set(Stage::Move).after(crate::run_skills));
}

/// The controllers of a jointed biped's left leg and its right. They work while it walks or stands.
#[derive(Component, Clone, Debug, Default)]
pub struct LegTrackers(pub [Option<LegTracker>; 2]);

/// One leg's controllers. All six of each number are in the order of its joints.
#[derive(Clone, Debug)]
pub struct LegTracker {
    /// The angles that the gait wants at the end of this control frame.
    pub wanted: Outputs,
    /// What the network was last given.
    pub inputs: Inputs,
    /// The speeds that the motors are asked for, beyond what the PD controllers ask.
    pub help: Outputs,
    /// What is still to go to the wanted angles.
    gap: Outputs,
    /// The gait's speeds, and all that the motors are asked for.
    speed: Outputs,
    asked: Outputs,
    network: Network,
}

impl LegTracker {
    fn new(angles: Outputs) -> Self {
        let none = Outputs::zeros();
        Self {
            wanted: angles,
            inputs: Inputs::zeros(),
            help: none,
            gap: none,
            speed: none,
            asked: none,
            network: Network::default(),
        }
    }

    fn ask_network(
        &mut self,
        weights: &NetworkWeights,
        wanted: Outputs,
        angles: Outputs,
        loads: [f32; 2],
        seconds: f32,
    ) {
        let speed = (wanted - self.wanted) / seconds;
        let groups =
            [wanted, speed, speed - std::mem::replace(&mut self.speed, speed), self.wanted - angles, self.help];
        for (index, (group, scale)) in groups.into_iter().zip(SCALES).enumerate() {
            self.inputs.fixed_rows_mut::<6>(6 * index).copy_from(&(group * scale));
        }
        self.inputs.as_mut_slice()[30..].copy_from_slice(&[loads[0] * SCALES[5], loads[1] * SCALES[5], 1.0]);
        // A stumble gives inputs that it has never met.
        self.inputs.apply(|input| *input = input.clamp(-4.0, 4.0));
        self.help = self.network.step(weights, &self.inputs).map(|help| help.clamp(-MOST_HELP, MOST_HELP));
    }

    fn ask_motors(&mut self, gains: Tracking, wanted: Outputs, angles: Outputs, seconds: f32) {
        let gap = wanted - angles;
        let growth = (gap - std::mem::replace(&mut self.gap, gap)) / seconds;
        (self.wanted, self.asked) = (wanted, gap * gains.proportional + growth * gains.derivative + self.help);
    }
}

fn fit(mut commands: Commands, robots: Query<(Entity, &InMatch), With<RobotId>>, matches: Query<&Match>) -> Result {
    for (robot, in_match) in &robots {
        let setup = matches.get(in_match.0)?;
        if setup.robot.anatomy == Anatomy::Biped && setup.rigid.is_none() {
            commands.entity(robot).insert(LegTrackers::default());
        }
    }
    Ok(())
}

fn track(
    mut robots: Query<(&mut LegTrackers, &mut MotorRequest, &Readings, &RobotId, &InMatch)>,
    matches: Query<(&Match, &Clock)>,
) -> Result {
    for (mut trackers, mut request, readings, id, in_match) in &mut robots {
        let (setup, clock) = matches.get(in_match.0)?;
        let (Footwork::March(stepping), Gist::Walk(_), false) =
            (setup.gaits[id.team].footwork(), request.gist, readings.lifted)
        else {
            *trackers = LegTrackers::default();
            continue;
        };
        // They work at the robot's own control frame, which the network has learned, however short a tick is.
        let (is_due, seconds) = (clock.every(setup.robot.control_frame), clock.period(setup.robot.control_frame));
        for (tracker, [leg, other]) in trackers.0.iter_mut().zip([[2, 3], [3, 2]]) {
            let (wanted, angles) = (Outputs::from(request.angles[leg]), Outputs::from(readings.angles[leg]));
            let tracker = tracker.get_or_insert_with(|| LegTracker::new(angles));
            if let Some(weights) = setup.network.as_ref().filter(|_| is_due && stepping.tracking.network) {
                let loads = [leg, other].map(|leg| readings.pressure[leg] / setup.robot.mass());
                tracker.ask_network(weights, wanted, angles, loads, seconds);
            }
            if is_due {
                tracker.ask_motors(stepping.tracking, wanted, angles, seconds);
            }
            // The target at which a servo turns at the speed asked.
            request.angles[leg] = (angles + tracker.asked / setup.robot.servo_gain).into();
        }
    }
    Ok(())
}
