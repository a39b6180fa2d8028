//! The component that streams a match out, and its systems.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use bevy_app::App;
use bevy_ecs::prelude::*;
use robosoccer_core::{Phase, SetUp, Stage, Tick};
use robosoccer_referee::Event;
use serde::Serialize;

use crate::destination::{self, Draft};
use crate::format::Header;
use crate::scene::{Scene, Scenes};

/// The most seconds between two frames.
const FRAME_PERIOD: f32 = 0.032;
const BUFFER_BYTES: usize = 1 << 16;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, follow.in_set(Stage::Record))
        .add_systems(Tick, follow.in_set(Stage::Record))
        .add_observer(begin);
}

/// Put it on a match, and the match is written down from then until it is over. Then call [`Trace::finish`].
#[derive(Component)]
pub struct Trace {
    out: BufWriter<Box<dyn Write + Send + Sync>>,
    draft: Option<Draft>,
    /// The events since the latest frame.
    events: Vec<Event>,
    /// The tick and the state of the latest frame.
    latest: Option<(u64, Phase)>,
    /// After a failure, nothing more is written.
    status: io::Result<()>,
}

impl Trace {
    /// A trace that streams to any writer.
    pub fn new(out: impl Write + Send + Sync + 'static) -> Self {
        Self {
            out: BufWriter::with_capacity(BUFFER_BYTES, Box::new(out)),
            draft: None,
            events: Vec::new(),
            latest: None,
            status: Ok(()),
        }
    }

    /// A trace that appears at `path` when it is finished. Until then, and if it fails, a file there is untouched.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let (file, draft) = destination::open(path.as_ref())?;
        Ok(Self { draft, ..Self::new(file) })
    }

    /// Whether writing has failed. [`Trace::finish`] says why.
    pub fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// Takes the trace off a match, ends it with a frame of the present, and saves it.
    pub fn finish(world: &mut World, in_match: Entity) -> io::Result<()> {
        let trace = world.get_entity_mut(in_match).ok().and_then(|mut entity| entity.take::<Self>());
        let trace = trace.ok_or_else(|| io::Error::other(format!("{in_match} has no trace")))?;
        let Self { mut out, draft, status, .. } =
            world.run_system_cached_with(end, (trace, in_match)).expect("queries are always valid");
        status.and_then(|()| out.flush())?;
        // Windows can't rename a file that is open.
        drop(out);
        draft.map_or(Ok(()), Draft::save)
    }

    fn write_frame(&mut self, scene: &Scene) {
        let now = (scene.clock.ticks(), scene.game.phase);
        match self.latest.replace(now) {
            None => self.write_line(&Header::new(scene.setup)),
            Some(latest) if latest == now || [latest.1, now.1] == [Phase::Finished; 2] => return,
            Some(_) => {}
        }
        let events = std::mem::take(&mut self.events);
        self.write_line(&scene.frame(&events));
    }

    fn write_line(&mut self, line: &impl Serialize) {
        if self.status.is_ok() {
            self.status = serde_json::to_writer(&mut self.out, line)
                .map_err(io::Error::from)
                .and_then(|()| self.out.write_all(b"\n"));
        }
    }

    fn follow(&mut self, scene: &Scene) {
        self.events.extend(scene.events);
        if self.latest.is_none() || scene.clock.every(FRAME_PERIOD) || scene.game.phase == Phase::Finished {
            self.write_frame(scene);
        }
    }
}

fn follow(mut traces: Query<(Entity, &mut Trace)>, scenes: Scenes) {
    for (in_match, mut trace) in &mut traces {
        if let Some(scene) = scenes.get(in_match) {
            trace.follow(&scene);
        }
    }
}

/// A trace that is put on a match between two ticks begins there.
fn begin(inserted: On<Insert<Trace>>, mut traces: Query<&mut Trace>, scenes: Scenes) {
    if let (Ok(mut trace), Some(scene)) = (traces.get_mut(inserted.entity), scenes.get(inserted.entity)) {
        trace.follow(&scene);
    }
}

fn end(In((mut trace, in_match)): In<(Trace, Entity)>, scenes: Scenes) -> Trace {
    if let Some(scene) = scenes.get(in_match) {
        trace.write_frame(&scene);
    }
    trace
}
