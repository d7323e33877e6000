//! The promises that the tree itself must keep.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// The modules in the order of docs/architecture.md, each with what `lib.rs` re-exports from it.
const ORDER: &[&[&str]] = &[
    &["settings"],
    &["input", "Button", "Command", "Key", "world_from_pixel"],
    &["look", "drawing"],
    &["sim", "Frame"],
    &["scene", "Scene"],
    &["store"],
    &["world", "World"],
    &["gpu", "Renderer", "Offscreen", "Shader"],
    &["player"],
    &["cleanup"],
    &["files", "save_png"],
    &["blocking", "slices"],
    &["ffmpeg"],
    &["sound"],
    &["export"],
    &["app"],
    &["cli"],
];

fn rank(name: &str) -> Option<usize> {
    ORDER.iter().position(|names| names.contains(&name))
}

/// Each source file, by its module's path, without comments and tests.
fn sources() -> BTreeMap<Vec<String>, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut found): (Vec<PathBuf>, _) = (vec![root.clone()], BTreeMap::new());
    while let Some(path) = paths.pop() {
        if ["tests", "testing", "lib"].iter().any(|name| path.file_stem().unwrap() == *name) {
            continue;
        }
        let Ok(text) = fs::read_to_string(&path) else {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        };
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
        let module = path.strip_prefix(&root).unwrap().with_extension("");
        found.insert(
            module.iter().map(|part| part.to_str().unwrap().to_owned()).collect(),
            code.join("\n"),
        );
    }
    found
}

/// Every path in `code` that starts with `crate` or `super`, with its braces expanded.
fn imports(module: &[String], code: &str) -> Vec<Vec<String>> {
    let own = module.strip_suffix(&["mod".to_owned()]).unwrap_or(module);
    let spaced =
        code.replace("::", " :: ").replace('{', " { ").replace('}', " } ").replace(',', " , ");
    let is_break = |letter: char| !letter.is_alphanumeric() && !"_:{},".contains(letter);
    let mut words = spaced.split(is_break).filter(|word| !word.is_empty()).peekable();
    let mut found = Vec::new();
    while let Some(word) = words.next() {
        let mut path = match word {
            "crate" if words.peek() == Some(&"::") => Vec::new(),
            "super" if words.peek() == Some(&"::") => own[..own.len() - 1].to_vec(),
            _ => continue,
        };
        let mut groups: Vec<Vec<String>> = Vec::new();
        while let Some(word) = words.next() {
            match word {
                "::" => continue,
                "{" => groups.push(path.clone()),
                "," => path.clone_from(groups.last().unwrap()),
                "}" => drop(groups.pop()),
                "super" => drop(path.pop()),
                name => path.push(name.to_owned()),
            }
            found.push(path.clone());
            if groups.is_empty() && words.peek() != Some(&"::") {
                break;
            }
        }
    }
    found
}

#[test]
fn imports_run_one_way() {
    for (module, code) in sources() {
        let own = rank(&module[0]);
        for path in imports(&module, &code).iter().filter(|path| !path.is_empty()) {
            assert!(rank(&path[0]) <= own, "{module:?} imports {path:?}");
        }
        assert!(own >= rank("gpu") || !code.contains("wgpu::"), "{module:?} uses wgpu");
        let uses_window = code.contains("winit::") || code.contains("egui::");
        assert!(own == rank("app") || !uses_window, "{module:?} uses the window");
    }
}

#[test]
fn nothing_up_to_the_player_has_a_file_a_thread_or_a_clock() {
    let is_pure = |module: &[String]| {
        rank(&module[0]) <= rank("player") && module.last().unwrap() != "stopwatch"
    };
    for (module, code) in sources().iter().filter(|(module, _)| is_pure(module)) {
        for word in
            ["fs::", "File::open", ".exists()", ".is_file()", "thread::", "Instant", "SystemTime"]
        {
            assert!(!code.contains(word), "{module:?} has {word}");
        }
    }
}

type Module = Vec<String>;

/// The items that `code` brings in with `use`, with each path as it is written, and the name that it
/// has here.
fn uses(code: &str) -> Vec<(Module, String)> {
    let statements = code.split(';').filter_map(|statement| {
        let statement = statement.rsplit(']').next()?.trim();
        statement.strip_prefix("pub use ").or(statement.strip_prefix("use "))
    });
    let mut found = Vec::new();
    for statement in statements {
        let (written, alias) = statement.split_once(" as ").unwrap_or((statement, ""));
        for path in imports(&[], &format!("crate::{}", written.replace("super", "parent")))
            .into_iter()
            .filter(|path| !path.is_empty())
        {
            let name =
                if alias.is_empty() { path[path.len() - 1].clone() } else { alias.to_owned() };
            found.push((path, name));
        }
    }
    found
}

/// The files that define the item at `path`. It follows what a `mod.rs` passes on from its own
/// folder, under its own name or another.
fn definitions(sources: &BTreeMap<Module, String>, path: &[String]) -> Vec<Module> {
    for length in (1..=path.len()).rev() {
        let (module, rest) = path.split_at(length);
        if sources.contains_key(module) {
            return vec![module.to_vec()];
        }
        let mod_rs = [module, &["mod".to_owned()]].concat();
        let Some((code, name)) = sources.get(&mod_rs).zip(rest.first()) else {
            if sources.contains_key(&mod_rs) {
                return Vec::new();
            }
            continue;
        };
        let is_child = |first: &String| code.contains(&format!("mod {first};"));
        // A child that is reached here under its own name is one that `sources` leaves out.
        let passed_on = uses(code)
            .into_iter()
            .filter(|(from, own)| own == name && from[0] != *name && is_child(&from[0]));
        let found: Vec<_> = passed_on
            .flat_map(|(from, _)| definitions(sources, &[module, &from, &rest[1..]].concat()))
            .collect();
        return if found.is_empty() { vec![mod_rs] } else { found };
    }
    Vec::new()
}

/// The files that are in circles of imports. A file may use what the `mod.rs` of its own folder defines.
fn circles(sources: &BTreeMap<Module, String>) -> Vec<Module> {
    let used_by = |(module, code): (&Module, &String)| {
        let own_mod_rs = [&module[..module.len() - 1], &["mod".to_owned()]].concat();
        let files = imports(module, code).into_iter().flat_map(|path| definitions(sources, &path));
        (module.clone(), files.filter(|file| file != module && *file != own_mod_rs).collect())
    };
    let mut left: BTreeMap<Module, BTreeSet<Module>> = sources.iter().map(used_by).collect();
    // Peels off the files that import none of those that are left, or that none of them imports.
    while let Some((outside, _)) = left.iter().find(|(file, used)| {
        used.iter().all(|other| !left.contains_key(other))
            || left.values().all(|others| !others.contains(*file))
    }) {
        left.remove(&outside.clone());
    }
    left.into_keys().collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = sources();
    let found = definitions(&sources, &["gpu", "Renderer"].map(str::to_owned));
    assert_eq!(found, [["gpu", "renderer"]]);
    assert_eq!(circles(&sources), Vec::<Module>::new());
}

#[test]
fn a_circle_between_a_folder_and_its_parent_is_found_through_an_alias() {
    let sources = [
        ("app/mod", "mod desktop;\nmod host;\nuse desktop as platform;"),
        ("app/host", "use super::platform::Chores;"),
        ("app/desktop/mod", "mod chores;\npub use chores::Chores;"),
        ("app/desktop/chores", "use crate::app::host::Host;"),
    ]
    .map(|(path, code)| (path.split('/').map(str::to_owned).collect(), code.to_owned()));
    assert_eq!(circles(&sources.into()), [vec!["app", "desktop", "chores"], vec!["app", "host"]]);
}

#[test]
fn few_files_outside_its_own_name_the_3d_lamp() {
    let mut naming = sources();
    naming.retain(|module, code| {
        !module.contains(&"lamp3d".to_owned()) && code.to_lowercase().contains("lamp3d")
    });
    // `sources` leaves out lib.rs, which is one more.
    assert!(naming.len() < 7, "{:?}", naming.keys());
}
