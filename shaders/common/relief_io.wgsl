// How a layer feeds the relief passes, and reads what they made.

import package::common::field::Body;
import package::common::globals::{LIT, globals};
import package::common::lighting::Relief;

// The relief grid knows distances this far outside a body; further ones are clamped.
fn relief_reach() -> f32 {
    const CELLS = 3.0;
    return CELLS * max(globals.cell.x, globals.cell.y);
}

struct Cell {
    // Colour times coverage, and the share of the cell that is empty.
    @location(0) matter: vec4f,
    // Distance in from the outline.
    @location(1) depth: vec4f,
}

// What one cell of the relief grid records of the body at its centre.
fn cell_of(body: Body) -> Cell {
    // The squared slope runs from this floor up to 1, so that a flat spot divides by no zero.
    const FLOOR_SQUARED = 0.04;
    const RANGE_SQUARED = 0.96;
    // The outline is blurred this far to each side, as a share of a cell's width plus its height.
    const BLUR = 0.75;
    // In a neck the blended field is far shallower than the distance to the outline, and lit as it
    // is, the neck looks like a web between two balls. Dividing by the slope mends that.
    let slope = min(sqrt(RANGE_SQUARED * dot(body.slope, body.slope) + FLOOR_SQUARED), 1.0);
    let distance = min((body.distance - globals.inflate) / slope, relief_reach());
    let span = BLUR * (globals.cell.x + globals.cell.y);
    let empty = smoothstep(-span, span, distance);
    return Cell(vec4f(body.color * (1.0 - empty), empty), vec4f(-distance));
}

@group(3) @binding(0) var relief_map: texture_2d<f32>;
@group(3) @binding(1) var relief_sampler: sampler;

fn relief_at(uv: vec2f) -> Relief {
    var relief: Relief;
    if LIT {
        let texel = textureSampleLevel(relief_map, relief_sampler, uv, 0.0);
        relief = Relief(texel.xy, texel.z);
    }
    return relief;
}
