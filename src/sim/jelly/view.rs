//! The jelly as a frame to draw, or as numbers to print.

use super::{JellyLayer, blob::Blob};
use crate::{
    frame::{JellyFrame, JellyShape},
    sim::{
        paint::Colors,
        state::{JellyBlobState, JellyState},
    },
};

impl JellyLayer {
    /// The picture at `tick_share` of the way to the next tick.
    pub fn frame(&self, tick_share: f32, colors: Colors<'_>) -> JellyFrame {
        let mut points = Vec::with_capacity(self.blobs.len() * self.template.count);
        let shape = |(index, blob): (usize, &Blob)| {
            let [now, before] = [&self.particles, &self.previous]
                .map(|all| self.template.points(self.data(all, index)));
            points.extend(before.zip(now).map(|(before, now)| before.lerp(now, tick_share)));
            let centre = blob.previous_centre.lerp(blob.centre, tick_share);
            JellyShape { centre, radius: blob.radius, color: colors.linear(blob.paint) }
        };
        let shapes = self.blobs.iter().enumerate().map(shape).collect();
        JellyFrame { shapes, points, ring: self.template.count }
    }

    /// The blobs as `simulate` prints them.
    pub fn state(&self) -> JellyState {
        let describe = |(index, blob): (usize, &Blob)| JellyBlobState {
            rest_area: f64::from(blob.radius * blob.radius * self.template.area),
            points: self
                .outline(index)
                .map(|point| (point.as_dvec2() * 1e7).round() / 1e7)
                .map(Into::into)
                .collect(),
        };
        JellyState { blobs: self.blobs.iter().enumerate().map(describe).collect() }
    }
}
