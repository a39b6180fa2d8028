//! All that stands still.

mod carpet;
mod fixtures;
mod venue;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use robosoccer_model::PitchSpec;

pub use venue::Venue;

use crate::painter::{Finish, Painter};

pub(crate) fn draw(picture: &mut ChildSpawnerCommands, painter: &mut Painter, pitch: &PitchSpec, venue: bool) {
    picture.spawn((Name::new("carpet"), painter.model(Finish::Carpet, carpet::carpet(pitch)), NotShadowCaster));
    picture.spawn((Name::new("lines"), painter.model(Finish::Matt, carpet::lines(pitch)), NotShadowCaster));
    picture.spawn((Name::new("fixtures"), painter.model(Finish::Matt, fixtures::solid(pitch))));
    picture.spawn((Name::new("nets"), painter.model(Finish::Sheer, fixtures::sheer(pitch)), NotShadowCaster));
    if venue {
        picture.spawn((
            Name::new("venue"),
            painter.model(Finish::Matt, venue::mesh(pitch)),
            NotShadowCaster,
            NotShadowReceiver,
        ));
    }
}
