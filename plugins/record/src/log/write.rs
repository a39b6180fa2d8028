//! Writes one robot's log as its match runs.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Clock, InMatch, Map, Odometry, Percepts, Seen, Stage, Tick};
use robosoccer_model::{PitchSpec, Pose2};
use robosoccer_world::RobotBody;

use super::{ABOUT, LANDMARKS, ODOMETRY, SIGHTINGS, TRUTH};
use crate::destination::{self, Draft};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Tick, write_logs.in_set(Stage::Record));
}

/// Put it on a robot, and the robot's odometry, landmark sightings and true poses are written down. Then take it off,
/// and call [`LogWriter::finish`].
#[derive(Component)]
pub struct LogWriter {
    /// What the landmark of each id looks like.
    looks: Vec<Seen>,
    odometry: BufWriter<File>,
    sightings: BufWriter<File>,
    truth: BufWriter<File>,
    drafts: Vec<Draft>,
    latest: Option<f64>,
    /// After a failure, nothing more is written.
    status: io::Result<()>,
}

impl LogWriter {
    /// A log whose files appear in `folder` when it is finished. It won't write over another log.
    pub fn create(folder: &Path, pitch: &PitchSpec) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut drafts = Vec::new();
        let mut open = |name: &str, header: &str| {
            if folder.join(name).exists() {
                return Err(io::Error::other(format!("it has a {name} already; name a new folder")));
            }
            let (mut file, draft) = destination::open(&folder.join(name))?;
            drafts.extend(draft);
            writeln!(file, "{header}").map(|()| BufWriter::new(file))
        };
        let (map, looks) = Map::of(pitch);
        let mut landmarks = open(LANDMARKS, "id,x,y")?;
        for (id, places) in map.landmarks.iter().enumerate() {
            places.iter().try_for_each(|place| writeln!(landmarks, "{id},{:.4},{:.4}", place.x, place.y))?;
        }
        landmarks.flush()?;
        open(ABOUT, "version = 1\nlegs = true")?;
        Ok(Self {
            looks,
            odometry: open(ODOMETRY, "t,forward,turn,left")?,
            sightings: open(SIGHTINGS, "t,id,range,bearing")?,
            truth: open(TRUTH, "t,x,y,heading")?,
            drafts,
            latest: None,
            status: Ok(()),
        })
    }

    /// Saves the files.
    pub fn finish(self) -> io::Result<()> {
        let Self { odometry, sightings, truth, drafts, status, .. } = self;
        status?;
        [odometry, sightings, truth].into_iter().try_for_each(|mut file| file.flush())?;
        drafts.into_iter().try_for_each(Draft::save)
    }

    fn write_frame(&mut self, now: f64, odometry: &Odometry, percepts: &Percepts, body: &RobotBody) -> io::Result<()> {
        // A row's speeds hold until the next row, so they bear the time of the frame before.
        if let Some(before) = self.latest.replace(now) {
            let (step, seconds) = (odometry.since_frame, (now - before) as f32);
            let velocity = step.position.turned(-step.heading / 2.0) / seconds;
            writeln!(self.odometry, "{before},{:.4},{:.4},{:.4}", velocity.x, step.heading / seconds, velocity.y)?;
        }
        for percept in &percepts.objects {
            if let Some(id) = self.looks.iter().position(|&look| look == percept.what) {
                writeln!(
                    self.sightings,
                    "{now},{id},{:.4},{:.4}",
                    percept.position.length(),
                    percept.position.angle()
                )?;
            }
        }
        let Pose2 { position, heading, .. } = body.now.ground_to_pitch();
        writeln!(self.truth, "{now},{:.4},{:.4},{heading:.4}", position.x, position.y)
    }
}

fn write_logs(
    mut robots: Query<(&mut LogWriter, &Odometry, &Percepts, &RobotBody, &InMatch)>,
    clocks: Query<&Clock>,
) -> Result {
    for (mut log, odometry, percepts, body, in_match) in &mut robots {
        if percepts.is_new && log.status.is_ok() {
            log.status = log.write_frame(clocks.get(in_match.0)?.seconds(), odometry, percepts, body);
        }
    }
    Ok(())
}
