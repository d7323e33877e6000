//! Animations, written to files.

mod clip;
mod encoders;
mod ffmpeg;
mod fitting;
mod gif;
mod looping;
mod plan;
mod soundtrack;

pub use clip::Clip;
pub use ffmpeg::can_write as ffmpeg_can_write;
pub use fitting::Fitting;
pub use looping::Loop;
pub use plan::{Format, Plan, numbered};
pub use soundtrack::Soundtrack;

use crate::{Frame, Offscreen, Result};

/// RGBA pixels from up to nine of a clip's `count` frames, the last among them. They are asked for in order.
pub fn palette_samples(
    offscreen: &mut Offscreen,
    count: u32,
    mut frame: impl FnMut(u32) -> Result<Frame>,
) -> Result<Vec<u8>> {
    let mut samples = Vec::new();
    for index in (0..count).step_by(count.div_ceil(8) as usize).chain([count - 1]) {
        let pixels = offscreen.render(&frame(index)?)?;
        // An odd stride, so that it does not run down one column.
        samples.extend(pixels.chunks(4).step_by((pixels.len() / 160_000) | 1).flatten());
    }
    Ok(samples)
}
