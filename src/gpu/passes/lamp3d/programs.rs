//! The 3D lamp's shaders, as programs.

use crate::{
    gpu::program::{ADD, Binding, Depth, Group, Module, OVER, Program, SAMPLED, module},
    sim::layers::lamp3d::{
        BAND, BANDS, CROSSTALK, DISTANCE_BIAS, FLOOR, SPECKS, TABLE,
        bottle::{GLASS_INDEX, HEIGHT, LIQUID_INDEX, WALL},
    },
};

/// Flakes to a row of their table, which has two texels for each.
pub const FLAKES_A_ROW: usize = 64;

/// All of them.
static MODULE: Module = module!(
    "lamp3d";
    const HEIGHT, WALL, GLASS_INDEX, LIQUID_INDEX, TABLE, FLOOR, BAND, DISTANCE_BIAS, BANDS, SPECKS,
        CROSSTALK, FLAKES_A_ROW;
    struct super::uniforms::Stage, super::uniforms::Moment, super::room_uniform::RoomUniform
);

/// One lamp's stage and moment, its volumes of light and distances, its room, and its volume of dye.
pub const LAMP: Group = &[
    Binding::Uniform,
    Binding::Uniform,
    Binding::Volume,
    Binding::Volume,
    Binding::Volume,
    Binding::Uniform,
    Binding::Volume,
];
/// A room's two pictures, and their sampler.
pub const PLATES: Group = &[Binding::Texture, Binding::Texture, Binding::Sampler];
/// The lamps' G-buffer.
pub const GBUFFER: Group = &[Binding::Texture; 3];
/// The specks' places.
pub const SPECK_PLACES: Group = &[Binding::Uniform];
/// The table of flakes.
pub const GLITTER: Group = &[Binding::FloatTable];
/// The bloom with its sampler, and the glass's radiance.
pub const LENS: Group = &[Binding::Texture, Binding::Sampler, Binding::Texture];

const fn quad(vertex: &'static str, fragment: &'static str, groups: &'static [Group]) -> Program {
    Program { vertex, ..Program::fullscreen(&MODULE, fragment, groups) }
}

/// What each pixel sees of a lamp's metal and the outside of its glass.
pub static LAMP_GBUFFER: Program = quad("lamp_corner", "lamp_gbuffer", &[LAMP, PLATES]);

/// The light that comes out of the glass.
pub static INSIDE: Program =
    Program { depth: Depth::Avoids, ..quad("glass_corner", "inside", &[LAMP, GBUFFER]) };
/// The light that comes out of a flat tank, which fills the picture.
pub static TANK: Program = Program { fragment: "tank", ..INSIDE };
/// Finds the edges in a coarse picture of either.
pub static MARK_EDGES: Program = Program::fullscreen(&MODULE, "mark_edges", &[&[], &[], SAMPLED]);
/// Stretches the rest of it to full size.
pub static STRETCH: Program =
    Program { depth: Depth::Takes, ..quad("stretch_corner", "stretch", &[LAMP, &[], SAMPLED]) };
/// The specks, added to the glass's light.
pub static SPECK: Program =
    Program { blend: ADD, ..quad("speck_corner", "speck", &[LAMP, &[], SPECK_PLACES]) };
/// The flakes, likewise.
pub static FLAKE: Program =
    Program { vertex: "flake_corner", groups: &[LAMP, &[], GLITTER], ..SPECK };

/// The bloom's first pass, and its others.
pub static SHRINK: Program = quad("shrink_corner", "shrink", &[LAMP, &[], SAMPLED]);
pub static BLUR: Program = Program::fullscreen(&MODULE, "blur", &[&[], &[], SAMPLED]);

/// The finished room at a size of its own, and then at the picture's.
pub static LIGHT_ROOM: Program = quad("room_sensor_corner", "light_room", &[LAMP, PLATES, LENS]);
pub static SHOW_ROOM: Program = Program { fragment: "show_room", ..BLUR };
/// The sparks that flakes throw on its wall.
pub static SPARK: Program =
    Program { blend: ADD, ..quad("spark_corner", "spark", &[LAMP, PLATES, GLITTER]) };
/// In place of a room: the bloom on black, and over what is behind.
pub static GLOW: Program = Program::fullscreen(&MODULE, "glow", &[&[], &[], LENS]);
pub static GLOW_OVER: Program = Program { blend: OVER, ..GLOW };
/// A finished lamp's metal and its glass, over any of those.
pub static SHOW_METAL: Program =
    Program { blend: OVER, ..quad("metal_sensor_corner", "show_metal", &[LAMP, GBUFFER, LENS]) };
pub static SHOW_GLASS: Program =
    Program { vertex: "glass_sensor_corner", fragment: "show_glass", ..SHOW_METAL };
/// A finished flat tank.
pub static SHOW_TANK: Program = Program { fragment: "show_tank", ..GLOW };
