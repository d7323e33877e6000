//! A texture together with the bind group that samples it.

use super::{
    kit::{Kit, size_of_view},
    program::SAMPLED,
};
use glam::UVec2;

/// A texture with the group that samples it.
pub struct Sampled {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl Sampled {
    /// Binds `view`, clamped at its edges.
    pub fn new(kit: &Kit, view: wgpu::TextureView) -> Self {
        Self { group: kit.bind(SAMPLED, &[&view, &kit.clamped]), view }
    }

    /// Keeps `slot` if it has `size`, and otherwise fills it with `make`'s texture.
    pub fn reuse<'a>(
        slot: &'a mut Option<Self>,
        kit: &Kit,
        size: UVec2,
        make: impl FnOnce() -> wgpu::TextureView,
    ) -> &'a Self {
        slot.take_if(|held| size_of_view(&held.view) != size);
        slot.get_or_insert_with(|| Self::new(kit, make()))
    }
}
