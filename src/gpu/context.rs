//! A device, and short ways to make resources on it.

use super::{pipelines::PipelineCache, program::Group};
use glam::{UVec2, UVec3};
use half::{f16, vec::HalfFloatVecExt};
use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};
use wgpu::{TextureFormat, TextureUsages};

/// The format of every texture that holds light or a relief.
pub const HALF_FLOATS: TextureFormat = TextureFormat::Rgba16Float;

/// Names a resource, in wgpu's messages and in debuggers, after the line that asked for it.
#[track_caller]
fn label() -> String {
    std::panic::Location::caller().to_string()
}

/// Clones share their caches.
#[derive(Clone)]
pub struct GpuContext {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub clamped: wgpu::Sampler,
    pub repeating: wgpu::Sampler,
    pub pipelines: Arc<PipelineCache>,
    objects_made: Arc<AtomicUsize>,
    bytes_sent: Arc<AtomicUsize>,
    canvas_bytes: Arc<AtomicUsize>,
}

/// Something that a bind group can hold.
pub trait Resource {
    /// Itself, for wgpu.
    fn resource(&self) -> wgpu::BindingResource<'_>;
}

impl Resource for wgpu::Buffer {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for wgpu::TextureView {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Resource for wgpu::Sampler {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

impl GpuContext {
    /// A context with empty caches.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let sampler = |edges| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("bilinear"),
                address_mode_u: edges,
                address_mode_v: edges,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            clamped: sampler(wgpu::AddressMode::ClampToEdge),
            repeating: sampler(wgpu::AddressMode::Repeat),
            pipelines: Arc::new(PipelineCache::new(device)),
            objects_made: Arc::default(),
            bytes_sent: Arc::default(),
            canvas_bytes: Arc::default(),
        }
    }

    /// The device, about to make one more object.
    fn maker(&self) -> &wgpu::Device {
        self.objects_made.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    /// How many objects this context has made: a running scene should add none.
    #[cfg(test)]
    pub fn objects_made(&self) -> usize {
        self.objects_made.load(Ordering::Relaxed) + self.pipelines.count()
    }

    /// For the benchmark: the bytes sent to textures and uniforms, and the bytes of the textures that
    /// were made to be drawn on, both since the last call.
    pub fn take_byte_counts(&self) -> [usize; 2] {
        [&self.bytes_sent, &self.canvas_bytes].map(|count| count.swap(0, Ordering::Relaxed))
    }

    /// Has `record` fill an encoder, and submits it.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("goolamp") };
        let mut encoder = self.device.create_command_encoder(&descriptor);
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// The longest side that a texture may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A texture with the given uses.
    #[track_caller]
    pub fn texture(
        &self,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        self.texture_in(wgpu::TextureDimension::D2, size.extend(1), 1, format, usage)
    }

    /// A 3D texture that the CPU fills, with [`Self::fill`].
    #[track_caller]
    pub fn volume(&self, size: UVec3, format: TextureFormat) -> wgpu::TextureView {
        let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
        self.texture_in(wgpu::TextureDimension::D3, size, 1, format, usage)
    }

    #[track_caller]
    fn texture_in(
        &self,
        dimension: wgpu::TextureDimension,
        size: UVec3,
        mip_level_count: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(&label()),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count,
            sample_count: 1,
            dimension,
            format,
            usage,
            view_formats: &[],
        };
        if usage.contains(TextureUsages::RENDER_ATTACHMENT) {
            let bytes = format.theoretical_memory_footprint(descriptor.size);
            self.canvas_bytes.fetch_add(bytes as usize, Ordering::Relaxed);
        }
        self.maker().create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture that one pass draws and another reads.
    #[track_caller]
    pub fn canvas(&self, size: UVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(
            size,
            format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        )
    }

    /// A texture that the CPU fills, with [`Self::fill`].
    #[track_caller]
    pub fn table(&self, size: UVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(size, format, TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING)
    }

    /// A table that holds `texels`.
    #[track_caller]
    pub fn table_of(&self, size: UVec2, format: TextureFormat, texels: &[u8]) -> wgpu::TextureView {
        let table = self.table(size, format);
        self.fill(&table, texels);
        table
    }

    /// An sRGB texture with these mipmaps, but for any that are too large for the device.
    #[track_caller]
    pub fn mipmapped(&self, levels: &[Arc<image::RgbaImage>]) -> wgpu::TextureView {
        let size_of = |level: &image::RgbaImage| UVec2::from(level.dimensions());
        let levels =
            &levels[levels.partition_point(|own| size_of(own).max_element() > self.max_side())..];
        let view = self.texture_in(
            wgpu::TextureDimension::D2,
            size_of(&levels[0]).extend(1),
            levels.len() as u32,
            TextureFormat::Rgba8UnormSrgb,
            TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING,
        );
        for (level, mip_level) in levels.iter().zip(0..) {
            let to = wgpu::TexelCopyTextureInfo { mip_level, ..view.texture().as_image_copy() };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * level.width()),
                ..Default::default()
            };
            let extent =
                view.texture().size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
            self.queue.write_texture(to, level, layout, extent);
            self.bytes_sent.fetch_add(level.len(), Ordering::Relaxed);
        }
        view
    }

    /// Writes whole rows of a table from the top, or all of a volume.
    pub fn fill(&self, table: &wgpu::TextureView, texels: &[u8]) {
        let texture = table.texture();
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let height = texels.len() as u32 / row / texture.depth_or_array_layers();
        let end = UVec3::new(texture.width(), height, texture.depth_or_array_layers());
        self.fill_box(table, texels, 0, UVec3::ZERO..end);
    }

    /// Writes only the box between the two `corners`, from `texels` that cover whole layers of the texture, from `first_layer` on.
    pub fn fill_box(
        &self,
        volume: &wgpu::TextureView,
        texels: &[u8],
        first_layer: u32,
        corners: Range<UVec3>,
    ) {
        let texture = volume.texture();
        let texel = texture.format().block_copy_size(None).unwrap_or(4);
        let UVec3 { x, y, z } = corners.start;
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(texture.width() * texel),
            rows_per_image: Some(texture.height()),
        };
        // A browser copies all that it is given, so it is given no more than the box spans.
        let offset_of = |place: UVec3| {
            let row = (place.z - first_layer) * texture.height() + place.y;
            ((row * texture.width() + place.x) * texel) as usize
        };
        let size = corners.end - corners.start;
        if size.min_element() == 0 {
            return;
        }
        let spanned =
            &texels[offset_of(corners.start)..offset_of(corners.end - 1) + texel as usize];
        let to = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z },
            ..texture.as_image_copy()
        };
        let extent =
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
        self.queue.write_texture(to, spanned, layout, extent);
        self.bytes_sent.fetch_add((size.element_product() * texel) as usize, Ordering::Relaxed);
    }

    /// As [`Self::fill`], for a table of half floats.
    pub fn fill_with_halves(&self, table: &wgpu::TextureView, values: &[f32]) {
        self.fill(table, bytemuck::cast_slice(&Vec::<f16>::from_f32_slice(values)));
    }

    /// An empty buffer.
    #[track_caller]
    pub fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let (size, mapped_at_creation) = (bytes as u64, false);
        self.maker().create_buffer(&wgpu::BufferDescriptor {
            label: Some(&label()),
            size,
            usage,
            mapped_at_creation,
        })
    }

    /// A uniform buffer for one `T`.
    #[track_caller]
    pub fn uniform<T: bytemuck::Pod>(&self) -> wgpu::Buffer {
        self.buffer(size_of::<T>(), wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
    }

    /// Replaces the contents of a uniform buffer.
    pub fn write(&self, buffer: &wgpu::Buffer, value: &impl bytemuck::Pod) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
        self.bytes_sent.fetch_add(size_of_val(value), Ordering::Relaxed);
    }

    /// A bind group of `resources`, in the order of `group`.
    #[track_caller]
    pub fn bind(&self, group: Group, resources: &[&dyn Resource]) -> wgpu::BindGroup {
        let entries: Vec<_> = (resources.iter().zip(0..))
            .map(|(resource, binding)| wgpu::BindGroupEntry {
                binding,
                resource: resource.resource(),
            })
            .collect();
        let layout = &self.pipelines.layout(group);
        self.maker().create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(&label()),
            layout,
            entries: &entries,
        })
    }
}

/// The width and height of a view's texture.
pub fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
