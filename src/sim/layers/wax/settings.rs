//! The `[wax]` table.

use crate::{
    color::Color,
    look::Material,
    settings::settings,
    sim::dimmer::{MAX_HEAT, Start},
};

settings! {
    /// Wax in a liquid, heated below and cooled above.
    struct WaxSettings {
        /// The bulb. 0 is off; near 3 the wax stays at the top.
        heat: f64 = 1.0, 0.0..=MAX_HEAT;
        /// Whether it opens in full flow, or cold so that you can watch it warm up.
        start: Start = Start::Warm;
        /// The share of the lamp that is wax. Clicks add more, up to 0.45.
        fill: f64 = 0.22, 0.0..=0.45;
        /// Surface tension, as a multiple of the usual: more makes fewer, rounder blobs.
        tension: f64 = 1.0, 0.25..=4.0;
        /// Viscosity, as a multiple of the usual: more is slower.
        viscosity: f64 = 1.0, 0.5..=8.0;
        /// Cells along the shorter side. A picture longer than 4:1 gets fewer.
        resolution: u32 = 128, 48.0..=512.0;
        /// Puts the wax inside a classic lamp, with tapered glass, base and cap.
        vessel: bool = false;
        /// The colour of the wax. Left out, it runs along the palette from cool to hot.
        color: Option<Color> = None;
        /// The colour of the liquid. With no vessel, it takes the place of a plain background.
        liquid: Option<Color> = None;
        /// Left out, that of `[look]`.
        material: Option<Material> = None;
        /// Whether it flows round the shape, and not behind it.
        parts: bool = false;
    }
}
