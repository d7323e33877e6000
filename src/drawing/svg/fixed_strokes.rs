//! What a transform does to a stroke that must not scale, and so what will undo it.

use super::expansion::MAX_EXPANDED_BYTES;
use std::collections::HashMap;
use usvg::{
    Node, Transform,
    tiny_skia_path::{Path, PathSegment, Point},
};

/// Two axes count as scaled alike, and as square to each other, to within this share.
const EVENNESS: f32 = 1e-3;
/// Outlines are fine enough to be shown at this multiple of the page's size.
const DETAIL: f32 = 16.0;

/// How the space of a stroke's element lies on the page.
pub enum FixedStroke {
    /// Alike in all directions, by this factor, which thinner lengths undo.
    Enlarged(f64),
    /// More one way than another, so that no width is right. This path data is the outline to fill.
    Stretched(String),
}

/// The strokes of a drawing, by their numbers.
pub type FixedStrokes = HashMap<u32, FixedStroke>;

/// The strokes of `tree`, each of which has its number for its colour. An id would not outlast a `<use>`.
pub fn measure(tree: &usvg::Tree) -> Result<FixedStrokes, String> {
    let mut survey = Survey::default();
    survey.group(tree.root(), Transform::identity())?;
    Ok(survey.strokes)
}

#[derive(Default)]
struct Survey {
    strokes: FixedStrokes,
    /// The length of all the outlines so far.
    bytes: u64,
}

impl Survey {
    fn group(&mut self, group: &usvg::Group, parent: Transform) -> Result<(), String> {
        let transform = parent.pre_concat(group.transform());
        if let Some(mask) = group.mask() {
            self.group(mask.root(), transform)?;
        }
        group.children().iter().try_for_each(|child| match child {
            Node::Group(inner) => self.group(inner, transform),
            Node::Text(text) => self.group(text.flattened(), transform),
            Node::Path(path) => self.path(path, transform),
            Node::Image(_) => Ok(()),
        })
    }

    fn path(&mut self, path: &usvg::Path, transform: Transform) -> Result<(), String> {
        let Some(usvg::Paint::Color(color)) = path.stroke().map(usvg::Stroke::paint) else {
            return Ok(());
        };
        let number = u32::from_be_bytes([0, color.red, color.green, color.blue]);
        let across = glam::vec2(transform.sx, transform.ky);
        let down = glam::vec2(transform.kx, transform.sy);
        if across.perp().distance(down).min(across.perp().distance(-down))
            <= EVENNESS * down.length()
        {
            self.strokes.insert(number, FixedStroke::Enlarged(down.length().into()));
            return Ok(());
        }
        let data = outline(path, transform).map_or(String::new(), |outline| path_data(&outline));
        self.bytes += data.len() as u64;
        if self.bytes > MAX_EXPANDED_BYTES {
            return Err("its strokes are too intricate; convert them to paths".to_owned());
        }
        // Text is several paths.
        let stroke = self.strokes.entry(number);
        if let FixedStroke::Stretched(all) = stroke.or_insert(FixedStroke::Stretched(String::new()))
        {
            *all += &data;
        }
        Ok(())
    }
}

/// The outline of the stroke of `path`, as it is drawn on the page, but in the path's own space.
fn outline(path: &usvg::Path, page_from_own: Transform) -> Option<Path> {
    let style = path.stroke()?.to_tiny_skia();
    let mut line = path.data().clone().transform(page_from_own)?;
    if let Some(dash) = &style.dash {
        line = line.dash(dash, DETAIL)?;
    }
    line.stroke(&style, DETAIL)?.transform(page_from_own.invert()?)
}

fn path_data(path: &Path) -> String {
    let at = |point: Point| format!("{} {} ", point.x, point.y);
    let command = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(by, to) => format!("Q{}{}", at(by), at(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{}{}{}", at(first), at(second), at(to))
        }
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(command).collect()
}
