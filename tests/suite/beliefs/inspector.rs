//! Clicks and drags, with no renderer.

use bevy::camera::{CameraProjection, RenderTargetInfo};
use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_robosoccer::model::frame::Pitch;
use bevy_robosoccer::prelude::*;
use bevy_robosoccer::world::{BallBody, RobotBody};

use crate::lone::settings;
use crate::view::{game, run, y_up};

#[test]
fn a_click_inspects_a_robot_and_a_drag_has_the_referee_move_it_or_the_ball_even_when_paused() {
    let (mut app, stand) = (game(16), Transform::from_xyz(3.0, 0.0, 1.0).with_rotation(Quat::from_rotation_y(0.7)));
    let in_match = app.world_mut().spawn((Match::new(settings([-1.0, 0.5, 0.0], [1.0, 0.0])).unwrap(), stand)).id();
    let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
    let (mut camera, eye) =
        (Camera::default(), Transform::from_xyz(3.0, 6.0, 5.0).looking_at(stand.translation, Vec3::Y));
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: UVec2::splat(1000), scale_factor: 1.0 });
    camera.computed.clip_from_view = PerspectiveProjection::default().get_clip_from_view();
    app.world_mut().spawn((Camera3d::default(), camera.clone(), eye));
    run(&mut app, 5);
    app.world_mut().get_mut::<Pace>(in_match).unwrap().paused = true;
    let members = app.world().get::<Members>(in_match).unwrap();
    let (robot, ball) = (members.robots()[0], members.ball());

    let drag = |app: &mut App, path: [Xy<Pitch>; 2], height: f32| {
        for (place, state) in path.into_iter().zip([ButtonState::Pressed, ButtonState::Released]) {
            let position = camera.world_to_viewport(&eye.into(), stand * y_up(place.at_height(height))).unwrap();
            let button = MouseButtonInput { button: MouseButton::Left, state, window };
            app.world_mut().write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
            app.world_mut().write_message(WindowEvent::from(button));
        }
        run(app, 2);
    };
    drag(&mut app, [Xy::new(0.0, -1.0); 2], 0.0);
    assert_eq!(app.world().resource::<Inspected>().robot, None);
    drag(&mut app, [Xy::new(-1.0, 0.5); 2], 0.1);
    assert_eq!(app.world().resource::<Inspected>().robot, Some(robot));

    drag(&mut app, [Xy::new(-1.0, 0.5), Xy::new(0.5, -1.0)], 0.0);
    drag(&mut app, [Xy::new(1.0, 0.0), Xy::new(2.0, 1.0)], 0.0);
    assert!(
        app.world().get::<RobotBody>(robot).unwrap().now.ground_to_pitch().position.distance(Xy::new(0.5, -1.0)) < 0.02
    );
    assert!(app.world().get::<BallBody>(ball).unwrap().now.position.xy().distance(Xy::new(2.0, 1.0)) < 0.02);
}
