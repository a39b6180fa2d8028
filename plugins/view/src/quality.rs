//! Gives up detail when frames are slow.

use bevy::prelude::*;
use robosoccer_core::Pace;

/// Frames are judged in runs of this many seconds, and of this many frames, at least.
const RUN: (f32, usize) = (1.0, 3);
/// A run is slow if its median frame takes longer than this, and quick if it takes less than this, in seconds.
const SLOW: f32 = 0.036;
const QUICK: f32 = 0.018;
/// Past this, no single step would be enough.
const HOPELESS: f32 = 0.15;
/// Quick runs before more detail is tried again. It doubles with each try, so that detail does not flicker.
const PATIENCE: u32 = 10;
/// Above this speed it is the ticks that fill a frame, and less detail would not shorten it.
const HURRIED: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Quality>().add_systems(First, govern.run_if(|quality: Res<Quality>| quality.automatic));
}

/// How finely our own light and the game's camera draw. A host's are never touched.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct Quality {
    /// The detail now.
    pub detail: Detail,
    /// Whether it falls when frames are slow, and rises when they are quick again.
    pub automatic: bool,
}

impl Default for Quality {
    fn default() -> Self {
        Self { detail: Detail::Full, automatic: true }
    }
}

/// The steps by which detail gives way. Each also goes without what those before it gave up.
///
/// Edges stay smoothed, since far lines are thinner than a pixel and would vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect)]
pub enum Detail {
    /// Everything.
    Full,
    /// No shadows.
    NoShadows,
    /// Half the pixels, where the game owns the window.
    Coarse,
    /// A quarter of them.
    Coarsest,
}

impl Detail {
    const ALL: [Self; 4] = [Self::Full, Self::NoShadows, Self::Coarse, Self::Coarsest];

    /// The share of the window's width and height to draw at.
    pub fn resolution(self) -> f32 {
        [1.0, 1.0, 0.7, 0.5][self as usize]
    }
}

#[derive(Default)]
struct Record {
    frames: Vec<f32>,
    quick_runs: u32,
    tries: u32,
}

fn govern(time: Res<Time<Real>>, paces: Query<&Pace>, mut quality: ResMut<Quality>, mut record: Local<Record>) {
    if paces.iter().any(|pace| !pace.paused && pace.speed > HURRIED) {
        return;
    }
    record.frames.push(time.delta_secs());
    if record.frames.len() < RUN.1 || record.frames.iter().sum::<f32>() < RUN.0 {
        return;
    }
    record.frames.sort_by(f32::total_cmp);
    let (median, level) = (record.frames[record.frames.len() / 2], quality.detail as usize);
    record.frames.clear();
    record.quick_runs = if median < QUICK { record.quick_runs + 1 } else { 0 };
    if median > SLOW && quality.detail != Detail::Coarsest {
        quality.detail = if median > HOPELESS { Detail::Coarsest } else { Detail::ALL[level + 1] };
    } else if level > 0 && record.quick_runs >> record.tries >= PATIENCE {
        quality.detail = Detail::ALL[level - 1];
        (record.quick_runs, record.tries) = (0, record.tries + 1);
    }
}
