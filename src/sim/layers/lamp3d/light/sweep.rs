//! One sweep of the light along the fixed paths: the method of characteristics of reactor physics.
//!
//! Along a path, radiance L obeys dL/ds = σt (S - L), where the source S is a cell's albedo times its
//! mean radiance J. Across a cell of optical thickness τ = σt × stride:
//!
//! - L leaves as S + (L - S) exp(-τ);
//! - its mean in the cell is S + (L - S) (1 - exp(-τ)) / τ.
//!
//! A sweep takes S from the last J, and gives the next. So each adds one more scattering, and a dozen
//! settle it from darkness. One every fourth step is enough to follow slow wax.

use super::{
    cells::Cells,
    optics::Optics,
    paths::{BANDS, Paths, STRIDE},
    rays::Emitter,
};
use glam::{Vec3A, Vec4};
use std::sync::Arc;

/// Mixtures of wax and liquid are looked up in this many steps.
const MIXTURES: usize = 128;

/// The light in the bottle at one step.
#[derive(Clone, Debug)]
pub struct LightField {
    /// Each cell's mean radiance, which is its fluence over 4π, and its share of wax.
    pub cells: Vec<Vec4>,
    /// The power that leaves each band of the glass.
    pub escaped: [Vec3A; BANDS],
}

impl LightField {
    /// Darkness.
    pub fn new(cells: Cells) -> Self {
        Self { cells: vec![Vec4::ZERO; cells.count()], escaped: [Vec3A::ZERO; BANDS] }
    }
}

/// What one stride through a mixture does to light.
#[derive(Clone, Copy, Default)]
struct Mixture {
    albedo: Vec3A,
    /// exp(-τ).
    transmittance: Vec3A,
    /// (1 - exp(-τ)) / τ.
    mean_transmittance: Vec3A,
}

/// A cell during a sweep, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Tally {
    transmittance: Vec3A,
    /// S (1 - exp(-τ)): the radiance that a stride through it adds.
    emission: Vec3A,
    /// The sums of the gathering path's radiance and of the beams' power, as they enter it.
    gathered: Vec3A,
    beamed: Vec3A,
}

/// What a sweep works on. It keeps nothing from one to the next but the table of mixtures.
pub struct Sweeper {
    paths: Arc<Paths>,
    pub optics: Optics,
    mixtures: [Mixture; MIXTURES + 1],
    tallies: Vec<Tally>,
    scratch: Vec<Vec4>,
}

impl Sweeper {
    /// For a lamp of `optics`, with these `paths`.
    pub fn new(paths: Arc<Paths>, optics: Optics) -> Self {
        let mixtures = std::array::from_fn(|step| {
            let medium = optics.mixture(step as f32 / MIXTURES as f32);
            let thickness = Vec3A::from(medium.extinction()) * STRIDE;
            let transmittance = (-thickness).exp();
            let mean_transmittance = (1.0 - transmittance) / thickness;
            Mixture { albedo: medium.albedo().into(), transmittance, mean_transmittance }
        });
        let tallies = vec![Tally::default(); paths.open.len()];
        let scratch = vec![Vec4::ZERO; paths.grid.count()];
        Self { paths, optics, mixtures, tallies, scratch }
    }

    fn mixture(&self, wax_share: f32) -> Mixture {
        self.mixtures[((wax_share * MIXTURES as f32 + 0.5) as usize).min(MIXTURES)]
    }

    /// Makes `next` the light that follows `last`, among wax that takes these `shares` of the cells.
    pub fn sweep(&mut self, shares: &[f32], last: &LightField, next: &mut LightField) {
        self.find_sources(shares, last);
        next.escaped = [Vec3A::ZERO; BANDS];
        self.walk_beams(&mut next.escaped);
        self.walk_gathering_path(&mut next.escaped);
        self.find_mean_radiance(shares, last, &mut next.cells);
    }

    fn find_sources(&mut self, shares: &[f32], last: &LightField) {
        for (number, cell) in self.paths.open.iter().enumerate() {
            let Mixture { albedo, transmittance, .. } = self.mixture(shares[cell.index]);
            let source = albedo * Vec3A::from_vec4(last.cells[cell.index]);
            let emission = source * (1.0 - transmittance);
            self.tallies[number] = Tally { transmittance, emission, ..Tally::default() };
        }
    }

    /// The light that has not been scattered yet only fades.
    fn walk_beams(&mut self, escaped: &mut [Vec3A; BANDS]) {
        for beam in &self.paths.beams {
            let source =
                if beam.source == Emitter::Bulb { self.optics.bulb } else { self.optics.bypass };
            let mut power = Vec3A::from(source) * beam.share;
            for run in &beam.runs {
                for number in &self.paths.cells[run.cells.clone()] {
                    let tally = &mut self.tallies[usize::from(*number)];
                    tally.beamed += power;
                    power *= tally.transmittance;
                }
                if let Some(band) = run.band {
                    escaped[band] += power * run.lost;
                }
                // Never quite nothing: arithmetic on the tiniest floats is many times slower.
                power = (power * run.kept).max(Vec3A::splat(1e-12));
            }
        }
    }

    /// Scattered light is picked up along the way, and fades too.
    fn walk_gathering_path(&mut self, escaped: &mut [Vec3A; BANDS]) {
        let mut radiance = Vec3A::ZERO;
        for run in &self.paths.gathering {
            for number in &self.paths.cells[run.cells.clone()] {
                let tally = &mut self.tallies[usize::from(*number)];
                tally.gathered += radiance;
                radiance = radiance * tally.transmittance + tally.emission;
            }
            if let Some(band) = run.band {
                escaped[band] += radiance * (run.lost * self.paths.gathering_power);
            }
            radiance *= run.kept;
        }
    }

    /// Each cell's estimate is weighted by its visits and blurred with its neighbours', which takes
    /// out most of the paths' unevenness.
    fn find_mean_radiance(&mut self, shares: &[f32], last: &LightField, field: &mut Vec<Vec4>) {
        field.fill(Vec4::ZERO);
        for (cell, tally) in self.paths.open.iter().zip(&self.tallies) {
            let Mixture { albedo, mean_transmittance, .. } = self.mixture(shares[cell.index]);
            let source = albedo * Vec3A::from_vec4(last.cells[cell.index]);
            let entering = tally.gathered + tally.beamed * (cell.radiance_per_power * cell.visits);
            let weighted =
                source * (1.0 - mean_transmittance) * cell.visits + entering * mean_transmittance;
            field[cell.index] = weighted.extend(0.0);
        }
        self.paths.grid.blur(field, &mut self.scratch);
        for ((cell, normaliser), share) in field.iter_mut().zip(&self.paths.normalisers).zip(shares)
        {
            *cell = (*cell * *normaliser).with_w(*share);
        }
    }
}
