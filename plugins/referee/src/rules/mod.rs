//! The built-in rules.

mod ball_out;
mod charging;
mod crowding;
mod goal;
mod holding;
mod illegal_defender;
mod kick_off;
mod offside;
mod pick_up;
mod pushing;
mod restart;
mod stuck;
mod warning;

use bevy_app::App;

use crate::AddRule;

/// The goal comes first: the kick-off rule may overrule it, and either voids the call that the ball is out.
/// Warnings come last, to hold back the fouls of the others.
pub(crate) fn plugin(app: &mut App) {
    app.add_rule::<goal::Goal>()
        .add_rule::<kick_off::KickOff>()
        .add_rule::<restart::Restarts>()
        .add_rule::<offside::Offside>()
        .add_rule::<charging::Charging>()
        .add_rule::<ball_out::BallOut>()
        .add_rule::<holding::Holding>()
        .add_rule::<illegal_defender::IllegalDefender>()
        .add_rule::<pushing::Pushing>()
        .add_rule::<crowding::CrowdedArea>()
        .add_rule::<crowding::CrowdedBall>()
        .add_rule::<stuck::Stuck>()
        .add_rule::<pick_up::PickUp>()
        .add_rule::<warning::Warnings>();
}
