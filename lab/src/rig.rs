//! One robot and a ball on a wide, empty carpet, with no rules.

use nalgebra::Vector3;
use rayon::prelude::*;
use robosoccer_core::{Intent, Match, MatchSettings, RobotId, RobotStart, RuleSwitches, SkillReport, Start, Team};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Anatomy, DataFiles, Pose2, TypedFile, Xy};
use robosoccer_sim::Simulation;
use robosoccer_world::{BallBody, Physics, RobotBody};

/// Trials whose results go into data files use seeds from here up, and the figures use seeds below.
pub const FIRST_SEED: u64 = 1 << 32;
pub const FOUR_LEGGED: &str = "four-legged";
pub const HUMANOID: &str = "humanoid";
const ROBOT: RobotId = RobotId { team: Team::Home, number: 2 };
/// The league that trials are run in: any other, on a wide pitch.
const WIDE: &str = "wide";
const WIDE_PITCH: &str =
    "smaller = []\n[pitch]\nlength = 60\nwidth = 60\ncarpet_length = 61\ncarpet_width = 61\nbeacon_y = 30.2";

/// What a trial is run under.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub data: &'a DataFiles,
    pub seed: u64,
    /// As a share of the robot's control frame.
    pub step: f32,
    /// As a share of the carpet's own.
    pub friction: f32,
}

impl<'a> Conditions<'a> {
    /// As in a match.
    pub fn usual(data: &'a DataFiles, seed: u64) -> Self {
        Self { data, seed, step: 1.0, friction: 1.0 }
    }
}

pub struct Rig {
    pub simulation: Simulation,
}

impl Rig {
    /// The robot stands at the origin and faces +x.
    pub fn new(conditions: Conditions, ball: Xy<Pitch>) -> Self {
        Self::with(conditions, ball, |_| {})
    }

    /// The same, with a change to what the match is made from.
    pub fn with(
        conditions: Conditions,
        ball: Xy<Pitch>,
        adjust: impl FnOnce(&mut robosoccer_core::MatchSetup),
    ) -> Self {
        let mut start = Start::default();
        start.ball.position = [ball.x, ball.y, 0.0];
        start.robots.push(RobotStart { team: ROBOT.team, number: ROBOT.number, pose: [0.0; 3] });
        let mut settings = MatchSettings {
            seed: conditions.seed,
            half: Some(3600.0),
            rules: RuleSwitches::all(false),
            start: Some(start),
            ..wide_settings(conditions.data)
        };
        settings.home.bot = "idle".into();
        let mut setup =
            robosoccer_core::MatchSetup::new(settings, conditions.data).expect("the data files were checked");
        setup.settings.tick = Some(setup.tick() * conditions.step);
        setup.league.pitch.friction *= conditions.friction;
        adjust(&mut setup);
        Self { simulation: Simulation::new(Match::from(setup)).expect("`idle` is built in") }
    }

    pub fn command(&mut self, intent: Intent) {
        let robot = self.simulation.robots()[0];
        *self.simulation.get_mut(robot) = intent;
    }

    pub fn shove(&mut self, impulse: Vector3<f32>) {
        let entity = self.simulation.entity();
        self.simulation.get_mut::<Physics>(entity).shove(ROBOT, impulse);
    }

    pub fn is_biped(&self) -> bool {
        self.simulation.setup().robot.anatomy == Anatomy::Biped
    }

    pub fn seconds(&self) -> f32 {
        self.simulation.clock().seconds() as f32
    }

    pub fn robot<C: bevy_ecs::component::Component>(&self) -> &C {
        self.simulation.get(self.simulation.robots()[0])
    }

    pub fn body(&self) -> &RobotBody {
        self.robot()
    }

    pub fn report(&self) -> SkillReport {
        *self.robot()
    }

    pub fn place(&self) -> Pose2<Ground, Pitch> {
        self.body().now.ground_to_pitch()
    }

    pub fn ball(&self) -> &BallBody {
        self.simulation.get(self.simulation.ball())
    }

    /// The fastest joint's speed over the latest tick, as a share of its top speed.
    pub fn joint_speed(&self) -> f32 {
        let (body, limbs) = (self.body(), &self.simulation.setup().robot.limbs);
        let shares = limbs.iter().zip(body.now.angles).zip(body.before.angles).flat_map(|((limb, now), before)| {
            limb.joints.iter().enumerate().map(move |(index, joint)| (now[index] - before[index]).abs() / joint.speed)
        });
        shares.fold(0.0, f32::max) / self.simulation.clock().tick()
    }
}

/// Makes a set of data files one for trials in this league, on a pitch whose edge no trial meets.
pub fn widened(mut data: DataFiles, league: &str) -> Result<DataFiles, robosoccer_model::InputError> {
    let mut file = data.find("leagues", league, "league")?.clone();
    file.overlay(&TypedFile::parse("the wide pitch", WIDE_PITCH.as_bytes())?);
    data.insert(&format!("leagues/{WIDE}.toml"), file);
    Match::with_data(MatchSettings::of_league(&data, WIDE)?, &data).map(|_| data)
}

/// The default match of data files that have been [`widened`].
pub fn wide_settings(data: &DataFiles) -> MatchSettings {
    MatchSettings::of_league(data, WIDE).expect("the data files were widened")
}

/// Runs a trial on each of `count` seeds, as in a match.
pub fn trials<T: Send>(data: &DataFiles, seed: u64, count: u64, trial: impl Fn(Conditions) -> T + Sync) -> Vec<T> {
    (seed..seed + count).into_par_iter().map(|seed| trial(Conditions::usual(data, seed))).collect()
}
