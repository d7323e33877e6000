//! A shape's edge as line segments, with a tree for finding the nearest.

use glam::Vec2;

/// Red, green and blue, as bits.
pub type Channels = u8;
/// All three channels.
pub const WHITE: Channels = 0b111;
/// Yellow, magenta and cyan. Any two of them share exactly one channel.
const TWO_CHANNELS: [Channels; 3] = [0b011, 0b101, 0b110];
/// The cosine of the gentlest turn that is a corner, 25 degrees: curves are flattened finer.
const CORNER_COSINE: f32 = 0.906;
/// The most segments in a leaf of the tree.
const LEAF_SEGMENTS: usize = 6;
/// The index of the tree's root.
const ROOT: usize = 1;

/// A piece of the edge, with the inside on its left.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ends: [Vec2; 2],
    pub channels: Channels,
    /// The direction and the channels of the segment before it and of the one after.
    neighbours: [(Vec2, Channels); 2],
}

impl Segment {
    /// A segment that is in every channel and knows no neighbours.
    pub fn alone(from: Vec2, to: Vec2) -> Self {
        Self { ends: [from, to], channels: WHITE, neighbours: [(Vec2::ZERO, WHITE); 2] }
    }

    /// Where `point` projects onto its line: 0 at its start and 1 at its end.
    fn share_along(&self, point: Vec2) -> f32 {
        let [from, to] = self.ends;
        (point - from).dot(to - from) / (from.distance_squared(to) + 1e-20)
    }

    /// The squared distance from `point`.
    pub fn distance_squared(&self, point: Vec2) -> f32 {
        point.distance_squared(
            self.ends[0].lerp(self.ends[1], self.share_along(point).clamp(0.0, 1.0)),
        )
    }

    /// The distance into the shape, as `channel` sees it. Where the channel's edge ends, at a
    /// corner, it is measured to the edge's straight continuation: that keeps the corner sharp.
    /// Chlumský calls this the pseudo-distance.
    pub fn depth(&self, point: Vec2, channel: Channels) -> f32 {
        let along = self.share_along(point);
        let direction = (self.ends[1] - self.ends[0]).normalize_or_zero();
        let end = usize::from(along > 0.5);
        let offset = point - self.ends[end];
        let (next_direction, next_channels) = self.neighbours[end];
        if (0.0..=1.0).contains(&along) || next_channels & channel == 0 {
            return direction.perp_dot(offset);
        }
        offset.length().copysign((direction + next_direction).perp_dot(offset))
    }
}

/// The segments of a closed contour, coloured so that the two sides of every corner share just one
/// channel (Chlumský 2015, "Shape Decomposition for Multi-channel Distance Fields").
pub fn colour_contour(points: &[Vec2]) -> Vec<Segment> {
    let count = points.len();
    let direction =
        |index: usize| (points[(index + 1) % count] - points[index % count]).normalize_or_zero();
    let is_corner =
        |index: &usize| direction(index + count - 1).dot(direction(*index)) < CORNER_COSINE;
    let corners: Vec<usize> = (0..count).filter(is_corner).collect();
    let mut channels = vec![WHITE; count];
    for (run, &start) in corners.iter().enumerate() {
        let end = corners.get(run + 1).copied().unwrap_or(corners[0] + count);
        for index in start..end {
            channels[index % count] = match corners.len() {
                // A teardrop's one edge meets itself, so it changes colour on the way round.
                1 => [TWO_CHANNELS[0], WHITE, TWO_CHANNELS[1]][3 * (index - start) / count],
                // With an odd number of edges, the last would otherwise match the first.
                runs if run == runs - 1 && runs % 2 == 1 => TWO_CHANNELS[2],
                _ => TWO_CHANNELS[run % 2],
            };
        }
    }
    let segment = |index: usize| Segment {
        ends: [points[index], points[(index + 1) % count]],
        channels: channels[index],
        neighbours: [index + count - 1, index + 1]
            .map(|other| (direction(other), channels[other % count])),
    };
    (0..count).map(segment).collect()
}

/// The box round some segments, and every channel that any of them is in.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    low: Vec2,
    high: Vec2,
    channels: Channels,
}

impl Bounds {
    fn of(segments: &[Segment]) -> Self {
        let empty = Self { low: Vec2::MAX, high: Vec2::MIN, channels: 0 };
        segments.iter().fold(empty, |all, Segment { ends: [a, b], channels, .. }| Self {
            low: all.low.min(*a).min(*b),
            high: all.high.max(*a).max(*b),
            channels: all.channels | channels,
        })
    }

    fn distance_squared(&self, point: Vec2) -> f32 {
        (self.low - point).max(point - self.high).max(Vec2::ZERO).length_squared()
    }
}

/// Closed contours that do not overlap, centred and scaled so that their longer side spans 1.
#[derive(Clone, Debug)]
pub struct Outline {
    pub segments: Vec<Segment>,
    /// What was subtracted from the given coordinates, and what they were then divided by.
    pub placement: (Vec2, f32),
    /// A binary tree of boxes in an array: node n has the children 2n and 2n + 1, each over half
    /// of its segments.
    tree: Vec<Bounds>,
}

impl Outline {
    /// `None` if the segments enclose nothing.
    pub fn new(mut segments: Vec<Segment>) -> Option<Self> {
        let Bounds { low, high, .. } = Bounds::of(&segments);
        let centre = (low + high) / 2.0;
        let side = (high - low).max_element();
        if segments.is_empty() || !side.is_normal() {
            return None;
        }
        for segment in &mut segments {
            segment.ends = segment.ends.map(|end| (end - centre) / side);
        }
        let mut tree =
            vec![Bounds::default(); 2 * segments.len().div_ceil(LEAF_SEGMENTS).next_power_of_two()];
        Self::split(&mut segments, &mut tree, ROOT);
        Some(Self { segments, placement: (centre, side), tree })
    }

    /// Its width and height.
    pub fn extent(&self) -> Vec2 {
        self.tree[ROOT].high - self.tree[ROOT].low
    }

    /// The length of all its edges.
    pub fn length(&self) -> f32 {
        self.segments.iter().map(|segment| segment.ends[0].distance(segment.ends[1])).sum()
    }

    /// Builds the tree from `node` down, halving at the median along each box's longer axis.
    fn split(segments: &mut [Segment], tree: &mut [Bounds], node: usize) {
        tree[node] = Bounds::of(segments);
        if segments.len() > LEAF_SEGMENTS {
            let axis = (tree[node].high - tree[node].low).max_position();
            let half = segments.len() / 2;
            let place = |segment: &Segment| segment.ends[0][axis] + segment.ends[1][axis];
            segments.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            let (left, right) = segments.split_at_mut(half);
            Self::split(left, tree, 2 * node);
            Self::split(right, tree, 2 * node + 1);
        }
    }

    /// The nearest segment in any of `channels`, if it is nearer than the square root of `limit`,
    /// and its squared distance.
    pub fn nearest(&self, point: Vec2, channels: Channels, limit: f32) -> (Option<&Segment>, f32) {
        let mut best = (None, limit);
        self.search(&self.segments, ROOT, point, channels, &mut best);
        best
    }

    /// Improves `best` from the `segments` under `node`.
    fn search<'a>(
        &self,
        segments: &'a [Segment],
        node: usize,
        point: Vec2,
        channels: Channels,
        best: &mut (Option<&'a Segment>, f32),
    ) {
        if segments.len() <= LEAF_SEGMENTS {
            for segment in segments.iter().filter(|segment| segment.channels & channels != 0) {
                let distance = segment.distance_squared(point);
                if distance < best.1 {
                    *best = (Some(segment), distance);
                }
            }
            return;
        }
        let (left, right) = segments.split_at(segments.len() / 2);
        let child = |half, node: usize| (self.tree[node].distance_squared(point), half, node);
        let left = child(left, 2 * node);
        let right = child(right, 2 * node + 1);
        // The nearer box goes first, since what is found there often rules out the other.
        let nearer_first = if left.0 <= right.0 { [left, right] } else { [right, left] };
        for (distance, half, node) in nearer_first {
            if distance < best.1 && self.tree[node].channels & channels != 0 {
                self.search(half, node, point, channels, best);
            }
        }
    }

    /// Where the edge crosses the line at `y`, from left to right.
    pub fn crossings(&self, y: f32) -> Vec<f32> {
        let ends = self
            .segments
            .iter()
            .map(|segment| segment.ends)
            .filter(|[a, b]| (a.y > y) != (b.y > y));
        let mut places: Vec<f32> =
            ends.map(|[a, b]| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)).collect();
        places.sort_by(f32::total_cmp);
        places
    }
}
