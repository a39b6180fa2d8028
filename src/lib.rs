//! Robot soccer as a Bevy plugin.

pub use robosoccer_behavior as behavior;
pub use robosoccer_core as core;
pub use robosoccer_fusion as fusion;
pub use robosoccer_localization as localization;
pub use robosoccer_model as model;
pub use robosoccer_motion as motion;
pub use robosoccer_record as record;
pub use robosoccer_referee as referee;
pub use robosoccer_sensors as sensors;
pub use robosoccer_sim as sim;
pub use robosoccer_world as world;

/// What most programs need.
pub mod prelude {
    pub use robosoccer_core::{
        Ball, BallBelief, Block, Clock, GameState, InMatch, Intent, Look, Match, MatchSettings, Members, Odometry,
        Pace, Percepts, Phase, RegisterBot, RobotId, Seen, Shoot, SkillReport, SkillStatus, Stage, Team, Tick, Walk,
    };
    pub use robosoccer_model::{DataFiles, InputError, Xy};
    pub use robosoccer_referee::MatchEvent;
    pub use robosoccer_sim::{Simulation, SimulationPlugins};
}
