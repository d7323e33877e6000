//! GIF. One palette for the whole clip and a dither fixed to the pixels keep it from flickering.

use super::plan::Plan;
use color_quant::NeuQuant;
use glam::{U8Vec3, Vec3};
use std::{
    fs::File,
    io::{self, BufWriter, Write},
};

const TRANSPARENT: u8 = 255;

/// A colour as a mix of two entries of the palette: both, and the second's share out of 255.
type Mix = [u8; 3];
const NOT_YET: Mix = [TRANSPARENT; 3];

/// A GIF being written.
pub struct GifWriter {
    encoder: gif::Encoder<BufWriter<File>>,
    plan: Plan,
    colors: Vec<Vec3>,
    /// The mix for each colour at seven bits a channel, found when first needed.
    mixes: Vec<Mix>,
    written: u32,
}

impl GifWriter {
    /// Starts an endlessly repeating GIF whose palette suits the RGBA `samples`.
    pub fn new(file: BufWriter<File>, plan: Plan, samples: &[u8]) -> io::Result<Self> {
        // Each colour counts only so often, or a large, plain background would take the whole palette.
        let mut counts = vec![0_u8; 1 << 18];
        let is_wanted = |&&[r, g, b, _]: &&[u8; 4]| {
            let count = &mut counts
                [usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2)];
            *count = count.saturating_add(1);
            *count <= 40
        };
        let opaque: Vec<u8> = samples
            .as_chunks()
            .0
            .iter()
            .filter(is_wanted)
            .flat_map(|&[r, g, b, _]| [r, g, b, 255])
            .collect();
        // The quantiser learns by example, and needs many.
        let palette =
            NeuQuant::new(1, TRANSPARENT.into(), &opaque.repeat(1 + 400_000 / opaque.len().max(1)))
                .color_map_rgb();
        let colors =
            palette.as_chunks::<3>().0.iter().map(|rgb| U8Vec3::from(*rgb).as_vec3()).collect();
        let [width, height] = plan.size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(file, width, height, &palette).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, plan, colors, mixes: vec![NOT_YET; 1 << 21], written: 0 })
    }

    fn index_of(&mut self, [r, g, b, alpha]: [u8; 4], place: u32) -> u8 {
        if alpha < 128 {
            return TRANSPARENT;
        }
        let (x, y) = ((place % self.plan.size[0]) as f32, (place / self.plan.size[0]) as f32);
        let noise = (52.982_918 * (0.067_110_56 * x + 0.005_837_15 * y).fract()).fract();
        let mix = &mut self.mixes
            [usize::from(r >> 1) << 14 | usize::from(g >> 1) << 7 | usize::from(b >> 1)];
        if *mix == NOT_YET {
            *mix = best_mix(&self.colors, U8Vec3::new(r | 1, g | 1, b | 1).as_vec3() - 0.5);
        }
        mix[usize::from(noise * 255.0 < f32::from(mix[2]))]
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

/// The nearest colour, and the partner that brings it nearest to `wanted` without much grain.
fn best_mix(colors: &[Vec3], wanted: Vec3) -> Mix {
    let nearest = (0..colors.len())
        .min_by_key(|&index| colors[index].distance_squared(wanted) as u32)
        .unwrap_or(0);
    let miss = wanted - colors[nearest];
    let with_partner = |partner: usize| {
        let step = colors[partner] - colors[nearest];
        let share = (miss.dot(step) / (step.length_squared() + 1e-6)).clamp(0.0, 1.0);
        let error = (miss - step * share).length_squared()
            + 0.06 * share * (1.0 - share) * step.length_squared();
        (error.to_bits(), [nearest as u8, partner as u8, (share * 255.0) as u8])
    };
    (0..colors.len()).map(with_partner).min().map_or([0; 3], |best| best.1)
}
