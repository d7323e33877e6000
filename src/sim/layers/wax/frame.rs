//! The wax, ready to draw.

use super::{
    fluid::Fluid,
    phase::{self, WIDTH_CELLS},
    settings::WaxSettings,
    vessel::Vessel,
};
use crate::{
    color::turn_hue,
    look::Material,
    sim::{Context, Pulse},
};
use glam::{UVec2, Vec2, Vec3, Vec4};

/// The field knows distances only this near the edge, which bounds `look.inflate` for wax.
const MAX_INFLATE: f64 = 0.03;
/// The colour ramp starts at this temperature, and covers this span of them in so many steps.
const RAMP_START: f32 = 0.2;
const RAMP_SPAN: f32 = 0.65;
const RAMP_STEPS: usize = 64;
/// The step of the ramp that gives the bulb's light its colour.
const BULB_STEP: usize = 40;
/// `wax.color` is raised to a power that falls by `GAMMA_SPAN` along the ramp, so that cool wax is
/// deeper and hot wax paler.
const COOL_GAMMA: f32 = 1.35;
const GAMMA_SPAN: f32 = 0.7;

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

    /// The picture `between` 0 and 1 of the way from `previous_share` to the fluid's own.
    pub(super) fn new(
        fluid: &Fluid,
        previous_share: &[f32],
        between: f32,
        settings: &WaxSettings,
        context: &Context<'_>,
    ) -> Self {
        let Fluid { grid, share, temperature, .. } = fluid;
        let Context { look, half_extent, .. } = context;
        let edge_width = WIDTH_CELLS * grid.cell * grid.scale().x as f32;
        let excess_inflate = (look.inflate - look.inflate.clamp(-MAX_INFLATE, MAX_INFLATE)) as f32;
        let ramp = color_ramp(settings, context);
        let mut cells = Vec::with_capacity(grid.columns * grid.rows);
        grid.cells().for_each(|at| {
            let before = phase::logit(previous_share[at]);
            let now = phase::logit(share[at]);
            let distance = excess_inflate - edge_width * (before + (now - before) * between);
            // Just short of the ramp's end, so that there is always a next step.
            let warmth = ((temperature[at] - RAMP_START) / RAMP_SPAN).clamp(0.0, 0.999);
            let place = warmth * RAMP_STEPS as f32;
            let step = place as usize;
            let color = ramp[step].lerp(ramp[step + 1], place - step as f32);
            cells.push(Vec4::from((color, distance)));
        });
        let mut frame = Self {
            size: UVec2::new(grid.columns as u32, grid.rows as u32),
            cells,
            origin: grid.origin.as_vec2(),
            extent: grid.extent.as_vec2(),
            vessel: grid.in_vessel.then(|| Vessel::fit(half_extent.as_vec2())),
            bulb: ramp[BULB_STEP],
            liquid: settings.liquid.map(|color| color.linear()),
            material: settings.material,
        };
        frame.follow_beat(context.pulse);
        frame
    }

    /// Brightens the wax and its bulb, and swells and ripples its edges.
    fn follow_beat(&mut self, pulse: Pulse) {
        /// In cells: how far a kick moves an edge outwards, and the height and the length of the ripples.
        const SWELLING: f32 = 0.7;
        const RIPPLE_HEIGHT: f32 = 0.7;
        const RIPPLE_LENGTH: f32 = 17.0;
        /// The wax's own colour follows the bulb to this power, so that it stays a colour.
        const PALING: f32 = 0.6;
        if pulse.kick == 0.0 && pulse.presence == 0.0 {
            return;
        }
        let flare = pulse.flare() as f32;
        let paling = flare.powf(PALING);
        let cell = self.cell();
        self.bulb *= flare;
        for (y, row) in self.cells.chunks_mut(self.size.x as usize).enumerate() {
            let ripple =
                (std::f32::consts::TAU * y as f32 / RIPPLE_LENGTH).sin() * pulse.quiver as f32;
            let swelling = cell * (SWELLING * pulse.kick as f32 + RIPPLE_HEIGHT * ripple);
            row.iter_mut()
                .for_each(|own| *own = (own.truncate() * paling).extend(own.w - swelling));
        }
    }
}

/// The wax's linear colours, from cool to hot.
fn color_ramp(settings: &WaxSettings, context: &Context<'_>) -> [Vec3; RAMP_STEPS + 1] {
    let palette = context.colors();
    let own_color = settings.color.map(|color| turn_hue(color.linear(), context.hue_turns));
    std::array::from_fn(|step| {
        let warmth = step as f32 / RAMP_STEPS as f32;
        match own_color {
            Some(color) => color.powf(COOL_GAMMA - GAMMA_SPAN * warmth),
            None => palette.along(warmth),
        }
    })
}
