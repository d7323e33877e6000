// The bottle, and how it bends a line of sight. src/sim/layers/lamp3d/bottle.rs has its shape.

// The cone that touches the inside of the glass at `height`: its radius at y = 0, and its slope.
fn tangent_cone(height: f32) -> vec2f {
    let foot = FOOT_RADIUS + FOOT_SLOPE * height;
    let taper = TAPER_RADIUS + TAPER_SLOPE * height;
    let share = saturate(0.5 + 0.5 * (foot - taper) / BELLY_ROUNDING);
    let radius = mix(foot, taper, share) - BELLY_ROUNDING * share * (1.0 - share);
    let slope = mix(f32(FOOT_SLOPE), f32(TAPER_SLOPE), share);
    return vec2f(radius - slope * height, slope);
}

struct Wall {
    crossing: Crossing,
    slope: f32,
}

// Crosses the surface that is `outside` the inside of the glass, by the cone that touches it at
// `height`: a guess at where the crossing is.
fn cross_wall(ray: Ray, height: f32, outside: f32) -> Wall {
    let cone = tangent_cone(height);
    return Wall(cross_cone(ray, cone.x + outside, cone.y), cone.y);
}

// A line of sight's way through the glass.
struct Passage {
    // How far inside the outline of the glass it is.
    margin: f32,
    // Where it meets the outside.
    point: vec3f,
    normal: vec3f,
    // From where it enters the liquid, and how far it goes in that.
    ray: Ray,
    chord: f32,
    exit_normal: vec3f,
    // The share of the light from within that comes out.
    transmitted: f32,
}

// Schlick's approximation.
fn reflectance(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    return 0.04 + 0.96 * grazing * grazing * grazing * grazing * grazing;
}

fn enter_glass(sight: Ray) -> Passage {
    let outline = cross_wall(sight, along(sight, -sight.origin.z / sight.direction.z).y, WALL);
    let outer = cross_wall(sight, along(sight, outline.crossing.near).y, WALL);
    let point = along(sight, outer.crossing.near);
    let normal = cone_normal(point, outer.slope);

    // The wall is thin, so its two faces count as parallel.
    let in_glass = refract(sight.direction, normal, 1.0 / GLASS_INDEX);
    let inner = point + in_glass * (WALL / max(-dot(in_glass, normal), 0.3));
    let bent = refract(in_glass, cone_normal(inner, outer.slope), GLASS_INDEX / LIQUID_INDEX);
    let ray = Ray(inner, bent);

    let guess = cross_wall(ray, inner.y, 0.0).crossing.far;
    let back = cross_wall(ray, along(ray, guess).y, 0.0);
    let to_end = (select(f32(HEIGHT), 0.0, bent.y < 0.0) - inner.y) / select(max(bent.y, 1e-4), min(bent.y, -1e-4), bent.y < 0.0);
    let chord = clamp(min(back.crossing.far, to_end), 0.0, 1.0);
    let transmitted = 1.0 - reflectance(-dot(sight.direction, normal));
    return Passage(outline.crossing.margin, point, normal, ray, chord, cone_normal(along(ray, chord), back.slope), transmitted);
}

// The share of each colour that comes through `distance` of the liquid.
fn through_liquid(distance: f32) -> vec3f {
    let hue = stage.liquid / max(brightest(stage.liquid), 0.02);
    return exp2((hue - 1.1) * (1.3 * distance));
}
