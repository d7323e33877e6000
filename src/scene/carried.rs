//! The `[[files]]` list: pictures and drawings inside a scene, so that it is one file to send.

use super::settings::Settings;
use crate::{
    Result,
    asset::{AssetFile, MIB},
    settings::{Node, Range, Setting, Value, settings},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use std::{path::PathBuf, sync::Arc};

/// Of a scene file, with the files that it carries.
pub const MAX_SCENE_BYTES: u64 = 256 * MIB;
/// Of the rest of it, which takes far more memory to parse.
const MAX_SETTINGS_BYTES: u64 = 16 * MIB;
/// More than all the keys of a scene can name.
const MAX_FILES: f64 = 100.0;

settings! {
    /// One carried file.
    struct Carried {
        /// Written by saving: what other keys call the file, in place of a path.
        name: Name = Name::default();
        /// Written by saving: its contents.
        base64: Contents = Contents::default();
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name(PathBuf);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents(Arc<[u8]>);

impl Setting for Name {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(name) = &node.value else { return Err(node.expected(self.allowed(range))) };
        self.0 = name.into();
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(self.0.to_string_lossy().as_ref().into())
    }

    fn allowed(&self, _: &Range) -> String {
        "a file's name".to_owned()
    }
}

impl Setting for Contents {
    fn read(&mut self, node: &Node, range: &Range) -> Result<()> {
        let Value::Text(text) = &node.value else { return Err(node.expected(self.allowed(range))) };
        // Mail programs and editors wrap long lines.
        let bytes = STANDARD.decode(text.replace(char::is_whitespace, "")).map_err(|cause| {
            node.error(format!("this carried file is damaged ({cause}); get the scene again"))
        })?;
        self.0 = bytes.into();
        Ok(())
    }

    fn write(&self) -> Option<toml::Value> {
        Some(STANDARD.encode(&self.0).into())
    }

    fn allowed(&self, _: &Range) -> String {
        "Base64 text".to_owned()
    }
}

/// The files that a `[[files]]` list holds.
pub fn read(node: &Node) -> Result<Vec<AssetFile>> {
    let mut list: Vec<Carried> = Vec::new();
    list.read(node, &(0.0..=MAX_FILES))?;
    let file =
        |Carried { name, base64 }| AssetFile { path: name.0, bytes: base64.0, carried: true };
    Ok(list.into_iter().map(file).collect())
}

/// The `[[files]]` list that holds `files`, if there are any.
pub fn list(files: &[AssetFile]) -> Option<toml::Value> {
    let entry = |file: &AssetFile| Carried {
        name: Name(file.path.clone()),
        base64: Contents(file.bytes.clone()),
    };
    files.iter().map(entry).collect::<Vec<_>>().write()
}

/// Gives each carried file of `settings` a name that has no folder in it and that no other file has.
/// Returns one of each.
pub fn name_files(settings: &mut Settings) -> Vec<AssetFile> {
    let mut list = Vec::<AssetFile>::new();
    let mut taken = Vec::new();
    settings.visit_files(&mut |file| taken.extend((!file.carried).then(|| file.path.clone())));
    settings.visit_files(&mut |file| {
        if !file.carried {
            return;
        }
        if let Some(same) = list.iter().find(|known| *known == file) {
            return file.path.clone_from(&same.path);
        }
        let [stem, extension] = [file.path.file_stem(), file.path.extension()]
            .map(|part| part.map_or("file".into(), |part| part.to_string_lossy().into_owned()));
        file.path = format!("{stem}.{extension}").into();
        let mut number = 1;
        while taken.contains(&file.path) {
            number += 1;
            file.path = format!("{stem}-{number}.{extension}").into();
        }
        taken.push(file.path.clone());
        list.push(file.clone());
    });
    list
}

/// Why `text` is too long to be a scene, if it is.
pub fn length_problem(text: &str) -> Option<String> {
    let is_carried = |part: &&str| {
        part.len() > 1000
            && part.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=\r\n".contains(&b))
    };
    let carried: usize = text.split('"').skip(1).step_by(2).filter(is_carried).map(str::len).sum();
    let whole = text.len() as u64;
    let rest = (text.len() - carried) as u64;
    (whole > MAX_SCENE_BYTES || rest > MAX_SETTINGS_BYTES).then(|| {
        format!(
            "the scene is past the limit of {} MiB, or {} MiB with the files that it carries; use a \
             shorter script or smaller pictures",
            MAX_SETTINGS_BYTES / MIB,
            MAX_SCENE_BYTES / MIB
        )
    })
}
