//! Reading an SVG file into an outline, within limits and without touching any other file.

mod crossings;
mod expansion;
mod painter;

use super::outline::Outline;
use crate::{
    asset::{MIB, decode_text},
    task::pause,
};
use std::{
    io::Read,
    panic::{AssertUnwindSafe, catch_unwind},
};
use usvg::roxmltree;

/// Of the file, and of its text once unpacked.
const MAX_BYTES: u64 = 16 * MIB;

/// Gives the fonts for a drawing's text.
pub type Fonts = fn() -> &'static usvg::FontdbResolver;

/// The outline of an `.svg` or `.svgz` file, and what was left out of it; or why there is none.
pub async fn import(bytes: &[u8], fonts: Fonts) -> Result<(Outline, Vec<String>), String> {
    pause().await;
    let (tree, mut notices) = contained(|| parse(bytes, fonts))?;
    pause().await;
    match contained(|| painter::paint(&tree, &mut notices))? {
        Some(outline) => Ok((outline, notices)),
        None => {
            let problem = "nothing is painted in it; give a shape on the page a fill or a stroke";
            Err([&[problem.to_owned()], &notices[..]].concat().join("; "))
        }
    }
}

/// Turns a library's panic into a refusal.
fn contained<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("the importer failed on it; save it again as plain SVG".to_owned()))
}

fn parse(bytes: &[u8], fonts: Fonts) -> Result<(usvg::Tree, Vec<String>), String> {
    let damaged =
        |cause: &dyn std::fmt::Display| format!("not a readable SVG file ({cause}); save it again");
    let mut unpacked = Vec::new();
    let is_packed = bytes.starts_with(&[0x1f, 0x8b]);
    if is_packed {
        let mut decoder = flate2::read::GzDecoder::new(bytes).take(MAX_BYTES + 1);
        decoder.read_to_end(&mut unpacked).map_err(|cause| damaged(&cause))?;
    }
    if bytes.len().max(unpacked.len()) as u64 > MAX_BYTES {
        return Err(format!("its text is past the limit of {} MiB; simplify it", MAX_BYTES / MIB));
    }
    let text = decode_text(if is_packed { &unpacked } else { bytes });
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text.trim(), options)
        .map_err(|cause| damaged(&cause))?;
    expansion::check(&xml)?;

    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href, font: fonts() };
    let tree = usvg::Tree::from_xmltree(&xml, &Default::default(), &resolvers)
        .map_err(|cause| damaged(&cause))?;

    let has = |tag: &str| xml.descendants().any(|node| node.has_tag_name(tag));
    let mut notices = Vec::new();
    if has("image") {
        notices.push("embedded and linked pictures are left out".to_owned());
    }
    if has("text") && !tree.has_text_nodes() {
        notices.push("text is left out, because no font was found for it".to_owned());
    }
    Ok((tree, notices))
}
