// How a layer feeds the relief passes, and reads what they made.

// The relief grid knows distances this far outside a body; further ones are clamped.
fn relief_reach() -> f32 {
    return 3.0 * max(globals.cell.x, globals.cell.y);
}

struct Cell {
    // Colour times coverage, and the share of the cell that is empty.
    @location(0) matter: vec4f,
    // Distance in from the outline.
    @location(1) depth: vec4f,
}

fn cell_of(body: Body) -> Cell {
    // In a neck the blended field is far shallower than the distance to the outline, and lit as it
    // is, the neck looks like a web between two balls. Dividing by the slope mends that.
    let slope = min(sqrt(0.96 * dot(body.slope, body.slope) + 0.04), 1.0);
    let distance = min((body.distance - globals.inflate) / slope, relief_reach());
    let span = 0.75 * (globals.cell.x + globals.cell.y);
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
