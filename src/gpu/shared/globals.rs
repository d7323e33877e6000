//! Group 0 of every pass: the picture's size, the look, the profile table and the background.

use super::{
    profile::{self, PROFILE_ENTRIES},
    relief, tiles,
};
use crate::{
    Frame,
    gpu::{context::GpuContext, program::GLOBALS},
    look::{self, MAX_LIGHTS},
    shader_struct::shader_struct,
};
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{RgbaImage, imageops};
use std::sync::Arc;

shader_struct! {
    /// See `shaders/common/globals.wgsl`.
    struct Light {
        direction: Vec3,
        size: f32,
        color: Vec3,
        _padding: f32,
    }
}

shader_struct! {
    /// See `shaders/common/globals.wgsl`.
    struct Globals {
        size: Vec2,
        uv_per_pixel: Vec2,
        extent: Vec2,
        inverse_extent: Vec2,
        cell: Vec2,
        picture_crop: Vec2,
        background_top: Vec4,
        background_bottom: Vec4,
        pixel: f32,
        tile: f32,
        inflate: f32,
        softness: f32,
        profile_scale: f32,
        glow: f32,
        coarseness: f32,
        marbling: f32,
        roughness: f32,
        metalness: f32,
        reflection: f32,
        translucency: f32,
        refraction: f32,
        _padding: [f32; 3],
        lights: [Light; MAX_LIGHTS],
    }
}

impl Globals {
    fn new(frame: &Frame, pixels: UVec2, is_coarse: bool) -> Self {
        let look = &frame.look;
        let size = pixels.as_vec2();
        let pixel = 2.0 / size.min_element();
        let extent = size * pixel;
        let [background_top, background_bottom] = look.background.ends();
        let picture_crop = frame.picture.as_ref().map_or(Vec2::ONE, |picture| {
            let zoom = size / UVec2::from(picture.dimensions()).as_vec2();
            zoom / zoom.max_element()
        });
        let mut lights = [Light::zeroed(); MAX_LIGHTS];
        for (slot, light) in lights.iter_mut().zip(&look.lights) {
            *slot = Light::new(light);
        }
        let finish = look.finish().unwrap_or_default();

        Self {
            size,
            uv_per_pixel: size.recip(),
            extent,
            inverse_extent: extent.recip(),
            cell: extent / relief::grid(pixels, is_coarse).as_vec2(),
            picture_crop,
            background_top,
            background_bottom,
            pixel,
            tile: tiles::side(pixels, is_coarse) as f32,
            inflate: look.inflate as f32,
            softness: look.softness as f32,
            profile_scale: (profile::ENTRIES_PER_THICKNESS / look.edge_length.max(1e-4)) as f32,
            glow: look.glow as f32,
            coarseness: is_coarse.into(),
            marbling: frame.layers.goo.as_ref().and_then(|goo| goo.marbling).unwrap_or(0.0),
            _padding: [0.0; 3],
            roughness: finish.roughness,
            metalness: finish.metalness,
            reflection: finish.reflection,
            translucency: finish.translucency,
            refraction: finish.refraction,
            lights,
        }
    }
}

impl Light {
    fn new(light: &look::Light) -> Self {
        Self {
            direction: light.direction.as_vec3().normalize_or(Vec3::Z),
            size: light.size as f32,
            color: light.color.linear() * light.intensity as f32,
            _padding: 0.0,
        }
    }
}

/// The constants that choose a variant of the lighting. A layer may bring its `own` material.
pub fn lighting_constants(frame: &Frame, own: Option<look::Material>) -> Vec<(&'static str, f32)> {
    let finish = match own {
        // A flat look leaves every layer unlit, whatever its own material.
        Some(own) => frame.look.finish().and(own.finish()),
        None => frame.look.finish(),
    };
    let Some(finish) = finish else { return Vec::new() };
    let refracts = finish.refraction > 0.0;
    let mut constants = vec![
        ("LIT", 1.0),
        ("REFRACTS", refracts.into()),
        ("PICTURE", (refracts && frame.picture.is_some()).into()),
        ("LIGHT_COUNT", frame.look.lights.len() as f32),
    ];
    // A named material is compiled in, and the terms that it zeroes cost nothing. One with
    // overrides stays in the uniforms, so that dragging a slider compiles nothing.
    if Some(finish) == own.unwrap_or(frame.look.material).finish() {
        constants.extend([
            ("ROUGHNESS", finish.roughness),
            ("METALNESS", finish.metalness),
            ("REFLECTION", finish.reflection),
            ("TRANSLUCENCY", finish.translucency),
            ("REFRACTION", finish.refraction),
        ]);
    }
    constants
}

/// Owns group 0.
pub struct GlobalBindings {
    uniform: wgpu::Buffer,
    profile: wgpu::TextureView,
    /// The picture that `group` holds, and how many times it was halved.
    picture: Option<(Arc<RgbaImage>, u32)>,
    pub group: wgpu::BindGroup,
}

impl GlobalBindings {
    /// Makes the group, with no background picture yet.
    pub fn new(context: &GpuContext) -> Self {
        let uniform = context.uniform::<Globals>();
        let size = UVec2::new(PROFILE_ENTRIES as u32, 1);
        let table = profile::table();
        let profile =
            context.table_of(size, wgpu::TextureFormat::Rg32Float, bytemuck::cast_slice(&table));
        let blank = upload_picture(context, &RgbaImage::new(1, 1), 0);
        let group = context.bind(GLOBALS, &[&uniform, &profile, &blank, &context.clamped]);
        Self { uniform, profile, picture: None, group }
    }

    /// Uploads `frame`'s look, for a target of `size` pixels.
    pub fn update(&mut self, context: &GpuContext, frame: &Frame, size: UVec2, is_coarse: bool) {
        context.write(&self.uniform, &Globals::new(frame, size, is_coarse));
        let Some(picture) = &frame.picture else {
            return;
        };
        // Bilinear sampling aliases past two texels a pixel, and the device has a limit.
        let full = UVec2::from(picture.dimensions());
        let shrink_to_fit = full.max_element().div_ceil(context.max_side()).next_power_of_two();
        let texels_per_pixel = (full / size).min_element();
        let halvings = texels_per_pixel.max(shrink_to_fit).ilog2();
        let is_current =
            |(held, times): &(_, u32)| Arc::ptr_eq(held, picture) && *times == halvings;
        if !self.picture.as_ref().is_some_and(is_current) {
            let view = upload_picture(context, picture, halvings);
            self.group =
                context.bind(GLOBALS, &[&self.uniform, &self.profile, &view, &context.clamped]);
            self.picture = Some((picture.clone(), halvings));
        }
    }
}

/// Uploads a picture as opaque sRGB: over black, if it has holes.
pub fn upload_picture(
    context: &GpuContext,
    picture: &RgbaImage,
    halvings: u32,
) -> wgpu::TextureView {
    let size = (UVec2::from(picture.dimensions()) >> halvings).max(UVec2::ONE);
    let mut texels = match halvings {
        0 => picture.clone(),
        _ => imageops::thumbnail(picture, size.x, size.y),
    };
    for texel in texels.pixels_mut() {
        let alpha = u16::from(texel[3]);
        for channel in &mut texel.0[..3] {
            *channel = (u16::from(*channel) * alpha / 255) as u8;
        }
        texel[3] = 255;
    }
    context.table_of(size, wgpu::TextureFormat::Rgba8UnormSrgb, &texels)
}
