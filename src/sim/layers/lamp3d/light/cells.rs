//! The light's own grid: the bottle's box, from its floor to its top. Its cells run along x, then z,
//! then y, and are about twice as wide as the solver's.

use super::super::{
    bottle::{Interior, Side},
    solver::{Fluid, USUAL_RESOLUTION},
};
use glam::{UVec3, Vec3, Vec4};

/// Cells to a unit across: as usual, and in a coarse lamp or a flat tank.
const USUAL_ACROSS: f32 = 24.0;
const COARSE_ACROSS: f32 = 16.0;
/// A cell is this many times as tall as it is wide.
const TALLNESS: f32 = 1.1;

/// The light's grid in one bottle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cells {
    pub interior: Interior,
    /// How many there are along x, y and z.
    pub sides: UVec3,
}

impl Cells {
    /// Those for `fluid`.
    pub fn of(fluid: &Fluid) -> Self {
        let interior = fluid.interior;
        let is_fine = matches!(interior.side, Side::Round(_))
            && fluid.grid.scale() >= USUAL_RESOLUTION as f32;
        let across = if is_fine { USUAL_ACROSS } else { COARSE_ACROSS };
        let sides = extent(interior) * across / Vec3::new(1.0, TALLNESS, 1.0);
        Self { interior, sides: sides.round().as_uvec3() }
    }

    /// The distances in a field between neighbours along x, y and z.
    pub fn strides(self) -> [usize; 3] {
        [1, (self.sides.x * self.sides.z) as usize, self.sides.x as usize]
    }

    /// A field's length.
    pub fn count(self) -> usize {
        self.sides.element_product() as usize
    }

    /// A cell's sides, in the lamp's units.
    pub fn size(self) -> Vec3 {
        extent(self.interior) / self.sides.as_vec3()
    }

    /// Where `point` is, in cells from the box's corner.
    pub fn place_of(self, point: Vec3) -> Vec3 {
        (point - self.corner()) / self.size()
    }

    fn corner(self) -> Vec3 {
        (-0.5 * extent(self.interior)).with_y(self.interior.floor)
    }

    /// The cell that holds `point`, or the nearest.
    pub fn index_at(self, point: Vec3) -> usize {
        let place = self.place_of(point).as_uvec3().min(self.sides - 1);
        ((place.y * self.sides.z + place.z) * self.sides.x + place.x) as usize
    }

    /// The centre of the cell at `index`.
    pub fn centre(self, index: usize) -> Vec3 {
        let [_, level, row] = self.strides();
        let place = [index % row, index / level, index % level / row].map(|part| part as f32);
        self.corner() + (Vec3::from(place) + 0.5) * self.size()
    }

    /// Blurs `field` by the weights 1, 2, 1 along each axis, without dividing. `scratch` is as long.
    pub fn blur(self, field: &mut Vec<Vec4>, scratch: &mut Vec<Vec4>) {
        let count = self.count();
        // The bottle is clear of the box's sides, so a row may run on into the next.
        for stride in self.strides() {
            let (first, rest) = scratch.split_at_mut(stride);
            let (middle, last) = rest.split_at_mut(count - 2 * stride);
            let neighbours = field.iter().zip(&field[stride..]).zip(&field[2 * stride..]);
            for (blurred, ((before, own), after)) in middle.iter_mut().zip(neighbours) {
                *blurred = before + 2.0 * own + after;
            }
            for offset in 0..stride {
                first[offset] = 2.0 * field[offset] + field[offset + stride];
                let own = count - stride + offset;
                last[offset] = 2.0 * field[own] + field[own - stride];
            }
            std::mem::swap(field, scratch);
        }
    }
}

/// The box's sides, in the lamp's units.
fn extent(interior: Interior) -> Vec3 {
    let across = interior.side.box_size();
    Vec3::new(across.x, interior.top - interior.floor, across.y)
}
