//! How a mould holds a body: it brings it up from the pool as a ball, opens it out, and keeps it so.
//!
//! After the body's usual stride, its φ is pulled towards the mould's own signed distance ψ. All else still acts on it,
//! so it sways in the flow, dents, and pushes other wax aside. Lengths are in cells, and places are the grid's.

use super::{
    super::{
        grid::{Grid, LANES},
        surface::{BAND, LevelSet, ball_radius},
    },
    mould::Mould,
};
use crate::sim::casting::Order;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use std::{array::from_fn, sync::Arc};

/// The seconds in which a ball rises, and in which it then takes its shape.
const RISING_SECONDS: f32 = 3.4;
const FORMING_SECONDS: f32 = 2.3;
/// It may start on that when it has come this share of the way.
const FORMS_FROM: f32 = 0.55;
/// It is born with this volume.
const FIRST_VOLUME: f32 = 20.0;
/// The share of the way to ψ that φ goes in a step: while the mould moves, and once it rests.
const MOVING_PULL: f32 = 0.7;
const RESTING_PULL: f32 = 0.4;
/// A mould that has been knocked loose has this share of its pull, and tightens again in this time.
const LOOSEST: f32 = 0.04;
const HEALING_SECONDS: f32 = 3.5;
/// The furthest that a mould goes in a second.
const TOP_SPEED: f32 = 20.0;

/// A mould, as it holds one body.
#[derive(Clone, Debug)]
pub struct Hold {
    pub order: Order,
    pub mould: Arc<Mould>,
    /// Where the ball left the pool, where it waits, and where the cast belongs.
    pub way: [Vec3; 3],
    /// Where the mould's middle is.
    pub middle: Vec3,
    /// How far it has risen, and how far it has taken shape, up to 1. It is yet to start while the first is under 0.
    pub risen: f32,
    pub formed: f32,
    /// From 0 just after a knock, to 1.
    pub firmness: f32,
}

fn eased(share: f32) -> f32 {
    share.smoothstep(0.0, 1.0)
}

impl Hold {
    /// Lets `seconds` pass. It then aims at its place, `astray` by so much.
    pub fn advance(&mut self, seconds: f32, astray: Vec2) {
        self.risen = (self.risen + seconds / RISING_SECONDS).min(1.0);
        if self.order.is_due && self.risen > FORMS_FROM {
            self.formed = (self.formed + seconds / FORMING_SECONDS).min(1.0);
        }
        self.firmness = (self.firmness + seconds / HEALING_SECONDS).min(1.0);
        let [start, waiting, home] = self.way;
        let goal = start
            .lerp(waiting, eased(self.risen))
            .lerp(home + astray.extend(0.0), eased(self.formed));
        self.middle = self.middle.move_towards(goal, TOP_SPEED * seconds);
    }

    /// Whether it is rising, or taking shape.
    pub fn is_moving(&self) -> bool {
        self.risen < 1.0 || (self.order.is_due && self.formed < 1.0)
    }

    /// The wax that it should have by now.
    pub fn volume(&self) -> f32 {
        let grown = eased(self.risen / FORMS_FROM);
        if self.risen < 0.0 {
            0.0
        } else {
            FIRST_VOLUME.min(self.mould.volume).lerp(self.mould.volume, grown)
        }
    }

    /// How much of its own colour it has, from 0 to 1.
    pub fn dye(&self) -> f32 {
        /// It has it all by this share of the way into its shape.
        const DYED_BY: f32 = 0.6;
        eased(self.formed / DYED_BY)
    }

    /// Makes `target` its ψ, for a body of `volume`.
    pub fn shape(&self, grid: Grid, volume: f32, target: &mut LevelSet) {
        /// A mix of two distance fields holds less than either, so its surface is moved out by up to this.
        const SWELLING: f32 = 2.0;
        let formed = eased(self.formed);
        let radius = ball_radius(volume);
        let mould = &self.mould;
        let half_size = if formed < 1.0 {
            mould.half_size.max(Vec3::splat(radius)) + SWELLING
        } else {
            mould.half_size
        };
        let last = Vec3::new(grid.width as f32, grid.levels as f32, grid.depth as f32) - 1.0;
        let [low, high] = [-1.0, 1.0].map(|side| {
            (self.middle + side * (half_size + BAND)).clamp(Vec3::ZERO, last).as_uvec3()
        });

        target.0.clear();
        let starts = (low.x - low.x % LANES as u32..=high.x).step_by(LANES);
        let mut outlines = Vec::new();
        for level in low.y..=high.y {
            let place = |start: u32, lane: usize| {
                Vec2::new(start as f32 + lane as f32, level as f32) - self.middle.xy()
            };
            outlines.clear();
            outlines.extend(
                starts.clone().map(|start| {
                    from_fn::<_, LANES, _>(|lane| mould.to_outline(place(start, lane)))
                }),
            );
            for row in low.z..=high.z {
                let depth = row as f32 - self.middle.z;
                for (start, outline) in starts.clone().zip(&outlines) {
                    let mut distance =
                        outline.map(|to_outline| mould.to_surface(to_outline, depth));
                    if formed < 1.0 {
                        let to_ball = |lane| place(start, lane).extend(depth).length() - radius;
                        distance = from_fn(|lane| to_ball(lane).lerp(distance[lane], formed));
                    }
                    let at = grid.index(glam::UVec3::new(start, level, row));
                    target.push(grid, at, distance.map(|own| own.clamp(-BAND, BAND)));
                }
            }
        }
        if formed < 1.0 {
            target.bring_to(volume);
        }
    }

    /// The share of the way to ψ that φ goes in a step that lasts `haste` times the usual.
    pub fn pull(&self, haste: f32) -> f32 {
        let usual = if self.formed < 1.0 { MOVING_PULL } else { RESTING_PULL };
        (usual * LOOSEST.lerp(1.0, self.firmness.powi(4)) * haste.max(1.0)).min(1.0)
    }
}

/// The colour that a body has from its mould, which it keeps for a while after that has let go.
#[derive(Clone, Debug)]
pub struct Dye {
    pub mould: Arc<Mould>,
    /// Where the mould's middle is, or last was.
    pub middle: Vec2,
    /// The colour where the mould has no paint, in linear light.
    pub plain: Vec3,
    /// From 0 for the lamp's own colour, to 1.
    pub strength: f32,
}

impl Dye {
    /// The one that `hold` gives now.
    pub fn of(hold: &Hold) -> Self {
        Self {
            mould: hold.mould.clone(),
            middle: hold.middle.xy(),
            plain: hold.order.color,
            strength: hold.dye(),
        }
    }

    /// Its colour at a column and a level of the grid.
    pub fn color(&self, place: Vec2) -> Vec3 {
        self.mould.color(place - self.middle, self.plain)
    }
}
