//! The spires of a lamp that is warming up. The first wax to melt, right over the bulb, is squeezed up
//! through the hard plug. It rises as a thin jet, whose skin sets at once in the cold liquid.
//!
//! A jet is narrower than the flow's cells, so only its tip is followed: a ball that rises, wanders and
//! cools, and leaves set wax behind it. The plug sinks by what the jet takes.

use super::{
    super::bottle::Interior,
    grid::Grid,
    warmth::{MOLTEN, SET, Warmth},
};
use crate::sim::Random;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use std::{f32::consts::TAU, ops::Range};

/// The seconds from the end of one jet to the start of the next, under one bulb.
const PAUSES: Range<f32> = 0.5..3.0;
/// The spires over one bulb take at most this share of its wax.
const MOST_SHARE: f32 = 0.34;
/// Where a jet breaks through, as a share of how far its bulb's floor reaches.
const OFFSETS: Range<f32> = 0.15..0.95;
/// The radius of a jet as it leaves the plug, in the solver's axes, and the share of that left at its end.
const RADII: Range<f32> = 0.042..0.07;
const TAPER: f32 = 0.55;
/// The grid holds nothing thinner than this radius, in cells.
const THINNEST: f32 = 1.5;
/// The speed of its tip, in the solver's axes a second.
const SPEED: f32 = 0.13;
/// How fast the tip takes the liquid's temperature, per second.
const COOLINGS: Range<f32> = 0.24..0.55;
/// A jet twists: its speed sideways as a share of that upwards, and its radians a second.
const TWIST: f32 = 0.42;
const TWIST_RATES: Range<f32> = 1.0..2.6;
/// It leans by up to this share.
const MOST_LEAN: f32 = 0.22;
/// It comes in spurts, which leave knobs: the share by which its radius swells, and their radians a second.
const SPURT: f32 = 0.24;
const SPURT_RATES: Range<f32> = 3.5..6.0;
/// It keeps this far from the glass, in cells.
const GLASS_GAP: f32 = 2.0;

/// The tip of a jet, where it leaves wax.
#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
struct Jet {
    centre: Vec3,
    first_radius: f32,
    temperature: f32,
    cooling: f32,
    lean: Vec2,
    twist_rate: f32,
    spurt_rate: f32,
    /// Seconds since it broke through, from a start that differs from jet to jet.
    clock: f32,
}

/// What is over one bulb.
#[derive(Clone, Copy, Debug, Default)]
struct Vent {
    jet: Option<Jet>,
    pause: f32,
    /// The volume that its jets have raised since the lamp was last molten.
    raised: f32,
}

/// The jets of one lamp.
#[derive(Clone, Debug)]
pub struct Spires {
    grid: Grid,
    interior: Interior,
    vents: Vec<Vent>,
    random: Random,
}

/// The plug that jets come out of, in the solver's axes.
#[derive(Clone, Copy)]
pub struct Plug {
    pub volume: f32,
    pub top: f32,
}

impl Spires {
    /// With no jet yet.
    pub fn new(grid: Grid, interior: Interior, random: Random) -> Self {
        Self { grid, interior, vents: vec![Vent::default(); interior.bulbs()], random }
    }

    /// Moves the jet over `bulb` on by `seconds`, or starts one if it is time. Gives its tip.
    pub fn step(
        &mut self,
        bulb: usize,
        plug: Plug,
        warmth: Warmth,
        heat: f32,
        seconds: f32,
    ) -> Option<Tip> {
        let liquid = warmth.liquid(heat);
        let mut vent = self.vents[bulb];
        if liquid > MOLTEN {
            vent.raised = 0.0;
        }
        let is_pressed = heat > 0.0 && warmth.over_bulb() > MOLTEN && liquid < SET;
        let has_wax = vent.raised < MOST_SHARE * plug.volume / self.vents.len() as f32;
        if vent.jet.is_none() && is_pressed && has_wax {
            vent.pause -= seconds;
            if vent.pause < 0.0 {
                vent.jet = Some(self.break_through(bulb, plug));
                vent.pause = self.random.random_range(PAUSES);
            }
        }
        let tip = vent.jet.as_mut().and_then(|jet| self.rise(jet, liquid, seconds));
        let tip = tip.filter(|_| has_wax && heat > 0.0);
        vent.jet = vent.jet.filter(|_| tip.is_some());
        vent.raised += tip.map_or(0.0, |tip| TAU / 2.0 * tip.radius.powi(2) * SPEED * seconds);
        self.vents[bulb] = vent;
        tip
    }

    fn break_through(&mut self, bulb: usize, plug: Plug) -> Jet {
        let random = &mut self.random;
        let reach = self.interior.bulb_reach() * random.random_range(OFFSETS);
        let [bearing, leaning] = [(); 2].map(|()| Vec2::from_angle(random.random_range(0.0..TAU)));
        let place = self.interior.bulb(bulb) + bearing * reach;
        let first_radius = random.random_range(RADII);
        Jet {
            centre: Vec3::new(place.x, (plug.top - 2.0 * first_radius).max(0.0), place.y),
            first_radius,
            temperature: 1.0,
            cooling: random.random_range(COOLINGS),
            lean: leaning * random.random_range(0.0..MOST_LEAN),
            twist_rate: random.random_range(TWIST_RATES) * leaning.x.signum(),
            spurt_rate: random.random_range(SPURT_RATES),
            clock: random.random_range(0.0..100.0),
        }
    }

    /// Moves `jet` on, until its tip has set or has reached the lid.
    fn rise(&self, jet: &mut Jet, liquid: f32, seconds: f32) -> Option<Tip> {
        jet.clock += seconds;
        jet.temperature += seconds * jet.cooling * (liquid - jet.temperature);
        let sideways = jet.lean + TWIST * Vec2::from_angle(jet.twist_rate * jet.clock);
        jet.centre += SPEED * seconds * sideways.extend(1.0).xzy();

        let spurt = 1.0 + SPURT * (jet.spurt_rate * jet.clock).sin();
        let radius = jet.first_radius * (TAPER + (1.0 - TAPER) * jet.temperature.sqrt()) * spurt;
        let radius = radius.max(THINNEST / self.grid.scale());
        let room = radius + GLASS_GAP / self.grid.scale();
        let in_lamp = self.interior.lamp_from_solver(jet.centre);
        let overlap = (room - self.interior.side.clearance(in_lamp)).max(0.0);
        jet.centre -= overlap * self.interior.side.normal(in_lamp).with_y(0.0);

        let is_free = jet.centre.y + room < self.interior.solver_height();
        (jet.temperature > MOLTEN && is_free).then_some(Tip { centre: jet.centre, radius })
    }
}
