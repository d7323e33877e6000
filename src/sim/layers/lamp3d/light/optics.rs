//! The materials: from the two colours that a user picks, to what absorbs and scatters light.
//!
//! Every coefficient is for one of the lamp's units of length, in red, green and blue.

use glam::{FloatExt, Vec3};

/// Wax scatters this much evenly. Real wax scatters more, but mostly forwards, which comes to the same.
const WAX_SCATTERING: f32 = 7.0;
/// Thick wax of reflectance R absorbs about this times (ln R)², since the light that comes back has
/// gone a way that grows as one over the root of the absorption.
const WAX_DYE: f32 = 0.4;
/// The liquid absorbs this times -ln of its colour.
const LIQUID_DYE: f32 = 0.5;
/// What even white wax and clear liquid absorb.
const LEAST_ABSORPTION: f32 = 0.04;
/// No dye takes a channel below this share of the strongest.
const PUREST: f32 = 0.004;
/// A dark liquid also absorbs this times -ln of its strongest channel.
const LIQUID_DARKENING: f32 = 0.14;
/// The liquid's murk scatters this much, and the second round black wax, whose colour it would drown.
const MURK: f32 = 0.03;
const LEAST_MURK: f32 = 0.004;
/// The most that the liquid absorbs of the colours that the wax is left with.
const WINDOW_FOR_WAX: f32 = 0.45;
/// Any wax gets this much of that help, even in a liquid with which it shares a channel. Otherwise white wax
/// in deep blue would have only blue to show.
const LEAST_CLASH: f32 = 0.6;
/// The bulb, as a camera balances it for a warm lamp. For a cool one it is white.
const WARM_BULB: Vec3 = Vec3::new(1.0, 0.8, 0.5);
/// The power of the light that slips past the pool, as a share of the bulb's. Where the two colours
/// share no channel, it is all that shows the liquid's, and so there is more.
const BYPASS_SHARE: f32 = 0.14;
const CLASHING_BYPASS_SHARE: f32 = 0.36;

/// What a medium does to light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub scattering: Vec3,
    pub absorption: Vec3,
}

impl Medium {
    /// All that it takes out of a beam.
    pub fn extinction(self) -> Vec3 {
        self.scattering + self.absorption
    }

    /// The share of that which it scatters.
    pub fn albedo(self) -> Vec3 {
        self.scattering / self.extinction()
    }
}

/// A lamp's materials and lights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    pub wax: Medium,
    pub liquid: Medium,
    /// The power of the bulb, under the floor.
    pub bulb: Vec3,
    /// The power that comes up the film of liquid between the pool and the glass, and is dyed by it.
    /// Without it all light would pass the pool, and green wax in blue would be green in green.
    pub bypass: Vec3,
    /// The colours that were picked, in linear light.
    pub wax_color: Vec3,
    pub liquid_color: Vec3,
    /// Whether it has flakes in place of wax.
    pub has_flakes: bool,
}

/// `color` with its strongest channel at 1. Black has no hue, and counts as white.
pub fn hue_of(color: Vec3) -> Vec3 {
    let lifted = color + 1e-4;
    (lifted / lifted.max_element()).max(Vec3::splat(PUREST))
}

impl Optics {
    /// For a `wax` and a `liquid` of these colours, in linear light.
    pub fn new(wax: Vec3, liquid: Vec3) -> Self {
        let wax_hue = hue_of(wax);
        let liquid_hue = hue_of(liquid);
        // The root keeps a dark wax from putting the lamp out.
        let reflectance = wax_hue * wax.max_element().max(PUREST).sqrt();
        let wax_absorption = WAX_DYE * reflectance.map(f32::ln).powf(2.0);

        // Real dyes have broad spectra that overlap, and three channels do not. So where the two
        // colours share no channel, the liquid lets through what the wax needs to show.
        let dye = -LIQUID_DYE * liquid_hue.map(f32::ln);
        let unshared = 1.0 - (wax_hue * liquid_hue).max_element();
        let clash = unshared.max(LEAST_CLASH);
        let window = dye.min(Vec3::splat(WINDOW_FOR_WAX));
        let liquid_absorption = dye + (window - dye) * (wax_hue * clash).map(f32::sqrt);
        let clearness = liquid.max_element().max(PUREST);
        let darkness = -LIQUID_DARKENING * clearness.ln();

        let both = wax_hue + liquid_hue;
        let warmth = ((both.x - both.z) / 2.0).max(0.0);
        Self {
            wax: Medium {
                scattering: Vec3::splat(WAX_SCATTERING),
                absorption: wax_absorption + LEAST_ABSORPTION,
            },
            liquid: Medium {
                scattering: LEAST_MURK.lerp(MURK, wax.max_element())
                    * (liquid_hue * clearness).powf(0.5),
                absorption: liquid_absorption + darkness + LEAST_ABSORPTION,
            },
            bulb: Vec3::ONE.lerp(WARM_BULB, warmth),
            bypass: BYPASS_SHARE.lerp(CLASHING_BYPASS_SHARE, unshared.powi(4))
                * liquid_hue
                * clearness.cbrt(),
            wax_color: wax,
            liquid_color: liquid,
            has_flakes: false,
        }
    }

    /// For `flakes` and a `liquid` of these colours. There is no wax, but its albedo is the flakes'.
    pub fn of_glitter(flakes: Vec3, liquid: Vec3) -> Self {
        /// The flakes are a haze as well, which scatters this much.
        const FLAKE_HAZE: f32 = 0.3;
        /// With no pool to pass, the light's whole way is through dye, so there is this share of it.
        const DILUTION: f32 = 0.5;
        let mut optics = Self::new(flakes, liquid);
        optics.liquid.scattering = FLAKE_HAZE * hue_of(liquid);
        optics.liquid.absorption *= DILUTION;
        optics.has_flakes = true;
        optics
    }

    /// The medium in a place of which `wax_share` is wax.
    pub fn mixture(&self, wax_share: f32) -> Medium {
        Medium {
            scattering: self.liquid.scattering.lerp(self.wax.scattering, wax_share),
            absorption: self.liquid.absorption.lerp(self.wax.absorption, wax_share),
        }
    }
}
