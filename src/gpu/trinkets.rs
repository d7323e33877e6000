//! Beads and the stick: see `shaders/trinkets.wgsl`.

use super::{
    kit::Kit,
    program::{Binding, Constants, Group, Module, OVER, Program, module},
    recorder::Pass,
};
use crate::{
    Frame,
    frame::{Bead, StickFrame},
    layout::shader_struct,
};
use bytemuck::Zeroable;
use std::ops::Range;

const MAX_BEADS: usize = 96;

shader_struct! {
    /// The stick, then the eyes and the spray.
    struct Trinkets {
        stick: StickFrame,
        beads: [Bead; MAX_BEADS],
    }
}

/// The trinkets' shaders.
pub static MODULE: Module = module!("trinkets": "trinkets");
const INPUT: Group = &[Binding::Uniform];
static BEADS: Program = Program {
    module: &MODULE,
    vertex: "bead_corner",
    fragment: "bead_pixel",
    groups: &[INPUT],
    blend: OVER,
};
static STICK: Program = Program { vertex: "stick_corner", fragment: "stick_pixel", ..BEADS };

/// The trinkets of one frame.
pub struct TrinketPasses {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
    eyes: Range<u32>,
    spray: Range<u32>,
}

impl TrinketPasses {
    /// With nothing to draw.
    pub fn new(kit: &Kit) -> Self {
        let uniform = kit.uniform::<Trinkets>();
        Self { group: kit.bind(INPUT, &[&uniform]), uniform, eyes: 0..0, spray: 0..0 }
    }

    /// Uploads `frame`'s trinkets.
    pub fn prepare(&mut self, kit: &Kit, frame: &Frame) {
        let eyes = frame.goo.as_ref().map_or(&[][..], |goo| &goo.eyes);
        let spray = frame.water.as_ref().map_or(&[][..], |water| &water.spray);
        let (split, end) = (eyes.len() as u32, (eyes.len() + spray.len()).min(MAX_BEADS) as u32);
        (self.eyes, self.spray) = (0..split, split..end);
        if end > 0 || frame.stick.is_some() {
            let mut trinkets =
                Trinkets { stick: frame.stick.unwrap_or(Zeroable::zeroed()), ..Zeroable::zeroed() };
            trinkets
                .beads
                .iter_mut()
                .zip(eyes.iter().chain(spray))
                .for_each(|(slot, bead)| *slot = *bead);
            kit.write(&self.uniform, &trinkets);
        }
    }

    fn draw(
        &self,
        pass: &mut Pass<'_>,
        program: &Program,
        lighting: Constants<'_>,
        quads: &Range<u32>,
    ) {
        if !quads.is_empty() {
            pass.set(program, lighting, &[&self.group]);
            pass.raw.draw(6 * quads.start..6 * quads.end, 0..1);
        }
    }

    /// Draws the character's eyes.
    pub fn draw_eyes(&self, pass: &mut Pass<'_>, lighting: Constants<'_>) {
        self.draw(pass, &BEADS, lighting, &self.eyes);
    }

    /// Draws what is in front of the water.
    pub fn draw_front(&self, pass: &mut Pass<'_>, frame: &Frame, lighting: Constants<'_>) {
        self.draw(pass, &BEADS, lighting, &self.spray);
        self.draw(pass, &STICK, lighting, &(0..frame.stick.is_some().into()));
    }
}
