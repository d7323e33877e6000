//! Checks of the shaders' text.

use super::translation::every_variant;
use crate::gpu::{
    program::Module,
    shared::globals::{Globals, Light},
    stopwatch,
};
use naga::{Expression, TypeInner, valid};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders");

/// Those of every pipeline that a frame can ask for, and the benchmark's.
fn modules() -> Vec<&'static Module> {
    let all = every_variant().iter().map(|variant| variant.program.module);
    let by_name = all.chain([&stopwatch::MODULE]).map(|module| (module.name, module));
    BTreeMap::from_iter(by_name).into_values().collect()
}

pub fn parse(module: &Module) -> naga::Module {
    let source = module.source();
    naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

#[test]
fn every_shader_is_valid_with_no_optional_capability() {
    for module in modules() {
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
            .validate(&parse(module))
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&module.source())));
    }
}

/// Adds the file called `name` and all that it imports to `seen`. `chain` is the way there.
fn follow_imports(name: &str, chain: &[&str], seen: &mut BTreeSet<std::path::PathBuf>) {
    assert!(!chain.contains(&name), "shaders import each other in a circle: {chain:?}");
    let path = Path::new(SHADERS).join(name.replace("::", "/") + ".wgsl");
    let text = std::fs::read_to_string(&path).unwrap();
    let imports = text.lines().filter_map(|line| line.strip_prefix("import package::"));
    for (other, _) in imports.filter_map(|line| line.rsplit_once("::")) {
        if other != "rust" {
            follow_imports(other, &[chain, &[name]].concat(), seen);
        }
    }
    seen.insert(path);
}

#[test]
fn every_shader_file_is_in_a_validated_module_and_none_imports_in_a_circle() {
    let mut seen = BTreeSet::new();
    modules().iter().for_each(|module| follow_imports(module.name, &[], &mut seen));
    let mut paths = vec![Path::new(SHADERS).to_owned()];
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => assert!(seen.contains(&path), "{path:?}"),
        }
    }
}

#[test]
fn rust_and_wgsl_agree_on_every_shared_struct() {
    let shared = |module: &'static Module| {
        module
            .structs
            .iter()
            .chain(&[Globals::LAYOUT, Light::LAYOUT])
            .map(move |layout| (module, layout))
    };
    for (module, &(name, size, fields)) in modules().into_iter().flat_map(shared) {
        let module = parse(module);
        let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
        let Some(TypeInner::Struct { members, span }) = found.map(|(_, ty)| &ty.inner) else {
            panic!("its shader has no struct {name}");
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

/// Chrome's compiler keeps to the specification here, and naga does not.
#[test]
fn a_shift_is_never_an_operand_of_a_bitwise_operator_without_parentheses() {
    for module in modules() {
        for line in module.source().lines().map(|line| line.split("//").next().unwrap()) {
            // The operators of each open parenthesis, since its last comma.
            let mut levels = vec![Vec::new()];
            for word in
                line.replace('(', " ( ").replace(')', " ) ").replace(',', " , ").split_whitespace()
            {
                match (word, levels.last_mut()) {
                    ("(", _) => levels.push(Vec::new()),
                    (")", _) => drop(levels.pop()),
                    (",", Some(seen)) => seen.clear(),
                    ("<<" | ">>" | "|" | "&" | "^" | "&&" | "||", Some(seen)) => {
                        assert!(seen.iter().all(|other| other == word), "{line}");
                        seen.push(word.to_owned());
                    }
                    _ => {}
                }
            }
        }
    }
}

/// With its edges the wrong way round it is undefined, and some drivers give nonsense.
#[test]
fn no_smoothstep_runs_downwards() {
    for module in modules().into_iter().map(parse) {
        let entries = module.entry_points.iter().map(|entry| &entry.function);
        for function in module.functions.iter().map(|(_, function)| function).chain(entries) {
            let number = |handle| match function.expressions[handle] {
                Expression::Literal(naga::Literal::F32(number)) => Some(number),
                _ => None,
            };
            for (_, expression) in function.expressions.iter() {
                if let Expression::Math {
                    fun: naga::MathFunction::SmoothStep,
                    arg,
                    arg1: Some(high),
                    ..
                } = *expression
                {
                    assert!(
                        number(arg).zip(number(high)).is_none_or(|(low, high)| low < high),
                        "{:?}",
                        function.name
                    );
                }
            }
        }
    }
}
