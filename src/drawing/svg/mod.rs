//! Reading an SVG file into an outline, within limits and without touching any other file.

mod cascade;
mod colors;
mod conic;
mod crossings;
mod declarations;
mod expansion;
mod fixed_strokes;
mod hairlines;
mod inlining;
mod omissions;
mod painter;
mod pictures;
mod region;

use super::{field::Field, fonts::Fonts, outline::Outline, paint::Paint};
use crate::{
    asset::{MIB, decode_text},
    task::pause,
};
use std::{
    io::Read,
    panic::{AssertUnwindSafe, catch_unwind},
};
use usvg::roxmltree;

/// The limit on the file, and on its text once unpacked.
const MAX_BYTES: u64 = 16 * MIB;
/// The bytes that a gzip file, and so an `.svgz`, starts with.
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// An SVG file that has been read.
pub struct Svg {
    pub outline: Outline,
    /// What was left out of it.
    pub notices: Vec<String>,
    tree: usvg::Tree,
}

impl Svg {
    /// Reads an `.svg` or `.svgz` file, or says why it has no outline. With `own_colors`, a page is
    /// dropped only if it is white.
    pub async fn import(bytes: &[u8], fonts: Fonts, own_colors: bool) -> Result<Self, String> {
        pause().await;
        let Parsed { tree, mut notices, has_pictures } = contained(|| parse(bytes, fonts, true))?;
        pause().await;
        // A page with pictures is held to the same limits, since painting it takes as long.
        let mut of_paths = notices.clone();
        let mut outline = contained(|| painter::paint(&tree, own_colors, &mut of_paths))?;
        if has_pictures {
            check_effects(&tree)?;
            outline = contained(|| Ok(pictures::trace(&tree, own_colors)))?;
        } else {
            notices = of_paths;
        }
        match outline {
            Some(outline) => Ok(Self { outline, notices, tree }),
            None => {
                let problem =
                    "nothing is painted in it; give a shape on the page a fill or a stroke";
                Err([&[problem.to_owned()], &notices[..]].concat().join("; "))
            }
        }
    }

    /// Its colours, with `side` texels over the square of its `field`.
    pub fn paint(&self, field: &Field, side: usize) -> Result<Option<Paint>, String> {
        check_effects(&self.tree)?;
        contained(|| Ok(colors::paint(&self.tree, field, self.outline.placement, side)))
    }
}

fn check_effects(tree: &usvg::Tree) -> Result<(), String> {
    if colors::count_effects(tree.root()) <= colors::MAX_EFFECTS {
        return Ok(());
    }
    Err(format!(
        "its filters and masks are past the limit of {}; flatten them, or use --set shape.own_colors=false",
        colors::MAX_EFFECTS
    ))
}

/// Turns a library's panic into a refusal.
fn contained<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("the importer failed on it; save it again as plain SVG".to_owned()))
}

/// What usvg has made of a file.
struct Parsed {
    tree: usvg::Tree,
    /// What was left out of it.
    notices: Vec<String>,
    has_pictures: bool,
}

/// Reads an SVG file's `bytes`. Only one that `is_outermost` may have other drawings embedded in it.
fn parse(bytes: &[u8], fonts: Fonts, is_outermost: bool) -> Result<Parsed, String> {
    let mut unpacked = Vec::new();
    let is_packed = bytes.starts_with(&GZIP_MAGIC);
    if is_packed {
        let mut decoder = flate2::read::GzDecoder::new(bytes).take(MAX_BYTES + 1);
        decoder.read_to_end(&mut unpacked).map_err(damaged)?;
    }
    if bytes.len().max(unpacked.len()) as u64 > MAX_BYTES {
        return Err(format!("its text is past the limit of {} MiB; simplify it", MAX_BYTES / MIB));
    }
    let text = decode_text(if is_packed { &unpacked } else { bytes });
    let xml = read(text.trim())?;
    expansion::check(&xml)?;

    let repainted = conic::repaint(&xml);
    let xml = repainted.as_deref().map_or(Ok(xml), read)?;

    let convert = |xml: &roxmltree::Document<'_>| {
        let pictures = pictures::Pictures::default();
        let image_href = pictures.resolver(|bytes| read_embedded(bytes, fonts, is_outermost));
        let resolvers = usvg::Resolvers { image_href, font: fonts() };
        let tree = usvg::Tree::from_xmltree(xml, &Default::default(), &resolvers);
        tree.map(|tree| (tree, pictures.tally())).map_err(damaged)
    };
    let inlined = inlining::inline(&xml, |draft| Ok(convert(&read(draft)?)?.0))?;
    let xml = inlined.as_deref().map_or(Ok(xml), read)?;

    let (mended, lost_styles) = declarations::mend(&xml);
    let xml = mended.as_deref().map_or(Ok(xml), read)?;

    let (mut tree, tally) = convert(&xml)?;
    let mut notices = omissions::notices(&xml, &tree);
    notices.extend(omissions::stand_ins(&xml, &tree, fonts()));
    let missing = omissions::missing_letters(&tree);
    let (plainer, notice) = if missing.is_empty() {
        Default::default()
    } else {
        omissions::without(xml.input_text(), &missing)
    };
    if !missing.is_empty() {
        tree = convert(&read(&plainer)?)?.0;
        notices.push(notice);
    }
    notices.extend(lost_styles.into_iter().chain(tally.notices));
    Ok(Parsed { tree, notices, has_pictures: tally.count > 0 })
}

fn read(text: &str) -> Result<roxmltree::Document<'_>, String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(damaged)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("not a readable SVG file ({cause}); save it again")
}

/// A drawing that is embedded in another as a picture.
fn read_embedded(bytes: &[u8], fonts: Fonts, is_allowed: bool) -> Result<usvg::Tree, String> {
    let tree = is_allowed
        .then(|| parse(bytes, fonts, false))
        .ok_or("drawings are embedded too deep")??
        .tree;
    check_effects(&tree)?;
    painter::paint(&tree, true, &mut Vec::new())?;
    Ok(tree)
}
