//! What every stage agrees on: coordinate frames, the league, the robot and its kinematics, and the
//! data files that describe them.

mod ball;
mod bounds;
mod camera;
mod colors;
mod cup;
mod data;
mod data_folder;
mod error;
pub mod frame;
mod gait;
mod geometry;
mod key_frames;
mod kick;
mod league;
mod limb;
mod motions;
pub mod paint;
mod pinhole;
mod pitch;
mod rigid;
mod robot;
mod robot_file;
mod shape;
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
pub use gait::{Approach, GaitSpec, LegPair, TopSpeeds};
pub use geometry::{Pose2, Pose3, Xy, Xyz, wrap_angle};
pub use key_frames::{KeyFrame, KeyFrames};
pub use kick::{Kick, Measured};
pub use league::{League, MAX_TEAM_SIZE, RadioSpec, RuleFigures};
pub use limb::{JointSpec, Limb, Link, angle_about};
pub use motions::{BallMotion, Motions};
pub use pinhole::{Pinhole, Spot};
pub use pitch::{Beacon, Corner, Fixture, FixtureKind, GoalColor, Hand, PitchSpec};
pub use rigid::{RigidKick, RigidSpec, Slip};
pub use robot::{HEAD, JointAngles, LEGS, LIMBS, RobotSpec};
pub use shape::{Capsule, Shape};
pub use table::{Row, Table};
pub use tactics::{
    Appetites, Difficulty, FearWeights, FuzzySets, Keeping, Personality, RuleBase, Strategy, Surface, TacticsSpec,
};
pub use typed_file::TypedFile;
