//! What things are made of, as functions of the place in a thing's own axes.

use glam::{IVec3, Vec3};
use std::sync::Arc;

/// A surface at one point.
#[derive(Clone, Copy)]
pub struct Finish {
    pub albedo: Vec3,
    /// The share of each colour that it mirrors head on.
    pub gloss: Vec3,
    /// The width of its highlights, in radians.
    pub roughness: f32,
    /// Added to its normal, for bumps too small to be triangles.
    pub tilt: Vec3,
}

pub type Material = Arc<dyn Fn(Vec3) -> Finish + Send + Sync>;

/// The share that anything but metal mirrors head on.
const DIELECTRIC: Vec3 = Vec3::splat(0.04);

/// Three channels of value noise, from -1 to 1, with about one bump to a unit.
pub fn noise(point: Vec3) -> Vec3 {
    let corner = |offset: IVec3| {
        let cell = (point.floor().as_ivec3() + offset).as_uvec3();
        let mut bits = cell.x.wrapping_mul(0x9e37_79b1)
            ^ cell.y.wrapping_mul(0x85eb_ca77)
            ^ cell.z.wrapping_mul(0xc2b2_ae3d);
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
        let [x, y, z, _] = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39).to_be_bytes();
        Vec3::new(x.into(), y.into(), z.into()) / 127.5 - 1.0
    };
    let share = point.fract_gl().map(|t| t * t * (3.0 - 2.0 * t));
    let row = |y, z| corner(IVec3::new(0, y, z)).lerp(corner(IVec3::new(1, y, z)), share.x);
    let level = |z| row(0, z).lerp(row(1, z), share.y);
    level(0).lerp(level(1), share.z)
}

/// Three octaves of that, each turned so that no grid shows.
pub fn fractal(point: Vec3) -> Vec3 {
    let finer = |at: Vec3| {
        Vec3::new(
            2.0 * at.x + 1.3 * at.y,
            2.0 * at.y - 1.3 * at.x + 0.7 * at.z,
            2.3 * at.z + 0.5 * at.x,
        ) + 7.3
    };
    noise(point) + 0.6 * noise(finer(point)) + 0.4 * noise(finer(finer(point)))
}

/// The albedo of a colour that is written as in CSS.
pub fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    color::OpaqueColor::<color::Srgb>::from_rgb8(red, green, blue)
        .convert::<color::LinearSrgb>()
        .components
        .into()
}

/// Plastic, paint, glaze or card that has been handled, with its colour from `albedo`.
pub fn worn(roughness: f32, albedo: impl Fn(Vec3) -> Vec3 + Send + Sync + 'static) -> Material {
    Arc::new(move |point| {
        let wear = fractal(4.0 * point);
        Finish {
            albedo: albedo(point) * (1.0 + 0.13 * wear.x),
            gloss: DIELECTRIC,
            roughness: roughness * (1.0 + 0.3 * wear.y),
            tilt: 0.03 * wear,
        }
    })
}

/// That, in one colour.
pub fn plain(hex: u32, roughness: f32) -> Material {
    let albedo = rgb(hex);
    worn(roughness, move |_| albedo)
}

pub fn metal(hex: u32) -> Material {
    let gloss = rgb(hex);
    Arc::new(move |point| Finish {
        albedo: 0.1 * gloss,
        gloss,
        roughness: 0.2,
        tilt: 0.03 * noise(9.0 * point),
    })
}

/// Paint that a roller has left stippled, over plaster that a trowel has left uneven, with some scuffs.
pub fn plaster(hex: u32) -> Material {
    let paint = rgb(hex);
    Arc::new(move |point| {
        let broad = fractal(0.9 * point);
        let fine = fractal(11.0 * point);
        let patchiness = (0.9 + 0.6 * broad.z).max(0.2);
        let scuff =
            (noise(point * Vec3::new(2.0, 9.0, 1.0) + broad).x + 0.4 * broad.y - 1.0).max(0.0);
        Finish {
            albedo: paint * (1.0 + 0.045 * broad.x + 0.03 * fine.x - scuff),
            gloss: 0.5 * DIELECTRIC,
            roughness: 0.45,
            tilt: 0.05 * broad + 0.11 * patchiness * fine,
        }
    })
}

/// Pitted brick or mortar.
pub fn masonry(albedo: Vec3, seed: f32) -> Material {
    Arc::new(move |point| {
        let broad = fractal(2.2 * point + seed);
        let fine = fractal(13.0 * point + seed);
        let pit = (fine.y + 0.5 * broad.y - 0.85).clamp(0.0, 0.5);
        let albedo = albedo * (1.0 + 0.15 * broad.x + 0.09 * fine.x - pit);
        Finish { albedo, gloss: 0.4 * DIELECTRIC, roughness: 0.5, tilt: 0.16 * broad + 0.2 * fine }
    })
}

/// Boards along x, whose varnish is scratched and dusty.
pub fn wood(hex: u32) -> Material {
    /// The width of a board.
    const BOARD: f32 = 1.15;
    let light = rgb(hex);
    Arc::new(move |point| {
        let board = noise(Vec3::splat(17.0 * (point.z / BOARD).floor()));
        let in_log = point + 9.0 * board;
        let wander = fractal(in_log * Vec3::new(0.16, 1.0, 0.9));
        let rings = (5.0 * (in_log.z + in_log.y) + 3.0 * wander.x).rem_euclid(1.0).powi(3);
        let pores = fractal(in_log * Vec3::new(0.9, 26.0, 26.0));
        let dust = fractal(1.1 * point + 31.0);
        let darkening = Vec3::new(0.8, 1.0, 1.15)
            * (0.36 * rings + 0.2 * pores.x + 0.2 * board.x + 0.16 * wander.y);
        let albedo = light * (-darkening).exp() + 0.012 * dust.x.max(0.0);
        Finish { albedo, gloss: DIELECTRIC, roughness: 0.26 + 0.07 * dust.y, tilt: 0.02 * pores }
    })
}

/// Coarse cloth in the plane of x and y, with its colour from `albedo`.
pub fn cloth(albedo: impl Fn(Vec3) -> Vec3 + Send + Sync + 'static) -> Material {
    Arc::new(move |point| {
        let warp = noise(point * Vec3::new(46.0, 3.5, 1.0));
        let weft = noise(point * Vec3::new(4.0, 40.0, 1.0));
        let creases = fractal(point * Vec3::new(1.7, 2.6, 1.0));
        let albedo = albedo(point) * (1.0 + 0.17 * warp.x + 0.19 * weft.x);
        Finish {
            albedo,
            gloss: Vec3::ZERO,
            roughness: 1.0,
            tilt: 0.1 * (warp + weft) + 0.13 * creases,
        }
    })
}

/// Cork, or soil.
pub fn crumbs(hex: u32) -> Material {
    let mean = rgb(hex);
    Arc::new(move |point| {
        let grains = fractal(17.0 * point);
        Finish {
            albedo: mean * (0.45 * grains.x).exp(),
            gloss: Vec3::ZERO,
            roughness: 1.0,
            tilt: 0.2 * grains,
        }
    })
}
