//! How warm the lamp as a whole is, and what that does to wax: it sets, and it melts.
//!
//! The bulb warms the base, and the base warms the liquid. Each follows the one before by Newton's law
//! of cooling, so from cold the floor is warm a minute before the liquid is.

use glam::FloatExt;

/// The time in which each of the two closes all but 1/e of its gap, when warming and when cooling.
const WARMING_SECONDS: f32 = 100.0;
const COOLING_SECONDS: f32 = 55.0;
/// The temperature of the liquid, and of the floor away from a hot spot, in a lamp that is fully warm.
const LIQUID_TEMPERATURE: f32 = 0.36;
const FLOOR_TEMPERATURE: f32 = 0.3;
/// What each gains for each unit of heat above 1.
const LIQUID_PER_EXTRA_HEAT: f32 = 0.11;
const FLOOR_PER_EXTRA_HEAT: f32 = 0.1;
/// The floor stays under neutral, so that the pool never lifts as a whole.
const MAX_FLOOR_TEMPERATURE: f32 = 0.45;

/// Wax is a blend, and so melts over a range: it is hard at the one temperature, and liquid at the other.
pub const SET: f32 = 0.07;
pub const MOLTEN: f32 = 0.12;
/// Liquid that is colder than the second of these chills all wax, and does so fully at the first.
const CHILLING: [f32; 2] = [0.11, 0.18];
/// How fast it then brings wax to its own temperature, per second.
const CHILL: f32 = 0.4;

/// The share of wax at `temperature` that is liquid.
pub fn melted(temperature: f32) -> f32 {
    temperature.smoothstep(SET, MOLTEN)
}

/// How far the base and the liquid have come, from 0 for cold to 1 for the usual bulb's warmth.
#[derive(Clone, Copy, Debug)]
pub struct Warmth {
    base: f32,
    liquid: f32,
}

impl Warmth {
    /// That of a lamp whose bulb has been at `heat` for hours.
    pub fn steady(heat: f32) -> Self {
        Self { base: heat.min(1.0), liquid: heat.min(1.0) }
    }

    /// Lets `seconds` pass with the bulb at `heat`.
    pub fn step(&mut self, heat: f32, seconds: f32) {
        let follow = |own: f32, source: f32| {
            own.lerp(source, seconds / if source > own { WARMING_SECONDS } else { COOLING_SECONDS })
        };
        self.base = follow(self.base, heat.min(1.0));
        self.liquid = follow(self.liquid, self.base);
    }

    /// The liquid's temperature, with the bulb at `heat`.
    pub fn liquid(self, heat: f32) -> f32 {
        self.liquid * (LIQUID_TEMPERATURE + LIQUID_PER_EXTRA_HEAT * (heat - 1.0).max(0.0))
    }

    /// The temperature of the floor away from a hot spot, with the bulb at `heat`.
    pub fn floor(self, heat: f32) -> f32 {
        let steady = FLOOR_TEMPERATURE + FLOOR_PER_EXTRA_HEAT * (heat - 1.0).max(0.0);
        self.base * steady.min(MAX_FLOOR_TEMPERATURE)
    }

    /// The temperature of the floor right over a bulb that is on.
    pub fn over_bulb(self) -> f32 {
        self.base
    }

    /// How fast the liquid brings all wax to its temperature, per second. It is 0 in a warm lamp, whose
    /// slower exchanges are tuned for the look.
    pub fn chill(self) -> f32 {
        CHILL * (1.0 - self.liquid(1.0).smoothstep(CHILLING[0], CHILLING[1]))
    }
}
