//! Two things that browsers know and usvg does not: CSS variables, and strokes that do not scale. Both
//! depend on where an element is, so a file that has either is written out again with each element's
//! own values in its `style`, and with a copy of its own for each `<use>`.

use super::{
    cascade::{Sheet, sheets_of},
    declarations::{escape, without_comments},
    expansion::{ById, MAX_EXPANDED_BYTES, by_id, check_depth, used_by},
    fixed_strokes::{self, FixedStroke, FixedStrokes},
};
use std::{collections::HashMap, rc::Rc};
use usvg::roxmltree::{Document, NS_XML_URI, Node};

const FIXED_STROKE: &str = "non-scaling-stroke";
/// The properties that such a stroke keeps in the page's units.
const STROKE_LENGTHS: [&str; 3] = ["stroke-width", "stroke-dasharray", "stroke-dashoffset"];
/// A stroke's paint, each with what it is when unset, and the property of a fill that it becomes.
const STROKE_PAINT: [(&str, &str, &str); 2] =
    [("stroke", "none", "fill"), ("stroke-opacity", "1", "fill-opacity")];
/// The elements that can have a stroke of their own.
const STROKED: [&str; 8] =
    ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text"];
/// Variables may be defined by others, to this depth.
const MAX_DEPTH: usize = 8;
/// A longer value than this is no colour or length, and could multiply the file's size.
const MAX_VALUE_BYTES: usize = 1000;
/// The limit on all the declarations that are read or inherited, which bounds the work.
const MAX_DECLARATIONS: usize = 4_000_000;

/// Properties by name, with no `var()` left in them.
type Values = HashMap<String, String>;

/// What an element has from those round it.
#[derive(Clone)]
struct Inherited<'a> {
    /// The variables, and the stroke's lengths and paint.
    values: Rc<Values>,
    /// Whether it is part of a clip path, which has no strokes and can hold no group.
    is_in_clip: bool,
    /// How many elements are round it.
    depth: usize,
    /// The `<use>` elements that it is shown by, from the outermost.
    uses: Vec<Node<'a, 'a>>,
}

/// The text of `xml` in that form, if it needs it. Strokes that do not scale are measured in the tree
/// that `convert` makes of a first draft.
pub fn inline(
    xml: &Document<'_>,
    convert: impl FnOnce(&str) -> Result<usvg::Tree, String>,
) -> Result<Option<String>, String> {
    if !["var(", FIXED_STROKE].iter().any(|words| xml.input_text().contains(words)) {
        return Ok(None);
    }
    let css = sheets_of(xml);
    let write = |measured| {
        let mut writer = Writer {
            sheet: Sheet::parse(&css),
            by_id: by_id(xml),
            text: String::new(),
            declarations: 0,
            fixed_count: 0,
            measured,
        };
        let values = Values::from([("stroke-width".to_owned(), "1".to_owned())]).into();
        let page = Inherited { values, is_in_clip: false, depth: 0, uses: Vec::new() };
        writer.element(xml.root_element(), None, page).map(|()| writer.text)
    };
    let measured = match xml.input_text().contains(FIXED_STROKE) {
        true => fixed_strokes::measure(&convert(&write(None)?)?)?,
        false => FixedStrokes::new(),
    };
    write(Some(measured)).map(Some)
}

struct Writer<'a> {
    sheet: Sheet<'a>,
    by_id: ById<'a>,
    text: String,
    /// How many have been handled.
    declarations: usize,
    /// How many strokes that do not scale have been written.
    fixed_count: u32,
    /// Those strokes, unless this is the draft in which they are measured.
    measured: Option<FixedStrokes>,
}

impl<'a> Writer<'a> {
    /// Writes `node` and all in it. A copy is given a `new_id`.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        new_id: Option<&str>,
        mut inherited: Inherited<'a>,
    ) -> Result<(), String> {
        inherited.depth += 1;
        check_depth(inherited.depth)?;
        if self.text.len() as u64 > MAX_EXPANDED_BYTES || self.declarations > MAX_DECLARATIONS {
            return Err("its styles are too many to apply; save it again as plain SVG".to_owned());
        }
        let name = node.tag_name().name();
        let namespace = escape(node.tag_name().namespace().unwrap_or_default());
        let (attributes, mut style, is_fixed) = self.resolve(node, &mut inherited);
        inherited.is_in_clip |= name == "clipPath";
        let mut new_id = new_id;
        let mut after = String::new();
        if is_fixed && STROKED.contains(&name) && !inherited.is_in_clip {
            self.text += &format!(r#"<g id="{}">"#, new_id.take().unwrap_or_default());
            after = self.fix_stroke(&attributes, &mut style, &inherited.values) + "</g>";
        } else if self.measured.is_none() && STROKED.contains(&name) {
            style += "stroke:none;";
        }

        // A `<use>` of itself draws nothing.
        let used = used_by(node, &self.by_id).filter(|used| {
            !inherited.uses.iter().chain([&node]).any(|own| own.ancestors().any(|up| up == *used))
        });
        let copy_id = used.map(|_| format!("copy-at-{}", self.text.len()));
        let link = copy_id.as_ref().map(|id| format!("#{id}"));
        self.text += &format!(r#"<{name} xmlns="{namespace}" style="{}""#, escape(&style));
        let is_copy = !inherited.uses.is_empty();
        let kept = attributes.iter().map(|(key, value)| (&**key, &**value)).filter(|(key, _)| {
            !(*key == "id" && is_copy || *key == "href" && node.has_tag_name("use"))
        });
        let new = [("id", new_id), ("href", link.as_deref())];
        for (key, value) in kept.chain(new.into_iter().filter_map(|(key, new)| Some((key, new?)))) {
            self.text += &format!(r#" {key}="{}""#, escape(value));
        }
        self.text += ">";

        for child in node.children() {
            if child.is_element() {
                self.element(child, None, inherited.clone())?;
            } else if child.is_text() && name != "style" {
                self.text += &escape(child.text().unwrap_or_default());
            }
        }
        if name == "style" {
            // All else is inlined. These stay, so that the user is told of them.
            self.text.extend(self.sheet.at_rules.drain(..).map(|head| escape(head) + "{}"));
        }
        if let Some(used) = used {
            inherited.uses.push(node);
            self.text += "<defs>";
            self.element(used, copy_id.as_deref(), inherited)?;
            self.text += "</defs>";
        }
        self.text += &format!("</{name}>{after}");
        Ok(())
    }

    /// Changes the `style` of the element that is written next, so that its stroke does not scale.
    /// Returns what must follow the element.
    fn fix_stroke(&mut self, attributes: &Values, style: &mut String, values: &Values) -> String {
        self.fixed_count += 1;
        let Some(measured) = &self.measured else {
            *style += &format!("stroke:#{:06x};", self.fixed_count);
            return String::new();
        };
        match measured.get(&self.fixed_count) {
            Some(FixedStroke::Enlarged(scale)) => {
                for (name, lengths) in
                    values.iter().filter(|own| STROKE_LENGTHS.contains(&&**own.0))
                {
                    *style += &format!("{name}:{};", scaled(lengths, scale.recip()));
                }
                String::new()
            }
            Some(FixedStroke::Stretched(outline)) => {
                *style += "stroke:none;";
                let mut as_fill = format!("{style}marker:none;fill-rule:nonzero;");
                for (name, unset, of_fill) in STROKE_PAINT {
                    as_fill += &format!("{of_fill}:{};", values.get(name).map_or(unset, |own| own));
                }
                let shared = (attributes.iter())
                    .filter(|(key, _)| !matches!(key.as_str(), "id" | "d"))
                    .map(|(key, value)| format!(r#" {key}="{}""#, escape(value)));
                let shared = String::from_iter(shared);
                format!(r#"<path d="{outline}" style="{}"{shared}/>"#, escape(&as_fill))
            }
            None => String::new(),
        }
    }

    /// The attributes and the style of `node`, and whether its stroke is one that does not scale.
    /// `inherited` becomes what its children get.
    fn resolve(
        &mut self,
        node: Node<'a, 'a>,
        inherited: &mut Inherited<'a>,
    ) -> (Values, String, bool) {
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let declared = self.sheet.declarations(node, &inline);
        let (variables, declared): (Vec<_>, Vec<_>) =
            declared.into_iter().partition(|(name, _)| name.starts_with("--"));
        self.declarations += declared.len() + MAX_DEPTH * variables.len() + inherited.values.len();
        // Each round lets one more of them depend on another that comes after it.
        for (name, value) in (0..MAX_DEPTH).flat_map(|_| &variables) {
            if let Some(value) = substitute(value, &inherited.values, MAX_DEPTH) {
                Rc::make_mut(&mut inherited.values).insert((*name).to_owned(), value);
            }
        }

        // A property whose variable is missing takes its parent's value.
        let resolved = |value: &str| {
            substitute(value, &inherited.values, MAX_DEPTH).unwrap_or("inherit".to_owned())
        };
        let attributes: Values = (node.attributes())
            .filter_map(|own| match (own.namespace(), own.name()) {
                (None, "style") => None,
                (None, name) | (_, name @ "href") => Some((name.to_owned(), resolved(own.value()))),
                (Some(NS_XML_URI), name) => Some((format!("xml:{name}"), own.value().to_owned())),
                _ => None,
            })
            .collect();
        let declared: Vec<_> =
            declared.iter().map(|(name, value)| (name.to_lowercase(), resolved(value))).collect();
        let style: String =
            declared.iter().map(|(name, value)| format!("{name}:{value};")).collect();

        let value_of = |name: &str| {
            let in_style = declared.iter().rfind(|own| own.0 == name).map(|own| &own.1);
            in_style.or(attributes.get(name)).map(String::as_str).filter(|own| *own != "inherit")
        };
        for name in STROKE_LENGTHS.into_iter().chain(STROKE_PAINT.map(|(name, ..)| name)) {
            if let Some(own) = value_of(name) {
                Rc::make_mut(&mut inherited.values).insert(name.to_owned(), own.to_owned());
            }
        }
        let is_fixed = value_of("vector-effect") == Some(FIXED_STROKE);
        (attributes, style, is_fixed)
    }
}

/// `text` with each `var()` replaced by its value or its fallback. `None` if one has neither.
fn substitute(text: &str, values: &Values, depth: usize) -> Option<String> {
    let mut resolved = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once("var(") {
        let (arguments, after) = inside.split_at(closing_bracket(inside)?);
        let (name, fallback) = arguments.split_once(',').unzip();
        let value = match values.get(name.unwrap_or(arguments).trim()) {
            Some(value) => value.clone(),
            None => substitute(fallback?.trim(), values, depth.checked_sub(1)?)?,
        };
        resolved.extend([before, &value]);
        rest = &after[1..];
        if resolved.len() > MAX_VALUE_BYTES {
            return None;
        }
    }
    Some(resolved + rest)
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth < 0
    })
}

/// A list of `lengths`, each times `factor` and in its own unit. A word, such as `none`, stays.
fn scaled(lengths: &str, factor: f64) -> String {
    let scale = |length: &str| {
        let number =
            length.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%');
        let unit = &length[number.len()..];
        number.parse().map_or(length.to_owned(), |own: f64| format!("{}{unit}", own * factor))
    };
    Vec::from_iter(lengths.split([' ', ',']).map(scale)).join(" ")
}
