//! The wax, ready to draw.

use super::{
    phase::{self, WIDTH_CELLS},
    settings::WaxSettings,
    tank::Tank,
    vessel::Vessel,
};
use crate::{color::turn_hue, look::Material, sim::Context};
use glam::{UVec2, Vec2, Vec3, Vec4};

/// The field knows distances only this near the edge, which bounds `look.inflate` for wax.
const MAX_INFLATE: f64 = 0.03;

/// The wax's grid.
#[derive(Clone, Debug)]
pub struct WaxFrame {
    /// Columns and rows.
    pub size: UVec2,
    /// Each cell's colour and signed distance, from the floor up.
    pub cells: Vec<Vec4>,
    /// The grid's lower left corner and size in the world.
    pub origin: Vec2,
    pub extent: Vec2,
    pub vessel: Option<Vessel>,
    /// The colour of the bulb's light.
    pub bulb: Vec3,
    /// The vessel's liquid, if it has a colour of its own.
    pub liquid: Option<Vec3>,
    pub material: Option<Material>,
}

impl WaxFrame {
    /// The shorter side of a cell, in the world.
    pub fn cell(&self) -> f32 {
        (self.extent / self.size.as_vec2()).min_element()
    }

    /// The picture `between` 0 and 1 of the way from `previous_share` to the tank's own.
    pub(super) fn new(
        tank: &Tank,
        previous_share: &[f32],
        between: f32,
        settings: &WaxSettings,
        context: &Context<'_>,
    ) -> Self {
        let Tank { grid, share, temperature, .. } = tank;
        let (Context { look, half_extent, .. }, colors) = (context, context.colors());
        let width = WIDTH_CELLS * grid.cell * grid.scale().x as f32;
        let excess_inflate = (look.inflate - look.inflate.clamp(-MAX_INFLATE, MAX_INFLATE)) as f32;
        let own = settings.color.map(|color| turn_hue(color.linear(), context.hue_turns));
        let ramp: [_; 65] = std::array::from_fn(|step| {
            let warmth = step as f32 / 64.0;
            // Cool wax is deeper, and hot wax paler.
            own.map_or_else(|| colors.along(warmth), |own| own.powf(1.35 - 0.7 * warmth))
        });
        let mut cells = Vec::with_capacity(grid.columns * grid.rows);
        grid.cells().for_each(|at| {
            let (before, now) = (phase::logit(previous_share[at]), phase::logit(share[at]));
            let distance = excess_inflate - width * (before + (now - before) * between);
            let warmth = ((temperature[at] - 0.2) / 0.65).clamp(0.0, 0.999) * 64.0;
            let step = warmth as usize;
            let color = ramp[step].lerp(ramp[step + 1], warmth - step as f32);
            cells.push(Vec4::from((color, distance)));
        });
        Self {
            size: UVec2::new(grid.columns as u32, grid.rows as u32),
            cells,
            origin: grid.origin.as_vec2(),
            extent: grid.extent.as_vec2(),
            vessel: grid.in_vessel.then(|| Vessel::fit(half_extent.as_vec2())),
            bulb: ramp[40],
            liquid: settings.liquid.map(|color| color.linear()),
            material: settings.material,
        }
    }
}
