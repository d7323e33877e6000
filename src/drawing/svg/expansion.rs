//! Refusing a document that is small as text and vast once its copies and arcs are expanded.

use crate::asset::MIB;
use kurbo::{Arc, Point, SvgArc, Vec2};
use std::collections::HashMap;
use svgtypes::PathSegment;
use usvg::roxmltree;

const MAX_NESTING: usize = 256;
/// The limit on the text with every `<use>` replaced by what it names.
pub const MAX_EXPANDED_BYTES: u64 = 32 * MIB;
/// usvg cuts an arc into curves before we see it, in time that grows as their number squared.
/// A whole circle reaches this limit at a radius of about 1e17.
const MAX_CURVES_AN_ARC: usize = 1000;
/// How near to an arc usvg keeps those curves.
const ARC_TOLERANCE: f64 = 0.1;
/// What a curve and an element count for against the limit.
const BYTES_A_CURVE: u64 = 16;
const BYTES_AN_ELEMENT: u64 = 128;

/// The elements of a document that have an `id`, by that.
pub type ById<'a> = HashMap<&'a str, roxmltree::Node<'a, 'a>>;

/// Those of `xml`. Of two with one `id`, the first has it.
pub fn by_id<'a>(xml: &'a roxmltree::Document<'a>) -> ById<'a> {
    xml.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

/// The element that `node` shows, if it is a `<use>`.
pub fn used_by<'a>(
    node: roxmltree::Node<'a, 'a>,
    by_id: &ById<'a>,
) -> Option<roxmltree::Node<'a, 'a>> {
    let link = node.attributes().find(|own| own.name() == "href" && node.has_tag_name("use"))?;
    by_id.get(link.value().trim().strip_prefix('#')?).copied()
}

/// An error if `xml` would expand past a limit.
pub fn check(xml: &roxmltree::Document<'_>) -> Result<(), String> {
    Expansion { by_id: by_id(xml), sizes: HashMap::new() }.size(xml.root_element(), 1).map(drop)
}

/// An error if an element is past the limit at this `depth`.
pub fn check_depth(depth: usize) -> Result<(), String> {
    if depth > MAX_NESTING {
        return Err(format!("nested deeper than the limit of {MAX_NESTING}; ungroup it"));
    }
    Ok(())
}

/// Measures a document as `<use>` would expand it, without expanding it.
struct Expansion<'a> {
    by_id: ById<'a>,
    sizes: HashMap<roxmltree::NodeId, u64>,
}

impl<'a> Expansion<'a> {
    fn size(&mut self, node: roxmltree::Node<'a, 'a>, depth: usize) -> Result<u64, String> {
        check_depth(depth)?;
        if let Some(known) = self.sizes.get(&node.id()) {
            return Ok(*known);
        }
        // A `<use>` of itself draws nothing.
        self.sizes.insert(node.id(), 0);
        let used = used_by(node, &self.by_id);
        let mut size = BYTES_AN_ELEMENT
            + node.attributes().map(|attribute| attribute.value().len() as u64).sum::<u64>();
        size += BYTES_A_CURVE * arc_curves(node)?;
        for part in node.children().filter(roxmltree::Node::is_element).chain(used) {
            size += self.size(part, depth + 1)?;
            if size > MAX_EXPANDED_BYTES {
                return Err(
                    "its elements and their <use> copies are past the limit of 32 MiB; simplify it"
                        .to_owned(),
                );
            }
        }
        self.sizes.insert(node.id(), size);
        Ok(size)
    }
}

/// How many curves the arcs of one element become.
fn arc_curves(node: roxmltree::Node<'_, '_>) -> Result<u64, String> {
    let length = |name| Some(node.attribute(name)?.parse::<svgtypes::Length>().ok()?.number);
    let longest =
        |names: &[&'static str]| names.iter().filter_map(|name| length(*name)).fold(0.0, f64::max);
    let circle =
        |radius| vec![Arc::new(Point::ZERO, Vec2::splat(radius), 0.0, std::f64::consts::TAU, 0.0)];
    let arcs = match node.tag_name().name() {
        "path" => arcs_of(node.attribute("d").unwrap_or_default()),
        "circle" | "ellipse" => circle(longest(&["r", "rx", "ry"])),
        // A huge corner radius is a usual way to ask for a pill.
        "rect" => circle(longest(&["rx", "ry"]).min(longest(&["width", "height"]))),
        _ => return Ok(0),
    };
    let curves = |arc: &Arc| match arc.append_iter(ARC_TOLERANCE).take(MAX_CURVES_AN_ARC).count() {
        MAX_CURVES_AN_ARC => {
            let line = node.document().text_pos_at(node.range().start).row;
            let tag = node.tag_name().name();
            Err(format!("an arc of the <{tag}> on line {line} is far too large; mend its numbers"))
        }
        count => Ok(count as u64),
    };
    arcs.iter().map(curves).sum()
}

/// The arcs in a path's data. Each starts at the pen, so every other command is followed too.
fn arcs_of(data: &str) -> Vec<Arc> {
    let mut arcs = Vec::new();
    let mut start = Point::ZERO;
    let mut pen = Point::ZERO;
    for segment in svgtypes::PathParser::from(data).map_while(Result::ok) {
        let from = pen;
        let origin = if segment.is_abs() { Point::ZERO } else { from };
        pen = match segment {
            PathSegment::ClosePath { .. } => start,
            PathSegment::HorizontalLineTo { x, .. } => Point::new(origin.x + x, from.y),
            PathSegment::VerticalLineTo { y, .. } => Point::new(from.x, origin.y + y),
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. }
            | PathSegment::EllipticalArc { x, y, .. } => origin + Vec2::new(x, y),
        };
        match segment {
            PathSegment::MoveTo { .. } => start = pen,
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, .. } => {
                let radii = Vec2::new(rx, ry);
                let x_rotation = x_axis_rotation.to_radians();
                let arc = SvgArc { from, to: pen, radii, x_rotation, large_arc, sweep };
                arcs.extend(Arc::from_svg_arc(&arc));
            }
            _ => {}
        }
    }
    arcs
}
