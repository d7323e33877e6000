//! Bakes the built-in rooms of the 3D lamp into `assets/rooms/`, by path tracing.
//!
//! `cargo run --release --features bake --example bake_rooms [ROOM...] [--draft]`
//!
//! A room is two pictures from one camera, by day and by a white lamp, and a file that says where the
//! lamp stands in them. Lengths are in the lamp's units, which are about 10 cm. The table is y = 0, the
//! lamp's axis is x = z = 0, and the camera is towards +z.

mod camera;
mod denoise;
mod materials;
mod mesh;
mod prints;
mod rooms;
mod things;
mod tracer;

use camera::{Camera, PLATE};
use glam::Vec3;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use std::{error::Error, fs, path::Path};

/// Pixels to a unit at the lamp, and paths to a pixel: in the finished plates, and in a draft.
const FINISHED: (f32, u32) = (140.0, 40);
const DRAFT: (f32, u32) = (80.0, 9);
/// The page carries every plate, so they must be small.
const JPEG_QUALITY: u8 = 76;

fn main() -> Result<(), Box<dyn Error>> {
    let mut wanted: Vec<String> = std::env::args().skip(1).collect();
    let is_draft = wanted.extract_if(.., |word| word == "--draft").count() > 0;
    let (density, paths) = if is_draft { DRAFT } else { FINISHED };
    let size = (PLATE * density).as_uvec2();
    let folder = Path::new("assets/rooms");
    for (name, furnish) in rooms::ALL {
        if !wanted.is_empty() && !wanted.iter().any(|word| word == name) {
            continue;
        }
        let room = furnish();
        let camera = Camera::new(room.view);
        let pixels = tracer::trace(room.model, &camera, size, paths);
        let plates = denoise::finish(&pixels, size);
        for (light, plate) in ["day", "lamp"].into_iter().zip(plates) {
            let bytes = Vec::from_iter(plate.into_iter().flat_map(encode));
            let mut encoder =
                Encoder::new_file(folder.join(format!("{name}-{light}.jpg")), JPEG_QUALITY)?;
            encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
            encoder.set_optimized_huffman_tables(true);
            encoder.encode(&bytes, size.x as u16, size.y as u16, ColorType::Rgb)?;
        }
        fs::write(
            folder.join(format!("{name}.toml")),
            camera.describe(room.wall, tracer::LAMP_POWER),
        )?;
        println!("baked {name}");
    }
    Ok(())
}

/// Linear light as sRGB, with a soft shoulder in place of clipping.
fn encode(radiance: Vec3) -> [u8; 3] {
    let shown = radiance / (radiance.powf(4.0) + 1.0).powf(0.25);
    let color = color::OpaqueColor::<color::LinearSrgb>::new(shown.into()).to_rgba8();
    [color.r, color.g, color.b]
}
