//! Two things that browsers know and usvg does not: CSS variables, and strokes that do not scale. Both
//! depend on where an element is, so a file that has either is written out again with each element's
//! own values in its `style`, and with a copy of its own for each `<use>`.

use super::{
    cascade::{Sheet, sheets_of},
    declarations::{escape, without_comments},
    expansion::{ById, MAX_EXPANDED_BYTES, by_id, check_depth, used_by},
};
use std::{collections::HashMap, rc::Rc};
use usvg::roxmltree::{Document, NS_XML_URI, Node};

const FIXED_STROKE: &str = "non-scaling-stroke";
/// The properties that such a stroke keeps in the page's units.
const STROKE_LENGTHS: [&str; 3] = ["stroke-width", "stroke-dasharray", "stroke-dashoffset"];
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
    /// The variables, and the stroke's lengths.
    values: Rc<Values>,
    /// The page's units to one of its own.
    scale: f64,
    /// How many elements are round it.
    depth: usize,
    /// The `<use>` elements that it is shown by, from the outermost.
    uses: Vec<Node<'a, 'a>>,
}

/// The text of `xml` in that form, if it needs it.
pub fn inline(xml: &Document<'_>) -> Result<Option<String>, String> {
    if !["var(", FIXED_STROKE].iter().any(|words| xml.input_text().contains(words)) {
        return Ok(None);
    }
    let css = sheets_of(xml);
    let sheet = Sheet::parse(&css);
    let mut writer = Writer { sheet, by_id: by_id(xml), text: String::new(), declarations: 0 };
    let values = Values::from([("stroke-width".to_owned(), "1".to_owned())]).into();
    let page = Inherited { values, scale: 1.0, depth: 0, uses: Vec::new() };
    writer.element(xml.root_element(), None, page)?;
    Ok(Some(writer.text))
}

struct Writer<'a> {
    sheet: Sheet<'a>,
    by_id: ById<'a>,
    text: String,
    /// How many have been handled.
    declarations: usize,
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
        let shown_by = inherited.uses.last().copied().filter(|_| new_id.is_some());
        let (attributes, style) = self.resolve(node, shown_by, &mut inherited);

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
        self.text += &format!("</{name}>");
        Ok(())
    }

    /// The attributes and the style of `node`. `inherited` becomes what its children get.
    fn resolve(
        &mut self,
        node: Node<'a, 'a>,
        shown_by: Option<Node<'a, 'a>>,
        inherited: &mut Inherited<'a>,
    ) -> (Values, String) {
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
        let mut style: String =
            declared.iter().map(|(name, value)| format!("{name}:{value};")).collect();

        let value_of = |name: &str| {
            let in_style = declared.iter().rfind(|own| own.0 == name).map(|own| &own.1);
            in_style.or(attributes.get(name)).map(String::as_str).filter(|own| *own != "inherit")
        };
        inherited.scale *= zoom_of(node, shown_by) * value_of("transform").map_or(1.0, scale_of);
        for name in STROKE_LENGTHS {
            if let Some(own) = value_of(name) {
                Rc::make_mut(&mut inherited.values).insert(name.to_owned(), own.to_owned());
            }
            if let Some(lengths) = inherited.values.get(name)
                && value_of("vector-effect") == Some(FIXED_STROKE)
            {
                style += &format!("{name}:{};", scaled(lengths, inherited.scale.recip()));
            }
        }
        (attributes, style)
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

/// How much the `viewBox` of `node` enlarges what is in it. A symbol has the size of its `<use>`.
fn zoom_of(node: Node<'_, '_>, shown_by: Option<Node<'_, '_>>) -> f64 {
    let length = |name: &str| {
        let text = shown_by.and_then(|own| own.attribute(name)).or(node.attribute(name))?;
        let length: svgtypes::Length = text.parse().ok()?;
        (length.unit != svgtypes::LengthUnit::Percent).then_some(length.number)
    };
    let view = node.attribute("viewBox").and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
    let sides = view.into_iter().flat_map(|view| [("width", view.w), ("height", view.h)]);
    sides.filter_map(|(name, side)| Some(length(name)? / side)).reduce(f64::min).unwrap_or(1.0)
}

/// How much a `transform` enlarges, on average.
fn scale_of(transform: &str) -> f64 {
    transform
        .parse()
        .map_or(1.0, |by: svgtypes::Transform| (by.a * by.d - by.b * by.c).abs().sqrt())
}
