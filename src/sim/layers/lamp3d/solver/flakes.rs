//! Glitter: thousands of tiny mirrors, which the liquid carries and turns over.

use super::{
    fluid::{Fluid, STEP_SECONDS},
    specks::{carry, scatter},
};
use crate::sim::Random;
use glam::{FloatExt, Vec2, Vec3, Vec4};
use rand::RngExt;
use std::{f32::consts::TAU, ops::Range};

/// How many a lamp has.
pub const FLAKES: usize = 4096;
/// Their radii in a round bottle, in the lamp's units.
const RADII: Range<f32> = 0.002..0.0048;
/// The radians that a flake tumbles through for each unit that it travels, since the liquid is sheared
/// most where it runs fastest.
const TUMBLE_PER_TRAVEL: Range<f32> = 1.5..6.0;
/// The fastest that it tumbles, in radians a second. A flash then lasts a second, and a spark moves
/// less than its own width in a frame, so neither strobes.
const FASTEST_TUMBLE: f32 = 0.3;
/// Eddies too small for the flow's grid move it by up to this share of its travel in each step.
const EDDYING: f32 = 0.35;
/// The seconds of flow after which it fades out, and comes back anywhere. This is a cheat: a grid's
/// flow leaks a little at the walls, where flakes would gather over the hours.
const LIFE_SECONDS: f32 = 45.0;
const FADE_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
struct Pose {
    /// In the solver's axes.
    place: Vec3,
    /// How far it has turned about a level axis, and about the upright, in radians.
    angles: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Flake {
    before: Pose,
    now: Pose,
    /// The share of its tumbling that goes to each angle.
    spin: Vec2,
    tumble_per_travel: f32,
    radius: f32,
    /// In seconds.
    age: f32,
}

/// One flake at one moment, as `shaders/lamp3d/glitter.wgsl` reads it.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct FlakeFrame {
    /// Its place in the lamp's axes, and its radius.
    pub place: Vec4,
    /// Its unit normal, and how far it has faded in.
    pub normal: Vec4,
}

/// A lamp's glitter.
#[derive(Clone, Debug)]
pub struct Flakes {
    flakes: Vec<Flake>,
    random: Random,
}

impl Flakes {
    /// Scattered through `fluid`.
    pub fn new(fluid: &Fluid, mut random: Random) -> Self {
        let flake = |_| {
            let angles = Vec2::from(random.random::<[f32; 2]>()) * TAU;
            let pose = Pose { place: scatter(fluid, &mut random), angles };
            Flake {
                before: pose,
                now: pose,
                spin: Vec2::from_angle(random.random_range(0.0..TAU)),
                tumble_per_travel: random.random_range(TUMBLE_PER_TRAVEL),
                radius: random.random_range(RADII),
                age: random.random_range(0.0..LIFE_SECONDS),
            }
        };
        Self { flakes: (0..FLAKES).map(flake).collect(), random }
    }

    /// Lets the flow carry and turn them through a step, with the bulb at `heat`.
    pub fn step(&mut self, fluid: &Fluid, heat: f32) {
        /// Even in the stillest corner, a flake in a hot lamp stirs as if it went this far in a step.
        const LEAST_TRAVEL: f32 = 0.002;
        let warmth = heat.min(1.0);
        for flake in &mut self.flakes {
            let travel = flake.now.place.distance(flake.before.place).max(LEAST_TRAVEL * warmth);
            let eddy =
                (Vec3::from(self.random.random::<[f32; 3]>()) * 2.0 - 1.0) * EDDYING * travel;
            let tumble = (travel * flake.tumble_per_travel).min(FASTEST_TUMBLE * STEP_SECONDS);
            flake.age += STEP_SECONDS * warmth;
            flake.before = Pose { angles: flake.now.angles % TAU, ..flake.now };
            if flake.age > LIFE_SECONDS {
                flake.age = 0.0;
                flake.before.place = scatter(fluid, &mut self.random);
            }
            flake.now = Pose {
                place: carry(fluid, flake.before.place, eddy),
                angles: flake.before.angles + flake.spin * tumble,
            };
        }
    }

    /// Each one, `between` 0 and 1 of the way through the last step.
    pub fn frame(&self, fluid: &Fluid, between: f32) -> Vec<FlakeFrame> {
        let frame = |flake: &Flake| {
            let place = flake.before.place.lerp(flake.now.place, between);
            let angles = flake.before.angles.lerp(flake.now.angles, between);
            let tilt = Vec2::from_angle(angles.x);
            let level = Vec2::from_angle(angles.y) * tilt.x;
            let age = (flake.age - STEP_SECONDS).lerp(flake.age, between);
            let presence = (age.min(LIFE_SECONDS - age) / FADE_SECONDS).clamp(0.0, 1.0);
            FlakeFrame {
                place: fluid.interior.lamp_from_solver(place).extend(flake.radius),
                normal: Vec4::new(level.x, tilt.y, level.y, presence),
            }
        };
        self.flakes.iter().map(frame).collect()
    }
}
