//! Shows a match as one robot believes it to be. Frese et al. (section 5.4) propose this test of a vision system:
//! whether a person can play from its output alone.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use robosoccer_core::{InMatch, Match, Members, PoseBelief, RobotId, WorldModel};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::convert::point;
use crate::robot::Rig;
use crate::{Featured, Figure, Inspected, Marker, PoseFigures};

/// How fast a figure closes on its believed place, per second. Beliefs jump from frame to frame.
const GLIDE: f32 = 14.0;

pub fn plugin(app: &mut App) {
    Featured::require(app);
    app.init_resource::<RobotsEyes>().init_resource::<Inspected>();
    app.add_systems(PostUpdate, imagine.in_set(PoseFigures).after(crate::robot::PoseRobots).after(crate::ball::pose));
}

/// While this is on, the ball and the robots are drawn where the marked robot believes that they are, and not at all
/// if it does not know. With no [`Marker`], it is the [`Inspected`] robot, or else an outfield one.
/// Its bot must keep a map.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct RobotsEyes(pub bool);

fn imagine(
    (time, eyes, inspected): (Res<Time<Real>>, Res<RobotsEyes>, Res<Inspected>),
    (featured, markers): (Res<Featured>, Query<&Marker>),
    (minds, ids): (Query<(&PoseBelief, &WorldModel, &InMatch)>, Query<(Entity, &RobotId)>),
    matches: Query<(&Match, &Members)>,
    mut figures: Query<(Entity, &Figure, &mut Visibility, Option<&Rig>)>,
    mut transforms: Query<&mut Transform>,
    mut shown: Local<EntityHashMap<Vec2>>,
) {
    let seer = markers.iter().find_map(|marker| marker.0).or(inspected.robot);
    let outfield =
        || matches.get(featured.0?).ok()?.1.robots().iter().copied().filter(|&robot| minds.contains(robot)).nth(1);
    let seer = seer.or_else(outfield).filter(|_| eyes.0);
    let mind = seer.and_then(|seer| {
        let (pose, world, in_match) = minds.get(seer).ok()?;
        Some((seer, pose.estimate.ground_to_pitch, world, matches.get(in_match.0).ok()?))
    });
    let Some((seer, own_pose, world, (setup, members))) = mind else {
        for (_, _, mut visibility, _) in figures.iter_mut().filter(|(_, figure, ..)| shown.contains_key(&figure.0)) {
            *visibility = Visibility::Inherited;
        }
        return shown.clear();
    };
    let robots: Vec<_> = ids.iter_many(members.robots()).matched().map(|(robot, &id)| (robot, id)).collect();
    let mut places = cast(seer, world, robots, &shown);
    places.insert(seer, own_pose.position);
    places.extend(world.known_ball().map(|ball| (members.ball(), ball.position)));
    let (ball, share) = (world.ball.unwrap_or_default().position, 1.0 - (-GLIDE * time.delta_secs()).exp());
    for (entity, &Figure(thing), mut visibility, rig) in &mut figures {
        let Some(mut transform) =
            transforms.get_mut(entity).ok().filter(|_| members.iter().any(|member| member == thing))
        else {
            continue;
        };
        let place = places.get(&thing).copied().map(point);
        let at = shown.entry(thing).or_insert(place.unwrap_or_default());
        *at = at.lerp(place.unwrap_or(*at), if *visibility == Visibility::Hidden { 1.0 } else { share });
        visibility.set_if_neq(if place.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        match rig {
            None => *transform = Transform::from_translation(at.extend(setup.league.ball.radius)),
            // It feels its own joints and tilt.
            Some(_) if thing == seer => {
                let heading = (transform.rotation * Vec3::X).xy().to_angle();
                transform.rotate_z(own_pose.heading - heading);
                transform.translation = at.extend(transform.translation.z);
            }
            // It knows neither the heading nor the joints of another, so that one stands and faces the ball.
            Some(rig) => {
                *transform = Transform::from_translation(at.extend(setup.robot.standing().position().z))
                    .with_rotation(Quat::from_rotation_z((point(ball) - *at).to_angle()));
                for (link, pose) in rig.poses(&setup.robot, setup.robot.rest()) {
                    transforms.get_mut(link).map(|mut transform| *transform = pose).ok();
                }
            }
        }
    }
}

/// Gives each robot that is believed in a figure to play it: its own if its number is known, or else the nearest.
fn cast(
    seer: Entity,
    world: &WorldModel,
    mut free: Vec<(Entity, RobotId)>,
    shown: &EntityHashMap<Vec2>,
) -> EntityHashMap<Xy<Pitch>> {
    let Some((_, own)) = free.extract_if(.., |(robot, _)| *robot == seer).next() else { return default() };
    let mates = world.mates.iter().map(|mate| (own.team, mate.number, mate.place.position));
    let opponents = world.opponents.iter().map(|opponent| (own.team.opponent(), None, opponent.position));
    let parts = mates.chain(opponents).filter_map(|(team, number, place)| {
        let gap = |robot| shown.get(&robot).map_or(f32::MAX, |at: &Vec2| at.distance(point(place)));
        let fits = |id: RobotId| id.team == team && number.is_none_or(|number| number == id.number);
        let best = (0..free.len()).filter(|&index| fits(free[index].1));
        let best = best.min_by(|&one, &other| gap(free[one].0).total_cmp(&gap(free[other].0)))?;
        Some((free.remove(best).0, place))
    });
    parts.collect()
}
