//! What every stage agrees on: coordinate frames, the league, the robot and its kinematics, and the
//! data files that describe them.

mod ball;
mod bounds;
mod camera;
mod colors;
mod cup;
mod data;
mod data_folder;
mod dh;
mod error;
pub mod frame;
mod gait;
mod geometry;
mod key_frames;
mod kick;
mod league;
mod limb;
mod motions;
mod network;
pub mod paint;
mod pinhole;
mod pitch;
mod rigid;
mod robot;
mod shape;
mod stepping;
mod table;
mod tactics;
mod typed_file;

pub use ball::BallSpec;
pub use camera::{CameraSpec, FieldOfView};
pub use colors::{ColorClass, ColorSamples, Hex};
pub use cup::{Cup, CupTeam};
pub use data::DataFiles;
pub use data_folder::DataFolder;
pub use error::InputError;
pub use gait::{Approach, Footwork, GaitSpec, LegPair, TopSpeeds};
pub use geometry::{Pose2, Pose3, Xy, Xyz, wrap_angle};
pub use key_frames::{KeyFrame, KeyFrames};
pub use kick::{Kick, Measured};
pub use league::{FoulFigures, League, MAX_TEAM_SIZE, RadioSpec, RestartFigures, RuleFigures};
pub use limb::{
    JointSpec, Limb, LimbAngles, Link, MOST_JOINTS, MOST_LINKS, Pivot, angle_about, limb_angles, split_turn,
};
pub use motions::{BallMotion, Motions};
pub use network::NetworkWeights;
pub use pinhole::{Pinhole, Spot};
pub use pitch::{Beacon, Corner, Fixture, FixtureKind, GoalColor, Hand, PitchSpec};
pub use rigid::{RigidKick, RigidSpec, Slip};
pub use robot::{Anatomy, HEAD, JointAngles, LEGS, LIMBS, RobotSpec, blend};
pub use shape::{Capsule, Shape};
pub use stepping::{Balance, Stepping, Tracking};
pub use table::{Row, Table};
pub use tactics::{
    Appetites, Difficulty, FearWeights, FuzzySets, Keeping, Personality, RuleBase, Strategy, Surface, TacticsSpec,
};
pub use typed_file::TypedFile;
