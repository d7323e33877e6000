//! The textures that the 3D lamps are drawn on. None has a texel for every pixel of the picture,
//! unless the lamps fill it.

use super::{
    bounds::Bounds,
    programs::{GBUFFER, LENS},
};
use crate::gpu::{
    context::{GpuContext, HALF_FLOATS},
    sampled::Sampled,
};
use crate::sim::layers::lamp3d::Room;
use glam::UVec2;
use wgpu::{TextureFormat, TextureView};

/// Those of `GBuffer` in `shaders/lamp3d/gbuffer.wgsl`.
pub const GBUFFER_FORMATS: [TextureFormat; 3] =
    [HALF_FLOATS, HALF_FLOATS, TextureFormat::Rgba8Unorm];
/// Those of a pass that traces the glass: its light, and a mask.
pub const TRACE_FORMATS: [TextureFormat; 2] = [HALF_FLOATS, TextureFormat::Depth16Unorm];
/// That of the finished room.
pub const ROOM_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A G-buffer, and the group that reads it.
pub struct GBuffer {
    pub views: [TextureView; 3],
    pub group: wgpu::BindGroup,
}

impl GBuffer {
    fn new(context: &GpuContext, size: UVec2) -> Self {
        let views = GBUFFER_FORMATS.map(|format| context.canvas(size, format));
        let [unlit, transfer, tint] = &views;
        Self { group: context.bind(GBUFFER, &[unlit, transfer, tint]), views }
    }
}

/// The size of the texture that `room` is lit on, for a picture of `size`. A built-in room is a little out
/// of focus, so more texels would add nothing. A photograph is as sharp as it was taken.
pub fn room_size(room: &Room, size: UVec2) -> UVec2 {
    /// A picture whose shorter side is under this many pixels has a texel for each.
    const SMALL_SIDE: u32 = 700;
    /// A larger one has this many texels along it, or one for so many pixels if that is more.
    const USUAL_TEXELS: f32 = 540.0;
    const LONGEST_STRIDE: f32 = 3.0;
    if size.min_element() < SMALL_SIDE || room.baked.is_none() {
        return size;
    }
    let spacing = (size.min_element() as f32 / USUAL_TEXELS).min(LONGEST_STRIDE);
    (size.as_vec2() / spacing).round().as_uvec2()
}

/// The light that comes out of the glass, at one resolution.
pub struct Trace {
    pub light: Sampled,
    mask: TextureView,
}

impl Trace {
    fn new(context: &GpuContext, size: UVec2) -> Self {
        let [light, mask] = TRACE_FORMATS;
        Self {
            light: Sampled::new(context, context.canvas(size, light)),
            mask: context.texture(size, mask, wgpu::TextureUsages::RENDER_ATTACHMENT),
        }
    }

    /// The targets of a pass that draws it.
    pub fn targets(&self) -> [&TextureView; 2] {
        [&self.light.view, &self.mask]
    }
}

/// What the textures of a [`Region`] must hold.
#[derive(Clone, Copy, PartialEq)]
pub struct RegionNeeds {
    /// Round the lamps.
    pub bounds: Bounds,
    /// The pixels that a coarse texel spans.
    pub spacing: u32,
    /// A flat tank has no G-buffer.
    pub has_metal: bool,
}

impl RegionNeeds {
    /// The region's sides are multiples of this many pixels, and so of any spacing.
    const GRANULE: u32 = 32;

    /// It is on a coarse texel's corner, so that those stay put while the region moves.
    fn start(self) -> UVec2 {
        self.bounds.start / self.spacing * self.spacing
    }

    fn size(self) -> UVec2 {
        (self.bounds.end - self.start()).map(|side| side.next_multiple_of(Self::GRANULE))
    }
}

/// The textures that cover only the part of the picture where the lamps are.
pub struct Region {
    needs: RegionNeeds,
    size: UVec2,
    pub gbuffer: GBuffer,
    pub coarse: Trace,
    /// The coarse light again, with its edges marked.
    pub marked: Sampled,
    pub fine: Trace,
    /// The bloom and the fine light.
    pub lens_group: wgpu::BindGroup,
}

impl Region {
    /// For `needs`, to be shown with `bloom`.
    pub fn new(context: &GpuContext, needs: RegionNeeds, bloom: &TextureView) -> Self {
        let size = needs.size();
        let fine = Trace::new(context, size);
        Self {
            needs,
            size,
            gbuffer: GBuffer::new(context, if needs.has_metal { size } else { UVec2::ONE }),
            coarse: Trace::new(context, size / needs.spacing),
            marked: Sampled::new(context, context.canvas(size / needs.spacing, HALF_FLOATS)),
            lens_group: context.bind(LENS, &[bloom, &context.clamped, &fine.light.view]),
            fine,
        }
    }

    /// Moves to `needs` if its textures can serve them without much waste, and says whether they can.
    pub fn follow(&mut self, needs: RegionNeeds) -> bool {
        let serves = needs == RegionNeeds { bounds: needs.bounds, ..self.needs }
            && needs.size().cmple(self.size).all()
            && self.size.element_product() < 2 * needs.size().element_product();
        if serves {
            self.needs = needs;
        }
        serves
    }

    /// The pixels that it covers. They may run past the picture's edge.
    pub fn bounds(&self) -> Bounds {
        Bounds { start: self.needs.start(), end: self.needs.start() + self.size }
    }
}
