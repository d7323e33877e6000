//! Naming what an SVG file has and its drawing lacks.

use crate::drawing::fonts::FontBook;
use std::collections::BTreeSet;
use usvg::roxmltree::Document;

const SVG: &str = "http://www.w3.org/2000/svg";
/// The elements that are drawn, or that draw nothing. Filters' steps, which start with `fe`, are too.
const KNOWN: [&str; 32] = [
    "a",
    "circle",
    "clipPath",
    "defs",
    "desc",
    "ellipse",
    "filter",
    "g",
    "image",
    "line",
    "linearGradient",
    "marker",
    "mask",
    "metadata",
    "path",
    "pattern",
    "polygon",
    "polyline",
    "radialGradient",
    "rect",
    "stop",
    "style",
    "svg",
    "switch",
    "symbol",
    "text",
    "textPath",
    "title",
    "tref",
    "tspan",
    "use",
    "view",
];
/// A notice names at most this many letters.
const MOST_LETTERS: usize = 12;

/// A notice for each kind of thing that is in `xml` and did not reach `tree`.
pub fn notices(xml: &Document<'_>, tree: &usvg::Tree) -> Vec<String> {
    let is_known = |name: &str| KNOWN.contains(&name) || name.starts_with("fe");
    let mut notices = BTreeSet::new();
    for node in xml.descendants().filter(|node| node.tag_name().namespace() == Some(SVG)) {
        let name = node.tag_name().name();
        let is_outermost =
            node.parent_element().is_none_or(|parent| is_known(parent.tag_name().name()));
        notices.insert(match name {
            _ if is_known(name) || !is_outermost => continue,
            "flowRoot" => {
                "flowed text is left out; in Inkscape, use Text, Convert to Text".to_owned()
            }
            "foreignObject" => "embedded HTML is left out".to_owned(),
            "set" | "animate" | "animateColor" | "animateMotion" | "animateTransform" => {
                "animation is left out".to_owned()
            }
            _ => format!("<{name}> is left out"),
        });
    }
    let mut notices = Vec::from_iter(notices);
    let mut has_text = false;
    for_each_text(tree.root(), &mut |_| has_text = true);
    if !has_text && xml.descendants().any(|node| node.has_tag_name("text")) {
        notices.push("text is left out, because no font was found for it".to_owned());
    }
    notices
}

/// A notice for each font that `xml` names first for some text, where none that it names is there.
pub fn stand_ins(xml: &Document<'_>, tree: &usvg::Tree, fonts: &FontBook) -> BTreeSet<String> {
    let mut notices = BTreeSet::new();
    for_each_text(tree.root(), &mut |text| {
        for font in text.chunks().iter().flat_map(|chunk| chunk.spans()).map(|span| span.font()) {
            let used = fonts.family_for(font);
            let has_own = font.families().contains(&usvg::FontFamily::Named(used.to_owned()));
            // Text that names no font is given a name by usvg.
            if let Some(usvg::FontFamily::Named(wanted)) =
                font.families().first().filter(|_| !has_own)
                && xml.input_text().contains(wanted)
            {
                notices.insert(format!(
                    "the font {wanted} is not installed, so {used} stands in for it"
                ));
            }
        }
    });
    notices
}

/// Calls `visit` with each text that was laid out.
fn for_each_text(group: &usvg::Group, visit: &mut dyn FnMut(&usvg::Text)) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => for_each_text(inner, visit),
            usvg::Node::Text(text) => visit(text),
            _ => {}
        }
        node.subroots(|root| for_each_text(root, visit));
    }
}

/// The letters of `tree` that no font has. A font draws its glyph 0, a crossed box, for those.
pub fn missing_letters(tree: &usvg::Tree) -> BTreeSet<char> {
    let mut missing = BTreeSet::new();
    for_each_text(tree.root(), &mut |text| {
        let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        missing.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
    });
    // Taking these out of a file's text would break its markup.
    missing.retain(|letter| !letter.is_ascii());
    missing
}

/// `text` without the `missing` letters, however they are written, and a notice that names them.
pub fn without(text: &str, missing: &BTreeSet<char>) -> (String, String) {
    let mut pieces = text.split("&#");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_once(';').unwrap_or_default();
        let code =
            number.strip_prefix('x').map_or(number.parse(), |hex| u32::from_str_radix(hex, 16));
        match code.ok().and_then(char::from_u32).is_some_and(|letter| missing.contains(&letter)) {
            true => kept += rest,
            false => kept.extend(["&#", piece]),
        }
    }
    kept.retain(|letter| !missing.contains(&letter));
    let named = missing
        .iter()
        .take(MOST_LETTERS)
        .map(|letter| format!("{letter} (U+{:04X})", u32::from(*letter)));
    let named = Vec::from_iter(named).join(", ");
    (
        kept,
        format!(
            "these letters are left out, because no font has them: {named}; install one that does"
        ),
    )
}
