//! Plays a bot of your own against `idle` with no window: one match stepped by hand, and then a batch.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::BallBody;

/// Kicks the ball whichever way it is facing.
#[derive(Component, Clone, Default)]
struct Hoofer;

fn hoof(mut robots: Query<&mut Intent, With<Hoofer>>) {
    for mut intent in &mut robots {
        *intent =
            Intent { look: Some(Look::Ball), shoot: Some(Shoot { direction: 0.0, power: 1.0 }), ..Intent::default() };
    }
}

fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins(SimulationPlugins).register_bot::<Hoofer>("hoofer").add_systems(Tick, hoof.in_set(Stage::Decide));
    app
}

fn main() -> Result<(), InputError> {
    let mut settings = MatchSettings { half: Some(30.0), size: Some(2), ..MatchSettings::default() };
    settings.home.bot = "hoofer".into();
    settings.away.bot = "idle".into();
    let setup = Match::new(settings)?;

    let mut simulation = Simulation::in_app(new_app(), setup.clone())?;
    simulation.run_for(15.0);
    let ball = simulation.get::<BallBody>(simulation.ball()).now.position;
    println!("After 15 s the ball is at ({:.2}, {:.2}).", ball.x, ball.y);

    let (matches, jobs) = (4, 2);
    Batch::new(setup, matches, jobs)?.run(new_app, |outcome| {
        println!("{outcome}");
        Ok(())
    })
}
