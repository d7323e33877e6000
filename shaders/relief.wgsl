// From a layer's coverage to its relief and its glow, through one pyramid of blurs.
//
// Sum the emptiness around a point, weighted by 1 / r^4. Beside a straight edge at distance d
// that comes to 1 / d^2, so the inverse square root of the sum is a distance: one that has no
// creases, and knows nothing of the circles inside the outline. Blurs of doubling width, each
// weighted by 1 / width^2, add up to that kernel. docs/lighting.md has the rest.
//
// The passes run in this order: `shrink` down the pyramid, `accumulate` back up it, `round_depth`,
// and `lean`. `spill` takes the glow from the same sum.

import package::common::color::brightest;
import package::common::globals::{Fragment, globals};
import package::rust::LEVELS;

// What the pass works on, and for those that go up the pyramid, the sum of the levels above it.
@group(1) @binding(0) var own: texture_2d<f32>;
@group(1) @binding(1) var coarser: texture_2d<f32>;
@group(1) @binding(2) var plain_depth: texture_2d<f32>;
// Repeats for a layer that wraps, so that light and glow have no seam.
@group(1) @binding(3) var edges: sampler;

// Keeps the sum, which is in cells^-2, clear of a half float's smallest numbers.
const SUM_SCALE = 1024.0;
// This and the constants in `round_depth` are a least-squares fit that brings the slope of the
// rounded depth beside a straight edge to within 3% of 1.
const OCTAVE = 2.1;
const LAST_OCTAVE = 2.69;

fn tap(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(source, edges, uv, 0.0);
}

fn texel_of(source: texture_2d<f32>) -> vec2f {
    return 1.0 / vec2f(textureDimensions(source));
}

// The binomial filter 1 2 1 both ways, as four bilinear taps.
fn soften(source: texture_2d<f32>, uv: vec2f) -> vec4f {
    let a = 0.5 * texel_of(source);
    let b = vec2f(a.x, -a.y);
    let diagonal = tap(source, uv + a) + tap(source, uv - a);
    return 0.25 * (diagonal + tap(source, uv + b) + tap(source, uv - b));
}

// Shrinking and enlarging use the binomial filter 1 5 10 10 5 1. A narrower one leaves a trace of
// where the coarse grid lies, and highlights then wobble as a body crosses it. A bilinear tap takes
// two weights at once: the middle pair, or an outer pair this many texels away.
const MIDDLE_WEIGHT = 20.0 / 32.0;
const OUTER_WEIGHT = 6.0 / 32.0;
const OUTER_OFFSET = 5.0 / 3.0;

fn shrink_row(uv: vec2f, step: f32) -> vec4f {
    let beside = tap(own, uv - vec2f(step, 0.0)) + tap(own, uv + vec2f(step, 0.0));
    return MIDDLE_WEIGHT * tap(own, uv) + OUTER_WEIGHT * beside;
}

// Downsamples `own` to half its resolution.
@fragment
fn shrink(at: Fragment) -> @location(0) vec4f {
    let step = texel_of(own) * OUTER_OFFSET;
    let down = vec2f(0.0, step.y);
    let beside = shrink_row(at.uv - down, step.x) + shrink_row(at.uv + down, step.x);
    return MIDDLE_WEIGHT * shrink_row(at.uv, step.x) + OUTER_WEIGHT * beside;
}

// Upsamples `coarser` at the centre of a texel of twice its resolution.
fn enlarge(at: Fragment) -> vec4f {
    // The weights 1 10 5 make two bilinear taps a side, of 6 and 10 sixteenths.
    const HEAVIER = 10.0 / 16.0;
    let texel = texel_of(coarser);
    let towards = (fract(floor(at.position.xy) * 0.5) * 4.0 - 1.0) * texel;
    let a = at.uv - towards * (0.25 + 1.0 / 6.0);
    let b = at.uv + towards * 0.25;
    let row_a = mix(tap(coarser, a), tap(coarser, vec2f(b.x, a.y)), HEAVIER);
    let row_b = mix(tap(coarser, vec2f(a.x, b.y)), tap(coarser, b), HEAVIER);
    return mix(row_a, row_b, HEAVIER);
}

// Adds one level of the pyramid to the sum of the coarser ones.
@fragment
fn accumulate(at: Fragment) -> @location(0) vec4f {
    // Each level's weight in the glow falls a little as its blur widens.
    const GLOW = 0.3;
    const GLOW_LOSS_PER_LEVEL = 0.02;
    const MISSING_LEVEL_GLOW = 0.28;
    // The width of this level's texel, in cells.
    let cells = globals.extent.y / globals.cell.y * texel_of(own).y;
    let level = round(log2(cells)) + globals.coarseness;
    let is_last = u32(level) == LEVELS;
    let emptiness = SUM_SCALE * select(OCTAVE, LAST_OCTAVE, is_last) / (cells * cells);
    // On a coarse grid the finest level glows for the missing one too.
    let is_finest = cells < 3.0;
    let missing = select(0.0, MISSING_LEVEL_GLOW * globals.coarseness, is_finest);
    let glow = GLOW - GLOW_LOSS_PER_LEVEL * level + missing;
    let weights = vec4f(vec3f(glow), emptiness);
    return soften(own, at.uv) * weights + select(enlarge(at), vec4f(0.0), is_last);
}

// The rounded depth, 1 / sqrt(sum), with terms for the blurs that the pyramid lacks.
@fragment
fn round_depth(at: Fragment) -> @location(0) vec4f {
    // This stands for all blurs wider than the pyramid's, in cells^-2, and flattens very large
    // bodies. A coarse grid's cells are twice as wide, so there it is four times as much.
    const WIDE_BLURS = 0.00057;
    // Narrower blurs are worked out from the field itself, as for a straight edge: a Gaussian of
    // the depth, with this falloff in cells^-2.
    const NARROW_FALLOFF = 0.29;
    // Deep in a body, where the sum is less than this, that term is cut short. Otherwise a spot
    // where the field is shallow leaves a dimple.
    const DEEP_SUM = 0.04;
    let cell = sqrt(globals.cell.x * globals.cell.y);
    let depth = textureLoad(plain_depth, vec2i(at.position.xy), 0).x / cell;
    let sum = enlarge(at).a / SUM_SCALE + WIDE_BLURS * (1.0 + 3.0 * globals.coarseness);
    let inside = max(depth, 0.0);
    let narrow = exp(-NARROW_FALLOFF * inside * inside * max(1.0, DEEP_SUM / sum));
    return vec4f(cell * depth * inverseSqrt(narrow + inside * inside * sum));
}

// The lean is minus the rounded depth's gradient. Measuring it over a span that grows with depth
// evens out the ripple from one octave to the next, and is exact for a disc at any span.
@fragment
fn lean(at: Fragment) -> @location(0) vec4f {
    const SPAN_PER_DEPTH = 0.33;
    let depth = textureLoad(own, vec2i(at.position.xy), 0).x;
    let span = 0.5 * globals.cell + SPAN_PER_DEPTH * max(depth, 0.0);
    let step = span * globals.inverse_extent;
    let top_left = tap(own, at.uv - step).x;
    let bottom_right = tap(own, at.uv + step).x;
    let top_right = tap(own, at.uv + vec2f(step.x, -step.y)).x;
    let bottom_left = tap(own, at.uv + vec2f(-step.x, step.y)).x;
    let falling = top_left - bottom_right;
    let rising = bottom_left - top_right;
    let outwards = vec2f(falling + rising, rising - falling) / (4.0 * span);
    return vec4f(outwards, depth, 0.0);
}

// This layer's share of the glow.
@fragment
fn spill(at: Fragment) -> @location(0) vec4f {
    // The colour is deepened, as light is by its way through the body; a true yellow glow on
    // violet is mud.
    const DEEPENING = 0.75;
    const BRIGHTNESS = 0.36;
    let light = textureLoad(own, vec2i(at.position.xy), 0).rgb;
    let deep = light * ((1.0 - DEEPENING) + DEEPENING * light / (brightest(light) + 1e-5));
    return vec4f(deep * (BRIGHTNESS * globals.glow), 0.0);
}
