//! A slow photon tracer, against which the real-time light is judged. It has the same materials,
//! sources and walls, and nothing else in common: no fixed paths, no sweeps, no blur, and the wax at
//! the solver's own resolution.

use super::super::{
    super::{
        lamp::Lamp,
        solver::{Fluid, share},
    },
    Light, Optics,
    cells::Cells,
    rays::{Emitter, Ray, lobe},
};
use crate::{Shader, World, sim::Random, testing::*};
use glam::{Vec2, Vec3, Vec4};
use rand::RngExt;
use rayon::prelude::*;
use std::f32::consts::PI;

/// A photon is followed in steps of this length, in the lamp's units.
const STEP: f32 = 0.012;
/// One with less of its weight than this plays Russian roulette.
const FAINT: f32 = 0.05;
/// The pairs of wax and liquid that are compared.
const PAIRS: [[&str; 2]; 4] = [
    ["#ff5a14", "#7a1fd0"],
    ["#f0f0f0", "#10a8c8"],
    ["#ff4a08", "#ffa00a"],
    ["#62f01e", "#1450e6"],
];

/// Follows one photon of the colour `channel`, and adds its weighted track to each cell of `tracks`.
fn trace(
    mut ray: Ray,
    mixture_at: &impl Fn(Vec3) -> (f32, f32),
    fluid: &Fluid,
    random: &mut Random,
    tracks: &mut [f32],
) {
    let grid = Cells::of(fluid);
    let free_flight = |random: &mut Random| -(1.0 - random.random::<f32>()).ln();
    let mut weight = 1.0;
    let mut thickness_left = free_flight(random);
    let mut to_wall = ray.distance_to_wall(fluid.interior);
    loop {
        let (scattering, absorption) = mixture_at(ray.at(STEP.min(to_wall) / 2.0));
        let length = STEP.min(to_wall).min(thickness_left / scattering);
        let kept = (-absorption * length).exp();
        tracks[grid.index_at(ray.at(length / 2.0))] += weight * (1.0 - kept) / absorption;
        weight *= kept;
        thickness_left -= scattering * length;
        if length >= to_wall {
            weight *= ray.bounce(length, fluid.interior, random).reflectance;
            to_wall = ray.distance_to_wall(fluid.interior);
        } else if thickness_left < 1e-6 {
            let axis = if random.random() { Vec3::Y } else { Vec3::NEG_Y };
            let direction = lobe(axis, 0.0, Vec2::new(random.random(), random.random()));
            ray = Ray { point: ray.at(length), direction };
            thickness_left = free_flight(random);
            to_wall = ray.distance_to_wall(fluid.interior);
        } else {
            ray.point = ray.at(length);
            to_wall -= length;
        }
        if weight < FAINT {
            if random.random::<f32>() > 0.25 {
                return;
            }
            weight *= 4.0;
        }
    }
}

/// The mean radiance in each of the light's cells, from so many `photons` of each colour and source.
/// In a cell that the glass cuts, it is too low.
fn mean_radiance(fluid: &Fluid, optics: Optics, photons: u32) -> Vec<Vec3> {
    let mut wax = vec![0.0; fluid.grid.count()];
    for (at, distance) in fluid.bodies.iter().flat_map(|body| body.surface.cells()) {
        wax[at] += share(distance);
    }
    let cell_volume = Cells::of(fluid).size().element_product();
    let of_channel = |channel: usize| {
        let mixture_at = |point| {
            let share: f32 = wax[fluid.grid.cell_at(fluid.interior.solver_from_lamp(point))];
            let medium = optics.mixture(share.min(1.0));
            (medium.scattering[channel], medium.absorption[channel])
        };
        let mut random = Random::new(7, channel as u64);
        let mut radiance = vec![0.0; Cells::of(fluid).count()];
        for (source, power) in [(Emitter::Bulb, optics.bulb), (Emitter::Bypass, optics.bypass)] {
            let mut tracks = vec![0.0; Cells::of(fluid).count()];
            for photon in 0..photons {
                let bulb = photon as usize % fluid.interior.bulbs();
                let ray =
                    Ray::emitted(source, fluid.interior, bulb, [(); 4].map(|()| random.random()));
                trace(ray, &mixture_at, fluid, &mut random, &mut tracks);
            }
            let scale = power[channel] / (photons as f32 * 4.0 * PI * cell_volume);
            radiance.iter_mut().zip(tracks).for_each(|(sum, track)| *sum += track * scale);
        }
        radiance
    };
    let channels: Vec<Vec<f32>> = (0..3).into_par_iter().map(of_channel).collect();
    (0..Cells::of(fluid).count())
        .map(|at| Vec3::new(channels[0][at], channels[1][at], channels[2][at]))
        .collect()
}

/// A lamp of these colours, whose wax has been moving for a while.
fn moving_lamp([wax, liquid]: [&str; 2], seed: usize, size: [u32; 2]) -> World {
    let settings =
        [format!("lamp3d.wax={wax}"), format!("lamp3d.liquid={liquid}"), format!("seed={seed}")];
    let mut world = preset("lamp3d", &settings.each_ref().map(String::as_str), size);
    world.advance_to(12.0);
    world
}

fn lamp(world: &World) -> &Lamp {
    &world.layers().lamp3d.as_ref().unwrap().lamps[0]
}

/// Whether the whole of the cell at `index` is in the bottle.
fn is_whole(fluid: &Fluid, index: usize) -> bool {
    let centre = Cells::of(fluid).centre(index);
    let half = Cells::of(fluid).size() * 0.499;
    let outwards = Vec3::new(centre.x.signum(), 0.0, centre.z.signum());
    [-1.0, 1.0].iter().all(|up| fluid.interior.contains(centre + outwards.with_y(*up) * half))
}

#[test]
fn the_real_time_fluence_is_within_a_fifth_of_the_photons() {
    /// A colour that is under this share of a cell's strongest cannot be seen, and few photons of it
    /// get there.
    const VISIBLE: f32 = 0.05;
    for (seed, pair) in PAIRS.into_iter().enumerate() {
        let world = moving_lamp(pair, seed, WIDE);
        let Lamp { fluid, light, .. } = lamp(&world);
        let exact = mean_radiance(fluid, light.optics, 150_000);
        // What is on the screen as this stride ends, without the exposure.
        let light = Light { metered: [Vec3::ZERO; 2], ..light.clone() };
        let shown = light.frame(light.last_stride as f32, light.exposure(Vec3::ZERO).recip()).cells;
        let mut errors = Vec::new();
        for index in (0..Cells::of(fluid).count()).filter(|index| is_whole(fluid, *index)) {
            let ratio = shown[index].truncate() / exact[index];
            let is_visible =
                |channel: &usize| exact[index][*channel] > VISIBLE * exact[index].max_element();
            errors.extend((0..3).filter(is_visible).map(|channel| ratio[channel].ln()));
        }
        let mean_square =
            errors.iter().map(|error| error * error).sum::<f32>() / errors.len() as f32;
        println!("{pair:?}: {:.3} over {} values", mean_square.sqrt(), errors.len());
        assert!(
            errors.len() > 8000 && mean_square.sqrt() < 0.2,
            "{pair:?}: {}",
            mean_square.sqrt()
        );
    }
}

#[test]
#[ignore = "draws a picture for the manual: scripts/docs"]
fn side_by_side() {
    const SIZE: [u32; 2] = [200, 480];
    let mut sheet = image::RgbaImage::new(2 * PAIRS.len() as u32 * SIZE[0], SIZE[1]);
    for (seed, pair) in PAIRS.into_iter().enumerate() {
        let mut world = moving_lamp(pair, seed, SIZE);
        world.set(["lamp3d.zoom=1.25"]).unwrap();
        let Lamp { fluid, light, .. } = lamp(&world);
        let exact = mean_radiance(fluid, light.optics, 1_500_000);
        // Cells that the glass cuts take their neighbours' light.
        let known = |index: usize| exact[index].extend(1.0) * f32::from(is_whole(fluid, index));
        let mut filled: Vec<Vec4> = (0..Cells::of(fluid).count()).map(known).collect();
        (0..3).for_each(|_| {
            Cells::of(fluid).blur(&mut filled, &mut vec![Vec4::ZERO; Cells::of(fluid).count()])
        });
        let mut traced = light.clone();
        for (index, cell) in traced.now.cells.iter_mut().enumerate() {
            let sum = if is_whole(fluid, index) { known(index) } else { filled[index] };
            *cell = (sum / sum.w.max(1e-6)).with_w(cell.w);
        }
        for (side, light) in [&traced, light].into_iter().enumerate() {
            let mut frame = world.frame();
            frame.layers.lamp3d.as_mut().unwrap().lamps[0].light = light.frame(f32::INFINITY, 1.0);
            let left = (2 * seed + side) as i64 * i64::from(SIZE[0]);
            image::imageops::replace(&mut sheet, &draw_with(&frame, SIZE, Shader::Tiled), left, 0);
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pictures/lamp3d-reference.jpg");
    image::DynamicImage::from(sheet).into_rgb8().save(path).unwrap();
}
