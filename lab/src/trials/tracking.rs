//! How closely a biped's legs follow the gait.

use rand::SeedableRng;
use robosoccer_core::Random;
use robosoccer_model::{DataFiles, InputError, TypedFile};
use robosoccer_motion::LegTrackers;
use robosoccer_motion::network::{Inputs, Outputs};

use super::walk::Walker;
use crate::rig::{Conditions, Rig, wide_settings};

/// What a leg's network was given, and what it should have answered.
pub type Lesson = (Inputs, Outputs);

#[derive(Default)]
pub struct Tracking {
    squares: f64,
    count: f64,
    /// For each leg, if they are being kept.
    pub lessons: Option<[Vec<Lesson>; 2]>,
}

impl Tracking {
    pub fn note(&mut self, rig: &Rig) {
        let Some(LegTrackers(legs)) = rig.simulation.world().get(rig.simulation.robots()[0]) else { return };
        for (side, leg) in legs.iter().enumerate().filter_map(|(side, leg)| Some((side, leg.as_ref()?))) {
            let miss = leg.wanted - Outputs::from(rig.body().now.angles[2 + side]);
            self.squares += f64::from(miss.norm_squared());
            self.count += miss.len() as f64;
            if let Some(lessons) = &mut self.lessons {
                lessons[side].push((leg.inputs, leg.help + miss / rig.simulation.clock().tick()));
            }
        }
    }

    /// The root mean square over the ticks and the legs' joints, in radians.
    pub fn error(&self) -> f32 {
        (self.squares / self.count.max(1.0)).sqrt() as f32
    }
}

/// Walks under random commands.
pub fn wander(conditions: Conditions, seconds: f32, keeps_lessons: bool) -> Walker {
    let mut walker = Walker::new(conditions);
    walker.tracking.lessons = keeps_lessons.then(Default::default);
    walker.wander(&mut Random::seed_from_u64(conditions.seed), seconds);
    walker
}

/// The data files, with these keys in the `tracking` of the robot's gait.
pub fn with_tracking(data: &DataFiles, keys: &str) -> Result<DataFiles, InputError> {
    let gait = robosoccer_core::Match::with_data(wide_settings(data), data)?.robot.gait.clone();
    let (mut data, mut file) = (data.clone(), data.find("gaits", &gait, "gait")?.clone());
    file.overlay(&TypedFile::parse("the gains", format!("biped.tracking = {{ {keys} }}").as_bytes())?);
    data.insert(&format!("gaits/{gait}.toml"), file);
    Ok(data)
}
