//! Who plays, on which device and for which team.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::{Match, Team};
use robosoccer_input::{Bindings, Control, Layout, Person, PlayerAction};
use robosoccer_view::Badge;

use crate::Menu;
use crate::pages::Page;
use crate::presses::{Nav, Presses};
use crate::session::Session;
use crate::settings::Settings;

const MOST_PEOPLE: usize = 4;
const FIRST: Seat = Seat { device: Device::Keys(Layout::LeftKeys), team: Team::Home };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keys(Layout),
    Pad(Entity),
}

/// It is also on the [`Person`] that sits in it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    device: Device,
    team: Team,
}

#[derive(Resource)]
pub struct Seats {
    /// Never empty.
    taken: Vec<Seat>,
    /// Whether there is one seat, and it has yet to be used in this match. Another device then takes it over.
    is_open: bool,
    /// The gamepads that are plugged in, in the order in which they came.
    pub pads: Vec<Entity>,
}

impl Device {
    pub fn layout(self) -> Layout {
        match self {
            Self::Keys(layout) => layout,
            Self::Pad(_) => Layout::Gamepad,
        }
    }
}

impl Default for Seats {
    fn default() -> Self {
        Self { taken: vec![FIRST], is_open: true, pads: Vec::new() }
    }
}

impl Seats {
    pub fn len(&self) -> usize {
        self.taken.len()
    }

    pub fn has(&self, team: Team) -> bool {
        self.taken.iter().any(|seat| seat.team == team)
    }

    pub fn team_of(&self, device: Device) -> Option<Team> {
        self.taken.iter().find(|seat| seat.device == device).map(|seat| seat.team)
    }

    pub fn new_match(&mut self) {
        self.is_open = self.len() == 1;
    }

    pub fn choose(&mut self, device: Device, team: Option<Team>) -> Result<(), &'static str> {
        match (self.taken.iter().position(|seat| seat.device == device), team) {
            // The last one can't leave, so it goes round to the other team.
            (Some(index), None) if self.len() == 1 => self.taken[index].team = self.taken[index].team.opponent(),
            (Some(index), None) => _ = self.taken.remove(index),
            (Some(index), Some(team)) => self.taken[index].team = team,
            (None, Some(_)) if self.len() == MOST_PEOPLE => return Err("Four people are playing already."),
            (None, team) => self.taken.extend(team.map(|team| Seat { device, team })),
        }
        self.is_open = false;
        Ok(())
    }

    /// Beside the first person, for as long as their team has outfield robots left.
    fn join(&mut self, device: Device, setup: &Match) {
        let team = self.taken[0].team;
        let outfield = setup.roster().into_iter().filter(|robot| robot.team == team && !robot.is_keeper()).count();
        let is_full = self.taken.iter().filter(|seat| seat.team == team).count() >= outfield;
        self.choose(device, Some(if is_full { team.opponent() } else { team })).ok();
    }

    fn map(&self, device: Device, controls: &Bindings) -> InputMap<PlayerAction> {
        match device {
            Device::Keys(Layout::LeftKeys) if self.team_of(Device::Keys(Layout::RightKeys)).is_none() => {
                controls.lone_keyboard_map()
            }
            #[cfg(feature = "gamepad")]
            Device::Pad(pad) => controls.map(Layout::Gamepad).with_gamepad(pad),
            _ => controls.map(device.layout()),
        }
    }
}

/// A gamepad that is unplugged leaves, and that pauses the match.
pub fn track_pads(
    mut seats: ResMut<Seats>,
    mut menu: ResMut<Menu>,
    session: Res<Session>,
    pads: Query<Entity, With<Gamepad>>,
) {
    let seats = &mut *seats;
    seats.pads.retain(|&pad| pads.contains(pad));
    seats.pads.extend(pads.iter().filter(|pad| !seats.pads.contains(pad)).collect::<Vec<_>>());
    let is_unplugged = |seat: &mut Seat| matches!(seat.device, Device::Pad(pad) if !pads.contains(pad));
    let Some(left) = seats.taken.extract_if(.., is_unplugged).last() else { return };
    if seats.taken.is_empty() {
        (seats.taken, seats.is_open) = (vec![Seat { team: left.team, ..FIRST }], true);
    }
    if session.occasion.is_for_people() && !menu.is_open() {
        menu.interrupt(Page::Pause);
        menu.notice = Some("A gamepad was unplugged.".into());
    }
}

/// A device joins by pressing its kick key.
pub fn join(
    mut seats: ResMut<Seats>,
    (menu, presses, settings, session): (Res<Menu>, Res<Presses>, Res<Settings>, Res<Session>),
    matches: Query<&Match>,
) {
    for &press in &presses.0 {
        let bound = settings.controls.find(press.binding);
        let device = press.pad.map_or(Device::Keys(bound.map_or(Layout::LeftKeys, |(layout, _)| layout)), Device::Pad);
        let is_seated = seats.team_of(device).is_some();
        if menu.is_open() {
            // Whoever starts a match is the one who plays it, on whichever keys they had.
            let keeps_keys = press.pad.is_none() && matches!(seats.taken[0].device, Device::Keys(_));
            if seats.is_open && press.nav() == Some(Nav::Accept) && !keeps_keys {
                seats.taken[0].device = device;
            }
        } else if let (Some((_, control)), Ok(setup), true) =
            (bound, matches.get(session.in_match), session.occasion.is_for_people())
        {
            match (is_seated, control) {
                (true, _) => seats.is_open = false,
                (false, Control::Kick) if seats.is_open => seats.taken[0].device = device,
                (false, Control::Kick) => seats.join(device, setup),
                (false, _) => {}
            }
        }
    }
}

/// Keeps a [`Person`] in the match for each seat.
pub fn seat_people(
    mut commands: Commands,
    (seats, settings, session): (Res<Seats>, Res<Settings>, Res<Session>),
    mut people: Query<(Entity, &Seat, &mut Badge, &mut InputMap<PlayerAction>)>,
) {
    let seated = seats.taken.iter().filter(|_| session.occasion.is_for_people());
    let seated =
        seated.map(|&seat| if session.occasion.is_challenge() { Seat { team: Team::Home, ..seat } } else { seat });
    let mut waiting: Vec<_> =
        seated.zip(0..).map(|(seat, index)| (seat, Badge(index), seats.map(seat.device, &settings.controls))).collect();
    for (person, seat, mut badge, mut map) in &mut people {
        match waiting.extract_if(.., |(wanted, ..)| wanted == seat).next() {
            Some((_, new_badge, new_map)) => _ = (badge.set_if_neq(new_badge), map.set_if_neq(new_map)),
            None => commands.entity(person).despawn(),
        }
    }
    for (seat, badge, map) in waiting {
        commands.spawn((Person(seat.team), seat, badge, map, ChildOf(session.in_match)));
    }
}
