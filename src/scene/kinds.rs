//! Telling a scene from the other files that people drop on the window, and naming those.

use super::settings::Settings;
use crate::{
    Error, Result,
    asset::{self, AssetFile, extension_of},
    picture,
    settings::Table,
};

const KINDS_THAT_OPEN: &str =
    "a scene (.toml), an SVG drawing, or a PNG, JPEG, WebP, GIF or BMP picture";

/// Whether `file` is a shape, and not a scene.
pub fn is_drawing(file: &AssetFile) -> bool {
    picture::is_picture(file) || matches!(&*extension_of(&file.path), "svg" | "svgz")
}

/// The text of a scene file, or an error that says what else `file` is. A scene may have any name,
/// since Notepad saves one as `lamp.toml.txt`.
pub fn scene_text(file: &AssetFile) -> Result<String> {
    asset::refuse_other_kinds(&file.path, &file.bytes, &[], KINDS_THAT_OPEN)?;
    let text = asset::decode_text(&file.bytes);
    let kind = match &*extension_of(&file.path) {
        // A download that has failed leaves nothing, or only the zeros that held its place.
        _ if text.trim_matches(|own: char| own.is_whitespace() || own == '\0').is_empty() => {
            "empty"
        }
        "toml" => return Ok(text),
        _ if names_a_setting(&text) => return Ok(text),
        _ if text.contains('\0') => "of a kind that goolamp does not know",
        "csv" | "tsv" => "a table",
        "html" | "htm" => "a web page",
        _ => "text, with none of a scene's settings",
    };
    Err(Error::in_file(&file.path, format!("this file is {kind}; use {KINDS_THAT_OPEN}")))
}

/// Whether any line of `text` starts with one of a scene's own keys or tables.
fn names_a_setting(text: &str) -> bool {
    let mut settings = Settings::default();
    let keys: Vec<&str> = settings.fields().iter().map(|field| field.name).collect();
    text.split(['\n', '\r']).any(|line| {
        let start = line.trim_start().trim_start_matches('[').split_once(['=', '.', ']']);
        start.is_some_and(|(key, _)| {
            let key = key.trim().trim_matches(['"', '\'']);
            keys.iter().any(|known| known.eq_ignore_ascii_case(key))
        })
    })
}
