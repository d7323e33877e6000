//! Every variant of every shader, in the languages of the back ends that cannot run here.

use super::{frames_of_every_kind, shaders::parse, shared_gpu};
use crate::{
    Renderer, Shader,
    gpu::{
        pipelines::Variant,
        shared::present::{Alpha, Mix},
    },
};
use naga::{
    ShaderStage,
    back::{glsl, hlsl, msl, pipeline_constants::process_overrides},
    valid::{Capabilities, ValidationFlags, Validator},
};
use std::{
    collections::{HashMap, HashSet},
    process::Command,
    sync::LazyLock,
};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

/// Every pipeline that a frame can ask for.
pub fn every_variant() -> &'static [Variant] {
    static ALL: LazyLock<Vec<Variant>> = LazyLock::new(list_variants);
    &ALL
}

fn list_variants() -> Vec<Variant> {
    let frames = frames_of_every_kind();
    let (context, mut variants) = (&shared_gpu(wgpu::Backends::PRIMARY).context, Vec::new());
    for (shader, format, alpha) in [
        (Shader::Tiled, Rgba8UnormSrgb, Alpha::Composited),
        (Shader::Plain, Rgba8Unorm, Alpha::Straight),
    ] {
        let mut renderer = Renderer::with_context(context.clone(), format);
        renderer.alpha = alpha;
        renderer.set_shader(shader);
        for frame in &frames {
            let list = renderer.list_pipelines(frame, [64; 2].into(), Mix::Replace);
            variants.extend(list.needed.into_iter().chain(list.likely));
        }
    }
    let mut seen = HashSet::new();
    variants.retain(|Variant { program, constants, .. }| {
        seen.insert(format!("{} {} {constants:?}", program.vertex, program.fragment))
    });
    variants
}

#[test]
fn every_variant_translates_to_glsl_es_3_hlsl_and_msl_and_glslang_takes_the_first_two() {
    let (folder, mut parsed, mut seen) =
        (tempfile::tempdir().unwrap(), HashMap::new(), HashSet::new());
    let (mut glsl_files, mut hlsl_files) = (Vec::new(), Vec::new());
    for Variant { program, constants, .. } in every_variant() {
        let (whole, whole_info) = parsed.entry(program.module.name).or_insert_with(|| {
            let module = parse(program.module);
            let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
                .validate(&module)
                .unwrap();
            (module, info)
        });
        let values =
            constants.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
        for (stage, entry, ending) in [
            (ShaderStage::Vertex, program.vertex, "vert"),
            (ShaderStage::Fragment, program.fragment, "frag"),
        ] {
            let what = format!("{entry} with {constants:?}");
            let (module, info) =
                process_overrides(whole, whole_info, Some((stage, entry)), &values).expect(&what);

            let mut text = String::new();
            let options = glsl::Options {
                version: glsl::Version::Embedded { version: 300, is_webgl: true },
                ..Default::default()
            };
            let pipeline = glsl::PipelineOptions {
                shader_stage: stage,
                entry_point: entry.to_owned(),
                multiview: None,
            };
            let writer = glsl::Writer::new(
                &mut text,
                &module,
                &info,
                &options,
                &pipeline,
                Default::default(),
            );
            writer.and_then(|mut writer| writer.write()).expect(&what);
            if !seen.insert(text.clone()) {
                continue;
            }
            let name = format!("{entry}-{}.{ending}", seen.len());
            std::fs::write(folder.path().join(&name), text).unwrap();

            let (mut text, pipeline) = (String::new(), Default::default());
            let options =
                hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
            let written = hlsl::Writer::new(&mut text, &options, &pipeline)
                .write(&module, &info, None)
                .expect(&what);
            let entry = written.entry_point_names[0].as_ref().expect(&what).clone();
            std::fs::write(folder.path().join(format!("{name}.hlsl")), text).unwrap();
            // One variant of each entry point, since glslang takes one at a time.
            if hlsl_files.iter().all(|(known, _)| *known != entry) {
                hlsl_files.push((entry, format!("{name}.hlsl")));
            }
            glsl_files.push(name);

            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (_, written) =
                msl::write_string(&module, &info, &options, &Default::default()).expect(&what);
            written.entry_point_names[0].as_ref().expect(&what);
        }
    }
    assert!(glsl_files.len() > 100 && hlsl_files.len() > 30);
    let accepts = |arguments: &[&str]| {
        let output = Command::new("glslangValidator").args(arguments).current_dir(&folder).output();
        let output = output.expect("glslangValidator is missing; run scripts/test");
        // Its HLSL linker takes a constant of a struct type for a constructor that calls itself.
        let said = String::from_utf8_lossy(&output.stdout);
        let errors: Vec<_> = said.lines().filter(|line| line.starts_with("ERROR")).collect();
        let is_only_that =
            !errors.is_empty() && errors.iter().all(|line| line.contains("Recursion detected"));
        assert!(output.status.success() || is_only_that, "{said}");
    };
    accepts(&glsl_files.iter().map(String::as_str).collect::<Vec<_>>());
    for (entry, file) in &hlsl_files {
        accepts(&["-D", "-V", "-Od", "-e", entry, file, "-o", "out.spv"]);
    }
}
