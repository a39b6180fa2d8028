//! A bot that says by radio how near the ball it is, and shoots unless a team-mate is nearer. It is in the menu, and:
//! `cargo run --release --example custom_bot -- sim --home shy --away idle`

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

/// Counts the ticks since a team-mate was nearer, so that one lost packet changes nothing.
#[derive(Component, Clone, Default)]
#[require(PoseBelief, Sketch)]
struct Shy(u32);

fn decide(
    mut robots: Query<(&mut Shy, &mut Intent, &mut Radio, &mut Sketch, &PoseBelief, &BallBelief, &RobotId, &InMatch)>,
    matches: Query<(&Match, &GameState, &Clock)>,
) -> Result {
    for (mut shy, mut intent, mut radio, mut sketch, pose, ball, id, in_match) in &mut robots {
        let (setup, game, clock) = matches.get(in_match.0)?;
        let range = ball.0.map_or(u8::MAX, |ball| (ball.position.length() * 20.0) as u8);
        radio.outbox.extend(clock.every(0.1).then(|| vec![b'R', range]));
        let is_beaten = radio.inbox.iter().any(|packet| matches!(*packet.bytes, [b'R', theirs] if theirs < range));
        shy.0 = if is_beaten { 0 } else { shy.0 + 1 };
        let goal = Xy::new(game.far_goal(id.team).sign() * setup.league.pitch.length / 2.0, 0.2);
        let [from, to] = [ball.0.map_or(Xy::ZERO, |it| it.position), pose.estimate.ground_to_pitch.inverse() * goal];
        let shoot = (shy.0 > 50).then_some(Shoot { direction: (to - from).angle(), power: 1.0 });
        *intent = Intent { shoot, look: Some(Look::Ball), ..default() };
        *sketch = Sketch { lines: vec![[from, to]], note: shoot.map_or("Yours", |_| "Mine").into(), ..default() };
    }
    Ok(())
}

/// Adds the bot to an app.
pub fn plugin(app: &mut App) {
    app.register_bot::<Shy>("shy").add_systems(Tick, decide.in_set(Stage::Decide));
}

fn main() -> std::process::ExitCode {
    command_line(plugin)
}
