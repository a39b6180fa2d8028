//! The two schedules of a match, and the one place that orders their stages.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use crate::{
    Ball, BallBelief, Clock, Conditions, InMatch, Intent, Match, Members, MotorRequest, Odometry, Penalty, Percepts,
    Radio, Readings, Registry, SkillReport,
};

pub(crate) fn plugin(app: &mut App) {
    for label in [SetUp.intern(), Tick.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
            for &[earlier, later] in Stage::ALL.array_windows() {
                schedule.configure_sets(earlier.before(later));
            }
        });
    }
    app.add_systems(Tick, advance_clocks.before(Stage::Sense));
}

/// Runs once for each new match, with every other match hidden. Each stage adds its own components here.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetUp;

/// One step of match time. Matches that sit it out are hidden from its queries.
///
/// So that a match can be restored and replayed, its systems keep state only in cloneable components,
/// never read `Time`, and never depend on entity ids or the order of a query.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The stages of [`Tick`] and [`SetUp`], in order. Each reads what those before it wrote.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The truth becomes [`Readings`], and a [`CameraImage`](crate::CameraImage) for a robot that sees by pixels.
    Sense,
    /// Camera frames become [`Percepts`].
    Perceive,
    /// Packets cross from one [`Radio`] to the others.
    Listen,
    /// Robots work out how they have moved, and where they are: [`Odometry`] and [`PoseBelief`](crate::PoseBelief).
    Localize,
    /// They work out where all else is: [`BallBelief`] and [`WorldModel`](crate::WorldModel).
    Fuse,
    /// Those with tactics work out how afraid the team is, and where each robot belongs.
    Plan,
    /// Bots write an [`Intent`].
    Decide,
    /// People overwrite the [`Intent`] of the robots that they drive.
    Drive,
    /// Skills turn it into a [`MotorRequest`] and a [`SkillReport`].
    Move,
    /// Motors and contacts move the bodies.
    Physics,
    /// The referee judges, updates the [`GameState`](crate::GameState), and places things.
    Referee,
    /// The tick is over, and can be written down.
    Record,
}

impl Stage {
    /// Every stage, in the order in which they run.
    pub const ALL: [Self; 12] = {
        use Stage::*;
        [Sense, Perceive, Listen, Localize, Fuse, Plan, Decide, Drive, Move, Physics, Referee, Record]
    };
}

fn advance_clocks(mut clocks: Query<&mut Clock>) {
    clocks.iter_mut().for_each(|mut clock| clock.advance());
}

/// Gives each new [`Match`] its ball and robots. One that names an unknown bot or localizer is reported and despawned.
pub fn set_up_new_matches(world: &mut World, new: &mut QueryState<(Entity, &Match), Without<Clock>>) {
    let new: Vec<_> = new.iter(world).map(|(entity, setup)| (entity, setup.clone())).collect();
    for (entity, setup) in new {
        let registry = world.resource::<Registry>().clone();
        if let Err(error) = registry.check(&setup.settings) {
            log::error!("the match can't start: {error}");
            world.despawn(entity);
            continue;
        }
        world.entity_mut(entity).insert((
            Clock::new(setup.tick()),
            setup.first_state(),
            Conditions::new(&setup.settings),
        ));
        world.spawn((Ball, Name::new("ball"), InMatch(entity)));
        for id in setup.roster() {
            let senses = (Readings::at_rest(&setup.robot), Percepts::default(), Radio::default(), Penalty::default());
            let mind = (Odometry::default(), BallBelief::default(), Intent::default(), SkillReport::default());
            let mut robot = world.spawn((
                id,
                Name::new(id.to_string()),
                InMatch(entity),
                senses,
                mind,
                MotorRequest::holding(setup.robot.rest()),
            ));
            registry.give_bot(&setup.settings.team(id.team).bot, &mut robot);
        }
        only(world, &[entity], |world| world.run_schedule(SetUp));
    }
}

/// Runs `ticks` ticks of these matches, which have been set up, and of no others.
pub fn run_ticks(world: &mut World, matches: &[Entity], ticks: u64) {
    let mut due = 0..ticks;
    run_ticks_while(world, matches, |_| due.next().is_some());
}

/// The same, for as long as `goes_on` holds before a tick. It costs less than a call of [`run_ticks`] for each.
pub fn run_ticks_while(world: &mut World, matches: &[Entity], mut goes_on: impl FnMut(&World) -> bool) {
    only(world, matches, |world| {
        world.schedule_scope(Tick, |world, schedule| {
            while goes_on(world) {
                schedule.run(world);
            }
        });
    });
}

fn only(world: &mut World, matches: &[Entity], run: impl FnOnce(&mut World)) {
    let hidden = world.run_system_cached_with(others, matches).expect("its parameters always exist");
    for &entity in &hidden {
        world.entity_mut(entity).insert(Disabled);
    }
    run(world);
    for &entity in &hidden {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove::<Disabled>();
        }
    }
}

fn others(InRef(shown): InRef<[Entity]>, matches: Query<(Entity, Option<&Members>), With<Match>>) -> Vec<Entity> {
    let others = matches.iter().filter(|(entity, _)| !shown.contains(entity));
    others.flat_map(|(entity, members)| members.into_iter().flat_map(Members::iter).chain([entity])).collect()
}
