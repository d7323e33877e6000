//! The drawings in a loop: they go round a whole number of times.

use super::{ShapeFrame, ShapeLayer};
use crate::sim::{
    Context, Layer,
    looping::{LoopFrames, LoopNeeds, LoopTime, Looping},
};

impl Looping<ShapeLayer> for ShapeFrame {
    fn loop_needs(layer: &ShapeLayer, context: &Context<'_>) -> LoopNeeds {
        LoopNeeds { period: cycle_seconds(layer, context), ..LoopNeeds::default() }
    }

    fn in_loop(layer: &ShapeLayer, frames: LoopFrames<'_, Self>, time: LoopTime<'_>) -> Self {
        let start = time.context;
        let later = cycle_seconds(layer, start).and_then(|cycle| {
            let rounds = (time.seconds / cycle).round().max(1.0);
            let motion = start.motion + time.share * rounds * cycle * start.motion_rate;
            layer.frame(&Context { motion, ..*start })
        });
        later.unwrap_or_else(|| frames.start.clone())
    }
}

/// The seconds in which the drawings go round once, if they change.
fn cycle_seconds(layer: &ShapeLayer, context: &Context<'_>) -> Option<f64> {
    let shape = layer.settings();
    let changes = shape.files.len() > 1 && shape.progress.is_none() && context.is_running();
    changes
        .then(|| shape.files.len() as f64 * (shape.stay() + shape.duration) / context.motion_rate)
}
