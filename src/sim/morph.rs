//! The shape layer: which two shapes are showing, and how far the morph between them has come.
//! Like the goo, it is a closed form of time.

use super::paint::{Colors, Paint};
use crate::{
    Result,
    frame::{ShapeFrame, ShapeSide, TIMING_SIDE},
    noise::perlin,
    picture,
    scene::shape::{Easing, Shape as Settings, Timing, Wipe},
    shape::{Shape, field::bilinear},
};
use glam::{IVec2, Vec2};
use std::{f64::consts::PI, sync::Arc};

/// The timing map's values, top row first: 0 goes first and 1 last. `None` is all at once.
pub fn timing_map(settings: &Settings) -> Result<Option<Arc<[f32]>>> {
    let value: Box<dyn Fn(Vec2) -> f32> = match &settings.timing {
        Timing::Wipe(Wipe::Even) => return Ok(None),
        Timing::Wipe(Wipe::Linear) => Box::new(|point| point.x + 0.5),
        Timing::Wipe(Wipe::Radial) => Box::new(|point| point.length() / 0.6),
        Timing::Wipe(Wipe::Conical) => {
            Box::new(|point| (point.x.atan2(point.y) / std::f32::consts::TAU).rem_euclid(1.0))
        }
        Timing::Wipe(Wipe::Noise) => {
            Box::new(|point| 0.5 + 0.7 * perlin(point * 3.0 + 0.37, IVec2::splat(64), 1))
        }
        Timing::Picture(path) => {
            let grey = image::imageops::grayscale(&picture::load(path, 2 * TIMING_SIDE as u32)?);
            let size = [grey.width() as usize, grey.height() as usize];
            Box::new(move |point| {
                let place =
                    Vec2::new((0.5 + point.x) * size[0] as f32, (0.5 - point.y) * size[1] as f32);
                bilinear(size, place, |x, y| f32::from(grey[(x as u32, y as u32)][0]) / 255.0)
            })
        }
    };
    let turn = Vec2::from_angle(-settings.timing_angle.to_radians() as f32);
    let texel = |index: usize| {
        let uv = (Vec2::new((index % TIMING_SIDE) as f32, (index / TIMING_SIDE) as f32) + 0.5)
            / TIMING_SIDE as f32;
        value(turn.rotate(Vec2::new(uv.x - 0.5, 0.5 - uv.y) * crate::shape::SPAN)).clamp(0.0, 1.0)
    };
    Ok(Some((0..TIMING_SIDE * TIMING_SIDE).map(texel).collect()))
}

/// A shape, and its place in the cycle, which gives it its colour.
type Entry = (Arc<Shape>, usize);

/// A cycle of shapes. From `start` on, each morphs in and is held, and then the next.
#[derive(Clone, Debug)]
pub struct MorphLayer {
    shapes: Vec<Arc<Shape>>,
    timing: Option<Arc<[f32]>>,
    /// On the motion clock.
    start: f64,
    /// What the first morph goes from, and the place of what it goes to.
    first: (Entry, usize),
}

impl MorphLayer {
    /// Starts by holding one of `shapes`, of which there is at least one.
    pub fn new(
        settings: &Settings,
        shapes: &[Arc<Shape>],
        timing: Option<Arc<[f32]>>,
        motion: f64,
    ) -> Self {
        let place = settings.first as usize % shapes.len();
        Self {
            shapes: shapes.to_vec(),
            timing,
            start: motion - settings.duration,
            first: ((shapes[place].clone(), place), place),
        }
    }

    fn entry(&self, place: usize) -> Entry {
        (self.shapes[place % self.shapes.len()].clone(), place % self.shapes.len())
    }

    /// The two shapes at `motion`, and the progress between them.
    fn moment(&self, settings: &Settings, motion: f64) -> (Entry, Entry, f64) {
        if let Some(progress) = settings.progress {
            return (self.entry(self.first.1), self.entry(self.first.1 + 1), progress);
        }
        let (elapsed, period) = (motion - self.start, settings.duration + settings.hold);
        let rounds = (elapsed / period) as usize;
        let from =
            if rounds == 0 { self.first.0.clone() } else { self.entry(self.first.1 + rounds - 1) };
        (
            from,
            self.entry(self.first.1 + rounds),
            ease(settings, (elapsed % period / settings.duration).min(1.0)),
        )
    }

    /// The place in the cycle of the shape that is showing or on its way.
    pub fn place(&self, settings: &Settings, motion: f64) -> usize {
        if settings.progress.is_some() { self.first.1 } else { self.moment(settings, motion).1.1 }
    }

    /// Starts a morph to the shape `steps` along the cycle; while stopped, it shows at once.
    pub fn step(&mut self, settings: &Settings, steps: isize, motion: f64, running: bool) {
        let place =
            (self.place(settings, motion) as isize + steps).rem_euclid(self.shapes.len() as isize);
        let (from, to, progress) = self.moment(settings, motion);
        self.first = (if progress < 0.5 { from } else { to }, place as usize);
        self.start = if running { motion } else { motion - settings.duration };
    }

    /// Morphs out of `shape` into the first of the cycle.
    pub fn enter_from(&mut self, shape: Arc<Shape>, motion: f64) {
        (self.first, self.start) = (((shape, 1), 0), motion);
    }

    /// Adds a shape to the end of the cycle, and morphs to it.
    pub fn add(&mut self, settings: &Settings, shape: Arc<Shape>, motion: f64, running: bool) {
        self.step(settings, 0, motion, running);
        self.first.1 = self.shapes.len();
        self.shapes.push(shape);
    }

    /// Whether it will change from `motion` on.
    pub fn is_changing(&self, settings: &Settings, motion: f64) -> bool {
        settings.progress.is_none()
            && (self.shapes.len() > 1 || motion < self.start + settings.duration)
    }

    /// What to draw. `blend` is the goo's k, and `halo` how far a body shows beyond its edge.
    pub fn frame(
        &self,
        settings: &Settings,
        motion: f64,
        blend: f32,
        halo: f32,
        colors: Colors<'_>,
    ) -> Option<ShapeFrame> {
        let (from, to, progress) = self.moment(settings, motion);
        let (size, progress) = (settings.size as f32, progress as f32);
        let side = |(own, place): &Entry, (other, _): &Entry, weight: f32| {
            // Nothing is the other shape eaten away, and at the very end too far off to bulge the goo.
            let eaten = other.depth * size + 0.01 + halo + 1.25 * blend * weight.max(0.0).powi(4);
            Some(ShapeSide {
                field: own.field.clone().or_else(|| other.field.clone())?,
                erosion: if own.field.is_some() { 0.0 } else { eaten },
                color: colors.linear(settings.color.map_or(Paint::Palette(*place), Paint::Own)),
            })
        };
        Some(ShapeFrame {
            sides: [side(&from, &to, 1.0 - progress)?, side(&to, &from, progress)?],
            centre: settings.position.as_vec2(),
            size,
            progress,
            timing: self.timing.clone(),
            spread: if self.timing.is_some() { settings.timing_spread as f32 } else { 0.0 },
            blend,
        })
    }
}

/// From 0 to 1 as `t` goes from 0 to 1, by way of `1 + overshoot`.
fn ease(settings: &Settings, t: f64) -> f64 {
    const PEAK: f64 = 0.65;
    let curve = |t: f64| match settings.easing {
        Easing::Linear => t,
        Easing::Smooth => 0.5 - 0.5 * (PI * t).cos(),
        Easing::Snap => 1.0 - (1.0 - t).powi(4),
    };
    match settings.overshoot {
        0.0 => curve(t),
        past if t < PEAK => (1.0 + past) * curve(t / PEAK),
        past => 1.0 + past * (0.5 + 0.5 * (PI * (t - PEAK) / (1.0 - PEAK)).cos()),
    }
}
