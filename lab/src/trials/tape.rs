//! What a robot sensed in a match, kept so that several localizers can be run on the very same.

use robosoccer_core::{Localizer, Map, Odometry, Percepts, PoseBelief, Seen, SeenByMates};
use robosoccer_localization::{Frame, Navigator};
use robosoccer_model::Pose2;
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_sim::Simulation;
use robosoccer_world::RobotBody;

use super::beliefs::{home_robots, is_judged};

pub struct Tape {
    map: Map,
    looks: Vec<Seen>,
    seconds: f32,
    pub frames: Vec<Recorded>,
}

pub struct Recorded {
    pub percepts: Percepts,
    pub odometry: Odometry,
    pub seen_by_mates: SeenByMates,
    /// Where it was, if its belief counts.
    pub truth: Option<Pose2<Ground, Pitch>>,
}

impl Tape {
    /// One for each home robot.
    pub fn record(mut simulation: Simulation) -> Vec<Self> {
        let (robots, setup) = (home_robots(&simulation), simulation.setup());
        let ((map, looks), seconds) = (Map::of(&setup.league.pitch), setup.robot.camera.period);
        let blank = |_| Self { map: map.clone(), looks: looks.clone(), seconds, frames: Vec::new() };
        let mut tapes: Vec<_> = robots.iter().map(blank).collect();
        while !simulation.is_over() {
            let heard: Vec<SeenByMates> =
                robots.iter().map(|&robot| simulation.get::<SeenByMates>(robot).clone()).collect();
            simulation.run_until(1.0, |simulation| simulation.get::<Percepts>(robots[0]).is_new);
            for ((tape, &robot), seen_by_mates) in tapes.iter_mut().zip(&robots).zip(heard) {
                let body = simulation.get::<RobotBody>(robot);
                tape.frames.push(Recorded {
                    percepts: simulation.get::<Percepts>(robot).clone(),
                    odometry: *simulation.get(robot),
                    seen_by_mates,
                    truth: (is_judged(&simulation, robot) && !body.placed).then(|| body.now.ground_to_pitch()),
                });
            }
        }
        tapes
    }

    /// A localizer's belief on each frame.
    pub fn play(&self, new: impl FnOnce(Map) -> Box<dyn Localizer>) -> impl Iterator<Item = (&Recorded, PoseBelief)> {
        let mut navigator = Navigator::new(new(self.map.clone()));
        self.frames.iter().map(move |recorded| {
            let Recorded { percepts, odometry, seen_by_mates, .. } = recorded;
            Frame { percepts, odometry, seen_by_mates, seconds: self.seconds }.tell(&mut navigator, &self.looks);
            (recorded, navigator.belief())
        })
    }
}
