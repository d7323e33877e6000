//! The promises that the tree itself must keep.

use std::{fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules in the order of docs/architecture.md, each with what `lib.rs` re-exports from it.
const ORDER: &[&[&str]] = &[
    &["scene", "Scene", "Button", "Key"],
    &["shape"],
    &["frame", "Frame"],
    &["sim", "World", "Command"],
    &["gpu", "Renderer", "Offscreen", "Shader"],
    &["export", "save_png"],
    &["app"],
    &["cli"],
];

/// The first name of every path that starts with `crate::`, through any braces.
fn imports(source: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let (mut depth, mut name, mut at_start) = (0, String::new(), true);
        for letter in rest.chars() {
            if letter.is_alphanumeric() || letter == '_' {
                name.extend(at_start.then_some(letter));
                continue;
            }
            at_start &= name.is_empty();
            names.push(std::mem::take(&mut name));
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            at_start |= depth == 1 && letter == ',';
            if depth == 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_run_one_way() {
    let source = Path::new(ROOT).join("src");
    let mut paths = vec![source.clone()];
    while let Some(path) = paths.pop() {
        if path
            .file_stem()
            .is_some_and(|name| ["tests", "testing", "lib"].iter().any(|other| name == *other))
        {
            continue;
        }
        let Ok(text) = fs::read_to_string(&path) else {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        };
        let code: Vec<_> = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"))
            .collect();
        let (code, module) =
            (code.join("\n"), path.strip_prefix(&source).unwrap().with_extension(""));
        let rank = |name: &str| ORDER.iter().position(|names| names.contains(&name));
        let own = rank(module.iter().next().unwrap().to_str().unwrap());
        for name in imports(&code) {
            assert!(rank(&name) <= own, "{path:?} imports {name}");
        }
        assert!(own >= rank("gpu") || !code.contains("wgpu::"), "{path:?} uses wgpu");
        assert!(
            own == rank("app") || !(code.contains("winit::") || code.contains("egui::")),
            "{path:?} uses the window"
        );
    }
}
