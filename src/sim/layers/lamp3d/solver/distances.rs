//! The wax's surfaces as the textures that the shaders march through.

use super::{
    super::bottle::Interior,
    body::Body,
    fluid::Fluid,
    grid::{FLOOR, Grid, LANES},
    surface::{BAND, LevelSet},
};
use bytemuck::{Pod, cast, cast_slice};
#[cfg(desktop)]
use glam::Vec2;
use glam::{UVec3, Vec3Swizzles};
use std::ops::{BitOr, Mul, Not, Range};

/// A distance is stored as a half float with this added. All then lie from 8 to 16, where half floats
/// are evenly spaced, so making one is a multiplication and comparing two is comparing integers.
pub const DISTANCE_BIAS: f32 = 12.0;
/// The bits of the half float 8, and how many half floats there are in a cell from there on.
const LOWEST_BITS: u16 = 0x4800;
const STEPS_PER_CELL: f32 = 128.0;
/// Levels of the grid that are kept over the top of the liquid.
const HEADROOM: usize = 2;
/// The textures are sent in slabs of this many levels, of each only the part that is near wax.
const SLAB_LEVELS: u32 = 4;

/// The distances to the wax, in cells of the solver's grid, as a 3D texture whose axes are x, z and y.
///
/// Each texel has the distances to the nearest body of each of two classes, at the start and
/// then at the end of the last stride. Bodies that touch are of different classes, because filtering one field
/// would join them across the thin film between.
#[derive(Debug)]
pub struct Distances {
    pub size: UVec3,
    pub interior: Interior,
    /// The texels in bytes, from 0 at `-BAND` to 255 at `BAND`.
    pub rough: Vec<[u8; 4]>,
    /// The colour of cast wax in each texel, as square roots of linear light, premultiplied by its strength. It is
    /// empty if there is none.
    pub dye: Vec<[u8; 4]>,
    /// For each slab from the bottom up, a box outside which every distance is `BAND`.
    pub near_wax: Vec<TexelBox>,
    /// The furthest that any surface has moved in the stride, in cells.
    pub longest_move: f32,
    grid: Grid,
    /// For each slab, what [`Self::exact`] makes it from. A small picture never asks.
    blocks: Vec<Vec<TexelBlock>>,
}

/// A box of texels. Its `end` is just outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelBox {
    pub start: UVec3,
    pub end: UVec3,
}

impl TexelBox {
    const EMPTY: Self = Self { start: UVec3::MAX, end: UVec3::ZERO };

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// Whether it holds no texel.
    pub fn is_empty(self) -> bool {
        self.start.cmpge(self.end).any()
    }
}

/// One body's distances along a row of texels, for one of their channels.
#[derive(Clone, Debug)]
struct TexelBlock {
    at: u32,
    channel: u8,
    bits: [u16; LANES],
}

#[inline(always)]
fn encode(distance: f32) -> u16 {
    /// Adding this leaves a float's whole part in its lowest bits, which is quicker than a cast.
    const WHOLE_PART_SHIFT: f32 = 8_388_608.0;
    let steps = (distance.clamp(-BAND, BAND) + BAND) * STEPS_PER_CELL;
    LOWEST_BITS + (steps + WHOLE_PART_SHIFT).to_bits() as u16
}

#[cfg(desktop)]
fn decode(bits: u16) -> f32 {
    f32::from(bits - LOWEST_BITS) / STEPS_PER_CELL - BAND
}

/// Four half floats to a byte, with the very last, at `BAND`, in the last byte too.
#[inline(always)]
fn to_byte(bits: u16) -> u8 {
    (bits.saturating_sub(LOWEST_BITS + 1) / 4) as u8
}

/// Lowers one `channel` of a `row` of texels to `values`. The others are lowered to the greatest that there is, so that the
/// whole row is one operation on vectors. `Texel` is an integer as wide as four of `T`, and `ones` has a 1 in each.
#[inline(always)]
fn keep_least<T, Texel>(row: &mut [[T; 4]], values: [T; LANES], channel: u8, ones: Texel)
where
    T: Pod + Ord + Not<Output = T>,
    Texel: Pod + From<T> + Mul<Output = Texel> + BitOr<Output = Texel>,
{
    let mut others = [!T::zeroed(); 4];
    others[usize::from(channel)] = T::zeroed();
    let texels = values.map(|value| (Texel::from(value) * ones) | cast::<_, Texel>(others));
    let row = &mut row.as_flattened_mut()[..4 * LANES];
    for (own, value) in row.iter_mut().zip(cast_slice::<_, T>(&texels)) {
        *own = (*own).min(*value);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn add_bodies(distances: &mut Distances, bodies: &[Body]) {
    for body in bodies {
        let class = distances.roomier_class(&body.surface);
        distances.add(&body.previous, class);
        distances.add(&body.surface, class + 2);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2", "aarch64+neon"))]
fn exact_texels(blocks: &[TexelBlock], texels: Range<usize>) -> Vec<[u16; 4]> {
    let mut exact = vec![[encode(BAND); 4]; texels.len()];
    for block in blocks {
        keep_least(
            &mut exact[block.at as usize - texels.start..],
            block.bits,
            block.channel,
            0x0001_0001_0001_0001_u64,
        );
    }
    exact
}

impl Distances {
    /// Those of `fluid`.
    pub fn new(fluid: &Fluid) -> Self {
        let grid = fluid.grid;
        let levels =
            FLOOR + (fluid.interior.solver_height() * grid.scale()).ceil() as usize + HEADROOM;
        let size = UVec3::from([grid.width, grid.depth, levels].map(|side| side as u32));
        let slabs = size.z.div_ceil(SLAB_LEVELS) as usize;
        let mut distances = Self {
            size,
            interior: fluid.interior,
            rough: vec![[u8::MAX; 4]; levels * grid.plane()],
            dye: Vec::new(),
            near_wax: vec![TexelBox::EMPTY; slabs],
            longest_move: 0.0,
            grid,
            blocks: vec![Vec::new(); slabs],
        };
        add_bodies(&mut distances, &fluid.bodies);
        fluid.bodies.iter().for_each(|body| distances.add_dye(body));
        if !distances.dye.is_empty() {
            fluid
                .bodies
                .iter()
                .filter(|body| body.dye.is_none())
                .for_each(|body| distances.keep_dye_off(body));
        }
        distances.longest_move = distances.measure_moves();
        distances
    }

    /// Takes `surface` into one `channel`, wherever it is the nearest.
    #[inline(always)]
    fn add(&mut self, surface: &LevelSet, channel: u8) {
        for block in &surface.0 {
            let Some(row) = self.rough.get_mut(block.at..block.at + LANES) else { break };
            let bits = block.distance.map(encode);
            keep_least(row, bits.map(to_byte), channel, 0x0101_0101_u32);
            let start = self.grid.place(block.at).xzy();
            let slab = (start.z / SLAB_LEVELS) as usize;
            self.blocks[slab].push(TexelBlock { at: block.at as u32, channel, bits });
            self.near_wax[slab] = self.near_wax[slab]
                .union(TexelBox { start, end: start + UVec3::new(LANES as u32, 1, 1) });
        }
    }

    /// Takes any dye of `body` into the texels near its surface to which it is the nearest.
    fn add_dye(&mut self, body: &Body) {
        /// In cells: enough for a filter at its surface, at either end of the stride.
        const REACH: f32 = 3.0;
        let Some(dye) = body.dye.as_ref().filter(|dye| dye.strength > 0.0) else { return };
        self.dye.resize(self.rough.len(), [0; 4]);
        let scale = f32::from(u8::MAX) * dye.strength;
        for (at, distance) in body.surface.cells().filter(|(_, distance)| distance.abs() < REACH) {
            let Some([.., first, second]) = self.rough.get(at) else { break };
            if to_byte(encode(distance)) <= *first.min(second) {
                let color = dye.color(self.grid.place(at).xy().as_vec2());
                self.dye[at] = (color.map(f32::sqrt).extend(1.0) * scale + 0.5).as_u8vec4().into();
            }
        }
    }

    /// Clears the dye from the texels that colour the surface of `body`, but for those inside another.
    fn keep_dye_off(&mut self, body: &Body) {
        /// In cells: as far as a filter reads from the surface.
        const REACH: f32 = 1.5;
        for (at, _) in body.surface.cells().filter(|(_, distance)| (0.0..REACH).contains(distance))
        {
            let Some([.., first, second]) = self.rough.get(at) else { break };
            if *first.min(second) >= to_byte(encode(0.0)) {
                self.dye[at] = [0; 4];
            }
        }
    }

    /// The class whose bodies so far are near fewer of the cells round `surface`.
    #[inline(always)]
    fn roomier_class(&self, surface: &LevelSet) -> u8 {
        /// In cells: how far from `surface` it looks, and how near to there another body counts.
        const SHELL: f32 = 1.5;
        const NEAR: f32 = 2.5;
        let near = to_byte(encode(NEAR));
        let mut crowding = [0_u32; 2];
        for block in &surface.0 {
            let Some(row) = self.rough.get(block.at..block.at + LANES) else { break };
            for (texel, distance) in row.iter().zip(block.distance) {
                let is_in_shell = distance.abs() < SHELL;
                crowding[0] += u32::from(is_in_shell & (texel[2] <= near));
                crowding[1] += u32::from(is_in_shell & (texel[3] <= near));
            }
        }
        u8::from(crowding[1] < crowding[0])
    }

    /// Where the texels of the slab numbered `slab` are among all.
    pub fn texels_of(&self, slab: usize) -> Range<usize> {
        let count = SLAB_LEVELS as usize * self.grid.plane();
        slab * count..self.rough.len().min((slab + 1) * count)
    }

    /// Those texels as the bits of half floats: see [`DISTANCE_BIAS`]. One slab fits a processor's cache, where all would not.
    pub fn exact(&self, slab: usize) -> Vec<[u16; 4]> {
        exact_texels(&self.blocks[slab], self.texels_of(slab))
    }

    /// Cells to a unit of the solver's axes.
    pub fn resolution(&self) -> f32 {
        self.grid.scale()
    }

    /// Each slab whole.
    pub fn slabs(&self) -> Vec<TexelBox> {
        let slab = |level| TexelBox {
            start: UVec3::Z * level,
            end: self.size.with_z(self.size.z.min(level + SLAB_LEVELS)),
        };
        (0..self.size.z).step_by(SLAB_LEVELS as usize).map(slab).collect()
    }

    /// Wax that stands still, with the distances to both classes and the `dye` for each texel.
    #[cfg(desktop)]
    pub fn still(&self, distances: impl Iterator<Item = Vec2>, dye: Vec<[u8; 4]>) -> Self {
        let exact: Vec<_> =
            distances.map(|both| [both.x, both.y, both.x, both.y].map(encode)).collect();
        let blocks_of = |slab: usize| {
            let block = |at: usize, channel: u8| TexelBlock {
                at: at as u32,
                channel,
                bits: std::array::from_fn(|lane| exact[at + lane][usize::from(channel)]),
            };
            let starts = self.texels_of(slab).step_by(LANES);
            starts.flat_map(|at| [0, 1, 2, 3].map(|channel| block(at, channel))).collect()
        };
        Self {
            rough: exact.iter().map(|texel| texel.map(to_byte)).collect(),
            dye,
            near_wax: self.slabs(),
            longest_move: 0.0,
            blocks: (0..self.blocks.len()).map(blocks_of).collect(),
            ..*self
        }
    }

    /// The distances to both classes in each texel, `between` 0 and 1 of the way through the stride.
    #[cfg(desktop)]
    pub fn at_moment(&self, between: f32) -> impl Iterator<Item = Vec2> {
        (0..self.blocks.len()).flat_map(|slab| self.exact(slab)).map(move |texel| {
            let [first_before, second_before, first, second] = texel.map(decode);
            Vec2::new(first_before, second_before).lerp(Vec2::new(first, second), between)
        })
    }

    fn measure_moves(&self) -> f32 {
        // A texel within half a cell of a surface.
        let on_surface = to_byte(encode(-0.5))..=to_byte(encode(0.5));
        let has_surface = |block: &&TexelBlock| {
            block.channel >= 2 && block.bits.iter().any(|bits| on_surface.contains(&to_byte(*bits)))
        };
        let step_of = |block: &TexelBlock| {
            let class = usize::from(block.channel % 2);
            let row = self.rough[block.at as usize..][..LANES].iter();
            let near = row.filter(|texel| on_surface.contains(&texel[class + 2]));
            near.map(|texel| texel[class].abs_diff(texel[class + 2])).max()
        };
        let steps = self.blocks.iter().flatten().filter(has_surface).filter_map(step_of).max();
        f32::from(steps.unwrap_or(0)) * 2.0 * BAND / f32::from(u8::MAX)
    }

    /// Whether the texel at `index` is inside the glass.
    #[cfg(desktop)]
    pub fn is_in_bottle(&self, index: usize) -> bool {
        let centre = self.grid.centre(index);
        centre.y > 0.0 && self.interior.solver_clearance(centre) > 0.0
    }
}
