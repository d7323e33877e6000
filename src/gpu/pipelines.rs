//! Compiling programs into pipelines, each only once.

use super::program::{Binding, Constants, Depth, GLOBALS, Group, Module, Program};
use std::{
    collections::{HashMap, VecDeque},
    hash::Hash,
    sync::{Mutex, MutexGuard, PoisonError},
};
use wgpu::TextureFormat;

/// A program, with values for its constants and formats for its targets: one pipeline.
#[derive(Clone)]
pub struct Variant {
    pub program: &'static Program,
    pub constants: Vec<(&'static str, f32)>,
    pub formats: Vec<TextureFormat>,
}

/// All that tells one pipeline from another, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    module: &'static str,
    vertex: &'static str,
    fragment: &'static str,
    blend: Option<wgpu::BlendState>,
    depth: Depth,
    constant_bits: Vec<(&'static str, u32)>,
    formats: Vec<TextureFormat>,
}

impl Variant {
    /// The pipeline of `program` with `constants`, for targets of `formats`.
    pub fn new(
        program: &'static Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) -> Self {
        Self { program, constants: constants.to_vec(), formats: formats.to_vec() }
    }

    fn key(&self) -> Key {
        let Program { module, vertex, fragment, blend, depth, .. } = *self.program;
        let constant_bits =
            self.constants.iter().map(|&(name, value)| (name, value.to_bits())).collect();
        Key {
            module: module.name,
            vertex,
            fragment,
            blend,
            depth,
            constant_bits,
            formats: self.formats.clone(),
        }
    }
}

/// The pipelines of one frame.
#[derive(Default)]
pub struct PipelineList {
    /// The frame cannot be drawn without these.
    pub needed: Vec<Variant>,
    /// A gesture could call for these at any moment.
    pub likely: Vec<Variant>,
}

impl PipelineList {
    /// Adds a pipeline that the frame needs.
    pub fn need(
        &mut self,
        program: &'static Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) {
        self.need_if(true, program, constants, formats);
    }

    /// Adds a pipeline as needed if `is_needed`, and otherwise as likely.
    pub fn need_if(
        &mut self,
        is_needed: bool,
        program: &'static Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) {
        let list = if is_needed { &mut self.needed } else { &mut self.likely };
        list.push(Variant::new(program, constants, formats));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes each value once. It is not locked while making, so one slow compile stalls nobody else.
struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        if let Some(known) = lock(&self.0).get(&key) {
            return known.clone();
        }
        let value = make();
        lock(&self.0).entry(key).or_insert(value).clone()
    }
}

/// All that has been compiled on one device, and all that is waiting to be.
pub struct PipelineCache {
    device: wgpu::Device,
    modules: Cache<&'static str, wgpu::ShaderModule>,
    layouts: Cache<Group, wgpu::BindGroupLayout>,
    pipelines: Cache<Key, wgpu::RenderPipeline>,
    requests: Mutex<VecDeque<Variant>>,
}

impl PipelineCache {
    /// An empty cache.
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            device: device.clone(),
            modules: Cache::default(),
            layouts: Cache::default(),
            pipelines: Cache::default(),
            requests: Mutex::default(),
        }
    }

    /// Whether all that `list` needs is compiled. What is not is queued for
    /// [`Self::compile_next`], the needed ones first.
    pub fn request(&self, list: PipelineList) -> bool {
        let is_missing = |variant: &Variant| !lock(&self.pipelines.0).contains_key(&variant.key());
        let needed: Vec<_> = list.needed.into_iter().filter(is_missing).collect();
        let likely: Vec<_> = list.likely.into_iter().filter(is_missing).collect();
        let is_ready = needed.is_empty();
        let mut requests = lock(&self.requests);
        for variant in needed {
            requests.retain(|queued| queued.key() != variant.key());
            requests.push_front(variant);
        }
        for variant in likely {
            if requests.iter().all(|queued| queued.key() != variant.key()) {
                requests.push_back(variant);
            }
        }
        is_ready
    }

    /// Whether [`Self::compile_next`] has anything to do.
    #[cfg(desktop)]
    pub fn has_requests(&self) -> bool {
        !lock(&self.requests).is_empty()
    }

    /// Compiles one queued pipeline, and says whether there was one. It submits nothing, so on
    /// any back end but OpenGL another thread may do it while frames are drawn.
    pub fn compile_next(&self) -> bool {
        let Some(variant) = lock(&self.requests).pop_front() else { return false };
        self.pipeline(&variant);
        true
    }

    /// How many pipelines there are.
    #[cfg(test)]
    pub fn count(&self) -> usize {
        lock(&self.pipelines.0).len()
    }

    /// The layout of `group`.
    pub fn layout(&self, group: Group) -> wgpu::BindGroupLayout {
        let entry = |(kind, binding): (&Binding, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: binding_type(*kind),
            count: None,
        };
        self.layouts.get(group, || {
            let entries = &group.iter().zip(0..).map(entry).collect::<Vec<_>>();
            let label = Some(&*format!("{group:?}"));
            self.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries })
        })
    }

    /// The pipeline for `variant`, compiled now if it has not been.
    pub fn pipeline(&self, variant: &Variant) -> wgpu::RenderPipeline {
        self.pipelines.get(variant.key(), || self.compile(variant))
    }

    fn shader_module(&self, module: &Module) -> wgpu::ShaderModule {
        self.modules.get(module.name, || {
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(module.name),
                source: wgpu::ShaderSource::Wgsl(module.source().into()),
            })
        })
    }

    /// The layout of the globals and of `program`'s groups. An empty group leaves a gap.
    fn pipeline_layout(&self, program: &Program) -> wgpu::PipelineLayout {
        let groups = std::iter::once(&GLOBALS).chain(program.groups);
        let layouts: Vec<_> =
            groups.map(|group| (!group.is_empty()).then(|| self.layout(group))).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(program.fragment),
            bind_group_layouts: &layouts.iter().map(Option::as_ref).collect::<Vec<_>>(),
            ..Default::default()
        })
    }

    fn compile(&self, Variant { program, constants, formats }: &Variant) -> wgpu::RenderPipeline {
        log::debug!("compiling {} with {constants:?} for {formats:?}", program.fragment);
        let module = &self.shader_module(program.module);
        let layout = self.pipeline_layout(program);
        let constants: Vec<_> =
            constants.iter().map(|&(name, value)| (name, value.into())).collect();
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (depths, colors): (Vec<TextureFormat>, Vec<_>) =
            formats.iter().partition(|format| format.has_depth_aspect());
        let targets: Vec<_> = (colors.iter())
            .map(|&format| Some(wgpu::ColorTargetState { blend: program.blend, ..format.into() }))
            .collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            depth_stencil: depths.first().map(|&format| depth_state(program.depth, format)),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn depth_state(depth: Depth, format: TextureFormat) -> wgpu::DepthStencilState {
    let compare = match depth {
        Depth::Avoids => wgpu::CompareFunction::Less,
        Depth::Ignores | Depth::Takes => wgpu::CompareFunction::Always,
    };
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(depth == Depth::Takes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn binding_type(kind: Binding) -> wgpu::BindingType {
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: match kind {
            Binding::Volume => wgpu::TextureViewDimension::D3,
            _ => wgpu::TextureViewDimension::D2,
        },
        multisampled: false,
    };
    match kind {
        Binding::Uniform => wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        Binding::Texture | Binding::Volume => {
            texture(wgpu::TextureSampleType::Float { filterable: true })
        }
        Binding::FloatTable => texture(wgpu::TextureSampleType::Float { filterable: false }),
        Binding::UintTable => texture(wgpu::TextureSampleType::Uint),
        Binding::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    }
}
