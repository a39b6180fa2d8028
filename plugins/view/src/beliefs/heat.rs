//! The fused evidence about the ball, as a heat map on the carpet.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use robosoccer_core::InMatch;
use robosoccer_fusion::{Masses, Modeller, Region, Subset};
use robosoccer_model::Xy;

use super::Inspected;
use crate::painter::{Finish, Finishes, Painter};
use crate::pitch_to_match;
use crate::solids::{join, painted};

/// Just above the lines.
const HEIGHT: f32 = 0.003;
const COLD: Color = Color::srgba(0.35, 0.1, 0.9, 0.45);
const HOT: Color = Color::srgba(1.0, 0.95, 0.2, 0.8);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, redraw.run_if(resource_exists::<Finishes>).before(TransformSystems::Propagate));
}

#[derive(Component)]
#[require(Transform = pitch_to_match(), NotShadowCaster, Name::new("heat map"))]
struct HeatMap;

fn redraw(
    mut commands: Commands,
    mut painter: Painter,
    inspected: Res<Inspected>,
    robots: Query<(&Modeller, &InMatch)>,
    maps: Query<(Entity, &Mesh3d, &ChildOf), With<HeatMap>>,
) {
    let robot = inspected.robot.and_then(|robot| robots.get(robot).ok());
    let wanted = robot.and_then(|(modeller, in_match)| Some((mesh(modeller.ball_evidence())?, in_match.0)));
    match (wanted, maps.iter().next()) {
        (Some((mesh, in_match)), Some((_, shown, child_of))) if child_of.parent() == in_match => {
            painter.reshape(shown, mesh)
        }
        (_, Some((map, ..))) => commands.entity(map).despawn(),
        (Some((mesh, in_match)), None) => {
            commands.spawn((HeatMap, painter.model(Finish::Sheer, mesh), ChildOf(in_match)));
        }
        (None, None) => {}
    }
}

/// The regions' edges cut the carpet into cells, within each of which every place is as plausible as any other.
fn mesh(evidence: &Masses<Region>) -> Option<Mesh> {
    let regions = || evidence.focal().iter().map(|(region, _)| region).filter(|&&region| region != Region::FRAME);
    let [xs, ys] = [|region: &Region| [region.low.x, region.high.x], |region: &Region| [region.low.y, region.high.y]]
        .map(|ends| {
            let mut edges: Vec<_> = regions().flat_map(ends).collect();
            edges.sort_by(f32::total_cmp);
            edges.dedup();
            edges
        });
    let mut cells = Vec::new();
    for (&[left, right], &[near, far]) in xs.array_windows().flat_map(|xs| ys.array_windows().map(move |ys| (xs, ys))) {
        let middle = Xy::new(left + right, near + far) / 2.0;
        let support = evidence.plausibility(&Region::square(middle, 0.0)) - evidence.mass(&Region::FRAME);
        if support > 0.0 {
            let cell = painted(COLD.mix(&HOT, support.sqrt()), Rectangle::new(right - left, far - near));
            cells.push(cell.translated_by(Vec3::new(middle.x, middle.y, HEIGHT)));
        }
    }
    (!cells.is_empty()).then(|| join(cells))
}
