//! The `[goo]` table.

use crate::{
    color::Color,
    settings::{COORDINATE, Problem, Sides, choices, settings},
};
use glam::DVec2;

/// The length of the shader's uniform array, and so the most blobs that there can be.
pub const SLOTS: usize = 64;

choices! {
    /// The shape of a blob. Each fits in the circle of its radius; the order is the shader's.
    enum Primitive {
        Circle = "circle",
        Box = "box",
        Capsule = "capsule",
        Ring = "ring",
        Triangle = "triangle",
        Star = "star",
        Heart = "heart",
    }
}

choices! {
    /// What a blob does to all before it.
    enum Op {
        Blend = "blend",
        Union = "union",
        Subtract = "subtract",
        Intersect = "intersect",
        SmoothSubtract = "smooth_subtract",
        SmoothIntersect = "smooth_intersect",
    }
}

settings! {
    /// Blobs that blend into each other and wrap round the picture.
    struct GooSettings checked by fits_the_slots merged by take_blobs_whole {
        /// How far blobs reach for each other: k of the smooth minimum. 0 is a plain union.
        blend: f64 = 0.1, 0.0..=2.0;
        /// Radius gained per second while a new blob is held.
        grow_speed: f64 = 0.5, 0.0..=10.0;
        /// Whether the goo starts in motion.
        moving: bool = true;
        /// Blobs placed at random, after the listed ones. Together they number at most 64.
        random: u32 = 0, 0.0..=SLOTS as f64;
        /// The smallest and the largest radius of the random blobs.
        random_radius: DVec2 = DVec2::new(0.05, 0.2), 0.0..=1.0;
        /// Adds random blobs to a picture longer than 16:9, so that it is as well filled.
        fills: bool = false;
        /// A blob that is let go with a larger radius than this sheds drops until it is that small.
        sheds_past: Option<f64> = None, 0.1..=1.0;
        /// Whether the colours deep in the goo swirl, once a blob has a radius past 0.28. Not with a shape.
        marbled: bool = false;
        /// Whether the character goes looking for food when it is left alone.
        wanders: bool = false;
        /// Whether the character bursts into fireworks when it is full, and starts small again.
        bursts: bool = false;
        /// The shape of the blobs that a click makes.
        shape: Primitive = Primitive::Circle;
        /// Blobs, blended in this order.
        blobs: Vec<GooBlob> = Vec::new(), 0.0..=SLOTS as f64;
    }
}

settings! {
    /// One listed blob.
    struct GooBlob {
        /// Its centre at time 0.
        position: DVec2 = DVec2::ZERO, COORDINATE;
        /// Its radius.
        radius: f64 = 0.2, 0.0..=10.0;
        /// Units per second.
        velocity: DVec2 = DVec2::ZERO, COORDINATE;
        /// Left out, it takes the next colour of the palette.
        color: Option<Color> = None;
        /// Its shape, which fits in the circle of its radius. `box` is rounded.
        shape: Primitive = Primitive::Circle;
        /// Anticlockwise, in degrees.
        rotation: f64 = 0.0, -3600.0..=3600.0;
        /// What it does to all blobs before it. The three smooth ones use `blend`.
        op: Op = Op::Blend;
        /// Keeps it when clicks fill the slots, so long as another can go.
        pinned: bool = false;
    }
}

fn fits_the_slots(goo: &GooSettings) -> Result<(), Problem> {
    let (listed, random) = (goo.blobs.len(), goo.random as usize);
    if listed + random > SLOTS {
        return Err(Problem::new(
            "random",
            format!(
                "{listed} listed and {random} random blobs are more than the {SLOTS} slots; use fewer"
            ),
        ));
    }
    Ok(())
}

/// The listed blobs and the random ones stand in for each other, so they are one value.
fn take_blobs_whole(merged: &mut GooSettings, Sides { before, after, .. }: Sides<'_, GooSettings>) {
    if before.random != after.random || before.blobs != after.blobs {
        merged.random = after.random;
        merged.blobs.clone_from(&after.blobs);
    }
}
