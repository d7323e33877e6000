// The light that comes out of the glass along each line of sight: from the wax, from the liquid, and
// from whatever the far wall mirrors or lets through. All of it is read from the light's volume.

import package::common::color::brightest;
import package::common::globals::{FAR, Fragment, globals};
import package::common::tiles::quad_corner;
import package::lamp3d::bottle::{cone_normal, cross_liquid, enter_glass, inner_reflectance, waviness};
import package::lamp3d::camera::{Ray, TAU, UP, along, edge_cover, edge_width, in_region, near_lamp, room, sight_line, stage};
import package::lamp3d::contents::{lamplight_at, light_at, moment, scattered, through_liquid, tint_picture};
import package::lamp3d::gbuffer::WHOLLY_GLASS;
import package::lamp3d::march::{IS_DISTANT, current_grid, dye_at, grid_from_lamp, meet_wax, wax_normal};
import package::lamp3d::noise::{gaussian, hash, value_noise};
import package::rust::{HEIGHT, WALL};

// The share of the light that the insides of the base and the cap send back.
const LINING_ALBEDO = 0.5;

// The room's own light on wax, which is all that shows it while the bulb is off. It comes from a window.
fn room_light_on_wax(normal: vec3f) -> vec3f {
    const TO_WINDOW = vec3f(-0.62, 0.45, 0.64);
    // Its radiance on white wax that faces the window: beside a lit lamp, and with none.
    const RADIANCES = vec2f(0.02, 0.3);
    // Light goes on round a translucent body.
    const WRAP = 0.6;
    let facing = saturate((dot(normal, TO_WINDOW) + WRAP) / (1.0 + WRAP));
    return moment.wax_color * mix(RADIANCES.x, RADIANCES.y, max(max(moment.dusk, room.daylight), 0.5 * moment.set_share)) * facing * facing;
}

// Cast wax of this `color`, with `light` under its skin. Its albedo is solved on the spot, so that the usual
// light shows just that colour.
fn cast_radiance(color: vec3f, light: vec3f, shading: f32, facing: f32) -> vec3f {
    // Its radiance in the usual light. A cheat has it follow only this power of the light, so that it reads from
    // top to bottom.
    const USUAL = 0.95;
    const CONTRAST = 0.3;
    // The light's own hue shows by this share, and by the second at the outline, where it has come a long way.
    const TINTS = vec2f(0.12, 0.6);
    // Light reaches the shaded side through more wax, so the colour is deeper there.
    const DEEPENING = 1.6;
    // The share of the glow round it that its skin mirrors edge on, which is all that gives black wax a shape.
    const SHEEN = 0.22;
    let level = dot(light, vec3f(1.0)) / moment.usual_level;
    let hue = moment.wax_color / max(brightest(moment.wax_color), 1e-3);
    let tint = mix(vec3f(1.0), hue, mix(TINTS.y, TINTS.x, facing) * brightest(hue));
    let tinted = color * tint;
    let deep = mix(tinted, tinted * tinted / max(brightest(tinted), 1e-3), saturate(DEEPENING * (1.1 - shading)));
    let sheen = SHEEN * hue * (1.05 - facing) * (1.05 - facing);
    return (USUAL * deep + sheen) * pow(max(level, 1e-6), CONTRAST) * shading * shading;
}

// What comes from wax that is `distance` along `ray`, and has `dye`. Wax is a glowing diffuser. What leaves it has
// been scattered last just under its surface.
fn wax_radiance(ray: Ray, distance: f32, true_normal: vec3f, dye: vec4f) -> vec3f {
    // The depths along the ray at which the light is read, and the deeper one's share.
    const DEPTHS = vec2f(0.02, 0.11);
    const DEEP_SHARE = 0.45;
    // The light is mostly on its way up, so an underside sends back more than a top.
    const UPWARD_DRIFT = 0.35;
    // Towards its outline there is less wax behind the skin, and so less light. This tells two blobs apart.
    const LIMB_DARKENING = 0.5;
    // Edge on, an underside is thin enough for the light from below to come through, less dyed.
    const RIM_LIGHT = 0.4;
    // Dye and trapped liquid cloud it: clouds to a radian of a blob and to a unit of its travel, and
    // how much they vary the light.
    const CLOUDS = vec2f(1.9, 2.5);
    const CLOUDINESS = 0.2;
    // A cheat: right over the bulb the radiance levels off at this, so that the pool keeps some colour.
    const BRIGHTEST = 14.0;
    // Set wax is crystalline, so it lets through this share of the light and at most this radiance. Its skin is
    // rough: bumps to a unit, and their tilt.
    const SET_SHARE = 0.8;
    const SET_BRIGHTEST = 0.75;
    const BUMPS = 22.0;
    const BUMP_TILT = 0.4;

    let point = along(ray, distance);
    let direction = ray.direction;
    // The clouds are mostly tied to the normal, so that they go with the blob.
    let on_blob = true_normal * CLOUDS.x + point * CLOUDS.y;
    let mottling = value_noise(mix(2.3 * on_blob.zy + on_blob.x, BUMPS * point.xy, step(0.5, moment.set_share)));
    let clouds = value_noise(on_blob.xy) + 0.6 * mottling * abs(2.0 * moment.set_share - 1.0);
    let normal = normalize(true_normal + UP * BUMP_TILT * mottling * saturate(2.0 * moment.set_share - 1.0));

    let shallow = light_at(point + direction * DEPTHS.x).rgb;
    let deep = light_at(point + direction * DEPTHS.y - 0.5 * DEPTHS.x * normal).rgb;
    let facing = saturate(-dot(normal, direction));
    let under_skin = mix(shallow, deep, DEEP_SHARE * facing);
    let radiance = scattered(under_skin, moment.wax_albedo * moment.wax_albedo, moment.tinting);
    let grazing = (1.0 - facing) * (1.0 - facing);
    let through = light_at(point + DEPTHS.x * (normal - UP)).rgb * saturate(-normal.y);
    let rim = scattered(through, moment.wax_albedo * brightest(moment.wax_albedo), moment.tinting);
    let shading = (1.0 - UPWARD_DRIFT * normal.y + CLOUDINESS * clouds) * (1.0 + LIMB_DARKENING * (facing - 0.8));
    let direct = radiance * shading + RIM_LIGHT * grazing * rim;
    let glow = direct / (1.0 + brightest(direct) / BRIGHTEST);
    let dulled = SET_SHARE * shading / (shading + brightest(glow) * SET_SHARE / SET_BRIGHTEST);
    let plain = through_liquid(distance) * (glow * mix(1.0, dulled, moment.set_share) + room_light_on_wax(normal));
    return mix(plain, cast_radiance(dye.rgb, shallow, shading, facing), dye.a);
}

// The light that the film on the far glass scatters at `point`, which gives the liquid most of its colour.
fn wall_radiance(point: vec3f) -> vec3f {
    // The liquid is not evenly clean: wisps to a unit, across and upwards, and how much they vary it.
    const WISPS = vec2f(5.0, 1.6);
    const MURKINESS = 0.16;
    // The room's own light shows the dye at this radiance.
    const BY_ROOM_LIGHT = 0.015;
    let wisps = value_noise(point.xy * WISPS);
    let radiance = scattered(light_at(point).rgb, moment.wall_albedo, 1.0);
    return radiance * (1.0 + MURKINESS * wisps) + BY_ROOM_LIGHT * moment.dusk;
}

// The light that the liquid scatters towards the eye from the first `length` of `ray`, by Gauss's rule of
// two points.
fn liquid_radiance(ray: Ray, length: f32) -> vec3f {
    const SHARES = vec2f(0.2113, 0.7887);
    let distances = SHARES * length;
    let near = through_liquid(distances.x) * light_at(along(ray, distances.x)).rgb;
    let far = through_liquid(distances.y) * light_at(along(ray, distances.y)).rgb;
    return 0.5 * (near + far) * moment.liquid_scattering * length;
}

// How far `ray` goes in the liquid, and the normal of the side there.
struct Chord {
    length: f32,
    normal: vec3f,
}

fn chord_of(ray: Ray) -> Chord {
    const LONGEST = 1.3;
    let crossing = cross_liquid(ray);
    let end = select(moment.top, moment.floor, ray.direction.y < 0.0);
    let to_end = abs(end - ray.origin.y) / max(abs(ray.direction.y), 1e-4);
    let length = clamp(min(crossing.far, to_end), 0.0, LONGEST);
    return Chord(length, cone_normal(along(ray, length), crossing.slope));
}

// The share of the wall at `height` that is bare glass, and not backed by the base or the cap.
fn bare_glass(height: f32) -> f32 {
    const EDGE = 0.03;
    return edge_cover(min(height, HEIGHT - height), EDGE);
}

// The share that the wall mirrors back into the liquid. Its faces are not quite parallel, which smears
// the critical angle over these cosines.
fn rough_reflectance(cosine: f32) -> f32 {
    const SMEARED = vec2f(0.7, 0.86);
    let trapped = 1.0 - smoothstep(SMEARED.x, SMEARED.y, cosine);
    return mix(inner_reflectance(max(cosine, SMEARED.y)), 1.0, trapped * trapped);
}

// The light along a ray that the wall has mirrored back into the liquid.
//
// Near the outline a line of sight meets the far wall at the critical angle. The bottle tapers, so each
// bounce turns it further downwards, and it stays trapped until it reaches the pool: that is the
// glowing rim. The wax on the way is only the light volume's blurred share of it.
fn mirrored_radiance(first: Ray, strength: f32) -> vec3f {
    const MOST_BOUNCES = 6;
    const FAINTEST = 0.02;
    const SAMPLES = 4.0;
    // Of wax, for a unit of length.
    const WAX_EXTINCTION = 11.0;
    // The heights over the floor at which the light that slips past the pool leaves the wall, and its
    // radiance for a unit of its power, straight along the wall.
    const BYPASS_HEIGHT = 0.45;
    const BYPASS_SPREAD = 0.3;
    const BYPASS_RADIANCE = 1.0;

    var ray = first;
    var weight = vec3f(strength);
    var sum = vec3f(0.0);
    for (var bounce = 0; bounce < MOST_BOUNCES && brightest(weight) > FAINTEST; bounce++) {
        let chord = chord_of(ray);
        let stride = chord.length / SAMPLES;
        let fading = through_liquid(stride);
        var light = vec4f(0.0);
        for (var sample = 0.5; sample < SAMPLES; sample += 1.0) {
            light = light_at(along(ray, sample * stride));
            let opacity = 1.0 - exp(-WAX_EXTINCTION * light.a * stride);
            sum += weight * light.rgb * mix(moment.liquid_scattering * stride, moment.wax_albedo, opacity);
            weight *= fading * (1.0 - opacity);
        }
        let end = along(ray, chord.length);
        let downwards = saturate(-ray.direction.y);
        let bypass = gaussian(end.y - moment.floor - BYPASS_HEIGHT, BYPASS_SPREAD) * downwards * downwards;
        let bare = bare_glass(end.y);
        sum += weight * (moment.bypass * BYPASS_RADIANCE * bypass + light.rgb * mix(vec3f(LINING_ALBEDO), moment.wall_albedo, bare));
        weight *= bare * rough_reflectance(abs(dot(ray.direction, chord.normal)));
        ray = Ray(end, reflect(ray.direction, chord.normal));
    }
    return sum;
}

// `mirrored_radiance`, with the first wax that it meets in focus: the slivers of blobs
// along the glass's edges.
fn sharp_mirrored_radiance(ray: Ray, strength: f32) -> vec3f {
    // A fainter image than this is not worth a march, nor is any in a small picture.
    const FAINTEST = 0.1;
    // The image's edge, in cells.
    const SOFTNESS = 0.6;
    let blurred = mirrored_radiance(ray, strength);
    if IS_DISTANT || strength < FAINTEST {
        return blurred;
    }
    let march = grid_from_lamp(ray);
    let meeting = meet_wax(march.ray, 0.0, chord_of(ray).length * march.pace, SOFTNESS, current_grid());
    let distance = meeting.distance / march.pace;
    let wax = strength * light_at(along(ray, distance)).rgb * moment.wax_albedo * through_liquid(distance);
    let cover = smoothstep(0.0, 1.0, 0.5 + 0.5 * meeting.depth / SOFTNESS) * saturate(strength / FAINTEST - 1.0);
    return mix(blurred, wax, cover);
}

// The light along a line of sight that meets no wax. `behind` is the room beyond the glass.
fn clear_radiance(ray: Ray, chord: Chord, behind: vec3f) -> vec3f {
    let end = along(ray, chord.length);
    let normal = normalize(chord.normal + waviness(end));
    let reflectance = rough_reflectance(abs(dot(ray.direction, normal)));
    let bare = bare_glass(end.y);
    let mirrored = sharp_mirrored_radiance(Ray(end, reflect(ray.direction, normal)), reflectance * bare);
    let beyond = mix(light_at(end).rgb * LINING_ALBEDO, behind * (1.0 - reflectance) + wall_radiance(end), bare) + mirrored;
    return liquid_radiance(ray, chord.length) + through_liquid(chord.length) * beyond;
}

// An edge between a bright thing and a dim one must be blended as the film will show them, or it comes
// out jagged. These two go to a scale that saturates like the film, and back.
fn compress(radiance: vec3f) -> vec3f {
    return radiance / (1.0 + radiance);
}

fn expand(compressed: vec3f) -> vec3f {
    return compressed / max(1.0 - compressed, vec3f(1e-3));
}

// The pixel of a corner of the quad round the glass.
fn glass_pixel(vertex: u32) -> vec2f {
    let corner = quad_corner(vertex);
    let sides = mix(stage.glass_sides.xy, stage.glass_sides.zw, corner.y);
    return vec2f(mix(sides.x, sides.y, corner.x), mix(stage.glass_ends.x, stage.glass_ends.y, corner.y));
}

@vertex
fn glass_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    return in_region(glass_pixel(vertex));
}

// From the front to the back, through the rims of up to four bodies.
fn radiance_along(ray: Ray, behind: vec3f) -> vec3f {
    // Wax this deep under its outline hides what is behind it, in the lamp's units.
    const TRANSLUCENT_RIM = 0.003;
    // The march goes this many cells past that, since the rough distances may be off by a little.
    const SPARE_DEPTH = 0.3;
    const HIDDEN = 0.004;

    let chord = chord_of(ray);
    let grid = current_grid();
    let march = grid_from_lamp(ray);
    let half_edge = 0.5 * edge_width() * march.pace;
    let rim = vec2f(-half_edge, half_edge + TRANSLUCENT_RIM * march.pace);
    var shown = vec3f(0.0);
    var uncovered = 1.0;
    var resume = 0.0;
    for (var body = 0; body < 4; body++) {
        let meeting = meet_wax(march.ray, resume, chord.length * march.pace, rim.y + SPARE_DEPTH, grid);
        let cover = smoothstep(0.0, 1.0, (meeting.depth - rim.x) / (rim.y - rim.x));
        resume = meeting.resume;
        if cover > 0.0 {
            let distance = meeting.distance / march.pace;
            let normal = wax_normal(along(march.ray, meeting.distance), meeting.class_mask, grid);
            let wax = wax_radiance(ray, distance, normal, dye_at(along(march.ray, meeting.distance), grid));
            shown += uncovered * cover * compress(liquid_radiance(ray, distance) + wax);
            uncovered *= 1.0 - cover;
        }
        // At the foot of the loop, since a software driver runs all that follows a test once more.
        if uncovered <= HIDDEN || resume >= FAR {
            break;
        }
    }
    if uncovered > HIDDEN {
        shown += uncovered * compress(clear_radiance(ray, chord, behind));
    }
    return expand(shown);
}

// Dust and tiny bubbles on the glass at `point`: the share of the light there that they scatter.
fn flaws(point: vec3f) -> f32 {
    // Cells round the glass and to a unit of height, and the share of them that has one.
    const CELLS = vec2f(48.0, 20.0);
    const FLAWED_SHARE = 0.2;
    const RADII = vec2f(0.0005, 0.0024);
    const STRENGTH = 0.6;
    const OTHER_HASH = 64.0;

    let place = vec2f(fract(atan2(point.x, point.z + 1e-6) / TAU), point.y) * CELLS;
    let cell = floor(place);
    let chance = vec3f(hash(cell), hash(cell + OTHER_HASH), hash(cell + 2.0 * OTHER_HASH));
    let offset = (place - cell - 0.5 - 0.5 * (chance.xy - 0.5)) * vec2f(TAU * length(point.xz), 1.0) / CELLS;
    let largeness = chance.z / FLAWED_SHARE;
    let radius = mix(RADII.x, RADII.y, largeness * largeness * largeness);
    let width = length(vec2f(radius, 0.5 * edge_width()));
    return STRENGTH * gaussian(length(offset), width) * radius * radius / (width * width) * step(largeness, 1.0);
}

// The radiance, without what the outside of the glass mirrors, and the share of the pixel that is glass.
@fragment
fn inside(at: Fragment) -> @location(0) vec4f {
    // The wall itself, seen edge on, glows with this share of the light in it.
    const WALL_GLOW = 0.2;

    let pixel = at.uv * globals.size;
    // A coarse fragment's centre is on the corner of four texels, and must always take the same one.
    let texel = vec2i(pixel - stage.region_corner - 0.25);
    let tint = textureLoad(tint_picture, texel, 0);
    if tint.a <= 0.0 {
        return vec4f(0.0);
    }
    let is_whole = f32(tint.a > WHOLLY_GLASS);
    let behind = is_whole * (lamplight_at(texel, tint.rgb, moment.escaped) + tint.rgb * room.own_light);
    let entry = enter_glass(near_lamp(sight_line(pixel)));
    var radiance = radiance_along(entry.ray, behind);

    let in_glass = light_at(entry.ray.origin).rgb * through_liquid(2.0 * WALL);
    radiance += in_glass * flaws(entry.point) * entry.transmitted;
    let past_wall = edge_cover(entry.margin - 0.5 * WALL, WALL + edge_width());
    radiance = mix(WALL_GLOW * mix(in_glass, radiance, 0.5), radiance * entry.transmitted, past_wall);
    return vec4f(radiance, tint.a);
}
