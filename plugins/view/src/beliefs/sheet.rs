//! A coloured sheet over the carpet, for whichever layer is shown.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use robosoccer_core::{GameState, InMatch, Match, RobotId};
use robosoccer_fusion::Modeller;
use robosoccer_tactics::Emotion;

use super::{Inspected, Layer, heat, tactics};
use crate::painter::{Finish, Finishes, Painter};
use crate::pitch_to_match;

/// Just above the lines.
pub const HEIGHT: f32 = 0.003;
pub const COLD: Color = Color::srgba(0.35, 0.1, 0.9, 0.45);
pub const HOT: Color = Color::srgba(1.0, 0.95, 0.2, 0.8);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, redraw.run_if(resource_exists::<Finishes>).before(TransformSystems::Propagate));
}

#[derive(Component)]
#[require(Transform = pitch_to_match(), NotShadowCaster, Name::new("heat map"))]
struct Sheet;

fn redraw(
    mut commands: Commands,
    mut painter: Painter,
    inspected: Res<Inspected>,
    robots: Query<(&RobotId, &InMatch, Option<&Modeller>, Option<&Emotion>)>,
    matches: Query<(&Match, &GameState)>,
    sheets: Query<(Entity, &Mesh3d, &ChildOf), With<Sheet>>,
) {
    let robot = inspected.robot.and_then(|robot| robots.get(robot).ok());
    let wanted = robot.and_then(|(id, in_match, modeller, emotion)| {
        let (setup, game) = matches.get(in_match.0).ok()?;
        let mesh = match inspected.layer {
            Layer::Beliefs => heat::mesh(modeller?.ball_evidence())?,
            Layer::Tactics => tactics::surface(setup, game, id.team, emotion?.fear),
        };
        Some((mesh, in_match.0))
    });
    match (wanted, sheets.iter().next()) {
        (Some((mesh, in_match)), Some((_, shown, child_of))) if child_of.parent() == in_match => {
            painter.reshape(shown, mesh)
        }
        (_, Some((sheet, ..))) => commands.entity(sheet).despawn(),
        (Some((mesh, in_match)), None) => {
            commands.spawn((Sheet, painter.model(Finish::Sheer, mesh), ChildOf(in_match)));
        }
        (None, None) => {}
    }
}
