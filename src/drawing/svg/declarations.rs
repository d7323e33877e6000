//! CSS as a browser reads it. usvg takes the last declaration of a property even when it cannot read it,
//! and then paints black. So a modern colour is rewritten as one that it knows, and any other value that
//! it cannot read is taken out, which leaves the one before in force.

use std::{collections::BTreeSet, ops::Range};
use usvg::roxmltree::Document;

const PAINTS: [&str; 2] = ["fill", "stroke"];
const COLORS: [&str; 4] = ["color", "stop-color", "flood-color", "lighting-color"];
const LENGTHS: [&str; 7] = [
    "stroke-width",
    "stroke-dashoffset",
    "opacity",
    "fill-opacity",
    "stroke-opacity",
    "stop-opacity",
    "flood-opacity",
];
/// Properties whose value is one of a few words.
const WORDS: [(&str, &[&str]); 4] = [
    ("fill-rule", &["nonzero", "evenodd"]),
    ("clip-rule", &["nonzero", "evenodd"]),
    ("stroke-linecap", &["butt", "round", "square"]),
    ("stroke-linejoin", &["miter", "miter-clip", "round", "bevel"]),
];
/// A browser takes these as CSS, and usvg only as attributes or not at all.
const UNSUPPORTED: [&str; 13] = [
    "d",
    "r",
    "rx",
    "ry",
    "cx",
    "cy",
    "rotate",
    "scale",
    "translate",
    "backdrop-filter",
    "box-shadow",
    "text-shadow",
    "animation",
];
/// The mark of a declaration that outweighs those without it.
pub const IMPORTANT: &str = "!important";

/// What becomes of a value.
enum Verdict {
    Keep,
    Rewrite(String),
    Drop,
}

fn judge(property: &str, value: &str) -> Verdict {
    let is_color = PAINTS.contains(&property) || COLORS.contains(&property);
    let is_readable = match property {
        _ if ["inherit", "currentColor"].contains(&value) => true,
        _ if PAINTS.contains(&property) => svgtypes::Paint::from_str(value).is_ok(),
        _ if is_color => value.parse::<svgtypes::Color>().is_ok(),
        _ if LENGTHS.contains(&property) => value.parse::<svgtypes::Length>().is_ok(),
        "stroke-dasharray" => {
            value == "none" || svgtypes::LengthListParser::from(value).all(|part| part.is_ok())
        }
        "clip-path" | "mask" => value == "none" || svgtypes::FuncIRI::from_str(value).is_ok(),
        _ => WORDS.iter().all(|(own, words)| *own != property || words.contains(&value)),
    };
    if is_readable {
        return Verdict::Keep;
    }
    if value.eq_ignore_ascii_case("currentcolor") {
        return Verdict::Rewrite("currentColor".to_owned());
    }
    match color::parse_color(value).ok().filter(|_| is_color) {
        Some(color) => {
            Verdict::Rewrite(format!("{:x}", color.to_alpha_color::<color::Srgb>().to_rgba8()))
        }
        None => Verdict::Drop,
    }
}

/// `css` cut after each `;`, `{` and `}` that is not within brackets or quotes.
pub fn pieces(css: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_u32;
    let mut quote = None;
    css.split_inclusive(move |letter| {
        match (quote, letter) {
            (Some(open), _) if open == letter => quote = None,
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && quote.is_none() && ";{}".contains(letter)
    })
}

/// `css` with its comments taken out.
pub fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

/// A style sheet or a `style` attribute, mended. The names of what it has lost are added to `lost`.
fn mend_css(css: &str, lost: &mut BTreeSet<String>) -> String {
    let css = without_comments(css);
    let mut mended = String::new();
    for piece in pieces(&css) {
        let body = piece.trim_end_matches([';', '}']);
        if let Some(rule) = body.trim().strip_prefix('@') {
            lost.insert(format!(
                "@{}",
                rule.split(|letter: char| !letter.is_alphabetic() && letter != '-')
                    .next()
                    .unwrap_or_default()
            ));
        }
        let Some((property, value)) = body.split_once(':').filter(|_| !piece.ends_with('{')) else {
            mended += piece;
            continue;
        };
        let property = property.trim().to_lowercase();
        let bare = value.trim().trim_end_matches(IMPORTANT).trim();
        let weight = if value.contains(IMPORTANT) { IMPORTANT } else { "" };
        match judge(&property, bare) {
            Verdict::Keep if !UNSUPPORTED.contains(&&*property) => mended += piece,
            Verdict::Rewrite(new) => {
                mended += &format!("{property}:{new}{weight}{}", &piece[body.len()..])
            }
            _ => {
                lost.insert(property);
                mended += piece[body.len()..].trim_start_matches(';');
            }
        }
    }
    mended
}

/// `text` as XML has it, in an element or in an attribute.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The text of `xml` with its declarations mended, if any needs it, and a notice of those left out.
pub fn mend(xml: &Document<'_>) -> (Option<String>, Option<String>) {
    let mut lost = BTreeSet::new();
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for node in xml.descendants() {
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            let verdict = match name {
                "style" => Some(mend_css(value, &mut lost))
                    .filter(|new| new != value)
                    .map_or(Verdict::Keep, Verdict::Rewrite),
                // On an animation, `fill` is no paint.
                _ if node.has_attribute("attributeName") => Verdict::Keep,
                _ => judge(name, value.trim()),
            };
            match verdict {
                Verdict::Keep => {}
                Verdict::Rewrite(new) => {
                    edits.push((attribute.range(), format!(r#"{name}="{}""#, escape(&new))))
                }
                Verdict::Drop => {
                    lost.insert(name.to_owned());
                    edits.push((attribute.range(), String::new()));
                }
            }
        }
        if let Some(css) = node.text().filter(|_| node.has_tag_name("style")) {
            let new = mend_css(css, &mut lost);
            let sheet =
                format!(r#"<style xmlns="http://www.w3.org/2000/svg">{}</style>"#, escape(&new));
            edits.extend((new != css).then_some((node.range(), sheet)));
        }
    }
    // What comes from an entity is earlier in the text, and may be met more than once.
    edits.sort_by_key(|(place, _)| place.start);
    let text = xml.input_text();
    let mut mended = String::new();
    let mut copied = 0;
    for (place, new) in edits {
        if let Some(kept) = text.get(copied..place.start) {
            mended.extend([kept, &new]);
            copied = place.end;
        }
    }
    lost.remove("@charset");
    let names = Vec::from_iter(lost).join(", ");
    let notice = (!names.is_empty())
        .then(|| format!("some styles cannot be read, and are left out: {names}"));
    ((copied > 0).then(|| mended + &text[copied..]), notice)
}
