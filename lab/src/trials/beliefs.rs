//! What a team believes in a match, against the truth.

use std::f32::consts::PI;
use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_ecs::prelude::*;
use rand::{RngExt, SeedableRng};
use robosoccer_core::{Match, Penalty, Phase, PoseBelief, Random, RobotId, Stage, Team, Tick};
use robosoccer_model::{InputError, Pose2, Xy};
use robosoccer_record::Errors;
use robosoccer_referee::{Call, Requests};
use robosoccer_sim::{Simulation, SimulationPlugins};
use robosoccer_world::{BallBody, RobotBody};

/// A robot is back once it has stayed within this many metres for this many seconds.
const BACK: (f32, f32) = (0.3, 1.0);
/// A robot that is not back by now has failed, in seconds.
const PATIENCE: f32 = 20.0;

/// One robot on one camera frame.
pub struct Sample {
    pub number: u8,
    pub errors: Errors,
}

/// Whether its beliefs count now: it is upright and in play.
pub fn is_judged(simulation: &Simulation, robot: Entity) -> bool {
    simulation.game().phase == Phase::Playing
        && simulation.get::<Penalty>(robot).0.is_none()
        && simulation.get::<RobotBody>(robot).now.is_upright()
}

pub fn home_robots(simulation: &Simulation) -> Vec<Entity> {
    let robots = simulation.robots().iter().copied();
    robots.filter(|&robot| simulation.get::<RobotId>(robot).team == Team::Home).collect()
}

fn errors(simulation: &Simulation, robot: Entity) -> Errors {
    let ball = simulation.get::<BallBody>(simulation.ball()).now.position.xy();
    Errors::of(simulation.get::<PoseBelief>(robot), simulation.get(robot), simulation.get(robot), ball)
}

/// The home team's errors, on each camera frame of a match.
pub fn watch(mut simulation: Simulation) -> Vec<Sample> {
    let (robots, mut samples) = (home_robots(&simulation), Vec::new());
    while !simulation.is_over() {
        simulation.run_for(simulation.setup().robot.camera.period);
        samples.extend(robots.iter().filter(|&&robot| is_judged(&simulation, robot)).map(|&robot| Sample {
            number: simulation.get::<RobotId>(robot).number,
            errors: errors(&simulation, robot),
        }));
    }
    samples
}

/// Has one home robot after another put down anywhere, and gives the seconds that each took to get back.
/// One that does not feel it goes on as if it had been carried off with its legs still walking.
pub fn kidnap(mut simulation: Simulation, is_felt: bool) -> Vec<f32> {
    let (mut random, mut times) = (Random::seed_from_u64(simulation.setup().settings.seed), Vec::new());
    for robot in home_robots(&simulation).into_iter().cycle() {
        simulation.run_for(3.0);
        if simulation.is_over() {
            break;
        }
        if !is_judged(&simulation, robot) {
            continue;
        }
        let pitch = &simulation.setup().league.pitch;
        let [x, y] = [pitch.length, pitch.width].map(|size| size * random.random_range(-0.5..0.5));
        let call = Call::PlaceRobot(*simulation.get(robot), Pose2::new(Xy::new(x, y), random.random_range(-PI..PI)));
        simulation.get_mut::<Requests>(simulation.entity()).0.push(call);
        simulation.tick();
        simulation.get_mut::<RobotBody>(robot).placed &= is_felt;
        times.push(recovery(&mut simulation, robot));
    }
    times
}

/// A robot that is still lost when the referee moves it again has failed.
fn recovery(simulation: &mut Simulation, robot: Entity) -> f32 {
    let (mut seconds, mut lost_until) = (0.0, 0.0);
    while seconds < lost_until + BACK.1 && lost_until < PATIENCE {
        simulation.tick();
        if simulation.get::<RobotBody>(robot).placed {
            return if lost_until == seconds { PATIENCE } else { lost_until };
        }
        seconds += simulation.clock().tick();
        if errors(simulation, robot).pose_error_m > BACK.0 {
            lost_until = seconds;
        }
    }
    lost_until
}

#[derive(Resource)]
struct Stopwatch {
    started: Instant,
    total: Duration,
}

/// Milliseconds that radio, localization and fusion take in each simulated second of a match.
pub fn cost(setup: Match) -> Result<f32, InputError> {
    let start = |mut watch: ResMut<Stopwatch>| watch.started = Instant::now();
    let stop = |mut watch: ResMut<Stopwatch>| watch.total = watch.total + watch.started.elapsed();
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).insert_resource(Stopwatch { started: Instant::now(), total: Duration::ZERO });
    app.add_systems(Tick, start.after(Stage::Perceive).before(Stage::Listen));
    app.add_systems(Tick, stop.after(Stage::Fuse).before(Stage::Plan));
    let mut simulation = Simulation::in_app(app, setup)?;
    simulation.run_to_end();
    Ok((simulation.world().resource::<Stopwatch>().total.as_secs_f64() * 1e3 / simulation.clock().seconds()) as f32)
}
