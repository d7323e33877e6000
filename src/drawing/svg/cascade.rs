//! The CSS cascade: which declarations reach an element, and in what order of strength.

use super::declarations::{IMPORTANT, pieces, without_comments};
use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::{Document, Node};

/// simplecss lacks `:root`. It is written as an attribute that only the root has, which is as specific.
const ROOT_ATTRIBUTE: &str = "is-the-root";

/// A property and its value, without any `!important`.
pub type Declaration<'a> = (&'a str, &'a str);

/// All the style sheets of `xml`, as [`Sheet::parse`] takes them.
pub fn sheets_of(xml: &Document<'_>) -> String {
    let sheets = xml.descendants().filter(|node| node.has_tag_name("style"));
    let css: String = sheets.filter_map(|node| node.text()).map(without_comments).collect();
    css.replace(":root", &format!("[{ROOT_ATTRIBUTE}]"))
}

/// A style sheet.
#[derive(Default)]
pub struct Sheet<'a> {
    /// Each selector with its declarations, from the least specific to the most.
    rules: Vec<(Selector<'a>, Vec<&'a str>)>,
    /// The heads of its at-rules, such as `@media print`. What is in those is not applied.
    pub at_rules: Vec<&'a str>,
}

impl<'a> Sheet<'a> {
    /// Reads `css`. A selector that cannot be read matches nothing.
    pub fn parse(css: &'a str) -> Self {
        let mut sheet = Self::default();
        // The head and the declarations of each block that is open.
        let mut blocks: Vec<(&str, Vec<&str>)> = Vec::new();
        for piece in pieces(css) {
            let body = piece.trim_end_matches([';', '{', '}']).trim();
            if body.starts_with('@') {
                sheet.at_rules.push(body);
            }
            if piece.ends_with('{') {
                blocks.push((body, Vec::new()));
            } else if let Some((_, declarations)) = blocks.last_mut() {
                declarations.push(body);
            }
            if piece.ends_with('}')
                && let Some((head, declarations)) = blocks.pop()
                && blocks.is_empty()
            {
                let selectors = head.split(',').filter_map(|text| Selector::parse(text.trim()));
                sheet.rules.extend(selectors.map(|selector| (selector, declarations.clone())));
            }
        }
        sheet.rules.sort_by_key(|(selector, _)| selector.specificity());
        sheet
    }

    /// What it and `inline`, which is the element's `style`, declare for `node`. The strongest is last.
    pub fn declarations(&self, node: Node<'_, '_>, inline: &'a str) -> Vec<Declaration<'a>> {
        let matching = self.rules.iter().filter(|(selector, _)| selector.matches(&Element(node)));
        let own = pieces(inline).map(|piece| piece.trim_end_matches(';'));
        let all = matching.flat_map(|(_, declarations)| declarations.iter().copied()).chain(own);
        let mut all: Vec<_> = all.filter_map(|text| text.split_once(':')).collect();
        all.sort_by_key(|(_, value)| value.contains(IMPORTANT));
        let bare = |value: &'a str| value.trim().trim_end_matches(IMPORTANT).trim();
        all.into_iter().map(|(property, value)| (property.trim(), bare(value))).collect()
    }
}

/// An element, as a selector sees it.
struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        match name {
            ROOT_ATTRIBUTE => self.0.parent_element().is_none(),
            _ => self.0.attribute(name).is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
