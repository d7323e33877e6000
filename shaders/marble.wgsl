// The colours deep in large goo, combed into swirls by domain warping. The comb stands still and
// the goo drifts through it, so the swirls flow and a loop stays exact.

import package::common::color::brightest;
import package::common::globals::{Fragment, globals};
import package::relief::{coarser, own, tap};

// The phases of waves along x and y, of about `wavelength` in world units. A whole number of them
// fit the picture, so that it wraps.
fn phase(uv: vec2f, wavelength: f32) -> vec2f {
    const TAU = 6.2831853;
    return TAU * uv * max(round(globals.extent / wavelength), vec2f(1.0));
}

// Shears along each axis in turn, as a comb is drawn through paint. The first stroke moves a point
// by up to `reach` world units, and each later one is finer and weaker.
fn comb(start: vec2f, reach: f32) -> vec2f {
    const STROKES = 3.0;
    const FIRST_WAVELENGTH = 1.15;
    const WAVELENGTH_RATIO = 0.62;
    const PULL_RATIO = 0.55;
    // These keep the strokes' crests from lining up. They are in radians.
    const X_PHASE_STEP = 2.1;
    const Y_PHASE_STEP = 1.3;
    const Y_PHASE = 0.7;
    var uv = start;
    var wavelength = FIRST_WAVELENGTH;
    var pull = reach * globals.inverse_extent;
    for (var stroke = 0.0; stroke < STROKES; stroke += 1.0) {
        uv.x += pull.x * sin(phase(uv, wavelength).y + X_PHASE_STEP * stroke);
        uv.y += pull.y * sin(phase(uv, wavelength).x + Y_PHASE_STEP * stroke + Y_PHASE);
        wavelength *= WAVELENGTH_RATIO;
        pull *= PULL_RATIO;
    }
    return uv;
}

// Veins of deeper and of paler goo, so that one colour alone is marbled too.
fn add_veins(color: vec3f, uv: vec2f) -> vec3f {
    // In world units.
    const WAVELENGTH = 0.5;
    const DEEP_BRIGHTNESS = 0.62;
    const STRENGTH = 0.5;
    let across = phase(uv, WAVELENGTH);
    let vein = sin(across.x + across.y);
    let deep = color * color / (brightest(color) + 1e-4);
    let pale = sqrt(color * brightest(color));
    return mix(color, select(DEEP_BRIGHTNESS * deep, pale, vein > 0.0), STRENGTH * vein * vein);
}

// The swirled colour, premultiplied by how much of it shows. Here `own` is the cells' matter, and
// `coarser` the rounded depth.
@fragment
fn marble(at: Fragment) -> @location(0) vec4f {
    // The depths between which marbling sets in, and the comb's full reach, in world units.
    const SHALLOW = 0.09;
    const DEEP = 0.24;
    const REACH = 0.15;
    // Dividing by less coverage than this would make noise of the colour.
    const LEAST_COVERAGE = 0.05;
    let depth = textureLoad(coarser, vec2i(at.position.xy), 0).x;
    let strength = smoothstep(SHALLOW, DEEP, depth);
    if strength <= 0.0 {
        return vec4f(0.0);
    }
    let source = comb(at.uv, REACH * strength);
    let matter = tap(own, source);
    let covered = 1.0 - matter.a;
    let color = matter.rgb / max(covered, LEAST_COVERAGE);
    return vec4f(add_veins(color, source), 1.0) * strength * covered * globals.marbling;
}
