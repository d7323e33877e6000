//! Solving for the two materials that the light's grid is too coarse to hold: the skin of the wax, and
//! the film on the inside of the glass.
//!
//! A picked colour is what should be seen. So this follows the light to the eye for a usual blob in the
//! middle of the glass, and runs that backwards, as a renderer inverts a scattering albedo. For each of
//! red, green and blue,
//!
//! ```text
//! radiance = light × entering × albedo × transmittance + veil,
//! ```
//!
//! where the light is what the camera meters, and the veil is the murk and the bloom before the blob.
//! Nearer to the bulb the same wax is brighter, and in a shadow it is darker.

use super::optics::{Optics, hue_of};
use color::{LinearSrgb, Oklch, OpaqueColor};
use glam::{FloatExt, Vec3};

/// The liquid between the eye and a usual blob, and between the eye and the far glass.
const BLOB_DEPTH: f32 = 0.24;
const WALL_DEPTH: f32 = 0.62;
/// The light under a blob's skin is that round it, over 1 plus this times the wax's absorption.
const SHADING_DEPTH: f32 = 0.11;
/// The bloom over a blob, as shares of the wax's and of the liquid's radiance.
const WAX_BLOOM: f32 = 0.035;
const LIQUID_BLOOM: f32 = 0.045;
/// The sensor's response: see `expose` in `shaders/lamp3d/lens.wgsl`.
pub const CROSSTALK: f32 = 0.003;
/// It never quite fills, so the brightest wax aims at this.
const BRIGHTEST: f32 = 0.97;
/// Lamp dyes fluoresce, and so can give back more of a colour than falls on them, up to this.
const MOST_ALBEDO: f32 = 10.0;
/// Even black wax gives back this much.
const LEAST_ALBEDO: f32 = 0.002;

/// Wax with less saturation than the first of these takes the liquid's dye, and with more than the second none.
const PALE_SATURATION: [f32; 2] = [0.035, 0.06];
/// Wax with less than the first of these is muted, like tan or cream, and with more than the second vivid. A slight
/// tint turns a muted hue far, so the light tints such wax by only this share of the usual.
const MUTED_SATURATION: [f32; 2] = [0.12, 0.2];
const MUTED_TINTING: f32 = 0.2;
/// Undoing the sensor's curve raises the strongest channel most, which turns the hue wherever the wax is dimmer than
/// usual. Muted wax goes by this share towards a radiance whose channels are all raised alike.
const MUTED_EVENNESS: f32 = 0.4;
/// The dye leaves it this share of its lightness.
const DYED_LIGHTNESS: f32 = 0.85;
/// The liquid shows at this share of its colour, so that the wax is the brighter.
const LIQUID_GLOW: f32 = 0.25;
/// Clear liquid has no dye to glow, and shows at this share of that. Behind dark wax it shows at the
/// second, so that the wax is a silhouette.
const CLEAR_GLOW: [f32; 2] = [0.06, 0.85];
/// Wax whose strongest channel is under the first of these is dark, and over the second bright.
const DARK_WAX: [f32; 2] = [0.05, 0.45];

/// The shares of red, green and blue that the two give back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Albedos {
    pub wax: Vec3,
    pub wall: Vec3,
    /// The colour of the light that they were solved for. Its channels add up to 1.
    pub usual_light: Vec3,
    /// The sum of that light's channels.
    pub usual_level: f32,
    /// How far a light of another colour tints the wax, from 0 to 1.
    pub tinting: f32,
}

/// From 0 for wax that glows, to 1 for wax that is a silhouette.
pub fn darkness(optics: &Optics) -> f32 {
    1.0 - optics.wax_color.max_element().smoothstep(DARK_WAX[0], DARK_WAX[1])
}

impl Albedos {
    /// For `optics`, in a `light` of this mean radiance. The colours show at `glow` times their own.
    pub fn solve(optics: &Optics, light: Vec3, glow: f32) -> Self {
        let through = |depth: f32| (-optics.liquid.extinction() * depth).exp();
        let murk = |depth: f32| light * optics.liquid.scattering * depth * through(depth / 2.0);
        // If the strongest colour is past the most, the others give way with it, which keeps the hue.
        let albedo = |radiance: Vec3, light: Vec3, least: f32| {
            let needed = radiance / light.max(Vec3::splat(1e-6));
            let excess = (needed[radiance.max_position()] / MOST_ALBEDO).max(1.0);
            (needed / excess).clamp(Vec3::splat(least), Vec3::splat(MOST_ALBEDO))
        };

        let liquid = radiance_for(glow * wanted_liquid(optics));
        let wall = albedo(liquid - murk(WALL_DEPTH), light * through(WALL_DEPTH), 0.0);
        let usual_level = light.element_sum().max(1e-6);
        let usual_light = light / usual_level;
        if optics.has_flakes {
            let wax = optics.wax.albedo().powf(2.0);
            return Self { wax, wall, usual_light, usual_level, tinting: 1.0 };
        }
        let shown = glow * wanted_wax(optics);
        let veil = murk(BLOB_DEPTH) + LIQUID_BLOOM * liquid;
        let mutedness = mutedness(optics.wax_color);
        let aim = above(veil, shown);
        let exact = radiance_for(aim);
        let even = aim * exact.max_element() / aim.max_element().max(1e-6);
        let radiance = exact.lerp(even, MUTED_EVENNESS * mutedness);
        let own = (radiance - veil - CROSSTALK * radiance.element_sum()) / (1.0 + WAX_BLOOM);
        let unshaded = (1.0 + SHADING_DEPTH * optics.wax.absorption).recip();
        // The shaders take the light's hue back: see `scattered` in `shaders/lamp3d/contents.wgsl`.
        let tinting = 1.0_f32.lerp(MUTED_TINTING, mutedness);
        let untinted = Vec3::splat(unshaded.max_element());
        let entering = light * untinted.lerp((unshaded * untinted).powf(0.5), tinting);
        Self {
            wax: albedo(own, entering * through(BLOB_DEPTH), LEAST_ALBEDO),
            wall,
            usual_light,
            usual_level,
            tinting,
        }
    }
}

fn to_oklch(color: Vec3) -> Vec3 {
    OpaqueColor::<LinearSrgb>::new(color.into()).convert::<Oklch>().components.into()
}

fn from_oklch(color: Vec3) -> Vec3 {
    OpaqueColor::<Oklch>::new(color.into()).convert::<LinearSrgb>().components.into()
}

/// Chroma over lightness, which a colour keeps as it is dimmed.
fn saturation(color: Vec3) -> f32 {
    let [lightness, chroma, _] = to_oklch(color).to_array();
    chroma / lightness.max(1e-3)
}

/// From 0 for wax with a hue of its own, to 1 for wax with none to speak of.
fn paleness(wax: Vec3) -> f32 {
    1.0 - saturation(wax).smoothstep(PALE_SATURATION[0], PALE_SATURATION[1])
}

/// From 0 for vivid or pale wax, to 1 for wax between those.
fn mutedness(wax: Vec3) -> f32 {
    let vividness = saturation(wax).smoothstep(MUTED_SATURATION[0], MUTED_SATURATION[1]);
    1.0 - vividness.max(paleness(wax))
}

/// The wax's colour. White and pale wax take the liquid's.
fn wanted_wax(optics: &Optics) -> Vec3 {
    let dye = hue_of(optics.liquid_color);
    // Lightness goes as the cube root of luminance, which mixes linearly.
    let darkening = 1.0 - to_oklch(dye).x.powi(3);
    let strength = ((1.0 - DYED_LIGHTNESS.powi(3)) / darkening.max(1e-3)).min(1.0);
    optics.wax_color * Vec3::ONE.lerp(dye, paleness(optics.wax_color) * strength)
}

fn wanted_liquid(optics: &Optics) -> Vec3 {
    let saturation = 1.0 - hue_of(optics.liquid_color).min_element();
    let clear = CLEAR_GLOW[0].lerp(CLEAR_GLOW[1], darkness(optics));
    optics.liquid_color * LIQUID_GLOW * clear.lerp(1.0, saturation.powi(2))
}

/// The nearest colour to `color` that has its hue, and no less of any channel than `veil`, since wax
/// cannot take light away from that.
fn above(veil: Vec3, color: Vec3) -> Vec3 {
    const ROUNDS: usize = 3;
    /// A colour with less chroma than this has no hue to keep.
    const GREY: f32 = 0.03;
    let color = color / (color.max_element() / BRIGHTEST).max(1.0);
    let wanted = to_oklch(color);
    if wanted.y < GREY {
        return color.max(veil);
    }
    // Adding grey turns the hue a little, so it is turned back.
    (0..ROUNDS).fold(color, |color, _| {
        let paler = color + (veil - color).max_element().max(0.0);
        from_oklch(to_oklch(paler).with_z(wanted.z))
    })
}

/// The radiance that the sensor shows as `color`: the inverse of x / (1 + x⁴)^¼.
fn radiance_for(color: Vec3) -> Vec3 {
    color
        .clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST))
        .map(|shown| shown / (1.0 - shown.powi(4)).powf(0.25))
}
