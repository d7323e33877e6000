//! One step of a body, written plainly: one cell at a time, with vectors and a matrix.
//!
//! It explains `step.rs`, and a test holds that to it. The two share their constants and the choice
//! of cells, but not their arithmetic. φ is the signed distance, negative in the wax. Lengths are in
//! cells, and times in steps.

use super::{
    Body, FILM, Forces, Measures,
    step::{
        FILM_PRESSURE, GLASS_GAP, LOCAL_LEVELS, MAX_CORRECTION, MAX_CURVATURE, MAX_FILM_PRESSURE,
        MIN_SLOPE_SQUARED, REINITIALISING, SIGN_SLOPE, SMOOTHING, TINY_AREA,
    },
};
use crate::sim::layers::lamp3d::solver::{
    flow::Flow,
    grid::{Grid, LANES},
    surface::{BAND, Canvas, share, tent},
};
use glam::{IVec3, Mat3, UVec3, Vec3};

/// All that a step of one body gives.
pub struct Stepped {
    /// The new φ in every cell of the fine grid.
    pub distances: Vec<f32>,
    /// The body's force on every cell of the coarse grid.
    pub force: Vec<Vec3>,
    /// The means over its surface before it moved.
    pub measures: Measures,
    /// The mean curvature near each level.
    pub local_curvature: Vec<f32>,
    /// The volume lost or gained by error.
    pub residual: f32,
}

/// What the step finds in one cell.
struct Cell {
    place: UVec3,
    /// How much of the surface was in it.
    area: f32,
    curvature: f32,
    film: f32,
    fairing: f32,
    /// The new φ, before the volume is corrected.
    next: f32,
    force: Vec3,
}

/// Steps `bodies[index]` among the others, inside the `glass`.
pub fn step(
    grid: Grid,
    bodies: &[Body],
    index: usize,
    glass: &[f32],
    flow: &Flow,
    forces: Forces,
) -> Stepped {
    let body = &bodies[index];
    let mut canvas = Canvas::new(grid);
    canvas.add(&body.surface);

    // Three terms compare the surface with its means, and so wait until a step has measured it.
    let last = body.measures.unwrap_or_default();
    let once_measured = |rate: f32| if body.measures.is_some() { rate } else { 0.0 };
    let tension = once_measured(forces.tension);
    let smoothing = once_measured(SMOOTHING);
    let rounding = once_measured(forces.rounding);

    let mut cells = Vec::new();
    for at in canvas.blocks_from(0).flat_map(|block| block..block + LANES) {
        // 1. Sample the stencil.
        let place = grid.place(at);
        let distance = canvas.field[at];
        let Derivatives { gradient, fine_gradient, hessian } = derivatives(&canvas.field, at, grid);
        let slope_squared = gradient.length_squared();
        let area = tent(distance);
        // Wax that has set keeps its shape. If it stands on the floor, it also stays out of the flow.
        let softness = body.softness[place.y as usize];
        let grip = if forces.is_anchored { softness } else { 1.0 };

        // 2. The curvature is the part of the Laplacian that lies along the surface.
        let laplacian = hessian.x_axis.x + hessian.y_axis.y + hessian.z_axis.z;
        let along_surface = (slope_squared * laplacian - gradient.dot(hessian * gradient))
            / slope_squared.max(MIN_SLOPE_SQUARED);
        let curvature = along_surface.clamp(-MAX_CURVATURE, MAX_CURVATURE);

        // 3. The film is as thick as the way to this surface plus the way to the nearest other.
        let mut to_other = glass[at].min(BAND);
        for other in (0..bodies.len()).filter(|other| *other != index) {
            to_other = to_other.min(bodies[other].surface.distance(at));
        }
        let squeeze = (1.0 - (distance + to_other) / FILM).max(0.0);
        let film = (FILM_PRESSURE * squeeze.powi(2)).min(MAX_FILM_PRESSURE);

        // 4. Advect: the new φ is the old φ one step upstream, by Taylor's series.
        let velocity = grip * velocity_at(flow, place) + forces.slip;
        let advected =
            distance - velocity.dot(fine_gradient) + 0.5 * velocity.dot(hessian * velocity);

        // 5. Reinitialise: away from the surface, straighten φ along the normal and bring its slope
        // to 1.
        let sign = (SIGN_SLOPE * distance).clamp(-1.0, 1.0);
        let along_normal = laplacian - along_surface;
        let reinitialising = REINITIALISING
            * (1.0 - area).powi(6)
            * (along_normal + sign * (1.0 - slope_squared).max(-1.0));

        // 6. Fair: the surface draws back where it is sharper than its level, where its level is
        // sharper than the body, and where the film presses on it.
        let local = body.local_curvature[place.y as usize];
        let fairing = softness
            * (smoothing * (curvature - local)
                + rounding * (local - last.curvature)
                + forces.denting * film);

        let moved = advected + reinitialising + fairing;
        let next = moved.max(GLASS_GAP - glass[at]).clamp(-BAND, BAND);

        // 7. Push on the flow: inwards where the jump in pressure is above its mean.
        let felt_curvature = last.curvature + softness * (curvature - last.curvature);
        let jump = felt_curvature + film - forces.lift.dot(place.as_vec3() - last.centre);
        let force = -grip * tension * (jump - last.pressure) * area * gradient;

        cells.push(Cell { place, area, curvature, film, fairing, next, force });
    }
    let mut force = vec![Vec3::ZERO; flow.grid.count()];
    for cell in &cells {
        force[flow.grid.index(cell.place / 2)] += cell.force;
    }

    // 8. Measure, for the next step.
    let measures = measure(&cells);
    let local_curvature =
        (0..grid.levels).map(|level| curvature_near(&cells, level, measures.curvature)).collect();

    // 9. Correct the volume, by moving the whole surface along its normal.
    let excess = sum(&cells, |cell| share(cell.next)) - body.volume;
    let new_area = sum(&cells, |cell| tent(cell.next));
    let shift = (excess / new_area.max(1.0)).clamp(-MAX_CORRECTION, MAX_CORRECTION);
    let mut distances = vec![BAND; grid.count()];
    for cell in cells.iter().filter(|cell| cell.next < BAND) {
        distances[grid.index(cell.place)] = (cell.next + shift).min(BAND);
    }

    // What fairing took was taken on purpose, so it does not count as error.
    let residual = (excess + sum(&cells, |cell| cell.area * cell.fairing)).abs();
    Stepped { distances, force, measures, local_curvature, residual }
}

struct Derivatives {
    gradient: Vec3,
    /// The gradient to fourth order.
    fine_gradient: Vec3,
    hessian: Mat3,
}

/// The central differences of `field` at the cell `at`.
fn derivatives(field: &[f32], at: usize, grid: Grid) -> Derivatives {
    let strides = IVec3::from(grid.strides().map(|stride| stride as i32));
    let phi = |offset: IVec3| field[at.wrapping_add_signed(offset.dot(strides) as isize)];
    let first = |a: IVec3| (phi(a) - phi(-a)) / 2.0;
    let fine_first = |a: IVec3| (8.0 * first(a) - first(2 * a)) / 6.0;
    let second = |a: IVec3, b: IVec3| {
        if a == b {
            phi(a) - 2.0 * phi(IVec3::ZERO) + phi(-a)
        } else {
            (phi(a + b) - phi(a - b) - phi(b - a) + phi(-a - b)) / 4.0
        }
    };
    Derivatives {
        gradient: Vec3::from(IVec3::AXES.map(first)),
        fine_gradient: Vec3::from(IVec3::AXES.map(fine_first)),
        hessian: Mat3::from_cols_array_2d(&IVec3::AXES.map(|a| IVec3::AXES.map(|b| second(a, b)))),
    }
}

/// The flow at the fine cell `place`. Each component is trilinear between the faces that hold it.
fn velocity_at(flow: &Flow, place: UVec3) -> Vec3 {
    let Grid { width, depth, levels, .. } = flow.grid;
    let last_cell = Vec3::new(width as f32, levels as f32, depth as f32) - 1.0;
    let mut velocity = Vec3::ZERO;
    for axis in 0..3 {
        // In coarse cells. Along its own axis, a component lies half a cell back.
        let point = (place.as_vec3() - 0.5) / 2.0 + 0.5 * Vec3::AXES[axis];
        for corner in 0..8_u32 {
            let face = point.floor() + UVec3::new(corner % 2, corner / 2 % 2, corner / 4).as_vec3();
            let weight = (1.0 - (point - face).abs()).element_product();
            let at = flow.grid.index(face.clamp(Vec3::ZERO, last_cell).as_uvec3());
            velocity[axis] += weight * flow.velocity[axis][at];
        }
    }
    velocity
}

/// The means over the surface.
fn measure(cells: &[Cell]) -> Measures {
    let area = sum(cells, |cell| cell.area).max(TINY_AREA);
    let mean = |value: fn(&Cell) -> f32| sum(cells, |cell| cell.area * value(cell)) / area;
    Measures {
        centre: Vec3::new(
            mean(|cell| cell.place.x as f32),
            mean(|cell| cell.place.y as f32),
            mean(|cell| cell.place.z as f32),
        ),
        curvature: mean(|cell| cell.curvature),
        pressure: mean(|cell| cell.curvature + cell.film),
    }
}

/// The mean curvature under a tent round `level`, or the body's `mean` if no surface is there.
fn curvature_near(cells: &[Cell], level: usize, mean: f32) -> f32 {
    let weight = |cell: &Cell| {
        let levels_away = level.abs_diff(cell.place.y as usize);
        cell.area * (LOCAL_LEVELS + 1).saturating_sub(levels_away) as f32
    };
    (sum(cells, |cell| weight(cell) * cell.curvature) + TINY_AREA * mean)
        / (sum(cells, weight) + TINY_AREA)
}

/// Adds in double precision, so that the twin's own rounding does not count against the fast step.
fn sum(cells: &[Cell], value: impl Fn(&Cell) -> f32) -> f32 {
    cells.iter().map(|cell| f64::from(value(cell))).sum::<f64>() as f32
}
