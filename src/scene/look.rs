//! The `[look]` table.

use super::{
    material::{Finish, Material},
    node::{Node, Value},
    palette::Palette,
    table::{Kind, Range, Setting, settings},
};
use crate::{Result, color::Color};
use glam::DVec3;
use std::path::PathBuf;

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

/// What is behind everything.
#[derive(Clone, Debug, PartialEq)]
pub enum Background {
    Color(Color),
    /// From the top to the bottom.
    Gradient(Color, Color),
    Transparent,
    Picture(PathBuf),
}

impl Setting for Background {
    fn kind(&self) -> Kind {
        let colors = match *self {
            Self::Color(color) => vec![color],
            Self::Gradient(top, bottom) => vec![top, bottom],
            Self::Transparent | Self::Picture(_) => Vec::new(),
        };
        Kind::Colors { names: vec!["transparent"], colors, most: 2 }
    }

    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let color = |node| {
            let mut color = Color::default();
            color.read(node, range).map(|()| color)
        };
        *self = match &node.value {
            Value::List(ends) if ends.len() == 1 => Self::Color(color(&ends[0])?),
            Value::List(ends) if ends.len() == 2 => {
                Self::Gradient(color(&ends[0])?, color(&ends[1])?)
            }
            Value::Text(text) if text.trim().eq_ignore_ascii_case("transparent") => {
                Self::Transparent
            }
            Value::Text(text) if text.contains('.') || node.resolve(text).is_file() => {
                Self::Picture(node.existing_file(text)?)
            }
            Value::Text(text) if text.trim().starts_with('#') => Self::Color(color(node)?),
            _ => return Err(node.expected(self.allowed(range))),
        };
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        match self {
            Self::Color(color) => color.write(),
            Self::Gradient(top, bottom) => vec![*top, *bottom].write(),
            Self::Transparent => Some("transparent".into()),
            Self::Picture(path) => path.write(),
        }
    }

    fn allowed(&self, _: &Range) -> String {
        r##"a colour, `["#top", "#bottom"]`, `"transparent"`, or a PNG or JPEG file"##.to_owned()
    }
}
