//! Reading an SVG file into an outline, within limits and without touching any other file.

mod expansion;
mod painter;

use super::outline::Outline;
use crate::files::{self, MIB};
use std::{
    io::Read,
    sync::{LazyLock, mpsc},
    time::Duration,
};
use usvg::{fontdb, roxmltree};

/// Of the file, and of its text once unpacked.
pub const MAX_BYTES: u64 = 16 * MIB;
/// The last guard, for drawings whose few paths cross each other millions of times.
const MAX_TIME: Duration = Duration::from_secs(15);

/// An outline, and what was left out of it; or why there is none.
pub type Import = Result<(Outline, Vec<String>), String>;

/// Imports the bytes of an `.svg` or `.svgz` file.
pub fn import(bytes: Vec<u8>) -> Import {
    let (sender, receiver) = mpsc::channel();
    // Its own thread has stack enough for the deepest file allowed, and contains a library's panic.
    let worker = std::thread::Builder::new()
        .stack_size(64 << 20)
        .spawn(move || sender.send(parse(&bytes)).is_ok());
    worker.map_err(|cause| format!("cannot start the import: {cause}"))?;
    receiver.recv_timeout(MAX_TIME).map_err(|cause| match cause {
        mpsc::RecvTimeoutError::Timeout => format!(
            "too intricate to import in {} seconds; simplify the drawing",
            MAX_TIME.as_secs()
        ),
        mpsc::RecvTimeoutError::Disconnected => {
            "the importer failed on it; save it again as plain SVG".to_owned()
        }
    })?
}

fn parse(bytes: &[u8]) -> Import {
    let damaged =
        |cause: &dyn std::fmt::Display| format!("not a readable SVG file ({cause}); save it again");
    let mut unpacked = Vec::new();
    let is_packed = bytes.starts_with(&[0x1f, 0x8b]);
    if is_packed {
        let mut decoder = flate2::read::GzDecoder::new(bytes).take(MAX_BYTES + 1);
        if decoder.read_to_end(&mut unpacked).map_err(|cause| damaged(&cause))? as u64 > MAX_BYTES {
            return Err(format!(
                "unpacks to more than the limit of {} MiB; simplify it",
                MAX_BYTES / MIB
            ));
        }
    }
    let text = files::decode_text(if is_packed { &unpacked } else { bytes });
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text.trim(), options)
        .map_err(|cause| damaged(&cause))?;
    expansion::check(&xml)?;

    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href, font: &*FONTS };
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
    match painter::paint(&tree, &mut notices)? {
        Some(outline) => Ok((outline, notices)),
        None => {
            notices.insert(
                0,
                "nothing is painted in it; give a shape on the page a fill or a stroke".to_owned(),
            );
            Err(notices.join("; "))
        }
    }
}

/// The system's fonts, read only when a file has text.
pub static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    usvg::FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        // Text falls back on the serif family, whose usual name many systems lack.
        let serif = fontdb::Query { families: &[fontdb::Family::Serif], ..Default::default() };
        let any = fonts
            .faces()
            .filter_map(|face| face.families.first())
            .map(|family| family.0.clone())
            .min();
        if let (None, Some(family)) = (fonts.query(&serif), any) {
            fonts.set_serif_family(family);
        }
        fonts
    })
});
