//! What the GPU holds of one lamp.

use super::{
    programs::{FLAKES_A_ROW, GLITTER, LAMP, SPECK_PLACES},
    room_uniform::RoomUniform,
    uniforms::{Moment, Stage},
};
use crate::{
    gpu::context::{GpuContext, HALF_FLOATS},
    sim::layers::lamp3d::{Distances, FLAKES, LampFrame, SPECKS, TexelBox},
};
use glam::{UVec2, UVec3, Vec4};
use std::sync::{Arc, Weak};
use wgpu::TextureFormat;

/// One lamp's uniforms and textures, and the groups that bind them.
pub struct LampResources {
    pub stage: wgpu::Buffer,
    pub room: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    pub specks_group: wgpu::BindGroup,
    pub flakes_group: wgpu::BindGroup,
    /// Those of the distances and of the light, which follow the solver's.
    sizes: [UVec3; 2],
    moment: wgpu::Buffer,
    light: wgpu::TextureView,
    exact: WaxVolume,
    rough: WaxVolume,
    /// While there is no dye, one clear texel.
    dye: WaxVolume,
    has_dye: bool,
    specks: wgpu::Buffer,
    flakes: wgpu::TextureView,
}

impl LampResources {
    /// Empty ones that suit `lamp`.
    pub fn new(context: &GpuContext, lamp: &LampFrame) -> Self {
        let stage = context.uniform::<Stage>();
        let room = context.uniform::<RoomUniform>();
        let moment = context.uniform::<Moment>();
        let specks = context.uniform::<[Vec4; SPECKS]>();
        let light = context.volume(lamp.light.size, HALF_FLOATS);
        let exact = WaxVolume::new(context, &lamp.distances, lamp.distances.size, HALF_FLOATS);
        let rough = WaxVolume::new(
            context,
            &lamp.distances,
            lamp.distances.size,
            TextureFormat::Rgba8Unorm,
        );
        let has_dye = !lamp.distances.dye.is_empty();
        let dye_size = if has_dye { lamp.distances.size } else { UVec3::ONE };
        let dye = WaxVolume::new(context, &lamp.distances, dye_size, TextureFormat::Rgba8Unorm);
        let table_size = UVec2::new(2 * FLAKES_A_ROW as u32, (FLAKES / FLAKES_A_ROW) as u32);
        let flakes = context.table(table_size, TextureFormat::Rgba32Float);
        Self {
            group: context
                .bind(LAMP, &[&stage, &moment, &light, &exact.view, &rough.view, &room, &dye.view]),
            specks_group: context.bind(SPECK_PLACES, &[&specks]),
            flakes_group: context.bind(GLITTER, &[&flakes]),
            sizes: [lamp.distances.size, lamp.light.size],
            stage,
            room,
            moment,
            light,
            exact,
            rough,
            dye,
            has_dye,
            specks,
            flakes,
        }
    }

    /// Whether they are of the sizes that `lamp` needs.
    pub fn suit(&self, lamp: &LampFrame) -> bool {
        self.sizes == [lamp.distances.size, lamp.light.size]
            && self.has_dye != lamp.distances.dye.is_empty()
    }

    /// Sends the light in `lamp`.
    pub fn upload_light(&self, context: &GpuContext, lamp: &LampFrame) {
        context.fill_with_halves(&self.light, bytemuck::cast_slice(&lamp.light.cells));
    }

    /// Sends the rest of `lamp` at its `moment`. The distances are sent only when they are new.
    pub fn upload(
        &mut self,
        context: &GpuContext,
        lamp: &LampFrame,
        moment: &Moment,
        needs_exact: bool,
    ) {
        context.write(&self.moment, moment);
        context.write(&self.specks, &lamp.specks);
        if !lamp.flakes.is_empty() {
            context.fill(&self.flakes, bytemuck::cast_slice(&lamp.flakes));
        }
        let distances = &lamp.distances;
        self.rough.send(context, distances, |slab| &distances.rough[distances.texels_of(slab)]);
        if self.has_dye {
            self.dye.send(context, distances, |slab| &distances.dye[distances.texels_of(slab)]);
        }
        if needs_exact {
            self.exact.send(context, distances, |slab| distances.exact(slab));
        }
    }
}

/// A texture on the grid of the distances, with what is known of its contents.
struct WaxVolume {
    view: wgpu::TextureView,
    holds: Weak<Distances>,
    /// For each slab, the part that may hold anything but what is far from all wax.
    written: Vec<TexelBox>,
}

impl WaxVolume {
    fn new(
        context: &GpuContext,
        distances: &Distances,
        size: UVec3,
        format: TextureFormat,
    ) -> Self {
        let view = context.volume(size, format);
        Self { view, holds: Weak::new(), written: distances.slabs() }
    }

    /// Sends the texels of `distances` if they are new, and only where there is wax or has just been. `slab` gives those of one.
    fn send<Texel: bytemuck::Pod, Slab: AsRef<[Texel]>>(
        &mut self,
        context: &GpuContext,
        distances: &Arc<Distances>,
        slab: impl Fn(usize) -> Slab,
    ) {
        if self.holds.as_ptr() == Arc::as_ptr(distances) {
            return;
        }
        self.holds = Arc::downgrade(distances);
        for (index, whole) in distances.slabs().into_iter().enumerate() {
            let near_wax = distances.near_wax[index];
            let changed = std::mem::replace(&mut self.written[index], near_wax).union(near_wax);
            if !changed.is_empty() {
                let texels = slab(index);
                let bytes = bytemuck::cast_slice(texels.as_ref());
                context.fill_box(&self.view, bytes, whole.start.z, changed.start..changed.end);
            }
        }
    }
}
