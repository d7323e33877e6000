//! The kinds of bottle, each as data: its glass, its metal, its size, its exposure and its way of flowing. Each has
//! units of its own, with the glass showing from y = 0 up.

mod interior;
mod tuning;

pub use interior::{
    Chord, GLASS_INDEX, HEIGHT, Interior, LIQUID_INDEX, Profile, Side, TANK_SHOWN_SHARE, WALL,
};
pub use tuning::{Plume, Tuning};

use crate::settings::{Choice, choices};
use glam::Vec2;
use tuning::{COLUMN, DROP, EGG, NARROW_DROP, SWELL};

choices! {
    /// The kinds of lamp.
    enum Bottle {
        Classic = "classic",
        Rocket = "rocket",
        Column = "column",
        Tank = "tank",
    }
}

impl Bottle {
    /// What is particular to it.
    pub fn design(self) -> &'static Design {
        match self {
            Self::Classic => &CLASSIC,
            Self::Rocket => &ROCKET,
            Self::Column => &COLUMN_LAMP,
            Self::Tank => &TANK,
        }
    }

    /// Those that can stand in a row.
    pub fn round() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().map(|(_, bottle)| *bottle).filter(|bottle| !bottle.fills_picture())
    }

    /// Whether it is flat and as wide as the picture, with no metal, room or neighbours in sight.
    pub fn fills_picture(self) -> bool {
        self.design().round.is_none()
    }
}

/// All that is particular to one kind of bottle.
#[derive(Debug)]
pub struct Design {
    /// Its glass and its metal, unless it is flat and fills the picture.
    pub round: Option<Round>,
    /// The height of the foot of its metal.
    pub foot: f32,
    /// The room's units to one of its own. The kinds come out about equally tall.
    pub size: f32,
    /// The camera brings the light in its glass to this, where 1 is about to clip.
    pub metered_level: f32,
    /// Its wax and liquid show at this multiple of their colours.
    pub glow: f32,
    /// How its wax flows.
    pub tuning: &'static Tuning,
    /// How its wax flows on a grid that is coarser than usual, if that takes other numbers.
    pub coarse_tuning: Option<&'static Tuning>,
}

/// A round bottle's glass and metal, and two cylinders that are a little larger than all that is drawn of it.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The inside of its glass.
    pub profile: Profile,
    pub metalwork: Metalwork,
    /// Of the cylinder round its base and its glass.
    pub radius: f32,
    /// Of the cylinder round its cap.
    pub cap_radius: f32,
    /// The height at which that one ends.
    pub top: f32,
}

/// A base of two cones that meet at a waist, and a cap of one. Each meets the glass where that ends.
#[derive(Clone, Copy, Debug)]
pub struct Metalwork {
    /// Where the base stands on the table.
    pub foot_radius: f32,
    /// The height and the radius of the waist.
    pub waist: Vec2,
    /// The height and the radius of the cap's top.
    pub cap_top: Vec2,
    /// Whether the base has a ring of slots.
    pub has_vents: bool,
    /// Whether a nose, a tail and three fins take the place of the cones.
    pub has_fins: bool,
}

/// A base like an hourglass, and a tapered cap.
const FLARED: Metalwork = Metalwork {
    foot_radius: 0.5,
    waist: Vec2::new(-0.52, 0.175),
    cap_top: Vec2::new(2.42, 0.172),
    has_vents: false,
    has_fins: false,
};

/// A low belly, and a long taper.
const CLASSIC: Design = Design {
    round: Some(Round {
        profile: Profile {
            foot: Vec2::new(0.335, 0.42),
            taper: Vec2::new(0.505, -0.135),
            rounding: 0.1,
        },
        metalwork: FLARED,
        radius: 0.56,
        cap_radius: 0.28,
        top: 2.44,
    }),
    foot: -1.25,
    size: 1.0,
    metered_level: 2.1,
    glow: 1.35,
    tuning: &CLASSIC_FLOW,
    coarse_tuning: Some(&COARSE_CLASSIC_FLOW),
};

/// One long curve, on fins.
const ROCKET: Design = Design {
    round: Some(Round {
        profile: Profile {
            foot: Vec2::new(0.3, 0.34),
            taper: Vec2::new(0.6, -0.19),
            rounding: 0.42,
        },
        metalwork: Metalwork { has_fins: true, ..FLARED },
        radius: 0.66,
        cap_radius: 0.27,
        top: 2.86,
    }),
    foot: -1.3,
    size: 0.9,
    tuning: &ROCKET_FLOW,
    coarse_tuning: None,
    ..CLASSIC
};

/// The column lamp, which is a cylinder: its second cone is too wide to count.
const COLUMN_LAMP: Design = Design {
    round: Some(Round {
        profile: Profile { foot: Vec2::new(0.3, 0.0), taper: Vec2::new(1.0, 0.0), rounding: 0.1 },
        metalwork: Metalwork {
            foot_radius: 0.385,
            waist: Vec2::new(-0.53, 0.326),
            cap_top: Vec2::new(2.22, 0.326),
            has_vents: true,
            has_fins: false,
        },
        radius: 0.4,
        cap_radius: 0.34,
        top: 2.24,
    }),
    foot: -0.62,
    size: 1.22,
    tuning: &COLUMN_FLOW,
    coarse_tuning: None,
    ..CLASSIC
};

/// It is looked at for hours, and so is exposed less.
const TANK: Design = Design {
    round: None,
    metered_level: 0.7,
    glow: 0.72,
    tuning: &TANK_FLOW,
    coarse_tuning: None,
    ..CLASSIC
};

/// Drops, eggs and columns from a pool that the base hides, in spells.
const CLASSIC_FLOW: Tuning = Tuning {
    capacity: 0.88,
    plumes: &[DROP, EGG, COLUMN],
    heated_depth: 0.16,
    aloft: 0.29,
    shallowest: 0.046,
    coil_reach: 0.4,
    draining_seconds: 2.0,
    tension: 1.4,
    lift: 0.022,
    liquid_exchange: 0.007,
    cap_exchange: 0.055,
    cap_reach: 0.2,
    tide_swing: 0.6,
    giantism: 1.0,
    deep_pool: 0.07,
    pool_area: 0.52,
    free_share: 0.55,
    large_radii: 0.13..0.185,
    stir_reach: 0.24,
    stir_overshoot: 0.8,
    swirl_per_travel: 4.0,
};

/// On a coarse grid a stem breaks late, and the wax would gather in a few giants. So less is lifted.
const COARSE_CLASSIC_FLOW: Tuning = Tuning {
    plumes: &[
        Plume { tension: 0.39, lift: 0.07, ..NARROW_DROP },
        Plume {
            radius: 0.112,
            portion: 0.003,
            portion_spread: 0.0036,
            tension: 0.49,
            lift: 0.05,
            ..EGG
        },
        Plume {
            radius: 0.09,
            portion: 0.006,
            portion_spread: 0.0024,
            tension: 0.18,
            lift: 0.053,
            ..COLUMN
        },
    ],
    aloft: 0.247,
    giantism: 0.3,
    shallowest: 0.039,
    ..CLASSIC_FLOW
};

/// A slim bottle with a narrow neck, and so a lively string of drops and small eggs.
const ROCKET_FLOW: Tuning = Tuning {
    capacity: 0.77,
    plumes: &[
        Plume { share: 0.85, tension: 0.82, lift: 0.087, ..NARROW_DROP },
        Plume {
            share: 0.15,
            radius: 0.112,
            portion: 0.0032,
            portion_spread: 0.0016,
            tension: 1.05,
            lift: 0.063,
            ..EGG
        },
    ],
    aloft: 0.26,
    shallowest: 0.029,
    deep_pool: 0.062,
    pool_area: 0.33,
    // Blobs queue in the neck, so its cap must cool them from further off.
    liquid_exchange: 0.0085,
    cap_reach: 0.32,
    tide_swing: 0.3,
    giantism: 0.12,
    large_radii: 0.11..0.15,
    ..CLASSIC_FLOW
};

/// The column lamp: a tube, in which tall stems stand.
const COLUMN_FLOW: Tuning = Tuning {
    capacity: 0.67,
    plumes: &[
        Plume { share: 0.45, radius: 0.075, lift: 0.067, ..NARROW_DROP },
        Plume {
            share: 0.15,
            radius: 0.106,
            portion: 0.0035,
            portion_spread: 0.0014,
            lift: 0.048,
            ..EGG
        },
        Plume {
            share: 0.4,
            radius: 0.085,
            portion: 0.005,
            portion_spread: 0.002,
            lift: 0.05,
            ..COLUMN
        },
    ],
    aloft: 0.225,
    coil_reach: 0.36,
    shallowest: 0.039,
    deep_pool: 0.06,
    pool_area: 0.28,
    tide_swing: 0.4,
    giantism: 0.12,
    large_radii: 0.11..0.15,
    ..CLASSIC_FLOW
};

/// Large, soft and slow, to work in front of. The pool has one tension and one buoyancy, so the kinds
/// of spot share them, and differ in width and in how long they are fed: eggs, giants, stems and drops.
const TANK_FLOW: Tuning = Tuning {
    capacity: 0.68,
    plumes: &[
        Plume { share: 0.38, portion: 0.0045, portion_spread: 0.008, ..SWELL },
        Plume { share: 0.1, radius: 0.16, portion: 0.02, portion_spread: 0.014, ..SWELL },
        Plume { share: 0.17, radius: 0.095, portion: 0.012, portion_spread: 0.006, ..SWELL },
        Plume { share: 0.35, radius: 0.09, portion: 0.0025, portion_spread: 0.002, ..SWELL },
    ],
    aloft: 0.27,
    coil_reach: 0.4,
    shallowest: 0.046,
    deep_pool: 0.065,
    pool_area: 0.37,
    tension: 0.9,
    lift: 0.013,
    liquid_exchange: 0.006,
    cap_exchange: 0.07,
    tide_swing: 0.25,
    giantism: 0.15,
    free_share: 0.55,
    large_radii: 0.1..0.23,
    stir_overshoot: 2.0,
    swirl_per_travel: 0.0,
    ..CLASSIC_FLOW
};
