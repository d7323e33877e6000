//! GPU timestamps around every pass, for the benchmark.

use super::{Gpu, kit::Kit};
use crate::Result;

const MAX_PASSES: u32 = 128;
const STAMP_BYTES: u32 = 8;

/// Collects the times of one frame's passes.
pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    labels: Vec<&'static str>,
}

/// When a pass began and ended, in milliseconds on the GPU's clock.
pub type Span = (&'static str, f64, f64);

impl Timer {
    /// `None` where the device offers no timestamps.
    pub fn new(kit: &Kit) -> Option<Self> {
        use wgpu::BufferUsages as Use;
        let (count, ty) = (2 * MAX_PASSES, wgpu::QueryType::Timestamp);
        let bytes = (count * STAMP_BYTES) as usize;
        kit.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: kit.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count,
            }),
            resolved: kit.buffer(bytes, Use::QUERY_RESOLVE | Use::COPY_SRC),
            readable: kit.buffer(bytes, Use::MAP_READ | Use::COPY_DST),
            labels: Vec::new(),
        })
    }

    /// The writes for one more pass.
    pub fn stamp(&mut self, label: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let pass = Some(self.labels.len() as u32).filter(|pass| *pass < MAX_PASSES)?;
        self.labels.push(label);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * pass),
            end_of_pass_write_index: Some(2 * pass + 1),
        })
    }

    /// The passes since the last call. Zero and reversed pairs, which drivers do give, are dropped.
    pub fn take(&mut self, gpu: &Gpu) -> Result<Vec<Span>> {
        let count = 2 * self.labels.len() as u32;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        let stamps: Vec<[u64; 2]> =
            gpu.read_buffer(&self.readable, bytemuck::pod_collect_to_vec)?;
        let ms = |stamp: u64| stamp as f64 * f64::from(gpu.queue.get_timestamp_period()) * 1e-6;
        let passes = self.labels.drain(..).zip(stamps);
        let sound = passes.filter(|(_, [begin, end])| *begin != 0 && begin <= end);
        Ok(sound.map(|(label, [begin, end])| (label, ms(begin), ms(end))).collect())
    }
}
