//! The bulb's light, carried through wax and liquid and out into the room. It is worked out as the
//! wax moves, so that a pixel has only to look it up. docs/lamp3d.md has the method.

mod albedos;
mod cells;
mod optics;
mod paths;
mod rays;
mod shares;
mod sweep;
#[cfg(test)]
mod tests;

pub use albedos::{Albedos, CROSSTALK};
pub use optics::Optics;
pub use paths::BANDS;

use super::solver::{Fluid, STEP_SECONDS};
use cells::Cells;
use glam::{FloatExt, UVec3, Vec3, Vec3Swizzles, Vec4};
use paths::Paths;
use shares::Shares;
use std::{ops::Range, sync::Arc};
use sweep::{LightField, Sweeper};

/// Wax moves by less than one of the light's cells in this many steps, so one sweep does for them all.
const STEPS_PER_SWEEP: u32 = 4;
/// Sweeps that settle the light from any other.
const SETTLING_SWEEPS: u32 = 20;
/// The camera meters the glass between these shares of its height, and so leaves the pool to burn out.
const METERED_HEIGHTS: Range<f32> = 0.35..0.95;
/// It reads every so many cells. A prime, so that they do not line up.
const METERING_STRIDE: usize = 13;
/// A lamp whose wax is black is exposed to this share of the usual level.
const DARK_LEVEL: f32 = 0.4;
/// The seconds in which the exposure follows a change: slowly enough that no one blob moves it.
const ADAPTATION_SECONDS: f32 = 12.0;

/// The light at the last two sweeps, and the camera's exposure to it.
#[derive(Clone, Debug)]
pub struct Light {
    grid: Cells,
    optics: Optics,
    before: LightField,
    now: LightField,
    /// The logarithm of the mean radiance that the camera has got used to, at those sweeps.
    metered: [Vec3; 2],
    /// The steps from the last sweep to the start of the last stride, and those in that.
    steps_since_sweep: u32,
    last_stride: u32,
}

/// What working out the light needs. It holds nothing from one step to the next.
pub struct LightWorkspace {
    sweeper: Sweeper,
    shares: Shares,
}

impl LightWorkspace {
    /// For `light` in `fluid`.
    pub fn new(light: &Light, fluid: &Fluid) -> Self {
        Self {
            sweeper: Sweeper::new(Paths::of(light.grid), light.optics),
            shares: Shares::new(fluid.grid, light.grid),
        }
    }

    /// Whether it is for the colours of `light`.
    pub fn suits(&self, light: &Light) -> bool {
        self.sweeper.optics == light.optics
    }
}

/// The light at one moment, as the camera is exposed to it.
#[derive(Clone, Debug)]
pub struct LightFrame {
    /// The sides of its cells as a 3D texture, whose axes are x, z and y.
    pub size: UVec3,
    /// The mean radiance in each of the light's cells, and its share of wax.
    pub cells: Arc<[Vec4]>,
    /// The power that leaves each band of the glass, from the bottom up.
    pub escaped: [Vec3; BANDS],
    /// The power of the light that slips past the pool.
    pub bypass: Vec3,
    pub albedos: Albedos,
}

impl LightFrame {
    /// The light `weight` of the way to `other`.
    #[cfg(desktop)]
    pub fn lerp(&self, other: &Self, weight: f32) -> Self {
        let cells = self.cells.iter().zip(&*other.cells);
        Self {
            size: self.size,
            cells: cells.map(|(own, other)| own.lerp(*other, weight)).collect(),
            escaped: std::array::from_fn(|band| {
                self.escaped[band].lerp(other.escaped[band], weight)
            }),
            bypass: self.bypass.lerp(other.bypass, weight),
            albedos: Albedos {
                wax: self.albedos.wax.lerp(other.albedos.wax, weight),
                wall: self.albedos.wall.lerp(other.albedos.wall, weight),
                usual_light: self.albedos.usual_light.lerp(other.albedos.usual_light, weight),
                usual_level: self.albedos.usual_level.lerp(other.albedos.usual_level, weight),
                tinting: self.albedos.tinting.lerp(other.albedos.tinting, weight),
            },
        }
    }
}

impl Light {
    /// The settled light of `optics` in `fluid`.
    pub fn new(optics: Optics, fluid: &Fluid) -> Self {
        let grid = Cells::of(fluid);
        let dark = LightField::new(grid);
        let mut light = Self {
            grid,
            optics,
            before: dark.clone(),
            now: dark,
            metered: [Vec3::ZERO; 2],
            steps_since_sweep: 0,
            last_stride: 0,
        };
        light.settle(fluid, &mut LightWorkspace::new(&light, fluid));
        light.metered = [light.meter(); 2];
        light
    }

    /// Its materials.
    pub fn optics(&self) -> Optics {
        self.optics
    }

    /// Follows the wax of `fluid` through a stride of so many `steps`. Allocates nothing.
    pub fn stride(&mut self, fluid: &Fluid, steps: u32, work: &mut LightWorkspace) {
        self.steps_since_sweep += std::mem::replace(&mut self.last_stride, steps);
        if self.steps_since_sweep < STEPS_PER_SWEEP {
            return;
        }
        self.sweep(fluid, 1, work);
        let [_, last] = self.metered;
        let share =
            std::mem::take(&mut self.steps_since_sweep) as f32 * STEP_SECONDS / ADAPTATION_SECONDS;
        self.metered = [last, last.lerp(self.meter(), share)];
    }

    /// Catches up at once with wax that has been put in or taken out.
    pub fn settle(&mut self, fluid: &Fluid, work: &mut LightWorkspace) {
        self.refresh(fluid, SETTLING_SWEEPS, work);
    }

    /// Takes so many `sweeps` towards wax that has changed between steps, and shows that at once.
    pub fn refresh(&mut self, fluid: &Fluid, sweeps: u32, work: &mut LightWorkspace) {
        self.sweep(fluid, sweeps, work);
        self.before.cells.copy_from_slice(&self.now.cells);
        self.before.escaped = self.now.escaped;
    }

    fn sweep(&mut self, fluid: &Fluid, count: u32, work: &mut LightWorkspace) {
        work.shares.measure(fluid);
        for _ in 0..count {
            std::mem::swap(&mut self.before, &mut self.now);
            work.sweeper.sweep(&work.shares.values, &self.before, &mut self.now);
        }
    }

    /// The logarithm of the geometric mean of the light in the upper glass.
    fn meter(&self) -> Vec3 {
        /// No colour counts as less than this share of a cell's strongest.
        const FAINTEST: f32 = 1e-3;
        let [low, high] = [METERED_HEIGHTS.start, METERED_HEIGHTS.end]
            .map(|share| self.grid.index_at(Vec3::Y * share * self.grid.interior.height));
        let mut sum = Vec3::ZERO;
        let mut count = 0.0;
        for cell in self.now.cells[low..high].iter().step_by(METERING_STRIDE) {
            let strongest = cell.truncate().max_element();
            if strongest > 0.0 {
                sum += cell.truncate().max(Vec3::splat(FAINTEST * strongest)).ln();
                count += 1.0;
            }
        }
        sum / f32::max(count, 1.0)
    }

    /// The factor from radiance to the picture that a camera would choose for this `metered` light: by
    /// how bright wax would be in it, or the liquid if that is the brighter.
    fn exposure(&self, metered: Vec3) -> f32 {
        /// A pixel of liquid counts as this length of it.
        const LIQUID_DEPTH: f32 = 2.0;
        let Optics { wax, liquid, .. } = self.optics;
        let response = wax.albedo().max(liquid.scattering * LIQUID_DEPTH);
        let level = self.grid.interior.bottle.design().metered_level;
        level * 1.0_f32.lerp(DARK_LEVEL, albedos::darkness(&self.optics))
            / (metered.exp() * response).max_element()
    }

    /// The light so many `steps` into the last stride, with the bulb at `brightness`.
    pub fn frame(&self, steps: f32, brightness: f32) -> LightFrame {
        let between = ((self.steps_since_sweep as f32 + steps) / STEPS_PER_SWEEP as f32).min(1.0);
        let metered = self.metered[0].lerp(self.metered[1], between);
        let usual_exposure = self.exposure(metered);
        let glow = self.grid.interior.bottle.design().glow;
        let albedos = Albedos::solve(&self.optics, metered.exp() * usual_exposure, glow);
        let exposure = usual_exposure * brightness;
        let scale = Vec3::splat(exposure).extend(1.0);
        let cells = self.before.cells.iter().zip(&self.now.cells);
        let escaped = |band: usize| self.before.escaped[band].lerp(self.now.escaped[band], between);
        LightFrame {
            size: self.grid.sides.xzy(),
            cells: cells.map(|(before, now)| before.lerp(*now, between) * scale).collect(),
            escaped: std::array::from_fn(|band| Vec3::from(escaped(band)) * exposure),
            bypass: self.optics.bypass * exposure,
            albedos,
        }
    }
}
