//! The jelly, ready to draw.

use super::{blob::Blob, pile::Pile};
use crate::{look::Material, sim::paint::Colors};
use glam::{Vec2, Vec3};

/// The jelly's outlines, back to front.
#[derive(Clone, Debug)]
pub struct JellyFrame {
    pub bodies: Vec<JellyBody>,
    /// `ring` points for each body, anticlockwise and relative to its centre.
    pub points: Vec<Vec2>,
    pub ring: usize,
    pub material: Option<Material>,
}

/// One blob of jelly.
#[derive(Clone, Copy, Debug)]
pub struct JellyBody {
    pub centre: Vec2,
    /// At rest; it decides how finely the blob is drawn, so that this does not change as it wobbles.
    pub radius: f32,
    pub color: Vec3,
}

impl Pile {
    /// The picture at `tick_share` of the way to the next tick.
    pub fn frame(
        &self,
        tick_share: f32,
        colors: Colors<'_>,
        material: Option<Material>,
    ) -> JellyFrame {
        let mut points = Vec::with_capacity(self.blobs.len() * self.template.count);
        let body = |(index, blob): (usize, &Blob)| {
            let [now, before] = [&self.particles, &self.previous]
                .map(|all| self.template.points(self.data(all, index)));
            points.extend(before.zip(now).map(|(before, now)| before.lerp(now, tick_share)));
            let centre = blob.previous_centre.lerp(blob.centre, tick_share);
            JellyBody { centre, radius: blob.radius, color: colors.linear(blob.paint) }
        };
        let bodies = self.blobs.iter().enumerate().map(body).collect();
        JellyFrame { bodies, points, ring: self.template.count, material }
    }
}
