// The colours deep in large goo, combed into swirls. The comb stands still and the goo drifts through
// it, so the swirls flow and a loop stays exact. It follows relief.wgsl, whose inputs it shares.

// Waves of about `length` in the world, of which a whole number fit the picture, so that it wraps.
fn phase(uv: vec2f, length: f32) -> vec2f {
    return 6.2831853 * uv * max(round(globals.extent / length), vec2f(1.0));
}

// Shears along each axis in turn, as a comb is drawn through paint.
fn comb(start: vec2f, reach: f32) -> vec2f {
    var uv = start;
    var length = 1.15;
    var pull = reach * globals.inverse_extent;
    for (var stroke = 0.0; stroke < 3.0; stroke += 1.0) {
        uv.x += pull.x * sin(phase(uv, length).y + 2.1 * stroke);
        uv.y += pull.y * sin(phase(uv, length).x + 1.3 * stroke + 0.7);
        length *= 0.62;
        pull *= 0.55;
    }
    return uv;
}

// The swirled colour, and how much of it shows. `own` is the matter, and `coarser` the rounded depth.
@fragment
fn marble(at: Fragment) -> @location(0) vec4f {
    let depth = textureLoad(coarser, vec2i(at.position.xy), 0).x;
    let deep = smoothstep(0.09, 0.24, depth);
    if deep <= 0.0 {
        return vec4f(0.0);
    }
    let source = comb(at.uv, 0.15 * deep);
    let matter = tap(own, source);
    // Veins of deeper and of paler goo, so that one colour alone is marbled too.
    let across = phase(source, 0.5);
    let vein = sin(across.x + across.y);
    let color = matter.rgb / max(1.0 - matter.a, 0.05);
    let richer = color * color / (brightest(color) + 1e-4);
    let veined = mix(color, select(0.62 * richer, sqrt(color * brightest(color)), vein > 0.0), 0.5 * vein * vein);
    return vec4f(veined, 1.0) * deep * (1.0 - matter.a) * globals.marbling;
}
