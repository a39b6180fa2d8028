//! Tries a motion under physics, through the same skills that play it in a match.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt::{self, Display};

use nalgebra::{Isometry3, Vector3};
use robosoccer_core::{
    Block, CameraKind, Intent, Match, MatchSettings, MotorRequest, RobotStart, RuleSwitches, Shoot, Start, Team,
    Timing, Walk,
};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Anatomy, DataFiles, Hand, InputError, Kick, Pose3, TypedFile, Xy, Xyz};
use robosoccer_sim::Simulation;
use robosoccer_world::{BallBody, RobotBody, RobotPose};

use crate::Draft;

/// Seconds for which the robot stands before it is told anything, and for which it is watched after the motion's end.
const WAITING: f32 = 0.3;
const WATCHING: f32 = 1.5;
/// A biped's grab is a dribble, which is tried at this speed, in m/s.
const DRIBBLING: f32 = 0.5;
/// The longest trial, in seconds.
const LONGEST: f32 = 30.0;
/// Nothing on this pitch is in a ball's way.
const OPEN_PITCH: &str =
    "smaller = []\n[pitch]\nlength = 90\nwidth = 90\ncarpet_length = 91\ncarpet_width = 91\nbeacon_y = 45";

/// What came of a try-out. The robot starts at the origin, facing +x.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The robot and the ball, tick by tick.
    pub film: Vec<(RobotPose, Xyz<Pitch>)>,
    /// Seconds in a tick.
    pub tick: f32,
    /// From where the ball lay to where it stopped, if the motion is one that plays the ball.
    pub travel: Option<Xy<Pitch>>,
    /// Whether the robot was ever down, after it had first been upright.
    pub fell: bool,
    /// Whether it is upright at the end.
    pub ends_upright: bool,
}

impl Trial {
    /// Plays the motion as it stands, at full power. Any of `others` that it leads to, or begins with, is as it stands too.
    pub fn of(draft: &Draft, others: &[Draft]) -> Result<Self, InputError> {
        let (data, league) = (draft.setup().data.clone(), &draft.setup().settings.league);
        let mut data = others.iter().chain([draft]).try_fold(data, |data, draft| draft.laid_over(data))?;
        let mut open = data.find("leagues", league, "league")?.clone();
        open.overlay(&TypedFile::parse("the open pitch", OPEN_PITCH.as_bytes())?);
        data.insert(&format!("leagues/{league}.toml"), open);
        let mut simulation = Simulation::new(lone_robot(&data, league)?)?;
        let (robot, ball, lay) = (simulation.robots()[0], simulation.ball(), ball_spot(draft));
        simulation.place(|placer| {
            placer.place_ball(ball, lay);
            start(draft).iter().for_each(|pose| placer.pose_robot(robot, pose));
        });
        let (end, mut film) = (WAITING + draft.now.motion.seconds(), Vec::new());
        let (mut has_kicked, is_kick) = (false, command(draft).shoot.is_some());
        simulation.run_until(LONGEST, |simulation| {
            let seconds = simulation.clock().seconds() as f32;
            has_kicked |= simulation.get::<MotorRequest>(robot).kicking;
            let is_told = seconds > WAITING && if is_kick { !has_kicked } else { seconds < end + WATCHING };
            *simulation.get_mut(robot) = if is_told { command(draft) } else { Intent::default() };
            let ball = simulation.get::<BallBody>(ball);
            film.push((simulation.get::<RobotBody>(robot).now, ball.now.position));
            seconds > end + WATCHING && ball.velocity.norm() < 0.01
        });
        let (last, resting) = film[film.len() - 1];
        Ok(Self {
            tick: simulation.clock().tick(),
            travel: draft.now.ball.map(|_| resting.xy() - lay),
            fell: film.array_windows().any(|[(before, _), (now, _)]| before.is_upright() && !now.is_upright()),
            ends_upright: last.is_upright(),
            film,
        })
    }

    /// How long it is.
    pub fn seconds(&self) -> f32 {
        self.film.len() as f32 * self.tick
    }

    /// The robot and the ball, this long after its start.
    pub fn at(&self, seconds: f32) -> (RobotPose, Xyz<Pitch>) {
        self.film[((seconds / self.tick) as usize).min(self.film.len() - 1)]
    }
}

impl Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.travel {
            Some(travel) if travel.length() < 0.005 => write!(out, "The ball stays where it is. ")?,
            Some(travel) => {
                let side = if travel.y < 0.0 { "right" } else { "left" };
                write!(
                    out,
                    "The ball goes {:.2} m, {:.0}° to the {side}. ",
                    travel.length(),
                    travel.angle().abs().to_degrees()
                )?;
            }
            None => {}
        }
        out.write_str(match (self.ends_upright, self.fell) {
            (true, false) => "The robot ends on its feet.",
            (true, true) => "The robot falls, and gets up.",
            (false, _) => "The robot ends on the ground.",
        })
    }
}

/// A match of one idle robot, with no rules.
pub fn lone_robot(data: &DataFiles, league: &str) -> Result<Match, InputError> {
    let robots = vec![RobotStart { team: Team::Home, number: 2, pose: [0.0; 3] }];
    let (start, rules) = (Some(Start { robots, ..Start::default() }), RuleSwitches::all(false));
    let mut settings = MatchSettings { start, rules, half: Some(86_400.0), ..MatchSettings::of_league(data, league)? };
    (settings.home.bot, settings.home.camera) = ("idle".into(), CameraKind::Exact);
    Match::with_data(settings, data)
}

/// Where the ball lies: on the motion's spot, under a robot that is to get off it, or out of the way.
pub fn ball_spot(draft: &Draft) -> Xy<Pitch> {
    let elsewhere = if draft.name() == "dismount" { Xy::ZERO } else { Xy::new(1.5, 0.0) };
    draft.now.ball.map_or(elsewhere, |(spot, _)| Xy::new(spot.x, spot.y))
}

fn command(draft: &Draft) -> Intent {
    let is_biped = draft.now.motion.anatomy == Anatomy::Biped;
    let kick = Kick::ALL.into_iter().find(|kick| kick.file() == draft.name());
    match (kick.map(|kick| if is_biped { Kick::Foot(Hand::Left) } else { kick }), draft.name()) {
        (Some(kick), _) => {
            let shoot = Some(Shoot { direction: draft.now.ball.map_or(0.0, |(_, direction)| direction), power: 1.0 });
            // A shot from under the chin needs its grab first.
            let timing = if kick.is_controlled() { Timing::Careful } else { Timing::Now };
            Intent { shoot, kick, timing, ..Intent::default() }
        }
        (_, "grab") => {
            Intent { grab: true, walk: is_biped.then_some(Walk::new(DRIBBLING, 0.0, 0.0)), ..Intent::default() }
        }
        (_, "block_ahead") => Intent { block: Some(Block::Ahead), ..Intent::default() },
        (_, "block_left") => Intent { block: Some(Block::Left), ..Intent::default() },
        _ => Intent::default(),
    }
}

/// The pose to drop the robot in, for a motion that it plays of its own accord.
fn start(draft: &Draft) -> Option<RobotPose> {
    let (robot, ball) = (&draft.setup().robot, &draft.setup().league.ball);
    let on_ball = 2.0 * ball.radius - robot.trunk.shape.bounds().0.z + robot.trunk.shape.bounds().1.z / 2.0;
    let (height, turn) = match (draft.name(), robot.anatomy) {
        ("get_up_back", Anatomy::Quadruped) => (robot.reach(), Vector3::x() * PI),
        ("get_up_back", Anatomy::Biped) => (robot.reach(), Vector3::y() * -FRAC_PI_2),
        ("get_up_front", _) => (robot.reach(), Vector3::y() * FRAC_PI_2),
        ("get_up_left", _) => (robot.reach(), Vector3::x() * -FRAC_PI_2),
        ("dismount", _) => (on_ball, Vector3::zeros()),
        _ => return None,
    };
    Some(RobotPose { trunk_to_pitch: Pose3::new(Isometry3::new(Vector3::z() * height, turn)), angles: robot.rest() })
}
