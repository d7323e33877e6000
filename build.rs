//! Names the kind of build, lists the presets, links the shaders, and puts the icon and the manifest
//! into the Windows program.

use std::{collections::BTreeSet, env, error::Error, fs, io, path::PathBuf};
use wesl::{ManglerKind, VirtualResolver, Wesl, syntax::GlobalDeclaration};

fn main() -> Result<(), Box<dyn Error>> {
    #[cfg(feature = "app")]
    add_windows_resources();
    name_the_desktop_build();
    list_presets()?;
    link_shaders()
}

/// Joins each file at the top of `shaders/` with all that it imports, into one WGSL file of that name.
/// A name that is neither declared nor imported fails the build.
fn link_shaders() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let mut files = VirtualResolver::new();
    let mut roots = Vec::new();
    let mut from_rust = BTreeSet::new();
    for entry in walkdir::WalkDir::new("shaders") {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "wgsl") {
            continue;
        }
        let text = fs::read_to_string(&path)?;
        from_rust.extend(imports_from_rust(&text).map(str::to_owned));
        let stem = path.strip_prefix("shaders")?.with_extension("");
        let name = Vec::from_iter(stem.iter().map(|part| part.to_string_lossy())).join("::");
        files.add_module(format!("package::{name}").parse()?, text.into());
        roots.extend((!name.contains("::")).then_some(name));
    }
    // Their values are known only to the program, which declares them: see `src/gpu/program.rs`.
    let stand_ins: String = from_rust.iter().map(|name| format!("const {name} = 0;")).collect();
    files.add_module("package::rust".parse()?, stand_ins.into());

    let mut linker = Wesl::new("shaders").set_custom_resolver(files);
    // Rust calls entry points and overrides by their own names, wherever they are declared.
    linker.set_mangler(ManglerKind::None).use_stripping(false);
    for root in roots {
        let mut linked = linker
            .compile(&format!("package::{root}").parse()?)
            .inspect_err(|error| eprintln!("{error}"))?;
        linked.syntax.global_declarations.retain(|declaration| match declaration.node() {
            GlobalDeclaration::Declaration(own) => !from_rust.contains(&*own.ident.name()),
            _ => true,
        });
        linked.write_artifact(&root);
    }
    Ok(())
}

/// The names that a shader imports from `package::rust`.
fn imports_from_rust(shader: &str) -> impl Iterator<Item = &str> {
    let lists = shader.split("import package::rust::").skip(1);
    let lists = lists.filter_map(|rest| Some(rest.split_once(';')?.0));
    lists
        .flat_map(|list| list.split([',', '{', '}']).map(str::trim))
        .filter(|name| !name.is_empty())
}

/// Sets `cfg(desktop)` for the desktop program: not the page, nor the library alone. Sets `cfg(wayland)` too where
/// that may meet X11 or Wayland.
fn name_the_desktop_build() {
    println!("cargo::rustc-check-cfg=cfg(desktop, wayland)");
    let is_page = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family.contains("wasm"));
    if cfg!(feature = "app") && !is_page {
        println!("cargo::rustc-cfg=desktop");
        if env::var_os("CARGO_CFG_UNIX").is_some()
            && env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os != "macos")
        {
            println!("cargo::rustc-cfg=wayland");
        }
    }
}

/// Writes the arrays of built-in scenes and of their pictures, which the program includes.
fn list_presets() -> io::Result<()> {
    let scene =
        |name: &str, path: &str| format!("Preset {{ name: {name:?}, text: include_str!({path}) }}");
    let picture = |name: &str, path: &str| format!("({name:?}, include_bytes!({path}))");
    list_files("assets/scenes", ".toml", "presets.rs", scene)?;
    list_files("assets/gallery", ".toml", "gallery.rs", scene)?;
    list_files("assets/posters", ".webp", "posters.rs", picture)?;
    list_files("assets/tiles", ".jpg", "tiles.rs", picture)
}

/// Writes to the file `output` an array of what `item` makes of the name and the path of each file in
/// `folder` that has this `ending`.
fn list_files(
    folder: &str,
    ending: &str,
    output: &str,
    item: fn(&str, &str) -> String,
) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut items = Vec::new();
    for entry in fs::read_dir(folder)? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(ending) {
            let path =
                format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{folder}/{name}{ending}")"#);
            items.push(item(name, &path));
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join(output), format!("[{}]", items.join(",")))
}

#[cfg(feature = "app")]
fn add_windows_resources() {
    println!("cargo::rerun-if-changed=assets/goolamp.ico");
    println!("cargo::rerun-if-changed=assets/goolamp.manifest");
    if env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(cause) = winresource::WindowsResource::new()
            .set_icon("assets/goolamp.ico")
            .set_manifest(include_str!("assets/goolamp.manifest"))
            .compile()
    {
        println!(
            "cargo::warning=for want of a resource compiler, the program will have no icon, and no \
             wallpaper on Windows 11 24H2: {cause}"
        );
    }
}
