//! GIF. One palette for the whole clip and a dither fixed to the pixels keep it from flickering.

use super::clip::Plan;
use color_quant::NeuQuant;
use std::{
    fs::File,
    io::{self, BufWriter, Write},
};

const TRANSPARENT: u8 = 255;
const NOT_YET: u8 = TRANSPARENT;
/// About the distance between neighbours in a palette, in 8-bit steps.
const DITHER: f32 = 7.0;

/// A GIF being written.
pub struct GifWriter {
    encoder: gif::Encoder<BufWriter<File>>,
    plan: Plan,
    palette: NeuQuant,
    /// The nearest entry for each colour at seven bits a channel, found when first needed.
    nearest: Vec<u8>,
    written: u32,
}

impl GifWriter {
    /// Starts an endlessly repeating GIF whose palette suits the RGBA `samples`.
    pub fn new(file: BufWriter<File>, plan: Plan, samples: &[u8]) -> io::Result<Self> {
        let opaque: Vec<u8> =
            samples.as_chunks::<4>().0.iter().flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect();
        let palette = NeuQuant::new(1, TRANSPARENT.into(), &opaque);
        let [width, height] = plan.size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(file, width, height, &palette.color_map_rgb())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, plan, palette, nearest: vec![NOT_YET; 1 << 21], written: 0 })
    }

    fn index_of(&mut self, [r, g, b, alpha]: [u8; 4], place: u32) -> u8 {
        if alpha < 128 {
            return TRANSPARENT;
        }
        let (x, y) = ((place % self.plan.size[0]) as f32, (place / self.plan.size[0]) as f32);
        let noise =
            ((52.982_918 * (0.067_110_56 * x + 0.005_837_15 * y).fract()).fract() - 0.5) * DITHER;
        let [r, g, b] = [r, g, b].map(|value| (f32::from(value) + noise + 0.5) as u8 >> 1);
        let entry = &mut self.nearest[usize::from(r) << 14 | usize::from(g) << 7 | usize::from(b)];
        if *entry == NOT_YET {
            *entry =
                self.palette.index_of(&[r << 1 | r >> 6, g << 1 | g >> 6, b << 1 | b >> 6, 255])
                    as u8;
        }
        *entry
    }

    /// Adds one frame of RGBA pixels.
    pub fn push(&mut self, pixels: &[u8]) -> io::Result<()> {
        let indices: Vec<u8> = (pixels.as_chunks().0.iter().zip(0..))
            .map(|(pixel, place)| self.index_of(*pixel, place))
            .collect();
        // Each delay makes up for the rounding of those before it, so the length is right.
        let [start, end] =
            [0, 1].map(|step| (f64::from(self.written + step) * 100.0 / self.plan.fps).round());
        self.written += 1;
        let has_holes = indices.contains(&TRANSPARENT);
        let frame = gif::Frame {
            width: self.plan.size[0] as u16,
            height: self.plan.size[1] as u16,
            delay: (end - start) as u16,
            dispose: gif::DisposalMethod::Background,
            transparent: has_holes.then_some(TRANSPARENT),
            buffer: indices.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// Ends the file.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}
