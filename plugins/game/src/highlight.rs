//! Shows each goal again, in slow motion.

use bevy::prelude::*;
use robosoccer_core::{Clock, Match, Pace};
use robosoccer_input::{Control, Layout};
use robosoccer_record::{Playback, RecentPlay};
use robosoccer_referee::Event;
use robosoccer_view::{CameraMode, Featured, MatchCamera, Venue};

use crate::Menu;
use crate::presses::{Nav, Presses};
use crate::session::Session;
use crate::settings::Settings;

/// Seconds of the match from the goal until it is shown.
const WAIT: f64 = 1.0;
/// It is shown from this many seconds before the last kick, but no more than this many before the goal, to this many after.
const SHOWN: (f64, f64, f64) = (0.8, 4.0, 0.4);
const SPEED: f32 = 0.7;
/// A key this soon after the start, in seconds of the match, was meant for the match.
const GRACE: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Highlight {
    goal_at: f64,
    shown_from: f64,
    /// The playback, and the camera as it was before.
    showing: Option<(Entity, Option<MatchCamera>)>,
}

impl Highlight {
    pub fn of_goal_at(seconds: f64) -> Self {
        Self { goal_at: seconds, shown_from: seconds, showing: None }
    }

    pub fn is_showing(self) -> bool {
        self.showing.is_some()
    }

    fn begin(self, world: &mut World, live: Entity) -> Option<Self> {
        let clip = world.get::<RecentPlay>(live)?.until(self.goal_at + SHOWN.2, world.get::<Match>(live)?)?;
        let kick = clip
            .events()
            .filter(|(_, event)| matches!(event, Event::Kick(_)))
            .last()
            .map_or(0.0, |(seconds, _)| seconds);
        let mut playback = Playback::new(clip);
        playback.seek((kick - SHOWN.0).max(self.goal_at - SHOWN.1));
        let shown_from = playback.seconds();
        let clip = world.spawn((playback, Pace::at_speed(SPEED), Venue)).id();
        world.entity_mut(live).insert(Visibility::Hidden);
        world.insert_resource(Featured(Some(clip)));
        Some(Self {
            showing: Some((clip, swap_camera(world, MatchCamera { mode: CameraMode::Follow, shot: None }))),
            shown_from,
            ..self
        })
    }

    pub fn end(self, world: &mut World) {
        if let Some((clip, camera)) = self.showing {
            world.despawn(clip);
            swap_camera(world, camera.unwrap_or_default());
        }
    }
}

fn swap_camera(world: &mut World, new: MatchCamera) -> Option<MatchCamera> {
    world.query::<&mut MatchCamera>().iter_mut(world).next().map(|mut camera| std::mem::replace(&mut *camera, new))
}

pub fn skip(
    session: Res<Session>,
    (presses, settings, menu): (Res<Presses>, Res<Settings>, Res<Menu>),
    mut clips: Query<&mut Playback>,
) {
    let Some(Highlight { shown_from, showing: Some((clip, _)), .. }) = session.highlight else { return };
    let kicks = Layout::ALL.map(|layout| settings.controls.get(layout, Control::Kick));
    let is_asked = presses
        .0
        .iter()
        .any(|press| press.nav() == Some(Nav::Accept) || !press.repeat && kicks.contains(&press.binding));
    if let Some(mut clip) =
        clips.get_mut(clip).ok().filter(|clip| menu.is_open() || is_asked && clip.seconds() > shown_from + GRACE)
    {
        clip.seek(f64::INFINITY);
    }
}

pub fn run(world: &mut World) {
    let &Session { in_match: live, highlight: Some(highlight), .. } = world.resource() else { return };
    let next = match highlight.showing {
        None if world.get::<Clock>(live).is_some_and(|clock| clock.seconds() >= highlight.goal_at + WAIT) => {
            highlight.begin(world, live)
        }
        Some((clip, _)) if world.get::<Playback>(clip).is_none_or(Playback::is_over) => {
            highlight.end(world);
            world.entity_mut(live).insert(Visibility::Inherited);
            world.insert_resource(Featured(Some(live)));
            None
        }
        _ => return,
    };
    world.resource_mut::<Session>().highlight = next;
}
