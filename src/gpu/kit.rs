//! A device with caches of everything compiled on it, and short ways to make resources.

use super::program::{Binding, Constants, GLOBALS, Group, Program};
use glam::UVec2;
use half::{f16, vec::HalfFloatVecExt};
use std::{
    collections::HashMap,
    hash::Hash,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};
use wgpu::{TextureFormat, TextureUsages};

/// The format of every texture that holds light or a relief.
pub const HALF_FLOATS: TextureFormat = TextureFormat::Rgba16Float;

/// Makes each value once. It is not locked while making, so one slow compile stalls nobody else.
struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::default()))
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = make();
            entries().entry(key).or_insert(value).clone()
        })
    }
}

type PipelineKey = ([&'static str; 3], bool, Vec<(&'static str, u32)>, Vec<TextureFormat>);

/// Clones share their caches.
#[derive(Clone)]
pub struct Kit {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub clamped: wgpu::Sampler,
    pub repeating: wgpu::Sampler,
    modules: Arc<Cache<&'static str, wgpu::ShaderModule>>,
    layouts: Arc<Cache<Group, wgpu::BindGroupLayout>>,
    pipelines: Arc<Cache<PipelineKey, wgpu::RenderPipeline>>,
    objects_made: Arc<AtomicUsize>,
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

impl Kit {
    /// A kit with empty caches.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let sampler = |edges| {
            device.create_sampler(&wgpu::SamplerDescriptor {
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
            modules: Cache::new(),
            layouts: Cache::new(),
            pipelines: Cache::new(),
            objects_made: Arc::default(),
        }
    }

    /// The device, about to make one more object.
    fn maker(&self) -> &wgpu::Device {
        self.objects_made.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    /// How many objects this kit has made: a running scene should add none.
    #[cfg(test)]
    pub fn objects_made(&self) -> usize {
        self.objects_made.load(Ordering::Relaxed)
    }

    /// The longest side that a texture may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// A texture with the given uses.
    pub fn texture(
        &self,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        };
        self.maker().create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture that one pass draws and another reads.
    pub fn canvas(&self, size: UVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(
            size,
            format,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        )
    }

    /// A texture that the CPU fills, with [`Self::fill`].
    pub fn table(&self, size: UVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(size, format, TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING)
    }

    /// A table that holds `texels`.
    pub fn table_of(&self, size: UVec2, format: TextureFormat, texels: &[u8]) -> wgpu::TextureView {
        let table = self.table(size, format);
        self.fill(&table, texels);
        table
    }

    /// Writes whole rows of a table, from the top.
    pub fn fill(&self, table: &wgpu::TextureView, texels: &[u8]) {
        let texture = table.texture();
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let size = wgpu::Extent3d { height: texels.len() as u32 / row, ..texture.size() };
        self.queue.write_texture(texture.as_image_copy(), texels, layout, size);
    }

    /// The same for a table of half floats.
    pub fn fill_with_halves(&self, table: &wgpu::TextureView, values: &[f32]) {
        self.fill(table, bytemuck::cast_slice(&Vec::<f16>::from_f32_slice(values)));
    }

    /// An empty buffer.
    pub fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let (size, mapped_at_creation) = (bytes as u64, false);
        self.maker().create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation,
        })
    }

    /// A uniform buffer for one `T`.
    pub fn uniform<T: bytemuck::Pod>(&self) -> wgpu::Buffer {
        self.buffer(size_of::<T>(), wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST)
    }

    /// Replaces the contents of a uniform buffer.
    pub fn write(&self, buffer: &wgpu::Buffer, value: &impl bytemuck::Pod) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
    }

    /// A bind group of `resources`, in the order of `group`.
    pub fn bind(&self, group: Group, resources: &[&dyn Resource]) -> wgpu::BindGroup {
        let entries: Vec<_> = (resources.iter().zip(0..))
            .map(|(resource, binding)| wgpu::BindGroupEntry {
                binding,
                resource: resource.resource(),
            })
            .collect();
        let layout = &self.layout(group);
        self.maker().create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    fn layout(&self, group: Group) -> wgpu::BindGroupLayout {
        let entry = |(kind, binding): (&Binding, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: binding_type(*kind),
            count: None,
        };
        self.layouts.get(group, || {
            let entries = &group.iter().zip(0..).map(entry).collect::<Vec<_>>();
            self.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        })
    }

    /// The pipeline for `program`, compiled the first time that it is asked for.
    pub fn pipeline(
        &self,
        program: &Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) -> wgpu::RenderPipeline {
        let names = [program.module.name, program.vertex, program.fragment];
        let bits = constants.iter().map(|&(name, value)| (name, value.to_bits())).collect();
        let key = (names, program.blend.is_some(), bits, formats.to_vec());
        self.pipelines.get(key, || self.compile(program, constants, formats))
    }

    fn compile(
        &self,
        program: &Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) -> wgpu::RenderPipeline {
        let module = &self.modules.get(program.module.name, || {
            self.maker().create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(program.module.name),
                source: wgpu::ShaderSource::Wgsl(program.module.source().into()),
            })
        });
        let layouts: Vec<_> = (std::iter::once(&GLOBALS).chain(program.groups))
            .map(|group| (!group.is_empty()).then(|| self.layout(group)))
            .collect();
        let layout = self.maker().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.iter().map(Option::as_ref).collect::<Vec<_>>(),
            ..Default::default()
        });
        let constants: Vec<_> =
            constants.iter().map(|&(name, value)| (name, value.into())).collect();
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let targets: Vec<_> = (formats.iter())
            .map(|&format| Some(wgpu::ColorTargetState { blend: program.blend, ..format.into() }))
            .collect();
        self.maker().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(program.fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(program.vertex),
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(program.fragment),
                compilation_options: options,
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn binding_type(kind: Binding) -> wgpu::BindingType {
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    match kind {
        Binding::Uniform => wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        Binding::Texture => texture(wgpu::TextureSampleType::Float { filterable: true }),
        Binding::FloatTable => texture(wgpu::TextureSampleType::Float { filterable: false }),
        Binding::UintTable => texture(wgpu::TextureSampleType::Uint),
        Binding::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    }
}

/// The width and height of a view's texture.
pub fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
