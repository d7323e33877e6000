//! Checks that need no GPU.

use crate::{
    frame,
    gpu::{
        backdrop, globals, goo, jelly, morph, present, program::Module, relief, stopwatch,
        trinkets, water, wax,
    },
    layout::Layout,
};
use wgpu::naga::{self, TypeInner, valid};

static MODULES: &[&Module] = &[
    &backdrop::MODULE,
    &goo::MODULE,
    &morph::MODULE,
    &present::MODULE,
    &relief::MODULE,
    &stopwatch::MODULE,
    &wax::MODULE,
    &water::MODULE,
    &trinkets::MODULE,
    &jelly::MODULE,
];

const LAYOUTS: &[Layout] = &[
    globals::Globals::LAYOUT,
    globals::Light::LAYOUT,
    goo::GooUniform::LAYOUT,
    frame::Slot::LAYOUT,
    wax::Lamp::LAYOUT,
    water::WaterUniform::LAYOUT,
    trinkets::Trinkets::LAYOUT,
    frame::Bead::LAYOUT,
    frame::StickFrame::LAYOUT,
    morph::Morph::LAYOUT,
    morph::Shape::LAYOUT,
    jelly::JellyRecord::LAYOUT,
];

fn parse(module: &Module) -> naga::Module {
    let source = module.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

#[test]
fn every_shader_is_valid_with_no_optional_capability() {
    for module in MODULES {
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
            .validate(&parse(module))
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&module.source())));
    }
}

#[test]
fn every_shader_file_is_in_a_validated_module() {
    let sources: String = MODULES.iter().map(|module| module.source()).collect();
    let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders")];
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                assert!(sources.contains(&std::fs::read_to_string(&path).unwrap()), "{path:?}")
            }
        }
    }
}

#[test]
fn rust_and_wgsl_agree_on_every_shared_struct() {
    let modules: Vec<_> = MODULES.iter().map(|module| parse(module)).collect();
    for &(name, size, fields) in LAYOUTS {
        let twin = modules.iter().find_map(|module| {
            let (_, found) =
                module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name))?;
            Some((module, &found.inner))
        });
        let Some((module, TypeInner::Struct { members, span })) = twin else {
            panic!("no shader has a struct {name}");
        };
        let wgsl: Vec<_> = (members.iter())
            .map(|member| {
                let size = module.types[member.ty].inner.size(module.to_ctx());
                (member.name.as_deref().unwrap(), member.offset as usize, size as usize)
            })
            .collect();
        let rust: Vec<_> =
            fields.iter().copied().filter(|field| !field.0.starts_with('_')).collect();
        assert_eq!((size, rust), (*span as usize, wgsl), "{name}");
    }
}
