//! The `[look]` table, which every layer shares.

mod background;
mod material;
mod palette;

pub use background::Background;
pub use material::{Finish, Material};
pub use palette::Palette;

use crate::{color::Color, settings::settings};
use glam::DVec3;

/// The most lights that the shader takes.
pub const MAX_LIGHTS: usize = 4;

settings! {
    /// How every layer is drawn.
    struct Look {
        /// What bodies are made of. `flat` is the bare colour: no lighting, tone mapping or dither.
        material: Material = Material::Candy;
        /// What is behind everything. A picture fills the frame without stretching.
        background: Background = Background::Gradient(Color::hex(0x0d0420), Color::hex(0x4a1060));
        /// Colours for bodies that name none.
        palette: Palette = Palette::default(), 1.0..=256.0;
        /// Turns of the colour wheel per minute of motion.
        hue_drift: f64 = 0.0, -60.0..=60.0;
        /// How much light bodies spill around them.
        glow: f64 = 0.0, 0.0..=10.0;
        /// How far in from the edge the surface curves: small is a flat puddle with a tight rim,
        /// 1 or more a full dome.
        edge_length: f64 = 0.2, 0.0..=10.0;
        /// Moves every edge outwards, or inwards if negative.
        inflate: f64 = 0.0, -1.0..=1.0;
        /// Width of a smoothstep centred on the edge; 0 is one anti-aliased pixel.
        softness: f64 = 0.0, 0.0..=1.0;
        /// Overrides the material: 0 is polished, 1 is matt.
        roughness: Option<f64> = None, 0.0..=1.0;
        /// Overrides the material: 1 is a tinted mirror.
        metalness: Option<f64> = None, 0.0..=1.0;
        /// Overrides the material: the strength of highlights and of the reflected room.
        reflection: Option<f64> = None, 0.0..=4.0;
        /// Overrides the material: how much light passes through.
        translucency: Option<f64> = None, 0.0..=1.0;
        /// Overrides the material: how much of the background shows through, bent.
        refraction: Option<f64> = None, 0.0..=1.0;
        /// Directional lights. Left out, there is a key light, a lamp below and a rim light.
        lights: Vec<Light> = Vec::new(), 0.0..=MAX_LIGHTS as f64;
    }
}

settings! {
    /// A directional light.
    struct Light {
        /// Towards the light: x right, y up, z out of the screen. A light behind shines through.
        direction: DVec3 = DVec3::new(-0.5, 0.62, 0.6), -100.0..=100.0;
        /// Its colour.
        color: Color = Color::hex(0xffffff);
        /// Its brightness.
        intensity: f64 = 1.0, 0.0..=10.0;
        /// Its angular radius in radians, which sets the size of its highlight.
        size: f64 = 0.27, 0.02..=1.0;
    }
}

impl Look {
    /// How far outside its outline a body shows.
    pub fn halo(&self) -> f64 {
        (self.inflate + self.softness / 2.0).max(0.0)
    }

    /// The material's finish with this scene's overrides; `None` when unlit.
    pub fn finish(&self) -> Option<Finish> {
        let base = self.material.finish()?;
        let pick = |own: Option<f64>, base: f32| own.map_or(base, |own| own as f32);
        Some(Finish {
            roughness: pick(self.roughness, base.roughness),
            metalness: pick(self.metalness, base.metalness),
            reflection: pick(self.reflection, base.reflection),
            translucency: pick(self.translucency, base.translucency),
            refraction: pick(self.refraction, base.refraction),
        })
    }
}
