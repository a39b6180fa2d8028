//! The pages of the settings, the controls and the players.

use bevy::prelude::*;
use robosoccer_core::Team;
use robosoccer_input::{Bindings, Control, Layout};
use robosoccer_ui::style::team_name;

use super::{Page, sheet, switch};
use crate::menu::{Menu, Row, Sheet, cycle};
use crate::progress::Progress;
use crate::seats::{Device, Seats};
use crate::settings::{Graphics, Settings};

pub fn settings(world: &World) -> Sheet {
    let &Settings { volume, graphics, .. } = world.resource();
    let (volumes, qualities) =
        (Vec::from_iter((0..=100).step_by(10)), [Graphics::Automatic, Graphics::High, Graphics::Low]);
    let will_teach = !world.resource::<Progress>().taught;
    let first = [
        Row::choice("Volume", format!("{volume}%"), move |world, step| {
            world.resource_mut::<Settings>().volume = cycle(&volumes, &(volume / 10 * 10), step);
        }),
        Row::choice("Graphics", format!("{graphics:?}"), move |world, step| {
            world.resource_mut::<Settings>().graphics = cycle(&qualities, &graphics, step);
        })
        .hint("Automatic gives up shadows and resolution when frames are slow."),
        switch(world, "Full screen", |settings| &mut settings.fullscreen),
        switch(world, "Replay each goal", |settings| &mut settings.goal_replays),
        Row::choice("Teach the controls", if will_teach { "On" } else { "Off" }, |world, _| {
            world.resource_mut::<Progress>().taught ^= true
        }),
    ];
    let layouts = Layout::ALL.map(|layout| Row::link(layout_name(layout), Page::Controls(layout)));
    let reset =
        Row::button("Reset all controls", |world| world.resource_mut::<Settings>().controls = Bindings::default());
    sheet("Settings", "", first.into_iter().chain(layouts).chain([reset, Row::back()]))
}

fn layout_name(layout: Layout) -> &'static str {
    ["Left keys", "Right keys", "Gamepad"][layout as usize]
}

pub fn controls(world: &World, layout: Layout) -> Sheet {
    let rows = Control::ALL.map(|control| {
        let row = Row::button(format!("{control:?}"), move |world| {
            world.resource_mut::<Menu>().rebinding = Some((layout, control))
        });
        if world.resource::<Menu>().rebinding == Some((layout, control)) {
            return row.showing("press one…").hint("Esc leaves it as it is.");
        }
        row.showing(world.resource::<Settings>().controls.get(layout, control).to_string())
    });
    sheet(layout_name(layout), "Choose a control, and press what it is to be.", rows.into_iter().chain([Row::back()]))
}

pub fn players(world: &World) -> Sheet {
    let (seats, controls) = (world.resource::<Seats>(), &world.resource::<Settings>().controls);
    let pads = seats.pads.iter().zip(1..).map(|(&pad, number)| (Device::Pad(pad), format!("Gamepad {number}")));
    let keys = [Layout::LeftKeys, Layout::RightKeys].map(|layout| (Device::Keys(layout), layout_name(layout).into()));
    let rows = keys.into_iter().chain(pads).map(|(device, name)| {
        let team = seats.team_of(device);
        let act = move |world: &mut World, step| {
            let team = cycle(&[None, Some(Team::Home), Some(Team::Away)], &team, step);
            world.resource_mut::<Menu>().notice =
                world.resource_mut::<Seats>().choose(device, team).err().map(String::from);
        };
        let hint = format!("Or press {} during a match to join.", controls.get(device.layout(), Control::Kick));
        Row::choice(name, team.map_or("Not playing", team_name), act).hint(hint)
    });
    sheet(
        "Players",
        "Up to four people, on either team. A team that starts a match with people on it has the best bots.",
        rows.chain([Row::back()]),
    )
}
