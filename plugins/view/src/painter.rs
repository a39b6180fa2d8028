//! The few materials that everything shares.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

const PILE_PIXELS: u32 = 256;

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, mix.run_if(resource_exists::<Assets<StandardMaterial>>));
}

/// A mesh with its material. Clones share both.
pub type Model = (Mesh3d, MeshMaterial3d<StandardMaterial>);

#[derive(Clone, Copy)]
pub enum Finish {
    Gloss,
    Matt,
    Carpet,
    /// As see-through as its colours' alpha says.
    Sheer,
    /// The same in light and in shade.
    Glow,
}

/// One material for each [`Finish`]. An app that can't draw has none.
#[derive(Resource)]
pub struct Finishes([Handle<StandardMaterial>; 5]);

#[derive(SystemParam)]
pub struct Painter<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    finishes: Res<'w, Finishes>,
}

impl Painter<'_> {
    pub fn model(&mut self, finish: Finish, mesh: Mesh) -> Model {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.finishes.0[finish as usize].clone()))
    }

    /// Swaps the mesh of a model that is on show.
    pub fn reshape(&mut self, shown: &Mesh3d, mesh: Mesh) {
        self.meshes.insert(shown, mesh).expect("its handle keeps it alive");
    }
}

fn mix(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>, mut images: ResMut<Assets<Image>>) {
    let matt = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..default() };
    let finishes = [
        StandardMaterial { perceptual_roughness: 0.3, ..default() },
        matt.clone(),
        StandardMaterial { base_color_texture: Some(images.add(pile())), ..matt.clone() },
        StandardMaterial { alpha_mode: AlphaMode::Blend, ..matt },
        StandardMaterial { unlit: true, ..default() },
    ];
    commands.insert_resource(Finishes(finishes.map(|material| materials.add(material))));
}

/// A number from 0 to 1 that looks unrelated to its neighbours', and is the same on every run.
pub fn scatter(index: u32) -> f32 {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1);
    stir(stir(stir(index))) as f32 / u32::MAX as f32
}

/// The carpet's grain. Each smaller copy is fainter, so that far carpet does not shimmer.
fn pile() -> Image {
    let levels = PILE_PIXELS.ilog2() + 1;
    let shades = (0..levels).flat_map(|level| {
        let contrast = 60.0 * 0.6f32.powi(level as i32);
        (0..(PILE_PIXELS >> level).pow(2)).map(move |pixel| (225.0 + contrast * (scatter(pixel) - 0.5)) as u8)
    });
    let size = Extent3d { width: PILE_PIXELS, height: PILE_PIXELS, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    image.data = Some(shades.flat_map(|shade| [shade, shade, shade, u8::MAX]).collect());
    image.texture_descriptor.mip_level_count = levels;
    let repeat = ImageAddressMode::Repeat;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: repeat,
        address_mode_v: repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
