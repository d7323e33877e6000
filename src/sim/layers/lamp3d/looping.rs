//! The 3D lamp in a loop: its distance field is blended into the first one, so that no ghost shows.

use super::{BAND, Lamp3dFrame, Lamp3dLayer, LampFrame};
use crate::sim::{
    Context,
    looping::{LAMP_SECONDS, LoopFrames, LoopNeeds, LoopTime, Looping, fields},
};
use glam::{U8Vec4, Vec2};
use std::{f64::consts::TAU, sync::Arc};

impl Looping<Lamp3dLayer> for Lamp3dFrame {
    fn loop_needs(_: &Lamp3dLayer, _: &Context<'_>) -> LoopNeeds {
        LoopNeeds { least_seconds: LAMP_SECONDS, ..LoopNeeds::SIMULATED }
    }

    fn in_loop(layer: &Lamp3dLayer, frames: LoopFrames<'_, Self>, time: LoopTime<'_>) -> Self {
        let mut frame = frames.running;
        let earlier = frames.earlier.map_or(&[][..], |earlier| &earlier.lamps);
        for (lamp, earlier) in frame.lamps.iter_mut().zip(earlier) {
            blend(lamp, earlier, time.seam_weight);
        }
        // A drift takes minutes to come round, so in a loop its clock swings to and fro instead.
        if layer.settings.drift {
            let swing = (TAU * time.share).sin() * time.seconds / TAU;
            let seconds = time.context.motion + swing * time.context.motion_rate;
            (frame.camera, frame.backdrop) = layer.staging(&time.context.look.background, seconds);
        }
        frame
    }
}

fn blend(own: &mut LampFrame, earlier: &LampFrame, weight: f32) {
    if own.distances.size != earlier.distances.size {
        return;
    }
    if own.flakes.is_empty() {
        blend_wax(own, earlier, weight);
    }
    blend_flakes(own, earlier, weight);
    own.set_share += weight * (earlier.set_share - own.set_share);
    own.light = own.light.lerp(&earlier.light, weight);

    // A speck shrinks away where it is, and grows again where it was.
    for (speck, other) in own.specks.iter_mut().zip(&earlier.specks) {
        let nearer = if weight > 0.5 { *other } else { *speck };
        *speck = nearer.with_w(nearer.w * (1.0 - 2.0 * weight).abs());
    }
}

/// Each flake fades out where it is and in where it was, at a moment of its own, so that the glitter as
/// a whole never dims.
fn blend_flakes(own: &mut LampFrame, earlier: &LampFrame, weight: f32) {
    /// The share of the seam that one fade takes.
    const FADE: f32 = 0.1;
    let count = own.flakes.len() as f32;
    for (index, (flake, other)) in own.flakes.iter_mut().zip(&earlier.flakes).enumerate() {
        let moment = FADE + (1.0 - 2.0 * FADE) * index as f32 / count;
        if weight > moment {
            *flake = *other;
        }
        flake.normal.w *= ((weight - moment).abs() / FADE).min(1.0);
    }
}

fn blend_wax(own: &mut LampFrame, earlier: &LampFrame, weight: f32) {
    /// The fields are true distances within this many cells of a surface.
    const KNOWN_CELLS: f32 = 2.5;
    /// The films between touching bodies fade out and in over this share of the seam, at each end,
    /// since the two ends' classes do not match.
    const FILM_SHARE: f32 = 1.0 / 6.0;

    let size = own.distances.size;
    let classes: [Vec<Vec2>; 2] =
        [&*own, earlier].map(|end| end.distances.at_moment(end.between).collect());
    let ends = classes.each_ref().map(|end| end.iter().map(|both| both.min_element()).collect());
    let sides = size.to_array().map(|side| side as usize);
    let mixed =
        fields::blend(ends, sides, KNOWN_CELLS, weight, |at| own.distances.is_in_bottle(at));
    let nearer_end = &classes[usize::from(weight > 0.5)];
    let film = (1.0 - weight.min(1.0 - weight) / FILM_SHARE).max(0.0);
    let distances = mixed
        .iter()
        .zip(nearer_end)
        .map(|(distance, both)| distance.clamp(-BAND, BAND) + (both - both.min_element()) * film);
    let dye = blend_dye([&own.distances.dye, &earlier.distances.dye], weight);
    own.distances = Arc::new(own.distances.still(distances, dye));
}

/// A texel that only one end has dyed keeps that dye, since the blended surface lies between the two ends' own.
fn blend_dye([own, earlier]: [&[[u8; 4]]; 2], weight: f32) -> Vec<[u8; 4]> {
    let texel = |at: usize| {
        let ends = [own, earlier].map(|end| U8Vec4::from(end.get(at).copied().unwrap_or_default()));
        match ends.map(|end| end.w > 0) {
            [true, true] => ends[0].as_vec4().lerp(ends[1].as_vec4(), weight).round().as_u8vec4(),
            _ => ends[0].max(ends[1]),
        }
    };
    (0..own.len().max(earlier.len())).map(|at| texel(at).into()).collect()
}
