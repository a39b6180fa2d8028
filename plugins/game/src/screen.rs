//! The window: the scene is drawn to an image, whose resolution can give way, and the panels over it stay sharp.

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::window::{PrimaryWindow, WindowMode};
use bevy_egui::egui::{self, Color32};
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPostUpdateSet, EguiTextureHandle, PrimaryEguiContext};
use leafwing_input_manager::prelude::*;
use robosoccer_input::ViewerAction;
use robosoccer_sound::Loudness;
use robosoccer_view::{Detail, MatchCamera, Quality};

use crate::settings::{Graphics, Settings};

/// A frame that takes longer than this slows the match, so that it can still be played.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

pub fn plugin(app: &mut App) {
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() });
    // Otherwise a new glyph can reach the renderer a frame after the text that needs it.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(
        Startup,
        (set_up, spawn_cameras.run_if(resource_exists::<Assets<Image>>.and_then(any_with_component::<PrimaryWindow>))),
    );
    app.add_systems(
        Update,
        (apply_settings.run_if(resource_changed::<Settings>), fit.run_if(resource_exists::<Canvas>)),
    );
}

/// The image that the scene is drawn to.
#[derive(Resource)]
pub struct Canvas(Handle<Image>);

fn set_up(mut commands: Commands, mut time: ResMut<Time<Virtual>>) {
    time.set_max_delta(LONGEST_FRAME);
    // The menu has Escape, Start and playing again.
    let mut map = ViewerAction::default_map();
    map.clear_action(&ViewerAction::Pause);
    map.clear_action(&ViewerAction::Rematch);
    let map: InputMap<_> = map.with(ViewerAction::Pause, KeyCode::KeyP);
    commands.spawn((Name::new("viewer"), map));
}

fn spawn_cameras(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let canvas = images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
    commands.spawn((MatchCamera::lit(&mut images), RenderTarget::from(canvas.clone())));
    let camera = Camera { order: 1, ..default() };
    commands.spawn((
        Name::new("panels"),
        Camera2d,
        camera,
        Msaa::Off,
        Tonemapping::None,
        RenderLayers::none(),
        PrimaryEguiContext,
    ));
    commands.insert_resource(Canvas(canvas));
}

fn apply_settings(
    settings: Res<Settings>,
    (mut loudness, mut quality): (ResMut<Loudness>, ResMut<Quality>),
    mut windows: Query<&mut Window, With<PrimaryWindow>>,
) {
    loudness.0 = settings.volume as f32 / 100.0;
    *quality = match settings.graphics {
        Graphics::Automatic => Quality { automatic: true, ..*quality },
        Graphics::High => Quality { automatic: false, detail: Detail::Full },
        Graphics::Low => Quality { automatic: false, detail: Detail::Coarse },
    };
    for mut window in &mut windows {
        window.mode = if settings.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

fn fit(
    (canvas, quality): (Res<Canvas>, Res<Quality>),
    mut images: ResMut<Assets<Image>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut target: Single<&mut RenderTarget, With<MatchCamera>>,
) {
    let share = quality.detail.resolution();
    let size = (window.physical_size().as_vec2() * share).round().as_uvec2().max(UVec2::ONE);
    // With this scale, a place on the image has the same logical coordinates as in the window.
    let wanted = ImageRenderTarget { handle: canvas.0.clone(), scale_factor: window.scale_factor() * share };
    let is_scaled = matches!(&**target, RenderTarget::Image(now) if now.scale_factor == wanted.scale_factor);
    if is_scaled && images.get(&canvas.0).is_some_and(|image| image.size() == size) {
        return;
    }
    if let Some(mut image) = images.get_mut(&canvas.0) {
        image.data = None;
        image.copy_on_resize = false;
        image.resize(Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 });
    }
    **target = RenderTarget::Image(wanted);
}

pub fn show(mut contexts: EguiContexts, canvas: Res<Canvas>) -> Result {
    let texture = contexts.add_image(EguiTextureHandle::Weak(canvas.0.id()));
    let (context, whole) = (contexts.ctx_mut()?, egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)));
    context.layer_painter(egui::LayerId::background()).image(texture, context.viewport_rect(), whole, Color32::WHITE);
    Ok(())
}
