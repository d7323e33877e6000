//! Central differences of a level set φ, for a block of cells at a time.

use crate::sim::layers::lamp3d::solver::grid::{Grid, LANES, Lanes, lanes};
use std::array::from_fn;

/// φ and its first and second derivatives in one block.
pub struct Stencil {
    /// φ itself.
    pub distance: Lanes,
    /// ∇φ, to second order.
    pub gradient: [Lanes; 3],
    /// ∇φ to fourth order, for advection. With second order, a moving body would slowly lose wax.
    pub fine_gradient: [Lanes; 3],
    /// The diagonal of the Hessian H: the derivatives along xx, yy and zz.
    pub straight: [Lanes; 3],
    /// The rest of H: the derivatives along xy, yz and zx.
    mixed: [Lanes; 3],
}

impl Stencil {
    /// Samples `field` round the block that starts at `at`.
    #[inline(always)]
    pub fn sample(field: &[f32], at: usize, grid: Grid) -> Self {
        // Where the strides are constants, this one bounds check serves all the loads.
        let plane = grid.plane();
        let field = &field[at - 2 * plane..][..4 * plane + LANES];
        let at = 2 * plane;

        let strides = grid.strides();
        let own = lanes(field, at);
        let mut stencil = Self {
            distance: own,
            gradient: [own; 3],
            fine_gradient: [own; 3],
            straight: [own; 3],
            mixed: [own; 3],
        };
        for axis in 0..3 {
            let step = strides[axis];
            let low = lanes(field, at - step);
            let high = lanes(field, at + step);
            let lower = lanes(field, at - 2 * step);
            let higher = lanes(field, at + 2 * step);
            stencil.gradient[axis] = from_fn(|i| 0.5 * (high[i] - low[i]));
            stencil.fine_gradient[axis] = from_fn(|i| {
                (2.0 / 3.0) * (high[i] - low[i]) - (1.0 / 12.0) * (higher[i] - lower[i])
            });
            stencil.straight[axis] = from_fn(|i| high[i] + low[i] - 2.0 * own[i]);

            // The four diagonal neighbours, in the plane of this axis and the next.
            let next = strides[(axis + 1) % 3];
            let high_high = lanes(field, at + step + next);
            let low_low = lanes(field, at - step - next);
            let high_low = lanes(field, at + step - next);
            let low_high = lanes(field, at - step + next);
            stencil.mixed[axis] =
                from_fn(|i| 0.25 * (high_high[i] + low_low[i] - high_low[i] - low_high[i]));
        }
        stencil
    }

    /// vᵀHv: the second derivative along the given vector v, times its length squared.
    #[inline(always)]
    pub fn second_derivative(&self, [x, y, z]: &[Lanes; 3]) -> Lanes {
        let [xx, yy, zz] = &self.straight;
        let [xy, yz, zx] = &self.mixed;
        from_fn(|i| {
            x[i] * (x[i] * xx[i] + 2.0 * y[i] * xy[i])
                + y[i] * (y[i] * yy[i] + 2.0 * z[i] * yz[i])
                + z[i] * (z[i] * zz[i] + 2.0 * x[i] * zx[i])
        })
    }
}

/// The dot product of two vectors, in each cell of a block.
#[inline(always)]
pub fn dot(a: &[Lanes; 3], b: &[Lanes; 3]) -> Lanes {
    from_fn(|i| a[0][i] * b[0][i] + a[1][i] * b[1][i] + a[2][i] * b[2][i])
}
