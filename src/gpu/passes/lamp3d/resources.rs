//! What the GPU holds of one lamp.

use super::{
    programs::{FLAKES_A_ROW, GLITTER, LAMP, SPECK_PLACES},
    uniforms::{Moment, Stage},
};
use crate::{
    gpu::context::{GpuContext, HALF_FLOATS},
    sim::layers::lamp3d::{Distances, FLAKES, LampFrame, SPECKS},
};
use glam::{UVec2, UVec3, Vec4};
use std::sync::{Arc, Weak};
use wgpu::TextureFormat;

/// One lamp's uniforms and textures, and the groups that bind them.
pub struct LampResources {
    pub stage: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    pub specks_group: wgpu::BindGroup,
    pub flakes_group: wgpu::BindGroup,
    /// Those of the distances and of the light, which follow the solver's.
    sizes: [UVec3; 2],
    moment: wgpu::Buffer,
    light: wgpu::TextureView,
    exact: wgpu::TextureView,
    rough: wgpu::TextureView,
    /// The distances that `rough` holds, and whether `exact` does too.
    holds: Weak<Distances>,
    has_exact: bool,
    specks: wgpu::Buffer,
    flakes: wgpu::TextureView,
}

impl LampResources {
    /// Empty ones that suit `lamp`.
    pub fn new(context: &GpuContext, lamp: &LampFrame) -> Self {
        let stage = context.uniform::<Stage>();
        let moment = context.uniform::<Moment>();
        let specks = context.uniform::<[Vec4; SPECKS]>();
        let light = context.volume(lamp.light.size, HALF_FLOATS);
        let exact = context.volume(lamp.distances.size, HALF_FLOATS);
        let rough = context.volume(lamp.distances.size, TextureFormat::Rgba8Unorm);
        let table_size = UVec2::new(2 * FLAKES_A_ROW as u32, (FLAKES / FLAKES_A_ROW) as u32);
        let flakes = context.table(table_size, TextureFormat::Rgba32Float);
        Self {
            group: context.bind(LAMP, &[&stage, &moment, &light, &exact, &rough]),
            specks_group: context.bind(SPECK_PLACES, &[&specks]),
            flakes_group: context.bind(GLITTER, &[&flakes]),
            sizes: [lamp.distances.size, lamp.light.size],
            holds: Weak::new(),
            has_exact: false,
            stage,
            moment,
            light,
            exact,
            rough,
            specks,
            flakes,
        }
    }

    /// Whether they are of the sizes that `lamp` needs.
    pub fn suit(&self, lamp: &LampFrame) -> bool {
        self.sizes == [lamp.distances.size, lamp.light.size]
    }

    /// Sends `lamp` at its `moment`. The distances are sent only when they are new.
    pub fn upload(
        &mut self,
        context: &GpuContext,
        lamp: &LampFrame,
        moment: &Moment,
        needs_exact: bool,
    ) {
        context.write(&self.moment, moment);
        context.write(&self.specks, &lamp.specks);
        context.fill_with_halves(&self.light, bytemuck::cast_slice(&lamp.light.cells));
        if !lamp.flakes.is_empty() {
            context.fill(&self.flakes, bytemuck::cast_slice(&lamp.flakes));
        }
        if self.holds.as_ptr() != Arc::as_ptr(&lamp.distances) {
            context.fill(&self.rough, lamp.distances.rough.as_flattened());
            self.holds = Arc::downgrade(&lamp.distances);
            self.has_exact = false;
        }
        if needs_exact && !self.has_exact {
            context.fill(&self.exact, bytemuck::cast_slice(&lamp.distances.exact));
            self.has_exact = true;
        }
    }
}
