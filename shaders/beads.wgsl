// Small balls that blend with nothing: eyes and spray.

import package::common::domes::{Dome, dome_corner, shade_dome};
import package::common::lighting::Relief;
import package::rust::MAX_BEADS;

struct Bead {
    centre: vec2f,
    radius: f32,
    // Its height as a multiple of its width.
    squash: f32,
    color: vec4f,
}

@group(1) @binding(0) var<uniform> beads: array<Bead, MAX_BEADS>;

@vertex
fn bead_corner(@builtin(vertex_index) vertex: u32) -> Dome {
    let bead = beads[vertex / 6u];
    let radii = bead.radius * vec2f(1.0, bead.squash) + 1e-6;
    return dome_corner(vertex % 6u, bead.centre, radii, 1.0, bead.color.rgb);
}

@fragment
fn bead_pixel(at: Dome) -> @location(0) vec4f {
    // A disc's rounded depth is (R^2 - r^2) / 2R, and its lean is the offset in radii.
    let depth = 0.5 * at.radius * (1.0 - dot(at.offset, at.offset));
    return shade_dome(at, length(at.offset) - 1.0, Relief(at.offset, depth));
}
