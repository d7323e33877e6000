//! The `[water]` table.

use crate::{
    asset::AssetFile,
    color::Color,
    settings::{COORDINATE, settings},
};
use glam::DVec2;

/// The most points on the surface.
pub const MAX_POINTS: usize = 2048;

settings! {
    /// A body of water that refracts all behind it.
    struct WaterSettings {
        /// The y of the calm surface.
        level: f64 = -0.2, COORDINATE;
        /// The height of the noise waves.
        amplitude: f64 = 0.03, 0.0..=1.0;
        /// Their length.
        wavelength: f64 = 1.1, 0.05..=20.0;
        /// How fast they roll.
        speed: f64 = 1.0, 0.0..=20.0;
        /// Points on the surface, which is straight between them.
        points: u32 = 256, 2.0..=MAX_POINTS as f64;
        /// Whether jelly rides on the surface instead of floating in it.
        solid: bool = false;
        /// How far it bends what is behind it; 0 is no refraction.
        distortion: f64 = 1.0, 0.0..=10.0;
        /// Multiplies the distortion in x and in y.
        strength: DVec2 = DVec2::new(1.0, 0.7), 0.0..=4.0;
        /// How fast the distortion map and the overlay drift, in units per second.
        scroll: DVec2 = DVec2::new(0.09, 0.05), -10.0..=10.0;
        /// A tiling picture whose red and green are the x and y offsets (a DUDV map).
        map: Option<AssetFile> = None;
        /// The water's colour.
        tint: Color = Color::hex(0x2cb8e6);
        /// How well what is under water keeps its own colour.
        clarity: f64 = 0.0, 0.0..=1.0;
        /// How much more a large blob splashes, and how much the water heaves when the stick lifts it.
        splash: f64 = 0.0, 0.0..=2.0;
        /// The brightness of the caustic light.
        caustics: f64 = 1.0, 0.0..=4.0;
        /// A tiling picture that drifts over the water.
        overlay: Option<AssetFile> = None;
        /// How strongly the overlay shows.
        overlay_opacity: f64 = 0.3, 0.0..=1.0;
    }
}
