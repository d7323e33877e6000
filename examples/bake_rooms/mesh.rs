//! Triangles, and the few kinds of surface that every thing is made of.

use crate::materials::Material;
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Its place in its thing's own axes, to which the material is tied.
    pub own: Vec3,
}

pub struct Face {
    pub corners: [Vertex; 3],
    pub material: Material,
}

/// All that is in a room.
#[derive(Default)]
pub struct Model {
    pub faces: Vec<Face>,
    /// How many books it has, so that the next can have another title.
    pub books: usize,
}

/// The axes of a thing that stands at `position`, turned round the vertical by `degrees`.
pub fn at(position: [f32; 3], degrees: f32) -> Affine3A {
    Affine3A::from_translation(position.into()) * Affine3A::from_rotation_y(degrees.to_radians())
}

/// Tips a thing's top to the left by `degrees`.
pub fn lean(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_z(degrees.to_radians())
}

/// Tips a thing's top away from the camera by `degrees`.
pub fn tip(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_x(-degrees.to_radians())
}

/// The point `share` of the way along a Catmull-Rom spline through `points`.
pub fn spline(points: &[[f32; 3]], share: f32) -> Vec3 {
    let last = points.len() - 1;
    let place = share * last as f32;
    let span = (place as usize).min(last - 1);
    let t = place - span as f32;
    let [a, b, c, d] = [span.saturating_sub(1), span, span + 1, (span + 2).min(last)]
        .map(|at| Vec3::from(points[at]));
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

impl Model {
    /// The smooth surface that `shape` makes of the unit square, in so many `cells`.
    pub fn sheet(
        &mut self,
        axes: Affine3A,
        material: &Material,
        cells: [u32; 2],
        shape: impl Fn(Vec2) -> Vec3,
    ) {
        /// The step for finding a normal, as a share of a cell.
        const STEP: f32 = 0.3;
        let cell = Vec2::new(cells[0] as f32, cells[1] as f32).recip();
        let vertex = |column: u32, row: u32| {
            let uv = Vec2::new(column as f32, row as f32) * cell;
            // At a pole the surface has no tangents, so those are taken a little way in.
            let inner = uv.clamp(STEP * cell, 1.0 - STEP * cell);
            let [across, along] = Vec2::AXES
                .map(|axis| shape(inner + STEP * cell * axis) - shape(inner - STEP * cell * axis));
            let own = shape(uv);
            let normal = axes.transform_vector3(across.cross(along)).normalize_or(Vec3::Y);
            Vertex { position: axes.transform_point3(own), normal, own }
        };
        for row in 0..cells[1] {
            for column in 0..cells[0] {
                let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
                    .map(|(right, up)| vertex(column + right, row + up));
                self.faces.extend(
                    [[a, b, c], [a, c, d]]
                        .map(|corners| Face { corners, material: material.clone() }),
                );
            }
        }
    }

    /// A box of `size` with its edges rounded, which stands on its axes' origin.
    pub fn block(&mut self, axes: Affine3A, material: &Material, size: [f32; 3], rounding: f32) {
        /// Along each side there are two cells for each rounded edge, and one between them.
        const CELLS: u32 = 5;
        let half = Vec3::from(size) / 2.0;
        let rounding = rounding.min(half.min_element());
        let along = |share: f32, half: f32| {
            let from_middle = (share - 0.5) * CELLS as f32;
            let flat = (2.0 * from_middle).clamp(-1.0, 1.0);
            flat * (half - rounding) + (from_middle - flat / 2.0) * rounding / 2.0
        };
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            self.sheet(axes, material, [CELLS; 2], |uv| {
                let mut on_box = side * half;
                on_box[(axis + 1) % 3] = along(uv.x, half[(axis + 1) % 3]);
                on_box[(axis + 2) % 3] = along(uv.y, half[(axis + 2) % 3]);
                let core = on_box.clamp(rounding - half, half - rounding);
                core + rounding * (on_box - core).normalize() + Vec3::Y * half.y
            });
        }
    }

    /// What a lathe makes of a smooth `profile` of radii and heights.
    pub fn turned(&mut self, axes: Affine3A, material: &Material, profile: &[[f32; 2]]) {
        let points = Vec::from_iter(profile.iter().map(|[radius, height]| [*radius, *height, 0.0]));
        self.sheet(axes, material, [32, 4 * profile.len() as u32], |uv| {
            let point = spline(&points, uv.y);
            Vec3::new(point.x * (TAU * uv.x).sin(), point.y, point.x * (TAU * uv.x).cos())
        });
    }

    /// A cable or a stem of `radius`, through `points`.
    pub fn tube(&mut self, axes: Affine3A, material: &Material, radius: f32, points: &[[f32; 3]]) {
        /// No tube runs this way, so the rings never flip.
        const ODD_WAY: Vec3 = Vec3::new(0.31, 0.23, 0.92);
        const STEP: f32 = 1e-3;
        self.sheet(axes, material, [8, 7 * points.len() as u32], |uv| {
            let tangent = (spline(points, uv.y + STEP) - spline(points, uv.y - STEP)).normalize();
            let side = tangent.cross(ODD_WAY).normalize();
            spline(points, uv.y) + radius * side.rotate_axis(tangent, TAU * uv.x)
        });
    }
}
