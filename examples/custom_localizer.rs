//! Red finds its place by a localizer of your own, and plays on with the built-in eyes, tactics and legs.
//! The wire ghost is where red 2 believes that it is.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_robosoccer::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, RoboSoccerPlugins, plugin))
        .add_systems(Startup, spawn_match)
        .add_observer(inspect_red_two)
        .run()
}

/// Lets a team name the localizer.
pub fn plugin(app: &mut App) {
    app.register_localizer("fit", |map, _random| Box::new(Fit { map, marks: default() }));
}

/// Remembers where each landmark lies from the robot, and lays that memory over the map by least squares.
#[derive(Clone)]
struct Fit {
    map: Map,
    marks: BTreeMap<usize, Mark>,
}

#[derive(Clone, Copy)]
struct Mark {
    seen: Xy<frame::Ground>,
    place: Xy<frame::Pitch>,
    weight: f32,
}

impl Localizer for Fit {
    fn update(&mut self, evidence: &Evidence) -> PoseEstimate {
        // Odometry drifts, so a memory fades.
        self.marks.retain(|_, mark| {
            (mark.seen, mark.weight) = (evidence.movement.step.inverse() * mark.seen, 0.9 * mark.weight);
            mark.weight > 1e-6
        });
        for &sighting in &evidence.sightings {
            if let Sighting::Landmark { kind, at, .. } = sighting
                && let Some(place) = self.map.unique(kind)
            {
                let mark = self.marks.entry(kind).or_insert(Mark { seen: at, place, weight: 0.0 });
                let weight = 1.0 / (1.0 + at.dot(at));
                mark.weight += weight;
                mark.seen += (at - mark.seen) * (weight / mark.weight);
            }
        }
        if self.marks.len() < 2 {
            return PoseEstimate { spread: 2.0, heading_spread: 2.0, ..default() };
        }
        let (seen, place) = (self.mean(|mark| mark.seen), self.mean(|mark| mark.place));
        let turn =
            self.mean(|mark| (mark.place - place).turned(-(mark.seen - seen).angle()) * mark.seen.distance(seen));
        let rotation = Pose2::new(Xy::ZERO, turn.angle());
        let ground_to_pitch = Pose2::new(place - rotation * seen, turn.angle());
        PoseEstimate { ground_to_pitch, spread: 0.15, heading_spread: 0.1 }
    }

    fn forget(&mut self) {
        self.marks.clear();
    }
}

impl Fit {
    fn mean<F: Copy>(&self, of: impl Fn(&Mark) -> Xy<F>) -> Xy<F> {
        let total: f32 = self.marks.values().map(|mark| mark.weight).sum();
        self.marks.values().fold(Xy::ZERO, |sum, mark| sum + of(mark) * (mark.weight / total))
    }
}

fn spawn_match(mut commands: Commands) -> Result {
    let mut settings = MatchSettings::default();
    settings.home.localizer = "fit".into();
    commands.spawn((Match::new(settings)?, Venue));
    Ok(())
}

fn inspect_red_two(added: On<Add<RobotId>>, ids: Query<&RobotId>, mut inspected: ResMut<Inspected>) {
    if ids.get(added.entity) == Ok(&RobotId { team: Team::Home, number: 2 }) {
        inspected.robot = Some(added.entity);
    }
}
