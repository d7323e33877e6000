//! A room's pictures on the GPU.

use super::programs::PLATES;
use crate::{
    gpu::context::GpuContext,
    sim::layers::lamp3d::{Plate, Room},
};
use std::sync::{Arc, Weak};

/// The group that binds them.
pub struct Plates {
    /// That of the room by day, by which it is known.
    holds: Weak<Plate>,
    pub group: wgpu::BindGroup,
}

impl Plates {
    /// Sends those of `room`. With none they are one black texel.
    pub fn new(context: &GpuContext, room: Option<&Room>) -> Self {
        let black = [Arc::new(image::RgbaImage::new(1, 1))];
        let [by_day, by_lamp] =
            [room.map(|own| &own.by_day), room.and_then(|own| Some(&own.baked.as_ref()?.by_lamp))]
                .map(|plate| context.mipmapped(plate.map_or(&black[..], |own| &own.levels)));
        let sampler = context.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("trilinear"),
            // Metal mirrors more of the room than its picture has.
            address_mode_u: wgpu::AddressMode::MirrorRepeat,
            address_mode_v: wgpu::AddressMode::MirrorRepeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self { holds: key(room), group: context.bind(PLATES, &[&by_day, &by_lamp, &sampler]) }
    }

    /// Whether they are those of `room`.
    pub fn are_of(&self, room: Option<&Room>) -> bool {
        self.holds.ptr_eq(&key(room))
    }
}

fn key(room: Option<&Room>) -> Weak<Plate> {
    room.map_or(Weak::new(), |own| Arc::downgrade(&own.by_day))
}
