//! One step of a body's level set, on blocks of eight cells. `twin.rs` has it one cell at a time.
//!
//! φ is the signed distance, H its Hessian, u the velocity, κ the curvature, and δ the share of the
//! surface that is in a cell. Lengths are in cells, and times in steps. Every stage is inlined into
//! one loop, so that a block stays in vector registers from its loads to its store.

use super::{
    Body, FILM, FarBlocks, Forces, LevelSums, Measures, Surroundings,
    gather::{BATCH, Gathered, gather},
    stencil::{Stencil, dot},
};
use crate::sim::layers::lamp3d::solver::{
    flow::{FlowFields, add_to_coarse},
    grid::{Grid, LANES, Lanes, USUAL_RESOLUTION, clamp, max, min},
    surface::{BAND, share, tent},
};
use glam::{UVec3, Vec3};
use std::array::from_fn;

/// The sharpest curvature that the grid can hold, per cell.
pub const MAX_CURVATURE: f32 = 1.6;
/// |∇φ|² counts as at least this when it divides, because φ is flat on its ridges and off the band.
pub const MIN_SLOPE_SQUARED: f32 = 0.1;
/// The film's pressure when its thickness is 0, over the tension: a curvature, per cell.
pub const FILM_PRESSURE: f32 = 1.1;
/// The most that the film's pressure grows to where surfaces overlap, in the same unit.
pub const MAX_FILM_PRESSURE: f32 = 2.5;
/// How fast φ returns to being a distance, in cells² a step.
pub const REINITIALISING: f32 = 0.11;
/// The slope, per cell, of the ramp from -1 to 1 that stands for the sign of φ.
pub const SIGN_SLOPE: f32 = 0.6;
/// How fast curvature evens out within a few cells, in cells² a step.
pub const SMOOTHING: f32 = 0.1;
/// Levels to each side over which curvature counts as local.
pub const LOCAL_LEVELS: usize = 7;
/// The wax never comes nearer to the glass than this, in cells.
pub const GLASS_GAP: f32 = 0.1;
/// An area, in cells², that keeps a mean finite where there is no surface.
pub const TINY_AREA: f32 = 1e-3;
/// The most that the volume's corrector moves a surface in one step, in cells.
pub const MAX_CORRECTION: f32 = 0.4;

impl Body {
    /// Moves it on by a step, and returns the residual: the volume lost or gained by error, in cells.
    pub fn step(&mut self, around: &mut Surroundings<'_>, forces: Forces) -> f32 {
        // A new surface must be measured before its pressure means anything.
        let idle = Forces { tension: 0.0, rounding: 0.0, ..forces };
        step(self, around, if self.measures.is_some() { forces } else { idle })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn step(body: &mut Body, around: &mut Surroundings<'_>, forces: Forces) -> f32 {
    // The usual grid gets a copy of its own, in which the strides are constants.
    let usual = Grid::new(USUAL_RESOLUTION);
    if around.grid == usual {
        step_on(usual, body, around, forces)
    } else {
        step_on(around.grid, body, around, forces)
    }
}

#[inline(always)]
fn step_on(grid: Grid, body: &mut Body, around: &mut Surroundings<'_>, forces: Forces) -> f32 {
    let last = body.measures.unwrap_or_default();
    let smoothing = if body.measures.is_some() { SMOOTHING } else { 0.0 };
    std::mem::swap(&mut body.surface, &mut body.previous);
    body.surface.0.clear();
    around.canvas.lay(&body.previous);
    around.levels.fill(LevelSums::default());
    let mut sums = Sums::default();
    if around.far_blocks == FarBlocks::Wait {
        body.moved.clear();
    }

    let mut room = [Gathered::default(); BATCH];
    let mut from = 0;
    let mut moved_before = 0;
    loop {
        let starts = room.iter_mut().zip(around.canvas.blocks_from(from));
        let count = starts.map(|(block, at)| block.at = at).count();
        let batch = &mut room[..count];
        let Some(last_block) = batch.last() else { break };
        from = last_block.at + LANES;
        gather(batch, grid, around, |at| {
            moved_before += body.moved[moved_before..].iter().take_while(|own| **own < at).count();
            body.moved.get(moved_before) != Some(&at)
        });

        for block in &*batch {
            let at = block.at;
            if block.steps == 0 {
                body.surface.push(grid, at, block.distance);
                sums.add_new_surface(&block.distance);
                continue;
            }
            if around.far_blocks == FarBlocks::Wait {
                body.moved.push(at);
            }
            let place = grid.place(at);
            let level = place.y as usize;
            let softness = body.softness[level];
            let stencil = Stencil::sample(&around.canvas.field, at, grid);
            let fairing =
                Fairing::new(forces, smoothing, body.local_curvature[level], last).times(softness);
            let velocity =
                block.velocity(if forces.is_anchored { softness } else { 1.0 }, forces.slip);

            let cells = move_cells(&stencil, &velocity, &block.other_body, &block.glass, fairing);
            body.surface.push(grid, at, cells.next);
            sums.add_new_surface(&cells.next);
            if cells.has_surface() {
                let felt = Felt { last, softness };
                push_on_flow(around.flow, grid, place, &cells, &stencil.gradient, forces, felt);
                sums.add_old_surface(place, &cells, &mut around.levels[level]);
            }
        }
    }
    around.canvas.clear();

    let measures = sums.measures();
    body.measures = Some(measures);
    find_local_curvature(&mut body.local_curvature, around.levels, measures.curvature);

    // Fairing removes volume on purpose. The corrector gives that back all over, along with what is
    // missing by the scheme's error, and only the latter counts as the residual.
    let excess = total(sums.new_volume) - body.volume;
    let shift = excess / total(sums.new_area).max(1.0);
    body.surface.shrink(shift.clamp(-MAX_CORRECTION, MAX_CORRECTION));
    (excess + total(sums.fairing)).abs()
}

/// What a step finds in the cells of one block.
#[derive(Default)]
struct Cells {
    /// δ, before the step.
    area: Lanes,
    /// κ, before the step.
    curvature: Lanes,
    /// The film's pressure.
    film: Lanes,
    /// How far fairing moves the surface inwards.
    fairing: Lanes,
    /// φ after the step, before the volume is corrected.
    next: Lanes,
}

impl Cells {
    #[inline(always)]
    fn has_surface(&self) -> bool {
        // Unlike `any`, a fold has no branches, and so is one comparison of vectors.
        !self.area.iter().fold(true, |none, area| none & (*area == 0.0))
    }
}

/// The stages that give each cell its new φ. `other_body` and `glass` are the distances to those.
#[inline(always)]
fn move_cells(
    stencil: &Stencil,
    velocity: &[Lanes; 3],
    other_body: &Lanes,
    glass: &Lanes,
    fairing: Fairing,
) -> Cells {
    let [xx, yy, zz] = &stencil.straight;
    let slope_squared = dot(&stencil.gradient, &stencil.gradient);
    let second_along_gradient = stencil.second_derivative(&stencil.gradient);
    let first_along_flow = dot(velocity, &stencil.fine_gradient);
    let second_along_flow = stencil.second_derivative(velocity);

    let mut cells = Cells::default();
    for i in 0..LANES {
        let distance = stencil.distance[i];
        let laplacian = xx[i] + yy[i] + zz[i];
        let raw_curvature = curvature(laplacian, slope_squared[i], second_along_gradient[i]);
        cells.area[i] = tent(distance);
        cells.curvature[i] = clamp(raw_curvature, -MAX_CURVATURE, MAX_CURVATURE);
        cells.film[i] = film_pressure(distance + min(other_body[i], glass[i]));
        cells.fairing[i] = fairing.speed(cells.curvature[i], cells.film[i]);

        let moved = advect(distance, first_along_flow[i], second_along_flow[i])
            + reinitialise(distance, cells.area[i], laplacian - raw_curvature, slope_squared[i])
            + cells.fairing[i];
        cells.next[i] = clamp(max(moved, GLASS_GAP - glass[i]), -BAND, BAND);
    }
    cells
}

/// κ|∇φ| = ∇²φ − ∇φᵀH∇φ / |∇φ|², which is the curvature wherever φ is a distance (Osher and Sethian
/// 1988).
#[inline(always)]
fn curvature(laplacian: f32, slope_squared: f32, second_along_gradient: f32) -> f32 {
    (slope_squared * laplacian - second_along_gradient) / max(slope_squared, MIN_SLOPE_SQUARED)
}

/// Π = Π₀ (1 − h / h₀)² for a film of thickness h under h₀. It stands for the liquid that is slow to
/// drain from between two surfaces, in a gap too thin for the flow's grid.
#[inline(always)]
fn film_pressure(thickness: f32) -> f32 {
    let squeeze = max(1.0 - thickness * (1.0 / FILM), 0.0);
    min(FILM_PRESSURE * squeeze * squeeze, MAX_FILM_PRESSURE)
}

/// φ − u·∇φ + ½ uᵀHu: the solution of ∂φ/∂t + u·∇φ = 0 to second order in time (Lax and Wendroff
/// 1960).
#[inline(always)]
fn advect(distance: f32, first_along_flow: f32, second_along_flow: f32) -> f32 {
    distance - first_along_flow + 0.5 * second_along_flow
}

/// The change that brings |∇φ| back to 1: (1 − δ)⁶ (∂²φ/∂n² + sign(φ) (1 − |∇φ|²)), times a rate.
///
/// It is the Allen-Cahn equation without its curvature, written for the distance (Sun and Beckermann
/// 2007). The first factor fades it out at the surface itself, which it must not move.
#[inline(always)]
fn reinitialise(distance: f32, area: f32, second_along_normal: f32, slope_squared: f32) -> f32 {
    let away = (1.0 - area) * (1.0 - area);
    let sign = clamp(SIGN_SLOPE * distance, -1.0, 1.0);
    REINITIALISING
        * away
        * away
        * away
        * (second_along_normal + sign * max(1.0 - slope_squared, -1.0))
}

/// The motion that smooths the surface directly, in one level of the grid. The surface moves inwards
/// at smoothing (κ − κ_level) + rounding (κ_level − κ_body) + denting Π.
///
/// This is a cheat: it does the work of tension on scales that the flow's grid cannot see.
#[derive(Clone, Copy)]
struct Fairing {
    smoothing: f32,
    denting: f32,
    /// The terms that are the same throughout the level.
    of_level: f32,
}

impl Fairing {
    #[inline(always)]
    fn new(forces: Forces, smoothing: f32, local_curvature: f32, last: Measures) -> Self {
        let of_level =
            forces.rounding * (local_curvature - last.curvature) - smoothing * local_curvature;
        Self { smoothing, denting: forces.denting, of_level }
    }

    /// Wax that has set keeps its shape.
    #[inline(always)]
    fn times(self, softness: f32) -> Self {
        let Self { smoothing, denting, of_level } = self;
        Self {
            smoothing: softness * smoothing,
            denting: softness * denting,
            of_level: softness * of_level,
        }
    }

    #[inline(always)]
    fn speed(self, curvature: f32, film: f32) -> f32 {
        self.smoothing * curvature + self.of_level + self.denting * film
    }
}

/// What a block knows of its body.
#[derive(Clone, Copy)]
struct Felt {
    last: Measures,
    softness: f32,
}

/// Adds f = −tension (s (κ − its mean) + Π − its mean − lift·(x − centre)) δ ∇φ to the flow's force, where
/// s is the softness: the jump in pressure as a continuum surface force (Brackbill, Kothe and Zemach 1992).
///
/// An even jump moves nothing in theory, but stirs up currents on a grid, so the mean is taken out.
#[inline(always)]
fn push_on_flow(
    flow: &mut FlowFields,
    grid: Grid,
    place: UVec3,
    cells: &Cells,
    gradient: &[Lanes; 3],
    Forces { tension, lift, is_anchored, .. }: Forces,
    Felt { last, softness }: Felt,
) {
    // What has set on the floor passes all that presses on it to the floor.
    let tension = if is_anchored { softness * tension } else { tension };
    let first_lift = lift.dot(place.as_vec3() - last.centre);
    let push: Lanes = from_fn(|i| {
        let curvature = last.curvature + softness * (cells.curvature[i] - last.curvature);
        let jump = curvature + cells.film[i] - first_lift - lift.x * i as f32;
        -tension * cells.area[i] * (jump - last.pressure)
    });
    let coarse = grid.coarse().index(place / 2);
    for (force, gradient) in flow.force.iter_mut().zip(gradient) {
        add_to_coarse(force, coarse, &from_fn(|i| push[i] * gradient[i]));
    }
}

/// Integrals over a body. Each lane has a sum of its own until the end of the step.
#[derive(Default)]
struct Sums {
    /// Σ δ over the surface before the step. The next four are weighted by the same δ.
    area: Lanes,
    place: [Lanes; 3],
    curvature: Lanes,
    film: Lanes,
    fairing: Lanes,
    /// The volume and the area after the step, for the corrector.
    new_volume: Lanes,
    new_area: Lanes,
}

impl Sums {
    #[inline(always)]
    fn add_new_surface(&mut self, distance: &Lanes) {
        add(&mut self.new_volume, &distance.map(share));
        add(&mut self.new_area, &distance.map(tent));
    }

    /// Adds the block at `place` to the body's sums, and to those of its `level`.
    #[inline(always)]
    fn add_old_surface(&mut self, place: UVec3, cells: &Cells, level: &mut LevelSums) {
        let Cells { area, curvature, film, fairing, .. } = cells;
        let first = place.as_vec3();
        add_products(&mut self.place[0], area, &from_fn(|i| first.x + i as f32));
        add_products(&mut self.place[1], area, &[first.y; LANES]);
        add_products(&mut self.place[2], area, &[first.z; LANES]);
        add(&mut self.area, area);
        add_products(&mut self.curvature, area, curvature);
        add_products(&mut self.film, area, film);
        add_products(&mut self.fairing, area, fairing);
        level.area += total(*area);
        level.curvature += total(from_fn(|i| area[i] * curvature[i]));
    }

    /// The means, each Σ δ value / Σ δ.
    #[inline(always)]
    fn measures(&self) -> Measures {
        let area = total(self.area).max(TINY_AREA);
        let centre = Vec3::from(self.place.map(total)) / area;
        let curvature = total(self.curvature) / area;
        Measures { centre, curvature, pressure: curvature + total(self.film) / area }
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, values: &Lanes) {
    *sums = from_fn(|i| sums[i] + values[i]);
}

#[inline(always)]
fn add_products(sums: &mut Lanes, a: &Lanes, b: &Lanes) {
    *sums = from_fn(|i| sums[i] + a[i] * b[i]);
}

/// Adds the lanes in pairs, so that the sums do not wait on each other.
#[inline(always)]
fn total([a, b, c, d, e, f, g, h]: Lanes) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Blurs the sums of the levels with a tent, into a mean curvature near each. The body's `mean`
/// stands in where there is no surface.
fn find_local_curvature(local: &mut [f32], levels: &[LevelSums], mean: f32) {
    for (level, local) in local.iter_mut().enumerate() {
        let near = level.saturating_sub(LOCAL_LEVELS)..(level + LOCAL_LEVELS + 1).min(levels.len());
        let mut area = TINY_AREA;
        let mut curvature = TINY_AREA * mean;
        for other in near {
            let weight = (LOCAL_LEVELS + 1 - other.abs_diff(level)) as f32;
            area += weight * levels[other].area;
            curvature += weight * levels[other].curvature;
        }
        *local = curvature / area;
    }
}
