//! The key-frame motions that a robot needs.

use serde::Deserialize;

use crate::frame::Ground;
use crate::key_frames::FrameInFile;
use crate::{Anatomy, DataFiles, InputError, KeyFrames, Kick, Measured, RobotSpec, Xy, bounds};

/// Every key-frame motion of one robot.
#[derive(Clone, Debug)]
pub struct Motions {
    /// Sends the ball straight ahead.
    pub kick: BallMotion,
    /// The other kicks that it has files for.
    pub other_kicks: Vec<(Kick, BallMotion)>,
    /// Lowers the chin onto the ball, or has a biped watch the ball that it dribbles. Only its head is played.
    pub grab: BallMotion,
    /// Gets down, as wide as it can.
    pub block_ahead: KeyFrames,
    /// Reaches to the left; its mirror image reaches to the right.
    pub block_left: KeyFrames,
    /// Gets up from lying on the back.
    pub get_up_back: KeyFrames,
    /// Gets up from lying on the face, which only a biped needs.
    pub get_up_front: Option<KeyFrames>,
    /// Gets up from lying on the left side; its mirror image, from the right.
    pub get_up_left: KeyFrames,
    /// Gets off a ball that is under the trunk, if it has a file for that.
    pub dismount: Option<KeyFrames>,
}

impl Motions {
    /// Reads the files in `motions/<name>/`.
    pub fn load(data: &DataFiles, name: &str, robot: &RobotSpec) -> Result<Self, InputError> {
        let folder = format!("motions/{name}");
        if !data.places().any(|place| place.starts_with(&format!("{folder}/"))) {
            let problem = "is missing; a robot needs its motions, so start from a copy of motions/ers7 or motions/nao";
            return Err(InputError::file(folder, problem));
        }
        let plain =
            |name| data.load(&folder, name, &folder, |file: MotionFile| KeyFrames::assemble(&file.frames, robot));
        let on_ball = |name| data.load(&folder, name, &folder, |file: BallMotionFile| file.assemble(robot));
        let others = Kick::ALL.into_iter().filter(|kick| kick.is_extra_of(robot.anatomy)).filter_map(|kick| {
            let motion = optional(data, &folder, kick.file(), on_ball)?;
            Some(motion.map(|motion| (kick, motion.played_as(kick))))
        });
        Ok(Self {
            kick: on_ball(Kick::Lunge.file())?,
            other_kicks: others.collect::<Result<_, _>>()?,
            grab: on_ball("grab")?,
            block_ahead: plain("block_ahead")?,
            block_left: plain("block_left")?,
            get_up_back: plain("get_up_back")?,
            get_up_front: (robot.anatomy == Anatomy::Biped).then(|| plain("get_up_front")).transpose()?,
            get_up_left: plain("get_up_left")?,
            dismount: optional(data, &folder, "dismount", plain).transpose()?,
        })
    }

    /// Every kick that the robot has.
    pub fn kicks(&self) -> impl Iterator<Item = (Kick, &BallMotion)> {
        [(Kick::Lunge, &self.kick)].into_iter().chain(self.other_kicks.iter().map(|(kick, motion)| (*kick, motion)))
    }

    /// Each motion, by the name of its file, and where the ball has to be for it.
    pub fn files(&self) -> Vec<(&'static str, &KeyFrames, Option<&BallMotion>)> {
        let kicks = self.kicks().filter(|(kick, _)| kick.has_own_file()).map(|(kick, motion)| (kick.file(), motion));
        let on_ball = kicks.chain([("grab", &self.grab)]).map(|(name, motion)| (name, &motion.motion, Some(motion)));
        let plain = [
            ("block_ahead", Some(&self.block_ahead)),
            ("block_left", Some(&self.block_left)),
            ("get_up_back", Some(&self.get_up_back)),
            ("get_up_front", self.get_up_front.as_ref()),
            ("get_up_left", Some(&self.get_up_left)),
            ("dismount", self.dismount.as_ref()),
        ];
        on_ball.chain(plain.into_iter().filter_map(|(name, motion)| Some((name, motion?, None)))).collect()
    }

    /// This kick if the robot has it, and the lunge if not.
    pub fn nearest_kick(&self, wanted: Kick) -> (Kick, &BallMotion) {
        self.kicks().find(|&(kick, _)| kick == wanted).unwrap_or((Kick::Lunge, &self.kick))
    }
}

/// A motion that a robot can do without. A built-in one is left out if the robot has been edited so that it does not fit.
fn optional<'a, T>(
    data: &DataFiles,
    folder: &str,
    name: &'a str,
    load: impl Fn(&'a str) -> Result<T, InputError>,
) -> Option<Result<T, InputError>> {
    let place = format!("{folder}/{name}.toml");
    let is_built_in = data.get(&place)?.name() == place;
    Some(load(name)).filter(|motion| motion.is_ok() || !is_built_in)
}

/// A kick or a grab, and where the ball has to be for it.
#[derive(Clone, Debug)]
pub struct BallMotion {
    /// Where the ball should lie.
    pub ball: Xy<Ground>,
    /// How far from there it may lie, along each axis.
    pub tolerance: Xy<Ground>,
    /// The way that the ball goes, in radians anticlockwise from where the robot faces.
    pub direction: f32,
    /// How far the robot may face away from its aim, in radians.
    pub aim_tolerance: f32,
    /// For a kick of no power, the share of full speed at which it strikes. For a grab, the share of the head's torque.
    pub least_effort: f32,
    /// The motion.
    pub motion: KeyFrames,
    /// What a kick did in trials.
    pub measured: Measured,
}

impl BallMotion {
    fn played_as(self, kick: Kick) -> Self {
        let side = if kick.is_mirrored() { -1.0 } else { 1.0 };
        Self { ball: Xy::new(self.ball.x, side * self.ball.y), direction: side * self.direction, ..self }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MotionFile {
    frames: Vec<FrameInFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BallMotionFile {
    #[serde(deserialize_with = "bounds::spot")]
    ball: [f32; 2],
    #[serde(deserialize_with = "bounds::spot")]
    tolerance: [f32; 2],
    #[serde(default, deserialize_with = "bounds::bearing")]
    direction: f32,
    #[serde(deserialize_with = "bounds::view")]
    aim_tolerance: f32,
    #[serde(deserialize_with = "bounds::part")]
    least_effort: f32,
    measured: Option<Measured>,
    frames: Vec<FrameInFile>,
}

impl BallMotionFile {
    fn assemble(self, robot: &RobotSpec) -> Result<BallMotion, InputError> {
        InputError::check("ball[0]", self.ball[0], 0.01..=1.0)?;
        self.tolerance.iter().try_for_each(|&size| InputError::check("tolerance", size, 0.001..=1.0))?;
        let motion = KeyFrames::assemble(&self.frames, robot)?;
        let [ball, tolerance] = [self.ball, self.tolerance].map(|[x, y]| Xy::new(x, y));
        let Self { direction, aim_tolerance, least_effort, .. } = self;
        let measured = self.measured.unwrap_or(Measured::ASSUMED);
        measured.check()?;
        Ok(BallMotion { ball, tolerance, direction, aim_tolerance, least_effort, motion, measured })
    }
}
