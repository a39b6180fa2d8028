//! Photographs from play, with the truth about each, to calibrate vision and to judge it.

use rand::{Rng, SeedableRng};
use robosoccer_core::{Match, Penalty, Phase, Random, Readings, RobotId, YCbCr};
use robosoccer_model::frame::{Ground, Lens};
use robosoccer_model::{ColorClass, InputError, Pose3};
use robosoccer_sensors::Studio;
use robosoccer_world::{BallBody, BallPose, RobotBody, RobotPose};

use crate::Simulation;

/// Seconds between one round of the robots and the next.
const PERIOD: f32 = 1.0;

/// What one robot's camera would have shown.
#[derive(Clone, Debug)]
pub struct Photograph {
    /// Row by row from the top.
    pub pixels: Vec<YCbCr>,
    /// Where the robot reckoned that its camera was.
    pub lens_to_ground: Pose3<Lens, Ground>,
    /// The true class of each pixel. Clutter has none.
    pub classes: Vec<Option<ColorClass>>,
    /// Where the robot really was.
    pub robot: RobotPose,
    /// Where each of the others was.
    pub others: Vec<(RobotId, RobotPose)>,
    /// Where the ball really was.
    pub ball: BallPose,
}

/// Plays a match, and each second takes a photograph from every upright robot that is in play.
/// Each second has a hall and a light of its own, which follow from the match's seed.
pub fn photographs(setup: Match) -> Result<impl Iterator<Item = Photograph>, InputError> {
    setup.robot.camera.check_renderable()?;
    let (mut random, mut simulation) = (Random::seed_from_u64(setup.settings.seed), Simulation::new(setup)?);
    let rounds = std::iter::from_fn(move || {
        simulation.run_for(PERIOD);
        (!simulation.is_over()).then(|| round(&mut simulation, &mut random))
    });
    Ok(rounds.flatten())
}

fn round(simulation: &mut Simulation, random: &mut Random) -> Vec<Photograph> {
    let (setup, ball) = (simulation.setup().clone(), simulation.get::<BallBody>(simulation.ball()).now);
    let robot = |&robot| (robot, *simulation.get::<RobotId>(robot), simulation.get::<RobotBody>(robot).clone());
    let robots: Vec<_> = simulation.robots().iter().map(robot).collect();
    let mut studio = Studio::new(&setup, random.next_u64(), setup.settings.light).with_classes();
    studio.arrange(&ball, robots.iter().map(|(_, id, body)| (*id, &body.now)));
    // A robot senses a pose on the tick after it.
    simulation.tick();
    let in_play = robots.iter().filter(|(robot, _, body)| {
        simulation.game().phase == Phase::Playing
            && simulation.get::<Penalty>(*robot).0.is_none()
            && body.now.is_upright()
    });
    let photograph = |&(robot, id, ref body): &(_, _, RobotBody)| {
        let (mut pixels, lens_to_ground) = (Vec::new(), simulation.get::<Readings>(robot).lens_to_ground(&setup.robot));
        studio.photograph(id, body, random, &mut pixels);
        let others = robots.iter().filter(|other| other.1 != id).map(|(_, id, body)| (*id, body.now)).collect();
        Photograph { pixels, lens_to_ground, classes: studio.classes(), robot: body.now, others, ball }
    };
    in_play.map(photograph).collect()
}
