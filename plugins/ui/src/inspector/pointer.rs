//! Clicks on robots, and drags of robots and the ball.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use leafwing_input_manager::plugin::InputManagerSystem;
use robosoccer_core::{InMatch, Match, Members, Pace, RobotId, run_ticks};
use robosoccer_input::Captured;
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Pose2, Xy};
use robosoccer_referee::{Call, Requests};
use robosoccer_view::{Featured, Figure, Inspected, SceneCamera, pitch_to_match};
use robosoccer_world::RobotBody;

use crate::Panels;

/// A press that moves this many pixels is a drag.
const DRAG: f32 = 8.0;
/// The ball is easier to hit than it looks, by this factor.
const BALL_HALO: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Captured>().init_resource::<Hand>().add_message::<WindowEvent>();
    let systems = (aim, follow).chain().after(InputSystems).before(InputManagerSystem::ManualControl);
    app.add_systems(PreUpdate, systems);
}

/// The pointer, and what it has hold of.
#[derive(Resource, Default)]
struct Hand {
    cursor: Option<Vec2>,
    /// What the button went down on, and where on the screen.
    held: Option<(Entity, Vec2)>,
    /// What happened this frame, in order, each with its ray in the pitch's frame.
    moves: Vec<(Option<bool>, Vec2, Ray3d)>,
}

/// Goes through the window's events in order, since a slow frame can hold a whole drag.
fn aim(
    mut hand: ResMut<Hand>,
    mut events: MessageReader<WindowEvent>,
    window: Option<Single<Entity, With<PrimaryWindow>>>,
    camera: SceneCamera,
    featured: Res<Featured>,
    matches: Query<&GlobalTransform, With<Match>>,
) {
    let ray = |cursor| {
        let ((camera, transform), pitch) =
            (camera.get()?, matches.get(featured.0?).ok()?.mul_transform(pitch_to_match()));
        let (ray, to_pitch) = (camera.viewport_to_world(transform, cursor).ok()?, pitch.affine().inverse());
        Some(Ray3d::new(
            to_pitch.transform_point3(ray.origin),
            Dir3::new(to_pitch.transform_vector3(*ray.direction)).ok()?,
        ))
    };
    let window = window.map(|window| *window);
    for event in events.read() {
        let pressed = match event {
            WindowEvent::CursorMoved(moved) if Some(moved.window) == window => {
                hand.cursor = Some(moved.position);
                None
            }
            WindowEvent::MouseButtonInput(input)
                if Some(input.window) == window && input.button == MouseButton::Left =>
            {
                Some(input.state.is_pressed())
            }
            _ => continue,
        };
        let aimed = hand.cursor.and_then(|cursor| Some((pressed, cursor, ray(cursor)?)));
        hand.moves.extend(aimed);
    }
}

fn follow(
    mut commands: Commands,
    mut hand: ResMut<Hand>,
    (mut inspected, mut captured, featured): (ResMut<Inspected>, ResMut<Captured>, Res<Featured>),
    matches: Query<(&Match, &Members)>,
    figures: Query<(&Figure, &Transform)>,
    panels: Res<Panels>,
) {
    let moves = std::mem::take(&mut hand.moves);
    let Some((setup, members)) = featured.0.and_then(|entity| matches.get(entity).ok()) else { return };
    let under = |ray: Ray3d| {
        let gaps = figures.iter().filter(|(figure, _)| members.iter().any(|member| member == figure.0)).map(
            |(figure, transform)| {
                let size =
                    if figure.0 == members.ball() { BALL_HALO * setup.league.ball.radius } else { setup.robot.reach() };
                (figure.0, (transform.translation - ray.origin).reject_from(*ray.direction).length() / size)
            },
        );
        gaps.filter(|&(_, gap)| gap < 1.0).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(thing, _)| thing)
    };
    for (pressed, cursor, ray) in moves {
        match (pressed, hand.held) {
            (Some(true), _) if !captured.has_pointer() => hand.held = under(ray).map(|thing| (thing, cursor)),
            (None, Some((thing, from)))
                if inspected.dragged.is_some() || panels.tools && cursor.distance(from) > DRAG =>
            {
                let spot = ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Z));
                inspected.dragged = spot.map(|spot| (thing, Xy::new(spot.x, spot.y))).or(inspected.dragged);
            }
            (Some(false), Some((thing, _))) => {
                hand.held = None;
                match inspected.dragged.take() {
                    Some((_, spot)) => commands.queue(move |world: &mut World| _ = put_down(world, thing, spot)),
                    None if thing != members.ball() => inspected.robot = Some(thing),
                    None => {}
                }
            }
            _ => {}
        }
    }
    // A drag must not swing the free camera too.
    captured.pointer |= hand.held.is_some();
}

fn put_down(world: &mut World, thing: Entity, spot: Xy<Pitch>) -> Option<()> {
    let thing = world.get_entity(thing).ok()?;
    let in_match = thing.get::<InMatch>()?.0;
    let call = match thing.get::<RobotId>().zip(thing.get::<RobotBody>()) {
        Some((&id, body)) => Call::PlaceRobot(id, Pose2::new(spot, body.now.ground_to_pitch().heading)),
        None => Call::PlaceBall(spot),
    };
    world.get_mut::<Requests>(in_match)?.0.push(call);
    // The referee acts only in a tick.
    world.get::<Pace>(in_match)?.paused.then(|| run_ticks(world, &[in_match], 1))
}
