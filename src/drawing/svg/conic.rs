//! SVG has no angular gradient, so Figma writes one as HTML with a CSS `conic-gradient`, clipped to its
//! shape. That is rewritten here as a fan of flat wedges.

use glam::{DVec2, DVec4};
use std::f64::consts::TAU;
use usvg::roxmltree::{Document, Node};

/// Enough that the steps between them hardly show.
const WEDGES: u32 = 120;
/// Later gradients of a file get only their mean colour, which bounds the work.
const MOST_FANS: usize = 16;

/// A colour and where it is, in turns from the gradient's start. Its parts run from 0 to 255.
struct Stop {
    color: DVec4,
    turn: f64,
}

struct Gradient {
    /// In turns, clockwise from the top.
    start: f64,
    stops: Vec<Stop>,
}

/// The text of `xml` with each such gradient painted in SVG's own elements, if it has any.
pub fn repaint(xml: &Document<'_>) -> Option<String> {
    let text = xml.input_text();
    let mut repainted = String::new();
    let mut copied = 0;
    let objects = xml.descendants().filter(|node| node.has_tag_name("foreignObject"));
    for (number, object) in objects.enumerate() {
        let style = object.first_element_child().and_then(|html| html.attribute("style"));
        // One that comes from an entity is earlier in the text.
        if let Some(gradient) =
            style.and_then(Gradient::parse).filter(|_| object.range().start >= copied)
        {
            repainted += text.get(copied..object.range().start)?;
            repainted += &gradient.painted_over(object, number < MOST_FANS);
            copied = object.range().end;
        }
    }
    (copied > 0).then(|| repainted + &text[copied..])
}

fn turns(angle: &str) -> Option<f64> {
    let degrees = angle.trim().parse::<svgtypes::Angle>().ok().map(|angle| angle.to_degrees());
    degrees.map(|degrees| degrees / 360.0).filter(|turns| turns.is_finite())
}

impl Gradient {
    /// Reads `conic-gradient(from 90deg, rgba(255, 0, 0, 1) 0deg, …)` out of a `style`.
    fn parse(style: &str) -> Option<Self> {
        let (_, rest) = style.split_once("conic-gradient(from")?;
        let (start, list) = rest.split(';').next()?.trim().strip_suffix(')')?.split_once(',')?;
        let stop = |text: &str| {
            let (color, angle) = text.trim_start_matches([',', ' ']).rsplit_once(' ')?;
            let svgtypes::Color { red, green, blue, alpha } = color.parse().ok()?;
            Some(Stop {
                color: DVec4::from([red, green, blue, alpha].map(f64::from)),
                turn: turns(angle)?,
            })
        };
        let stops: Vec<_> = list.split_inclusive("deg").map(stop).collect::<Option<_>>()?;
        (!stops.is_empty()).then_some(Self { start: turns(start)?, stops })
    }

    fn color_at(&self, turn: f64) -> DVec4 {
        let passed = self.stops.partition_point(|stop| stop.turn <= turn);
        match (self.stops[..passed].last(), self.stops.get(passed)) {
            (Some(before), Some(after)) => {
                before.color.lerp(after.color, (turn - before.turn) / (after.turn - before.turn))
            }
            (before, after) => before.or(after).map_or(DVec4::ZERO, |stop| stop.color),
        }
    }

    /// Elements that cover `object` with its mean colour and, if it `has_fan` and is opaque, its wedges.
    fn painted_over(&self, object: Node<'_, '_>, has_fan: bool) -> String {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| {
            object.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0_f64)
        });
        let turn_of = |wedge: u32| f64::from(wedge) / f64::from(WEDGES);
        let colors: Vec<_> =
            (0..WEDGES).map(|wedge| self.color_at(turn_of(wedge) + turn_of(1) / 2.0)).collect();
        let fill = |color: DVec4| {
            format!(
                r#"stroke="none" fill="rgba({:.0},{:.0},{:.0},{})""#,
                color.x,
                color.y,
                color.z,
                color.w / 255.0
            )
        };
        let mean = colors.iter().sum::<DVec4>() / f64::from(WEDGES);
        let mut elements =
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {}/>"#, fill(mean));
        if !has_fan || mean.w.round() < 255.0 {
            return elements;
        }
        let size = DVec2::new(width, height);
        let centre = DVec2::new(x, y) + size / 2.0;
        let rim = |wedge: u32| {
            let (sine, cosine) = (TAU * (self.start + turn_of(wedge))).sin_cos();
            let point = centre + size.length() * DVec2::new(sine, -cosine);
            format!("{} {}", point.x, point.y)
        };
        for (wedge, color) in (0..WEDGES).zip(colors) {
            // Each reaches under the next, so that no seam shows.
            let [first, last] = [wedge, (wedge + 2).min(WEDGES)].map(rim);
            elements += &format!(
                r#"<path d="M{} {}L{first}L{last}Z" {}/>"#,
                centre.x,
                centre.y,
                fill(color)
            );
        }
        elements
    }
}
