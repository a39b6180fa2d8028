//! The pages that set up a match to play, or to watch.

use bevy::prelude::*;
use robosoccer_core::CameraKind;
use robosoccer_model::{Anatomy, MAX_TEAM_SIZE};
use robosoccer_ui::style::minutes;

use super::{Page, sheet, start, switch};
use crate::library::{Library, title};
use crate::menu::{Row, Sheet, cycle};
use crate::seats::Seats;
use crate::session::Occasion;
use crate::settings::{Settings, Side, known};

const HALVES: [u32; 5] = [60, 120, 180, 300, 600];
const CAMERAS: [CameraKind; 2] = [CameraKind::Geometric, CameraKind::Pixels];

pub fn set_up(world: &World) -> Sheet {
    let people = world.resource::<Seats>().len();
    let last = [
        switch(world, "Robot's eyes", |settings| &mut settings.robots_eyes).hint("See only what your robot believes."),
        Row::link("Players", Page::Players).showing(people.to_string()),
        Row::back(),
    ];
    let rows = [start("Kick off", Occasion::Friendly)]
        .into_iter()
        .chain(side(world, "Opponent", |settings| &mut settings.opponent));
    sheet("Set up a match", "", rows.chain(format(world)).chain(last))
}

pub fn watch(world: &World) -> Sheet {
    let sides = [side(world, "Red", |settings| &mut settings.red), side(world, "Blue", |settings| &mut settings.blue)];
    let rows = [start("Kick off", Occasion::Watch)].into_iter().chain(sides.into_iter().flatten());
    sheet("Watch", "", rows.chain(format(world)).chain([Row::back()]))
}

fn side(world: &World, label: &str, side: fn(&mut Settings) -> &mut Side) -> [Row; 4] {
    let library = world.resource::<Library>();
    let mut settings = world.resource::<Settings>().clone();
    let league = library.league(&settings.league);
    let team = side(&mut settings).to_team(library, &league.away);
    let row = |label, now: String, names: &[String], field: fn(&mut Side) -> &mut String| {
        let names = names.to_vec();
        Row::choice(label, title(&now), move |world, step| {
            *field(side(&mut world.resource_mut())) = cycle(&names, &now, step)
        })
    };
    let is_biped =
        library.leagues.iter().any(|(name, setup)| *name == league.league && setup.robot.anatomy == Anatomy::Biped);
    let cameras = &CAMERAS[..if is_biped { 1 } else { CAMERAS.len() }];
    let hint = "For a bot with tactics, such as Emotional.";
    [
        row(label, team.bot, &library.bots, |side| &mut side.bot),
        row("    Personality", team.personality, &library.personalities, |side| &mut side.personality).hint(hint),
        row("    Difficulty", team.difficulty, &library.difficulties, |side| &mut side.difficulty).hint(hint),
        Row::choice("    Camera", format!("{:?}", team.camera), move |world, step| {
            side(&mut world.resource_mut()).camera = cycle(cameras, &team.camera, step)
        })
        .hint("On pixels, four-legged robots find everything in rendered images. It takes a faster computer."),
    ]
}

fn league(world: &World) -> Row {
    let library = world.resource::<Library>();
    let (leagues, now) = (library.leagues.clone(), library.league(&world.resource::<Settings>().league).league);
    Row::choice("League", title(&now), move |world, step| {
        let name = cycle(&leagues.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>(), &now, step);
        let chosen = leagues.iter().filter(|league| league.0 == name);
        chosen.for_each(|(_, setup)| world.resource_mut::<Settings>().enter_league(setup));
    })
    .hint("Each league has its own robots, pitch and rules.")
}

fn format(world: &World) -> [Row; 4] {
    let (settings, rulebooks) = (world.resource::<Settings>(), world.resource::<Library>().rulebooks.clone());
    let (size, half, sizes) = (settings.size, settings.half, Vec::from_iter(1..=MAX_TEAM_SIZE));
    let rulebook = known(&rulebooks, &settings.rulebook, Settings::default().rulebook);
    [
        league(world),
        Row::choice("Robots a side", size.to_string(), move |world, step| {
            world.resource_mut::<Settings>().size = cycle(&sizes, &size, step)
        }),
        Row::choice("Each half", minutes(half as f32), move |world, step| {
            world.resource_mut::<Settings>().half = cycle(&HALVES, &half, step)
        })
        .hint("On the match's clock, which runs twice as fast under the arcade rules."),
        Row::choice("Rules", title(&rulebook), move |world, step| {
            world.resource_mut::<Settings>().rulebook = cycle(&rulebooks, &rulebook, step)
        })
        .hint("Arcade has twice the speed, warnings, short penalties and a golden goal."),
    ]
}
