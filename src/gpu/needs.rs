//! Which pipelines a frame needs, so that a window can compile them on another thread first.

use super::{Renderer, globals::lighting_constants};
use crate::{
    Frame,
    frame::Bead,
    scene::look::{Background, Look},
};
use bytemuck::Zeroable;
use glam::UVec2;

/// Everything about a frame that chooses between pipelines.
#[derive(Clone, Debug, PartialEq)]
pub struct Needs {
    lighting: Vec<(&'static str, f32)>,
    glows: bool,
    background: std::mem::Discriminant<Background>,
    wax: Option<bool>,
    shape: bool,
    goo: bool,
    jelly: bool,
    water: bool,
    stick: bool,
}

impl Needs {
    /// Those of `frame`.
    pub fn of(frame: &Frame) -> Self {
        Self {
            lighting: lighting_constants(frame),
            glows: frame.look.glow > 0.0,
            background: std::mem::discriminant(&frame.look.background),
            wax: frame.wax.as_ref().map(|wax| wax.vessel.is_some()),
            shape: frame.shape.is_some(),
            goo: frame.goo.is_some(),
            jelly: frame.jelly.is_some(),
            water: frame.water.is_some(),
            stick: frame.stick.is_some(),
        }
    }

    /// Cuts `frame` down to these needs, with the `look` that went with them, to show meanwhile.
    pub fn impose(&self, frame: &mut Frame, look: &Look) {
        let own = Self::of(frame);
        frame.look.clone_from(look);
        frame.picture.take_if(|_| !matches!(look.background, Background::Picture(_)));
        frame.wax.take_if(|_| own.wax != self.wax);
        frame.shape.take_if(|_| !self.shape);
        frame.goo.take_if(|_| !self.goo);
        frame.jelly.take_if(|_| !self.jelly);
        frame.water.take_if(|_| !self.water);
        frame.stick.take_if(|_| !self.stick);
    }
}

impl Renderer {
    /// Compiles what `frame` needs, and what gestures could add to it, by drawing it very small.
    pub(crate) fn rehearse(&mut self, mut frame: Frame) {
        let target = self.kit.canvas(UVec2::splat(16), self.format);
        self.render(&frame, &target);
        if let Some(goo) = &mut frame.goo {
            goo.slots =
                vec![
                    crate::frame::Slot { kind: 1, blend: 1.0, stretch: 1.0, ..Zeroable::zeroed() };
                    crate::scene::goo::SLOTS
                ];
        }
        frame.water.iter_mut().for_each(|water| water.spray.push(Bead::zeroed()));
        self.render_faded(&frame, &target, 0.5);
    }

    /// Another renderer for the same device and target, which shares all compiled pipelines.
    pub(crate) fn twin(&self) -> Self {
        let mut twin = Self::with_kit(self.kit.clone(), self.format);
        (twin.alpha, twin.shader, twin.scale) = (self.alpha, self.shader, self.scale);
        twin
    }
}
