//! Compiling programs into pipelines, each only once.

use super::{
    kit::Kit,
    program::{Binding, Constants, GLOBALS, Group, Program},
};
use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Mutex, PoisonError},
};
use wgpu::TextureFormat;

/// Makes each value once. It is not locked while making, so one slow compile stalls nobody else.
struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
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

/// All that has been compiled on one device.
#[derive(Default)]
pub struct Compiled {
    modules: Cache<&'static str, wgpu::ShaderModule>,
    layouts: Cache<Group, wgpu::BindGroupLayout>,
    pipelines: Cache<PipelineKey, wgpu::RenderPipeline>,
}

impl Kit {
    /// The layout of `group`.
    pub fn layout(&self, group: Group) -> wgpu::BindGroupLayout {
        let entry = |(kind, binding): (&Binding, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: binding_type(*kind),
            count: None,
        };
        self.compiled.layouts.get(group, || {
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
        self.compiled.pipelines.get(key, || self.compile(program, constants, formats))
    }

    fn compile(
        &self,
        program: &Program,
        constants: Constants<'_>,
        formats: &[TextureFormat],
    ) -> wgpu::RenderPipeline {
        let module = &self.compiled.modules.get(program.module.name, || {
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
