//! One match in an app of its own, stepped by hand.

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use robosoccer_core::{Clock, GameState, Match, Members, Pace, Phase, Registry, RobotId, run_ticks_while};
use robosoccer_model::InputError;
use robosoccer_world::{Physics, Placer, RobotBody};

use crate::SimulationPlugins;

/// The app is updated this often, in simulated seconds, which is when it drops old messages.
const UPDATE_PERIOD: f32 = 1.0;
/// No leg can throw a robot this fast, in m/s. Rapier caps speeds, so a solver that fails seldom gets as far as a NaN.
const FLUNG: f32 = 25.0;

/// One match with no window, which runs as fast as you step it.
pub struct Simulation {
    app: App,
    in_match: Entity,
    ticks_since_update: u64,
}

impl Simulation {
    /// Sets up a match among the built-in bots.
    pub fn new(setup: Match) -> Result<Self, InputError> {
        Self::in_app(Self::app(), setup)
    }

    /// An app that has the [`SimulationPlugins`] and nothing else.
    pub fn app() -> App {
        let mut app = App::new();
        app.add_plugins(SimulationPlugins);
        app
    }

    /// Sets up a match in an app that has the [`SimulationPlugins`], and your own bots or stages.
    pub fn in_app(mut app: App, setup: Match) -> Result<Self, InputError> {
        app.finish();
        app.cleanup();
        app.world().resource::<Registry>().check(&setup.settings)?;
        let in_match = app.world_mut().spawn((setup, Pace::paused())).id();
        app.update();
        Ok(Self { app, in_match, ticks_since_update: 0 })
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.run_ticks(1);
    }

    /// Runs for this many simulated seconds.
    pub fn run_for(&mut self, seconds: f32) {
        self.run_ticks(self.clock().ticks_in(seconds));
    }

    /// Runs until `done` holds after a tick, or for `seconds` at most. Says whether it came to hold.
    pub fn run_until(&mut self, seconds: f32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..self.clock().ticks_in(seconds)).any(|_| {
            self.tick();
            done(self)
        })
    }

    /// Runs until the match is over, or its physics has diverged.
    pub fn run_to_end(&mut self) {
        self.run_to_end_unless(|_| false);
    }

    /// The same, but it stops as soon as `stops` holds of the match's entity.
    pub fn run_to_end_unless(&mut self, mut stops: impl FnMut(EntityRef) -> bool) {
        let in_match = self.in_match;
        self.run_while(|world| !is_over(world, in_match) && !stops(world.entity(in_match)));
    }

    /// Whether the referee has ended the match, or its physics has diverged.
    pub fn is_over(&self) -> bool {
        is_over(self.world(), self.in_match)
    }

    /// Whether the physics has met a NaN or is flinging a robot away, which only extreme data files bring about.
    pub fn has_diverged(&self) -> bool {
        has_diverged(self.world(), self.in_match)
    }

    fn run_ticks(&mut self, ticks: u64) {
        let mut due = 0..ticks;
        self.run_while(|_| due.next().is_some());
    }

    fn run_while(&mut self, mut goes_on: impl FnMut(&World) -> bool) {
        let period = self.clock().ticks_in(UPDATE_PERIOD);
        loop {
            let since_update = &mut self.ticks_since_update;
            run_ticks_while(self.app.world_mut(), &[self.in_match], |world| {
                let ticks = *since_update < period && goes_on(world);
                *since_update += u64::from(ticks);
                ticks
            });
            if *since_update < period {
                return;
            }
            *since_update = 0;
            self.app.update();
        }
    }

    /// The match's entity.
    pub fn entity(&self) -> Entity {
        self.in_match
    }

    /// What the match was made from.
    pub fn setup(&self) -> &Match {
        self.get(self.in_match)
    }

    /// Its simulated time.
    pub fn clock(&self) -> &Clock {
        self.get(self.in_match)
    }

    /// Its state and score.
    pub fn game(&self) -> &GameState {
        self.get(self.in_match)
    }

    /// The ball's entity.
    pub fn ball(&self) -> Entity {
        self.get::<Members>(self.in_match).ball()
    }

    /// The robots' entities, by team and then by number.
    pub fn robots(&self) -> &[Entity] {
        self.get::<Members>(self.in_match).robots()
    }

    /// One robot's entity, if it is in the match.
    pub fn robot(&self, id: RobotId) -> Option<Entity> {
        self.robots().iter().copied().find(|&robot| *self.get::<RobotId>(robot) == id)
    }

    /// A component of the match, its ball or a robot. Panics if the entity has none.
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        get(self.world(), entity)
    }

    /// The same, to change.
    pub fn get_mut<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap_or_else(|| missing::<C>(entity))
    }

    /// Moves things by hand, to stage a scene. The referee is not told.
    pub fn place(&mut self, arrange: impl FnOnce(&mut Placer)) {
        let mut placer = SystemState::<Placer>::new(self.world_mut());
        arrange(&mut placer.get_mut(self.world_mut()).expect("queries are always valid"));
    }

    /// The app's world.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The app's world, to change.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

fn is_over(world: &World, in_match: Entity) -> bool {
    get::<GameState>(world, in_match).phase == Phase::Finished || has_diverged(world, in_match)
}

fn has_diverged(world: &World, in_match: Entity) -> bool {
    let is_flung = |&robot: &Entity| get::<RobotBody>(world, robot).velocity.norm() > FLUNG;
    get::<Physics>(world, in_match).has_diverged() || get::<Members>(world, in_match).robots().iter().any(is_flung)
}

fn get<C: Component>(world: &World, entity: Entity) -> &C {
    world.get(entity).unwrap_or_else(|| missing::<C>(entity))
}

fn missing<C>(entity: Entity) -> ! {
    panic!("{entity} has no {}", std::any::type_name::<C>())
}
