//! The stack of pages, and how keys and clicks move through it.

use std::fmt::Display;

use bevy::prelude::*;
use robosoccer_input::{Control, Layout};

use crate::pages::Page;
use crate::presses::{Nav, Press, Presses};
use crate::settings::Settings;

/// A page that opens by itself ignores keys for this many seconds, since those were meant for the match.
const GRACE: f32 = 0.8;

/// The game's menu.
#[derive(Resource, Default)]
pub struct Menu {
    /// Each open page with its cursor. The last is on show.
    stack: Vec<(Page, usize)>,
    pub(crate) sheet: Sheet,
    pub(crate) notice: Option<String>,
    /// The control that the next key is for.
    pub(crate) rebinding: Option<(Layout, Control)>,
    /// What the pointer did since the last frame: the row that it is on, and any press.
    pub(crate) pointed: Vec<(usize, Option<Nav>)>,
    deaf_for: f32,
    /// Whether keys that repeat have been down since before the page opened.
    has_stale_keys: bool,
}

/// A page, as it stands now.
#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub subtitle: String,
    pub rows: Vec<Row>,
    pub shows_statistics: bool,
}

pub struct Row {
    pub label: String,
    pub value: String,
    pub hint: String,
    /// Whether left and right change it.
    pub is_choice: bool,
    /// Takes 1, or −1 for left.
    act: Box<dyn Fn(&mut World, isize) + Send + Sync>,
}

impl Row {
    pub fn button(label: impl Into<String>, act: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { is_choice: false, ..Self::choice(label, "", move |world, _| act(world)) }
    }

    pub fn link(label: impl Into<String>, page: Page) -> Self {
        Self::button(label, move |world| world.resource_mut::<Menu>().open(page.clone()))
    }

    pub fn back() -> Self {
        Self::button("Back", |world| world.resource_mut::<Menu>().back())
    }

    pub fn choice(
        label: impl Into<String>,
        value: impl Into<String>,
        act: impl Fn(&mut World, isize) + Send + Sync + 'static,
    ) -> Self {
        Self { label: label.into(), value: value.into(), hint: String::new(), is_choice: true, act: Box::new(act) }
    }

    pub fn showing(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

/// The option that is `step` on from `now`, round and round.
pub fn cycle<T: Clone + PartialEq>(options: &[T], now: &T, step: isize) -> T {
    let index = options.iter().position(|option| option == now).map_or(0, |index| index as isize + step);
    options.get(index.rem_euclid(options.len().max(1) as isize) as usize).unwrap_or(now).clone()
}

impl Menu {
    /// The title of the page on show, if one is.
    pub fn title(&self) -> Option<&str> {
        self.is_open().then_some(&self.sheet.title)
    }

    /// Its rows, each as a label and a value.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sheet.rows.iter().map(|row| (row.label.as_str(), row.value.as_str()))
    }

    /// The row that is chosen.
    pub fn cursor(&self) -> usize {
        self.stack.last().map_or(0, |&(_, cursor)| cursor)
    }

    /// What it has to tell the user, such as a file that can't be read.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(crate) fn open(&mut self, page: Page) {
        self.stack.push((page, 0));
    }

    pub(crate) fn interrupt(&mut self, page: Page) {
        (self.stack, self.deaf_for, self.has_stale_keys) = (vec![(page, 0)], GRACE, true);
    }

    pub(crate) fn close(&mut self) {
        self.stack.clear();
    }

    pub(crate) fn back(&mut self) {
        self.stack.pop_if(|(page, _)| page.can_be_left());
    }

    pub(crate) fn complain(&mut self, problem: impl Display) {
        warn!("{problem}");
        self.notice = Some(self.notice.take().map_or(problem.to_string(), |earlier| format!("{earlier}\n{problem}")));
    }

    fn point_at(&mut self, row: usize) {
        if let Some((_, cursor)) = self.stack.last_mut() {
            *cursor = row;
        }
    }
}

pub fn obey(world: &mut World) {
    let (seconds, presses) = (world.resource::<Time<Real>>().delta_secs(), world.resource::<Presses>().0.clone());
    let mut menu = world.resource_mut::<Menu>();
    menu.deaf_for -= seconds;
    let (is_deaf, pointed) = (menu.deaf_for > 0.0, std::mem::take(&mut menu.pointed));
    for (row, nav) in pointed {
        let mut menu = world.resource_mut::<Menu>();
        menu.point_at(row);
        if let Some(nav) = nav {
            menu.rebinding = None;
            navigate(world, nav);
        }
    }
    for press in presses.into_iter().filter(|_| !is_deaf) {
        let mut menu = world.resource_mut::<Menu>();
        menu.has_stale_keys &= press.repeat;
        match (menu.rebinding, press.nav()) {
            _ if menu.has_stale_keys => {}
            (Some(_), _) if press.repeat => {}
            (Some((layout, control)), _) => rebind(world, layout, control, press),
            (None, Some(nav)) => navigate(world, nav),
            (None, None) => {}
        }
    }
}

fn navigate(world: &mut World, nav: Nav) {
    lay_out(world);
    let mut menu = world.resource_mut::<Menu>();
    if !menu.is_open() {
        menu.has_stale_keys = true;
        return menu.stack.extend((nav == Nav::Menu).then_some((Page::Pause, 0)));
    }
    let (mut rows, cursor) = (std::mem::take(&mut menu.sheet.rows), menu.cursor());
    menu.notice = None;
    match nav {
        Nav::Up => menu.point_at((cursor + rows.len() - 1) % rows.len()),
        Nav::Down => menu.point_at((cursor + 1) % rows.len()),
        Nav::Menu | Nav::Back => menu.back(),
        Nav::Left | Nav::Right if !rows[cursor].is_choice => {}
        _ => (rows.swap_remove(cursor).act)(world, if nav == Nav::Left { -1 } else { 1 }),
    }
}

fn rebind(world: &mut World, layout: Layout, control: Control, press: Press) {
    if press.nav() == Some(Nav::Menu) {
        return world.resource_mut::<Menu>().rebinding = None;
    }
    let controls = &mut world.resource_mut::<Settings>().into_inner().controls;
    let (old, rival) =
        (controls.get(layout, control), controls.find(press.binding).filter(|&job| job != (layout, control)));
    let swap = controls
        .set(layout, control, press.binding)
        .map(|()| rival.map(|(_, rival)| format!("That was {rival:?}, which is now {old}.")));
    let mut menu = world.resource_mut::<Menu>();
    menu.rebinding.take_if(|_| swap.is_ok());
    menu.notice = swap.unwrap_or_else(Some);
}

pub fn lay_out(world: &mut World) {
    let sheet = world.resource::<Menu>().stack.last().map(|(page, _)| page.sheet(world)).unwrap_or_default();
    let mut menu = world.resource_mut::<Menu>();
    let cursor = menu.cursor().min(sheet.rows.len().saturating_sub(1));
    menu.point_at(cursor);
    menu.sheet = sheet;
}
