//! What the 3D lamps' shaders are told of each lamp, in two uniforms: one that changes with the
//! camera, and one that changes with each frame.

use super::bounds::{Bounds, column, glass_quad};
use crate::{
    gpu::layer_pass::View,
    shader_struct::shader_struct,
    sim::layers::lamp3d::{
        BANDS, Lamp3dFrame, LampFrame, Metal,
        bottle::{Round, Side},
    },
};
use glam::{Mat4, Vec2, Vec3, Vec4};

shader_struct! {
    /// See `shaders/lamp3d/camera.wgsl`.
    struct Stage {
        eye: Vec3,
        _after_eye: f32,
        forward: Vec3,
        scale: f32,
        right: Vec3,
        metal_roughness: f32,
        up: Vec3,
        rounding: f32,
        metal_reflectance: Vec3,
        is_painted: u32,
        cones: Vec4,
        stand: Vec4,
        left_stand: Vec4,
        right_stand: Vec4,
        column: Vec4,
        glass_sides: Vec4,
        glass_ends: Vec2,
        half_depth: f32,
        foot_radius: f32,
        bounds: Vec4,
        base_bounds: Vec4,
        cap_bounds: Vec4,
        region_corner: Vec2,
        region_per_pixel: Vec2,
        waist: Vec2,
        cap_top: Vec2,
        has_vents: u32,
        has_fins: u32,
        crop: Vec2,
    }
}

shader_struct! {
    /// See `shaders/lamp3d/contents.wgsl`.
    struct Moment {
        escaped: Mat4,
        wax_albedo: Vec3,
        between: f32,
        liquid_scattering: Vec3,
        floor: f32,
        liquid_extinction: Vec3,
        top: f32,
        bypass: Vec3,
        quiver: f32,
        cells_per_unit: Vec3,
        set_share: f32,
        light_per_unit: Vec3,
        dusk: f32,
        wall_albedo: Vec3,
        _after_wall: f32,
        wax_color: Vec3,
        tinting: f32,
        usual_light: Vec3,
        usual_level: f32,
    }
}

/// A metal as light meets it.
struct Finish {
    /// Head on, in red, green and blue.
    reflectance: Vec3,
    /// From 0 for a mirror to 1 for coarsely spun.
    roughness: f32,
}

impl Finish {
    fn of(lamp: &LampFrame) -> Self {
        match lamp.metal {
            Metal::Painted => Self { reflectance: lamp.paint, roughness: 0.35 },
            Metal::Silver => Self { reflectance: Vec3::new(0.72, 0.73, 0.75), roughness: 0.8 },
            Metal::Gold => Self { reflectance: Vec3::new(0.9, 0.62, 0.24), roughness: 0.65 },
            Metal::Copper => Self { reflectance: Vec3::new(0.88, 0.44, 0.28), roughness: 0.7 },
            Metal::Black => Self { reflectance: Vec3::new(0.07, 0.07, 0.075), roughness: 0.5 },
        }
    }
}

impl Stage {
    /// For the lamp numbered `index` of `frame`, in `view`, of which the lamps' textures cover `region`.
    pub fn new(frame: &Lamp3dFrame, index: usize, view: &View<'_>, region: Bounds) -> Self {
        let [base_bounds, cap_bounds] =
            Bounds::of_metal(frame, index, view.size).map(Bounds::edges);
        let lamp = &frame.lamps[index];
        let metal = Finish::of(lamp);
        let camera = frame.camera.round(lamp.stand);
        // At the end of a row the lamp stands in for its missing neighbour, which gives no light.
        let [left_stand, stand, right_stand] = [index.wrapping_sub(1), index, index + 1]
            .map(|index| frame.lamps.get(index).unwrap_or(lamp).stand)
            .map(|stand| frame.camera.spun(stand.origin, lamp.stand).extend(stand.size));
        let mut stage = Self {
            eye: camera.eye,
            crop: camera.crop,
            forward: camera.forward,
            scale: camera.scale(),
            right: camera.right,
            up: camera.up,
            metal_roughness: metal.roughness,
            metal_reflectance: metal.reflectance,
            is_painted: (lamp.metal == Metal::Painted).into(),
            stand,
            left_stand,
            right_stand,
            column: column(frame, index, view.size),
            bounds: Bounds::of_lamp(frame, index, view.size).edges(),
            base_bounds,
            cap_bounds,
            region_corner: region.start.as_vec2(),
            region_per_pixel: region.size().as_vec2().recip(),
            ..bytemuck::Zeroable::zeroed()
        };
        if let Some(Round { metalwork, .. }) = lamp.distances.interior.bottle.design().round {
            stage.foot_radius = metalwork.foot_radius;
            stage.waist = metalwork.waist;
            stage.cap_top = metalwork.cap_top;
            stage.has_vents = metalwork.has_vents.into();
            stage.has_fins = metalwork.has_fins.into();
        }
        match lamp.distances.interior.side {
            Side::Round(profile) => {
                stage.cones = Vec4::from((profile.foot, profile.taper));
                stage.rounding = profile.rounding;
                (stage.glass_sides, stage.glass_ends) = glass_quad(frame, lamp, profile, view.size);
            }
            Side::Flat(half_size) => {
                let end = region.end.as_vec2();
                stage.half_depth = half_size.y;
                stage.glass_sides = Vec4::new(0.0, end.x, 0.0, end.x);
                stage.glass_ends = Vec2::new(0.0, end.y);
            }
        }
        stage
    }
}

impl Moment {
    /// For the lamp numbered `index` of `frame`.
    pub fn new(frame: &Lamp3dFrame, index: usize) -> Self {
        let lamp = &frame.lamps[index];
        let interior = lamp.distances.interior;
        /// The eye starts to open up when the brightest bulb is under this.
        const DUSK_BRIGHTNESS: f32 = 0.5;
        let brightest = frame.lamps.iter().map(|lamp| lamp.brightness).fold(0.0, f32::max);
        let box_size = interior.side.box_size();
        Self {
            escaped: bytemuck::cast(
                room_lights(&frame.lamps, index).map(|power| power.extend(0.0)),
            ),
            wax_albedo: lamp.light.albedos.wax.powf(0.5),
            wall_albedo: lamp.light.albedos.wall,
            usual_light: lamp.light.albedos.usual_light,
            usual_level: lamp.light.albedos.usual_level,
            wax_color: lamp.optics.wax_color,
            tinting: lamp.light.albedos.tinting,
            set_share: lamp.set_share,
            dusk: 1.0 - (brightest / DUSK_BRIGHTNESS).min(1.0),
            between: lamp.between,
            liquid_scattering: lamp.optics.liquid.scattering,
            liquid_extinction: lamp.optics.liquid.extinction(),
            floor: interior.floor,
            top: interior.top,
            bypass: lamp.light.bypass,
            quiver: lamp.quiver,
            cells_per_unit: Vec3::new(1.0, 1.0 / interior.stretch, 1.0)
                * lamp.distances.resolution(),
            light_per_unit: Vec3::new(box_size.x, interior.top - interior.floor, box_size.y)
                .recip(),
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The powers of the four lights in one lamp's column: see `shaders/lamp3d/response.wgsl`.
fn room_lights(lamps: &[LampFrame], index: usize) -> [Vec3; BANDS] {
    if let [only] = lamps {
        return only.light.escaped;
    }
    let power =
        |index: usize| lamps.get(index).map_or(Vec3::ZERO, |lamp| lamp.light.escaped.iter().sum());
    let mean = (0..lamps.len()).map(power).sum::<Vec3>() / lamps.len() as f32;
    [power(index.wrapping_sub(1)), power(index), power(index + 1), mean]
}
