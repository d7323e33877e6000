//! How each simulated layer is blended from the end of a loop into its start.

use super::fields;
use crate::sim::{
    Bead,
    layers::{
        LayerFrames,
        jelly::JellyFrame,
        lamp3d::{BAND, Contents, Lamp3dFrame},
        water::WaterFrame,
        wax::WaxFrame,
    },
};
use glam::{FloatExt, Vec2, Vec4};
use half::f16;
use std::sync::Arc;

/// Takes `layers` `weight` of the way to `start`.
pub fn blend(layers: &mut LayerFrames, start: &LayerFrames, weight: f32) {
    fn each<T>(own: &mut Option<T>, start: &Option<T>, weight: f32, blend: fn(&mut T, &T, f32)) {
        own.iter_mut().zip(start).for_each(|(own, start)| blend(own, start, weight));
    }
    each(&mut layers.wax, &start.wax, weight, wax);
    each(&mut layers.lamp3d, &start.lamp3d, weight, lamp3d);
    each(&mut layers.jelly, &start.jelly, weight, jelly);
    each(&mut layers.water, &start.water, weight, water);
}

fn wax(own: &mut WaxFrame, start: &WaxFrame, weight: f32) {
    if own.size != start.size {
        return;
    }
    let cell = own.cell();
    let ends = [&*own, start].map(|end| end.cells.iter().map(|texel| texel.w / cell).collect());
    let size = [own.size.x as usize, own.size.y as usize, 1];
    let distances = fields::blend(ends, size, 2.5, weight, |_| true);
    // The wax's own field is not a true distance far from its edge, and the light shows that.
    let takes_over = (8.0 * weight.min(1.0 - weight)).min(1.0);
    for ((texel, other), distance) in own.cells.iter_mut().zip(&start.cells).zip(distances) {
        *texel = texel.lerp(*other, weight);
        texel.w = texel.w.lerp(distance * cell, takes_over);
    }
}

/// The two values that each of a 3D lamp's `texels` has at its moment.
fn at_moment(texels: &[[f16; 4]], between: f32) -> impl Iterator<Item = Vec2> {
    texels.iter().map(move |texel| {
        let [a, b, c, d] = Vec4::from(texel.map(f32::from)).into();
        Vec2::new(a, b).lerp(Vec2::new(c, d), between)
    })
}

fn lamp3d(own: &mut Lamp3dFrame, start: &Lamp3dFrame, weight: f32) {
    let size = own.contents.size;
    if size != start.contents.size {
        return;
    }
    let classes: [Vec<Vec2>; 2] =
        [&*own, start].map(|end| at_moment(&end.contents.distances, end.between).collect());
    let ends = classes.each_ref().map(|end| end.iter().map(|both| both.min_element()).collect());
    let sides = size.to_array().map(|side| side as usize);
    let mixed = fields::blend(ends, sides, 2.5, weight, |at| own.contents.is_in_bottle(at));
    // The films between touching bodies fade out and in, since their classes do not match.
    let nearer = &classes[usize::from(weight > 0.5)];
    let film = (1.0 - 6.0 * weight.min(1.0 - weight)).max(0.0);
    let still = |both: Vec2| [both.x, both.y, both.x, both.y].map(f16::from_f32);
    let distances = mixed.iter().zip(nearer).map(|(distance, both)| {
        still(
            (distance.clamp(-BAND, BAND) + (both - both.min_element()) * film)
                .min(Vec2::splat(BAND)),
        )
    });
    let light = at_moment(&own.contents.light, own.between)
        .zip(at_moment(&start.contents.light, start.between))
        .map(|(own, start)| still(own.lerp(start, weight)));
    let distances: Vec<[f16; 4]> = distances.collect();
    let rough_distances =
        distances.iter().map(|texel| texel.map(|part| Contents::rough(part.into()))).collect();
    own.contents = Arc::new(Contents { size, distances, rough_distances, light: light.collect() });
}

/// Each blob glides back to where it was. One that is at only one end shrinks away or swells.
fn jelly(own: &mut JellyFrame, start: &JellyFrame, weight: f32) {
    let (ring, shared) = (own.ring, own.bodies.len().min(start.bodies.len()));
    if ring != start.ring {
        return;
    }
    let outlines = own.points.chunks_mut(ring).zip(start.points.chunks(ring));
    for ((body, other), (points, others)) in own.bodies.iter_mut().zip(&start.bodies).zip(outlines)
    {
        body.centre = body.centre.lerp(other.centre, weight);
        body.color = body.color.lerp(other.color, weight);
        // It may have rolled, so points are paired by where they are.
        let gap = |index: &usize| others[*index].angle_to(points[0]).abs();
        let turn = (0..ring).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        for (point, other) in points.iter_mut().zip(others.iter().cycle().skip(turn)) {
            *point = point.lerp(*other, weight);
        }
    }
    own.points[shared * ring..].iter_mut().for_each(|point| *point *= 1.0 - weight);
    own.bodies.extend(&start.bodies[shared..]);
    own.points.extend(start.points[shared * ring..].iter().map(|point| point * weight));
}

fn water(own: &mut WaterFrame, start: &WaterFrame, weight: f32) {
    for (height, other) in own.heights.iter_mut().zip(&start.heights) {
        *height = height.lerp(*other, weight);
    }
    own.spray.iter_mut().for_each(|drop| drop.radius *= 1.0 - weight);
    own.spray.extend(start.spray.iter().map(|drop| Bead { radius: drop.radius * weight, ..*drop }));
}
