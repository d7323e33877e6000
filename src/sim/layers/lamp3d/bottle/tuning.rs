//! The numbers that give a bottle its way of flowing, and the kinds of hot spot that they choose from.
//! Lengths and volumes are in the solver's axes, and forces are in the units of `solver/forces.rs`.

use std::ops::Range;

/// A kind of hot spot, and so of the wax that rises from it.
#[derive(Clone, Debug)]
pub struct Plume {
    /// The share of the spots that are of this kind.
    pub share: f32,
    /// Its distance from its bulb, as a share of how far that bulb's floor reaches.
    pub offsets: Range<f32>,
    /// The smallest one's radius, and how much more the largest has.
    pub radius: f32,
    pub radius_spread: f32,
    /// The volume that the smallest one lifts, and how much more the largest does.
    pub portion: f32,
    pub portion_spread: f32,
    /// The pool's surface tension while it lasts. Hot wax has less than a free body's, which draws a
    /// column out thin. That it differs by kind is a cheat: the less, the later the column breaks.
    pub tension: f32,
    /// The buoyancy of the pool's hottest wax while it lasts.
    pub lift: f32,
}

/// What differs between the bottles. In a flat tank, volumes and areas are for each bulb.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The volume of which `fill` is a share, in the lamp's own units: about the bottle's.
    pub capacity: f32,
    /// The kinds of hot spot. Their shares add up to 1.
    pub plumes: &'static [Plume],
    /// The depth that the floor's heat reaches.
    pub heated_depth: f32,
    /// Wax above this height is on its way up.
    pub aloft: f32,
    /// No spot lights while the volume of wax below `aloft` is less than this.
    pub shallowest: f32,
    /// The coil breaks the film round any wax that lies on the pool below this height.
    pub coil_reach: f32,
    /// A body joins the pool when it has lain on it for this long.
    pub draining_seconds: f32,
    /// A free body's surface tension, in cells a step.
    pub tension: f32,
    /// The buoyancy of a usual blob at its hottest, per cell and step.
    pub lift: f32,
    /// How fast a usual blob takes the liquid's temperature, per second.
    pub liquid_exchange: f32,
    /// How fast it takes the cap's when it is right under it, per second.
    pub cap_exchange: f32,
    /// The cap starts to cool a body whose top is this far below it.
    pub cap_reach: f32,
    /// The share by which the tide raises and lowers both exchanges.
    pub tide_swing: f32,
    /// How far the moods go towards giants, from 0 to 1. In a narrow bottle or on a coarse grid, a few of
    /// those would take all the wax and block the neck.
    pub giantism: f32,
    /// A pool of more than this volume is deep, and `aloft` and `coil_reach` go up with its surface.
    pub deep_pool: f32,
    /// The area of a level where a deep pool has its surface.
    pub pool_area: f32,
    /// The share of a warm lamp's wax that may start as free blobs.
    pub free_share: f32,
    /// The radii of the large ones among those.
    pub large_radii: Range<f32>,
    /// A stirring rod grips the liquid within this distance across it.
    pub stir_reach: f32,
    /// The liquid is given this multiple of the rod's speed, since the relaxations spread most of it.
    pub stir_overshoot: f32,
    /// The swirl that a rod builds up for each unit that it travels; 1 is the fastest.
    pub swirl_per_travel: f32,
}

/// A slow, wide dome on a stem.
pub const SWELL: Plume = Plume {
    share: 0.2,
    offsets: 0.0..0.55,
    radius: 0.125,
    radius_spread: 0.03,
    portion: 0.007,
    portion_spread: 0.009,
    tension: 0.3,
    lift: 0.032,
};

/// A thin jet that leaves a modest blob, and a string of beads behind it.
pub const DROP: Plume = Plume {
    share: 0.55,
    offsets: 0.1..0.45,
    radius: 0.088,
    radius_spread: 0.02,
    portion: 0.0018,
    portion_spread: 0.002,
    tension: 0.55,
    lift: 0.058,
};

/// A thinner jet than [`DROP`], which leaves a smaller blob.
pub const NARROW_DROP: Plume =
    Plume { radius: 0.079, portion: 0.0011, portion_spread: 0.0012, ..DROP };

/// A broad dome that leaves as one large blob.
pub const EGG: Plume = Plume {
    share: 0.28,
    offsets: 0.0..0.3,
    radius: 0.125,
    radius_spread: 0.03,
    portion: 0.005,
    portion_spread: 0.006,
    tension: 0.7,
    lift: 0.042,
};

/// A stem that is fed until it stands most of the way up the glass.
pub const COLUMN: Plume = Plume {
    share: 0.17,
    offsets: 0.0..0.2,
    radius: 0.1,
    radius_spread: 0.02,
    portion: 0.01,
    portion_spread: 0.004,
    tension: 0.25,
    lift: 0.044,
};
